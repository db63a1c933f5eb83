"""What a message decides, and whether that is saved at once, offered as one tap, or put as alternatives."""

from itertools import groupby

from enrollment.engine import Reading, Tool
from enrollment.engine.markdown import escape, listing
from enrollment.guide.reader.account_facts import read_account_facts
from enrollment.guide.reader.amounts import takes_quantity
from enrollment.guide.reader.beneficiaries import is_about_beneficiaries, read_beneficiaries
from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.dependents import read_dependents, read_other_cover
from enrollment.guide.reader.elections import Elections
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import read_members, read_tier
from enrollment.guide.reader.picks import OneOf, Pick, to_calls
from enrollment.guide.reader.reasons import read_reason
from enrollment.guide.reader.shapes import SAVES, fits
from enrollment.guide.reader.steering import read_shortcut
from enrollment.guide.states import HouseholdState
from enrollment.guide.tools.elections import KeepTheRest, NameBeneficiaries, SameAsLastYear
from enrollment.guide.tools.questions import AskAccountLimit, ComparePlans, PriceCover
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Mood, Term
from policy.rules.codes import ACCOUNTS, WAIVED, mid_sentence

#: Left over beside a choice, one of these may turn it into its opposite.
_REVERSING = (*NEGATIONS, Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.INSTEAD_OF, Cue.OBJECT, Cue.HEARSAY, Word.FEATURE)
_LONGEST_QUOTE = 80


def read_decisions(context: ReadingContext, named: list[Named]) -> Reading:
    message, ballot = context.message, context.ballot
    _collect_votes(context, named)
    unread = {clause: clause.unread for clause in message.clauses}
    ballot.votes = [vote for vote in ballot.votes if _may_be_offered(vote.clause, context)]
    for clause in {vote.clause for vote in ballot.votes}:
        clause.excuse_purpose()
    result = ballot.count()
    if not result.values or _is_held_back(context):
        return Reading()

    values = list(result.values.values())
    picks = [each for each in values if isinstance(each, Pick)]
    open_ended = [each for each in picks if each.is_bare and takes_quantity(each.benefit, None, context)]
    picks = [each for each in picks if each not in open_ended]
    either = [each.picks for each in values if isinstance(each, OneOf) and each.picks]
    calls = _in_order([each for each in values if isinstance(each, Tool)], to_calls(picks, context.year))
    is_saved = result.sure and fits(SAVES, message, context.slots)
    used = {vote.clause for vote in ballot.votes if vote.slot in result.values}
    note = "" if is_saved else _not_used(context, unread, used)

    if (either or open_ended) and (not calls or (either and _only_implies(context, picks, calls))):
        is_meant = is_saved or not (message.questions or note or message.in_mood(Mood.MUSING))
        if either and (
            is_meant
            or (len(either[0]) > 1
            and not any(each.is_bare for each in either[0])
            and not message.questions
            and len(note) < _LONGEST_QUOTE)
        ):
            return _ask_which(either[0], picks, note, context)
        return _ask_how_much(open_ended[0].benefit, context) if is_meant else Reading()
    if not calls:
        return Reading(prose="I've left that as it is.") if is_saved else Reading()
    if undecided := [*(each[0] for each in either), *open_ended]:
        names = listing(mid_sentence(context.flow.benefit_name(each.benefit)) for each in undecided)
        note = f"{note} I still need your choice for {escape(names)}.".strip()
    return Reading(calls=calls, prose=note) if is_saved else Reading(guess=calls, prose=note)


def _collect_votes(context: ReadingContext, named: list[Named]) -> None:
    """An earlier reader has first call on a word."""
    message, votes = context.message, context.ballot.votes
    read_shortcut(context)
    read_reason(context)
    read_account_facts(context)
    if is_about_beneficiaries(context):
        read_beneficiaries(context)
    elif not (message.has(Cue.DATE) or context.is_at(HouseholdState)) or not read_dependents(context):
        before = len(votes)
        if context.household.people:
            read_members(context, named)
        if len(votes) == before and _is_about_tier(context, named):
            read_tier(context)
        if not votes and context.is_at(HouseholdState):
            read_other_cover(context)
    Elections(context, named).vote()


def _is_about_tier(context: ReadingContext, named: list[Named]) -> bool:
    message, household = context.message, context.household
    if context.is_at(HouseholdState):
        return not household.people or message.has(Cue.US, Word.FAMILY, Word.ONESELF, Cue.WANT)
    names_a_tier = Word.FAMILY in message or (Cue.ONLY in message and message.has(Cue.US, Word.ONESELF))
    if household.tier is None:  # given early, along with the reason for coming
        is_a_list = names_a_tier or (Cue.US in message and Cue.RELATIVE in message)
        return bool(context.ballot.votes) and is_a_list and Cue.PAST not in message
    is_a_change = message.has(Cue.CHANGE, Cue.RETRACT) or message.says("cover")
    return names_a_tier and is_a_change and not named and Cue.NUMBER not in message


