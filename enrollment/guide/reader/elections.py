"""Takes and waives any benefit."""

from itertools import pairwise

from enrollment.guide.reader.benefit_names import benefits, meanings
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.picks import Pick, cast, last_priced, pick_of, ways_to_take
from enrollment.guide.reader.sizes import EXTRA, SIZES, sizes_in, take_size
from enrollment.guide.states import PreferencesState
from enrollment.guide.tools.elections import WaiveEverything
from enrollment.guide.tools.household import AddPeople, CoverPeople
from enrollment.guide.tools.people import JoinPlans
from enrollment.interpreters.grammar import CHOOSING, NEGATIONS, Clause, Cue, Term, use
from policy.rules.codes import ACCOUNTS, HSA, MEDICAL, WAIVED, Insured


def take(said: Clause, context: ReadingContext) -> None:
    """Plans and amounts."""
    for term in said.find(Word.MEANING, *SIZES):
        term.used |= is_a_contrast(term, said)
    names = [term for term in said.find(Word.MEANING) if not term.used]
    for one, other in pairwise(names):  # "the premium for vision" is not two choices
        joint = Clause([term for term in said.terms if one.start < term.start < other.start])
        if {*benefits(one)}.isdisjoint(benefits(other)) and not joint.has(Cue.AND, Cue.OR, Cue.COMMA, Cue.YES, *SIZES):
            context.is_in_doubt = True
            if joint.says("for", "on", "of", "to", ":"):
                return
    if said.says("me") and said.before(said.find(Word.SELF)[-1]).text == "for":  # and perhaps for nobody else
        asks_of_another = any(context.offered[code].insures is not Insured.EMPLOYEE for code in context.asked)
        context.is_in_doubt |= asks_of_another or context.message.says("us")
    context.is_in_doubt |= any(term.typed == "ADD" for term in said.terms)  # it may be AD&D
    context.is_in_doubt |= _rules_out_the_hsa(names, context)
    sizes = sizes_in(said)
    sized = [take_size(size, sizes[0], names, said, context) for size in sizes]
    for name in (each for each in names if each not in sized and not _is_not_an_account(each, said)):
        is_a_plan, sure = Cue.OPTION in name, not sizes and (Word.BENEFIT in name or Word.PLAN in name)
        for group in _groups(name):
            plans = [each for each in meanings(name) if each.benefit in group]
            picks = [pick_of(*each, context) for each in plans] if is_a_plan else ways_to_take(group, context)
            is_to_change = Cue.CHANGE in said and context.elections.takes(group[0])
            if not is_a_plan and picks[0].plan and (is_to_change or _may_echo_a_refusal(said, context)):
                picks.append(Pick(group[0], WAIVED))  # "change my vision" has not said how
            cast(picks, said, context, sure=sure, implied=not is_a_plan and (len(picks) > 1 or not picks[0].plan))
    use(names)
    if (Cue.ONLY in said and not sizes and not said.has(Cue.PERSON, Cue.ME, Cue.WANT)) or said.says("only"):
        # "Vision only" waives whatever else of that kind was asked about. "Just the basic" may only be modest.
        kinds = {context.offered[code].kind for name in names for code in benefits(name) if code in context.asked}
        others = {each for each in context.asked if context.offered[each].kind in kinds}
        others -= {code for name in names if len(benefits(name)) == 1 or len(names) == 1 for code in benefits(name)}
        _waive_the_others(set() if context.asks_what_to_change else others, said, context)


def _rules_out_the_hsa(names: list[Term], context: ReadingContext) -> bool:
    """ "The PPO with the HSA" cannot have both, and may mean the plan that has one."""
    message, chosen = context.message, {each for name in names for each in meanings(name)}
    wants_one = any(HSA in benefits(x) for x in message.find(Word.BENEFIT)) and not message.has(Cue.DROP, *NEGATIONS)
    return wants_one and any(
        (MEDICAL, plan.code) in chosen and not plan.hsa_eligible for plan in context.plans(MEDICAL)
    )


def _is_not_an_account(name: Term, said: Clause) -> bool:
    """ "My medical contribution" and "the savings account" are not medical plans."""
    is_called_one = said.after(name).text in ("account", "contribution") or said.says("contribute")
    return is_called_one and {*benefits(name)}.isdisjoint(ACCOUNTS)


