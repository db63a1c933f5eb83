"""What a message decides, and whether that is saved at once, offered as one tap, or put as alternatives."""

from textwrap import shorten

from enrollment.engine import Reading, Tool
from enrollment.engine.markdown import escape, listing
from enrollment.guide.reader.account_facts import read_account_facts
from enrollment.guide.reader.amounts import takes_quantity
from enrollment.guide.reader.bare_answers import read_bare_answers
from enrollment.guide.reader.beneficiaries import is_about_beneficiaries, read_beneficiaries
from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.dependents import read_dependents, read_other_cover
from enrollment.guide.reader.doubts import is_in_doubt, is_taken_back
from enrollment.guide.reader.elections import ElectionReader
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.household import read_members, read_tier
from enrollment.guide.reader.picks import OneOf, Pick, to_calls
from enrollment.guide.reader.reasons import read_reason
from enrollment.guide.reader.shapes import Slot, may_be_saved
from enrollment.guide.reader.steering import read_shortcut
from enrollment.guide.states import HouseholdState
from enrollment.guide.tools.elections import (
    ElectAccount,
    ElectDependentCare,
    KeepTheRest,
    NameBeneficiaries,
    SameAsLastYear,
)
from enrollment.guide.tools.questions import AskAccountLimit, ComparePlans, PriceAccount, PriceCover
from enrollment.interpreters.grammar import NEGATIONS, WHOLE, Clause, Cue, Mood, Term
from policy.rules.codes import ACCOUNTS, DEPENDENT_CARE, mid_sentence
from policy.rules.kinds import account

_LONGEST_QUOTE = 80


def read_decisions(context: ReadingContext, named: list[Named]) -> Reading:
    message, ballot = context.message, context.ballot
    _collect_votes(context, named)
    unread = {
        each: [term for term in each.terms if term.is_unread or term in context.excused] for each in message.clauses
    }
    standing = [vote for vote in ballot.votes if not is_in_doubt(vote, context)]
    is_whole, ballot.votes = len(standing) == len(ballot.votes), standing
    if not standing or is_taken_back(context):
        return Reading()
    for clause in {vote.clause for vote in standing}:
        clause.excuse_purpose()
    result = ballot.count()
    is_whole &= all(term.is_any(Cue.SUBMIT, Cue.ALL) for term in message.unread)
    is_saved = is_whole and result.sure and may_be_saved(message, context.slots)
    values = [each for each in result.values.values() if is_saved or not _is_a_broken_split(each)]
    used = {vote.clause for vote in standing if result.values.get(vote.slot) in values}
    note = "" if is_saved else _not_used(context, unread, used)

    picks = [each for each in values if isinstance(each, Pick)]
    unsized = [each for each in picks if each.is_bare and takes_quantity(each.benefit, None, context)]
    picks = [each for each in picks if each not in unsized]
    either = [each.picks for each in values if isinstance(each, OneOf) and each.picks]
    calls = _in_order([each for each in values if isinstance(each, Tool)], to_calls(picks, context.year))
    is_meant = not message.questions and not message.in_mood(Mood.MUSING) and not any(map(unread.get, used))
    if either and (not calls or _only_implies(context, picks, calls)):
        return _ask_which(either[0], picks, note, context) if is_meant else Reading()
    if not calls:
        if unsized and is_meant:
            return _ask_how_much(unsized[0].benefit, context)
        return Reading(prose="I've left that as it is.") if is_saved else Reading()
    if undecided := [*(each[0] for each in either), *unsized]:
        names = listing(mid_sentence(context.flow.benefit_name(each.benefit)) for each in undecided)
        note = f"{note} I still need your choice for {escape(names)}.".strip()
    if is_saved:
        return Reading(calls=calls, prose=note)
    too_much = _over_the_limit(calls[0], context) if len(calls) == 1 else None
    return Reading(calls=(too_much,)) if too_much else Reading(guess=calls, prose=note)