def _may_be_offered(clause: Clause, context: ReadingContext) -> bool:
    message = context.message
    if clause in message.checks:
        return False
    # "Could I have the PPO?" is a request. "Can I have it while on Medicare?" is a question.
    sentence = [each for each in message.clauses if each.sentence == clause.sentence]
    if (
        clause.asked
        and any(each.unread or each.mood is not Mood.DECISION for each in sentence)
        and not any(each.mood is Mood.QUESTION and each is not clause for each in sentence)
    ):
        return False
    return not any(term.is_any(*_REVERSING) for term in clause.unread if not _follows_a_purpose(term, clause))


def _follows_a_purpose(term: Term, clause: Clause) -> bool:
    """In "the PPO for the network", a plan's feature is a reason. In "PPO deductible" it is a question."""
    return Word.FEATURE in term and (clause.chooses or clause.says("for"))


def _is_held_back(context: ReadingContext) -> bool:
    """ "Don't save that yet" or "just kidding", about the choices and not about something else."""
    clauses = context.message.clauses
    return any(
        Cue.HOLD in clause and not clause.has(Cue.HAVE, Cue.SUBMIT) and (clause.index == 0 or not clause.has(Cue.TOPIC))
        for clause in clauses
    )


def _in_order(others: list[Tool], elections: list[Tool]) -> tuple[Tool, ...]:
    """People and facts decide what may be elected, and elections decide whether there are beneficiaries."""
    last = [each for each in others if isinstance(each, NameBeneficiaries | KeepTheRest)]
    first = sorted((each for each in others if each not in last), key=lambda each: not isinstance(each, SameAsLastYear))
    return (*first, *elections, *last)


def _not_used(context: ReadingContext, unread: dict[Clause, list[Term]], used: set[Clause]) -> str:
    message, parts = context.message, []
    left = [
        clause
        for clause in message.clauses
        if unread[clause] and clause not in message.questions and not clause.is_lone_no
    ]
    left += [
        clause
        for clause in message.clauses
        if clause not in used
        and clause not in left
        and any(term in context.slots for term in clause.terms)
        and clause.mood is not Mood.DECISION
    ]
    for _, group in groupby(
        enumerate(sorted(left, key=lambda each: each.index)),
        key=lambda each: (each[1].index - each[0], each[1] in used and each[0]),
    ):
        clauses = [clause for _, clause in group]
        first, last = (unread[each] if each in used else each.terms for each in (clauses[0], clauses[-1]))
        text = " ".join(message.quote(first[0], last[-1]).split())
        parts.append(f"“{escape(text[:_LONGEST_QUOTE] + '…' * (len(text) > _LONGEST_QUOTE))}”")
    return f"I didn't use {listing(parts)}." if parts else ""


def _only_implies(context: ReadingContext, picks: list[Pick], calls: tuple[Tool, ...]) -> bool:
    """ "Dental and vision" leaves a plan to choose, and what goes with it waits for that choice."""
    return (
        len(calls) == 1 and bool(picks) and not context.message.has(Cue.OPTION, Cue.NUMBER, Cue.MOST, Cue.NO, Cue.DROP)
    )


def _ask_which(options: tuple[Pick, ...], settled: list[Pick], note: str, context: ReadingContext) -> Reading:
    code = options[0].benefit
    is_one_benefit = all(each.benefit == code for each in options)
    if is_one_benefit and context.is_changing and context.elections.takes(code):
        options = (*options, Pick(code, WAIVED))
    together = [to_calls([*settled, each], context.year) for each in options]
    offers = [
        calls[0] if len(calls) == 1 else to_calls([each], context.year)[0]
        for each, calls in zip(options, together, strict=True)
    ]
    name = escape(mid_sentence(context.flow.benefit_name(code, context.year)))
    asks = f"Which {name} plan would you like?" if is_one_benefit else "Which do you mean?"
    shows = (
        (ComparePlans(benefit=code, plan_year=context.year),) if is_one_benefit and code not in context.asked else ()
    )
    return Reading(calls=shows, prose=f"{note} {asks}".strip(), offers=tuple(offers), asks=True)


def _ask_how_much(code: str, context: ReadingContext) -> Reading:
    name = escape(mid_sentence(context.flow.benefit_name(code, context.year)))
    if code not in context.plan_year.by_code:
        return Reading(calls=(ComparePlans(benefit=code, plan_year=context.year),))
    if code in ACCOUNTS:
        limit = AskAccountLimit.model_validate({"account": code, "plan_year": context.year})
        return Reading(calls=(limit,), prose=f"How much should go in the {name}?", asks=True)
    prices = PriceCover(benefit=code, plan_year=context.year)
    return Reading(calls=(prices,), prose=f"How much {name} would you like?", asks=True)