def _may_echo_a_refusal(said: Clause, context: ReadingContext) -> bool:
    """ "Skip dental. Vision too", or "sorry, I meant vision" after "no dental"."""
    message = context.message
    earlier = [Clause([x for x in each.terms if x.start < said.terms[0].start]) for each in message.clauses]
    earlier = [each for each in earlier if each.has(Word.MEANING, Cue.DROP) and not is_only_a_name(each)]
    follows = earlier[-1].has(Cue.DROP, *NEGATIONS) if earlier else context.last_turn.waived
    goes_on = is_only_a_name(said) if earlier else message.goes_on
    is_an_echo = goes_on or Cue.ALSO in said or Cue.RETRACT in message
    has_own_verb = any(Cue.RETRACT not in each for each in said.find(Cue.YES, *CHOOSING))
    return follows and is_an_echo and not has_own_verb


def is_only_a_name(said: Clause) -> bool:
    return all(term.is_any(Word.BENEFIT, Cue.FILLER, Cue.AND, Cue.SO) for term in said.terms)


def is_a_contrast(term: Term, said: Clause) -> bool:
    """What follows "from", "not" or "instead of" is named only to be passed over."""
    lead = said.before(term, 1 + (said.before(term).text == "the"))
    return lead.is_any(Cue.FROM, Cue.NOT, Cue.INSTEAD_OF) or (lead.text in ("swap", "replace") and Cue.OPTION in term)


def _waive_the_others(codes: set[str], said: Clause, context: ReadingContext) -> None:
    """What was taken before an "only" is in doubt, and a correction between the two takes it back."""
    votes = context.ballot.votes
    others = {frozenset([code]) for code in codes}
    for vote in [each for each in votes if each.slot in others and not each.refuses]:
        context.is_in_doubt = True
        if context.ballot.is_corrected(vote.clause, said):
            votes.remove(vote)
    for code in (each for each in context.asked if each in codes):
        cast([Pick(code, WAIVED)], said, context, sure=Cue.TOPIC in said, implied=True, unless_voted=True)


def waive(said: Clause, context: ReadingContext) -> None:
    for name in said.find(Word.MEANING):
        is_a_correction = [said.before(name, n).text for n in (2, 1)] == ["no", "the"]
        # While someone is joining, "no dental" is about them.
        if _is_not_an_account(name, said) or is_a_correction or context.household.joining:
            return
        # "No premium dental" refuses a plan and not the benefit, unless it is the only one or the one held.
        is_one_of_several = Cue.OPTION in name and any(len(context.plans(code)) > 1 for code in benefits(name))
        is_held = any(context.elections.choice(each.benefit).plan == each.plan for each in meanings(name))
        groups = [[code] for code in benefits(name)] if name.text == "disability" else _groups(name)
        for group in groups if not is_one_of_several or (is_held and Cue.DROP in said) else ():
            picks = [Pick(code, WAIVED) for code in group]
            # "No extra life" may only decline an increase.
            is_no_more = name.text.startswith(EXTRA) and Cue.DROP not in said and any(map(context.holds, group))
            sure = not (is_one_of_several or is_no_more or _may_answer_something_else(group, context))
            cast(picks, said, context, sure=sure, implied=Cue.OPTION in name)
        name.used = True


def waive_everything(said: Clause, context: ReadingContext) -> None:
    """Not if any benefit is named, as that may be an exception. Later on, it may mean only what is being asked."""
    may_be_one = not said.says("benefits", "everything") and (
        context.last_turn.stalled or context.elections.takes(MEDICAL)
    )
    if Word.MEANING not in context.message and not may_be_one:
        is_midway = bool(context.asked) and context.asked != [MEDICAL]
        context.vote(WaiveEverything(), said, sure=not (is_midway or context.year or Word.SELF in said))