def _is_a_broken_split(value: object) -> bool:
    """Shares that miss 100% are more likely ages or a misreading than a slip, unless the sentence is plain."""
    if not isinstance(value, NameBeneficiaries) or value.add_to_refused:
        return False
    percents = [each.percent for each in value.shares or ()]
    total = sum(each or 0 for each in percents)
    return total >= WHOLE if None in percents else total != WHOLE


def _over_the_limit(call: Tool, context: ReadingContext) -> Tool | None:
    """A yes to such an offer would be refused, so the amount is priced instead, which gives the limit."""
    if not isinstance(call, ElectAccount | ElectDependentCare) or call.plan_year or not context.flow.has_case:
        return None
    code = call.account if isinstance(call, ElectAccount) else DEPENDENT_CARE
    if call.amount is None or code is None or all(each.code != code for each in context.flow.open_benefits()):
        return None
    case, elections = context.flow.case, context.elections
    if (call.yearly(case, elections, code) or 0) <= account.most(case, elections, code):
        return None
    return PriceAccount.model_validate({"account": code, "amount": call.amount, "per": call.per})


def _collect_votes(context: ReadingContext, named: list[Named]) -> None:
    """An earlier reader has first call on a word."""
    message, votes = context.message, context.ballot.votes
    context.fill(Slot.SECRET, (term for term in message.find(Cue.REDACTED) if " " in term.text))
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
    ElectionReader(context, named).vote()
    read_bare_answers(context, named)


def _is_about_tier(context: ReadingContext, named: list[Named]) -> bool:
    message, household = context.message, context.household
    if context.is_at(HouseholdState):
        return not household.people or message.has(Cue.US, Word.FAMILY, Word.ONESELF, Cue.WANT)
    names_a_tier = Word.FAMILY in message or (Cue.ONLY in message and message.has(Cue.US, Word.ONESELF))
    if household.tier is None:  # given early, along with the reason for coming
        is_a_list = names_a_tier or (Cue.US in message and Cue.RELATIVE in message)
        is_a_list &= not message.has(*NEGATIONS)
        return bool(context.ballot.votes) and is_a_list and Cue.PAST not in message
    is_a_change = message.has(Cue.CHANGE, Cue.RETRACT) or message.says("cover")
    return names_a_tier and is_a_change and not named and Cue.NUMBER not in message


def _in_order(others: list[Tool], elections: list[Tool]) -> tuple[Tool, ...]:
    """People and facts decide what may be elected, and elections decide whether there are beneficiaries."""
    last = [each for each in others if isinstance(each, NameBeneficiaries | KeepTheRest)]
    first = sorted((each for each in others if each not in last), key=lambda each: not isinstance(each, SameAsLastYear))
    return (*first, *elections, *last)


def _not_used(context: ReadingContext, unread: dict[Clause, list[Term]], used: set[Clause]) -> str:
    """Whole clauses that gave nothing, and the words left over in those that gave something."""
    message = context.message
    spans: list[tuple[Term, Term]] = []
    follows = False
    for clause in message.clauses:
        has_content = unread[clause] or any(term in context.slots for term in clause.terms)
        if clause in used and unread[clause]:
            spans.append((unread[clause][0], unread[clause][-1]))
        is_left = clause not in used and bool(has_content) and clause not in message.questions
        if is_left:
            spans.append((spans.pop()[0] if follows else clause.terms[0], clause.terms[-1]))
        follows = is_left
    texts = (shorten(message.quote(*span), _LONGEST_QUOTE, placeholder="…") for span in spans)
    return f"I didn't use {listing(f'“{escape(text)}”' for text in texts)}." if spans else ""


def _only_implies(context: ReadingContext, picks: list[Pick], calls: tuple[Tool, ...]) -> bool:
    """ "Dental and vision" leaves a plan to choose, and what goes with it waits for that choice."""
    return (
        len(calls) == 1 and bool(picks) and not context.message.has(Cue.OPTION, Cue.NUMBER, Cue.MOST, Cue.NO, Cue.DROP)
    )


def _ask_which(options: tuple[Pick, ...], settled: list[Pick], note: str, context: ReadingContext) -> Reading:
    code = options[0].benefit
    is_one_benefit = all(each.benefit == code for each in options)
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
