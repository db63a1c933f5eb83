"""Answers that name no benefit: "none", "waive both", "I'll take it", "skip the rest"."""

from enrollment.guide.reader.amounts import find_quantities, pick_of, takes_quantity
from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import ON_TOPIC, Word
from enrollment.guide.reader.picks import Pick
from enrollment.guide.reader.shapes import Slot
from enrollment.guide.reader.voting import cast, pick_of_plan, ways_to_take
from enrollment.guide.tools.questions import AskPlanTerm, ComparePlans, PriceAccount, PriceCover
from enrollment.interpreters.grammar import NEGATIONS, Clause, Cue, Stance, Term, cues_in, stance_of, use
from policy.rules.codes import MEDICAL, WAIVED


def read_bare_answers(context: ReadingContext, named: list[Named]) -> None:
    for clause in context.choosing:
        is_bare = not any(term in context.slots or term.is_any(Cue.TOPIC, Cue.OPTION) for term in clause.terms)
        if is_bare and not clause.has(Cue.REST, Cue.PERSON, Cue.SUBMIT, Cue.CHANGE):
            earlier = [each for each in named if each.clause.index < clause.index]
            _vote_on_answer(clause, [each for each in earlier if each.clause is earlier[-1].clause], context)
    for clause in context.choosing if context.ballot.votes else ():
        _vote_on_the_others(clause, context)


def _unused_cues(clause: Clause) -> list[Term]:
    return [cue for cue in cues_in(clause.terms) if not cue.used]


def _vote_on_answer(clause: Clause, before: list[Named], context: ReadingContext) -> None:
    """It is about what was named just before, if it points back, and otherwise about the open question."""
    cues, message = _unused_cues(clause), context.message
    points_back = bool(before) and (
        Cue.SO in clause or (clause.has(Cue.IT, Cue.THEM, Cue.BOTH) and not clause.retracts)
    )
    if context.ballot.votes and not (points_back and before[0].clause not in context.choosing):
        return
    codes = [code for each in before for code in each.benefits] if points_back else []
    codes = context.asked if context.asked and set(codes).isdisjoint(context.asked) else codes
    counts = [term for term in clause.find(Cue.NUMBER) if term.number and term.number.value == len(codes) > 1]
    extent, takes_it = [*clause.find(Cue.BOTH, Cue.ALL), *counts], Cue.IT in clause and Cue.WANT in clause
    if stance_of(cues) is Stance.REFUSE:
        is_off_topic = len(message.find(Cue.UNKNOWN)) > 1 and not message.has(*ON_TOPIC, Cue.PERSON, Cue.NUMBER)
        # Going without a medical plan is too much to read into a "no".
        is_too_faint = codes == [MEDICAL] and (Cue.APPROVE in clause or not clause.has(Cue.DROP, Cue.NONE, Cue.WANT))
        groups = [] if is_too_faint or (is_off_topic and Cue.IT in clause) else [[Pick(code, WAIVED)] for code in codes]
        sure = (codes != [MEDICAL] or clause.says("waive", "decline", "opt out")) and Cue.YES not in message
        groups = [] if Cue.YES in message and clause.is_lone_no else groups  # "yes, no" answers two things
    elif stance_of(cues) is not Stance.TAKE:
        return
    elif takes_it and (meant := _what_it_means(before, clause, context)):
        groups, sure = [[meant]], False
    else:
        is_taken = extent or (len(codes) == 1 and (takes_it or Cue.YES in clause))
        groups = [ways_to_take(code, context) for code in codes if is_taken]
        sure = bool(extent) or Cue.YES in clause
        context.fill(Slot.YES, clause.find(Cue.YES) if groups and not extent and Cue.YES in clause.terms[0] else ())
    for picks in groups:
        use([*cues, *extent])
        cast(context, picks, clause, sure=sure and not points_back, bare=not points_back, implied=len(picks) > 1)


def _what_it_means(before: list[Named], clause: Clause, context: ReadingContext) -> Pick | None:
    """The one plan or amount that was mentioned just now, or priced in the last turn."""
    plans = [each for named in before if named.is_a_plan for each in named.meanings]
    if len(plans) == 1:
        return pick_of_plan(plans[0].benefit, plans[0].plan, context)
    sums = [each for other in context.message.clauses[: clause.index] for each in find_quantities(other)]
    if len(sums) == 1 and len(context.asked) == 1 and takes_quantity(context.asked[0], sums[0], context):
        return pick_of(sums[0], context.asked[0], context)[0]
    match call := context.last_call:
        case ComparePlans(plans=[plan]) | AskPlanTerm(plans=[plan]):
            return Pick(call.benefit, plan)
        case PriceCover() if call.multiple or call.amount:
            return Pick(call.benefit, multiple=call.multiple, amount=call.amount)
        case PriceAccount():
            return Pick(call.account, amount=call.amount, per=call.per, maximum=call.maximum)
    return None


def _vote_on_the_others(clause: Clause, context: ReadingContext) -> None:
    """ "Skip the rest", "3x and both" and "everything but vision" answer for what was asked about and not named."""
    others, cues = context.unanswered(), _unused_cues(clause)
    extent = [term for term in clause.find(Cue.BOTH, Cue.ALL) if not term.used]
    rest = [term for term in clause.find(Cue.REST, Word.NOTHING_ELSE) if not term.text.startswith("that")]
    takes_both = Cue.BOTH in clause and len(others) == 2 and not clause.has(*NEGATIONS, Cue.DROP)
    if extent and (takes_both or Cue.EXCEPT in clause):
        use(extent)
        for code in others:
            cast(context, ways_to_take(code, context), clause, sure=False, implied=True)
    elif rest and others and (stance_of(cues) is Stance.REFUSE or Word.NOTHING_ELSE in rest[0]):
        use(cues)
        context.fill(Slot.REST, rest)
        for code in others:
            cast(context, [Pick(code, WAIVED)], clause, sure=True, implied=True)