def _may_answer_something_else(codes: list[str], context: ReadingContext) -> bool:
    """ "I need no health care" about preferences, or "no extra life" about a spouse's, must not end coverage."""
    ends_another = context.asked and any(context.elections.takes(each) for each in {*codes} - {*context.asked})
    # "Drop vision too" may be about whoever was just taken off a plan.
    follows_a_person = any(isinstance(each, CoverPeople | JoinPlans) for each in context.last_turn.calls)
    has_added = Word.ANY_NAME in context.message or any(isinstance(x, AddPeople) for x in context.last_turn.calls)
    # After a divorce or a death, "cancel the life insurance" may be about whoever has gone.
    follows_a_person |= (has_added or context.came_about_a_parting) and any(map(context.elections.takes, codes))
    return bool(ends_another) or follows_a_person or context.is_at(PreferencesState)


def answer(said: Clause, context: ReadingContext) -> None:
    """A bare answer such as "none", "both" or "yes" applies to the question just asked."""
    message, codes = context.message, _answered(said, context)
    is_alone = not message.has(Word.MEANING, *SIZES, Cue.PERSON, Cue.RETRACT)
    may_be_one = Cue.IT in said and Cue.NONE not in said and len(codes) > 1
    is_alone &= not (may_be_one or context.last_turn.stalled or message.says("instead"))
    if said.has(Cue.NO, Cue.NOT, Cue.NONE, Cue.DROP) or said.says("nothing else"):
        # Going without a medical plan is too much to read into a "no".
        is_faint = codes == [MEDICAL] and not said.says("waive", "decline", "opt out", "opting out")
        sure = (is_alone or Cue.REST in said) and not is_faint and Cue.YES not in message
        sure &= not (len(codes) > 2 and any(term.text.startswith(("both", "neither")) for term in said.terms))
        sure &= len(codes) > 1 or not said.says("these", "them")  # it may answer a list that was shown
        sure &= not any(map(context.elections.takes, codes))  # they have come back, and may only want to go on
        is_faint |= message.has(Cue.RETRACT, Cue.YES)  # "actually no" and "yes, no" are about something else
        for code in codes if not is_faint or said.has(Cue.DROP, Cue.NONE, Cue.WANT) else ():
            cast([Pick(code, WAIVED)], said, context, sure=sure, implied=True, unless_voted=True)
    elif said.has(Cue.BOTH, Cue.ALL) or len(codes) == 1:
        for code in codes:
            sure = is_alone and (Cue.BOTH not in said or len(codes) == 2)
            cast(ways_to_take([code], context), said, context, sure=sure, implied=True, unless_voted=True)


def answer_in_order(said: Clause, context: ReadingContext) -> None:
    """ "Basic, no" has one answer for each benefit, in the order of the question: those with a yes or no come last."""
    answers = said.find(Word.PLAN, *SIZES, Cue.YES, Cue.NO, Cue.NONE)
    codes = sorted(context.asked, key=lambda code: len(context.flow.options_of(context.offered[code])) == 1)
    if len(answers) != len(codes) or context.asks_what_to_change:
        return
    votes = context.ballot.votes
    for term, code in zip(answers, codes, strict=True):
        if term.is_any(Cue.NO, Cue.NONE):
            cast([Pick(code, WAIVED)], said, context)
        elif Cue.YES in term:
            cast(ways_to_take([code], context), said, context)
        else:
            take(Clause([term]), context)
    fits = [vote.slot for vote in votes] == [frozenset([code]) for code in codes]
    # They are one statement, so a "no" among them corrects nothing.
    votes[:] = [vote._replace(clause=said, sure=False) for vote in votes if fits]


def _answered(said: Clause, context: ReadingContext) -> list[str]:
    """The benefits that a bare answer is for."""
    codes = context.asked
    if context.asks_what_to_change or (HSA in codes and context.flow.hsa_question()):
        return []
    last, priced = context.last_turn, last_priced(context)
    if not (last.left_the_question and last.benefits) or said.has(Cue.BOTH, Cue.ALL, Cue.REST):
        return codes
    if priced and Cue.NONE not in said and len(ways_to_take([priced.benefit], context)) > 1:
        return []  # it is about one plan of several
    return [each for each in codes if each in last.benefits]


def _groups(name: Term) -> list[list[str]]:
    """ "Both disability plans" means each benefit that it fits. Other words mean one of them."""
    return [[code] for code in benefits(name)] if Word.EVERY_KIND in name else [benefits(name)]
