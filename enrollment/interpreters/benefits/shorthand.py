"""Answers that name no benefit: "no thanks", "skip it", "I'll take that one", "nothing else"."""

from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Mood,
    Stance,
    cues_in,
    read_amounts,
    stance_of,
    use,
)
from policy.rules.terms import DISABILITY, HEALTH_PLANS, Benefit

from .answers import Answer
from .picks import benefits_of
from .plans import candidates, plan_runs
from .scene import Scene
from .sums import sum_of
from .words import Word

#: These abandon what is being done at least as often as they decline what is on offer.
_NOT_WAIVERS = frozenset(["cancel", "forget", "scrap", "scratch", "delete", "kill", "reject", "refuse", "never"])
_POINTERS = (Cue.IT, Cue.THEM, Cue.BOTH, Cue.ALL)


def read_shorthand(ballot: Ballot, scene: Scene, clauses: list[Clause]) -> None:
    """`clauses` are those that mention no benefit of their own."""
    has_choice = any(vote.clause.mood is Mood.DECISION and not vote.implied for vote in ballot.votes)
    if has_choice:
        _waive_the_rest(ballot, scene)
    elif scene.open == (Benefit.DEPENDENT_CARE,):
        _offer_to_waive_care(ballot)
    for clause in clauses:
        cues = cues_in([term for term in clause.terms if not term.used])
        if (
            not cues
            or clause.mood is not Mood.DECISION
            or (clause.has(Cue.RETRACT, Cue.CANCEL) and len(cues) == 1 and Cue.NO in cues[0])
        ):
            continue
        if stance_of(cues) is Stance.REFUSE:
            _refuse(clause, ballot, scene, has_choice=has_choice)
        elif stance_of(cues) is Stance.TAKE and clause.has(Cue.WANT, Cue.YES, Cue.APPROVE) and not clause.unread:
            _accept(clause, ballot, scene, has_choice=has_choice)


def _waive_the_rest(ballot: Ballot, scene: Scene) -> None:
    for clause in ballot.message.in_mood(Mood.DECISION, Mood.STATEMENT):
        if Word.NOTHING_ELSE in clause and len(scene.open) > 1:
            for benefit in scene.open:
                ballot.cast(benefit, Answer.WAIVED, clause, refuses=True, implied=True)


def _offer_to_waive_care(ballot: Ballot) -> None:
    """ "We have no day-care costs" suggests the answer without giving it."""
    (clause, *others) = ballot.message.clauses or [None]
    if clause and not others and not ballot.votes and clause.mood is Mood.STATEMENT and clause.has(*NEGATIONS):
        if clause.has(Word.BENEFIT, Word.CARE_COST, Cue.RELATIVE):
            use(clause.terms)
            ballot.cast(Benefit.DEPENDENT_CARE, Answer.WAIVED, clause, sure=False, refuses=True)


def _antecedent(clause: Clause, ballot: Ballot) -> Clause | None:
    earlier = ballot.message.clauses[: clause.index]
    return next((other for other in reversed(earlier) if other.has(Word.BENEFIT, Cue.OPTION, Cue.NUMBER)), None)


def _named(clause: Clause | None, scene: Scene) -> list[Benefit]:
    terms = clause.find(Word.BENEFIT) if clause else []
    return list(dict.fromkeys(benefit for term in terms for benefit in benefits_of(term, scene)))


def _refuse(clause: Clause, ballot: Ballot, scene: Scene, *, has_choice: bool) -> None:
    words = [term for term in clause.unread if not term.is_any(Cue.BOTH, Cue.ALL, Cue.THEM, Cue.OR)]
    if not all(term.is_any(Cue.DROP, Cue.OFF, Cue.EXCEPT, *NEGATIONS) for term in words):
        return
    if (clause.says("can", "could") and Cue.NOT in clause) or (
        all(Cue.OFF in term for term in words) and not clause.has(*_POINTERS)
    ):
        return  # "I can't use it", "I'm going away"
    is_lone_no = all(Cue.NO in term for term in words) and not clause.has(Word.COVERAGE, Cue.WANT)
    is_only_not = all(Cue.NOT in term for term in words) and not clause.has(Cue.WANT, Cue.NOW, Cue.US, Cue.ME)
    if (is_only_not and not clause.says("no need")) or (Cue.APPROVE in clause and clause.has(Cue.NOT)):
        return

    earlier = _antecedent(clause, ballot)
    named = _named(earlier, scene)
    points_back = clause.has(*_POINTERS)
    if earlier and earlier.has(Cue.OPTION, Cue.NUMBER) and (points_back or is_lone_no) and not named:
        return  # it turns down that option, not the benefit
    targets = [benefit for benefit in named if benefit in scene.open or (not scene.open and not is_lone_no)]
    if has_choice and not (targets and not is_lone_no) and Cue.NONE not in clause:
        return
    if not targets and any(term.text in _NOT_WAIVERS for term in words):
        return
    if is_lone_no and not _only_gives_reasons(clause, ballot):
        return

    sure = not (named and not targets and points_back) and not (earlier and Cue.OPTION in earlier)
    if (targets or list(scene.open)) == [Benefit.MEDICAL]:
        # Going without medical cover is too grave to rest on a bare "no" or "skip".
        if is_lone_no:
            return
        sure &= (
            not clause.says("skip", "pass") or bool(named) or Word.COVERAGE in clause or Word.COVERAGE in ballot.message
        )
        sure &= not points_back or clause.has(Cue.DROP) or bool(named)
    use(clause.terms)
    for benefit in targets or scene.open:
        ballot.cast(benefit, Answer.WAIVED, clause, sure=sure, refuses=True, bare=not targets, implied=has_choice)


def _only_gives_reasons(no: Clause, ballot: Ballot) -> bool:
    """Whether a lone "no" answers the question, and does not merely open an objection or a request."""
    others = [clause for clause in ballot.message.clauses if clause is not no and clause.unread]
    for clause in others:
        is_active = clause.mood not in (Mood.STATEMENT, Mood.OTHERS, Mood.PAST) and not clause.has(*NEGATIONS)
        if is_active or clause.has(Cue.OBJECT, Cue.HEARSAY) or (Cue.IT in clause and not clause.has(Cue.ME)):
            return False
    return not any(Cue.YES in clause for clause in ballot.message.clauses)


def _accept(clause: Clause, ballot: Ballot, scene: Scene, *, has_choice: bool) -> None:
    earlier = _antecedent(clause, ballot)
    takes_it = Cue.WANT in clause and (Cue.IT in clause or clause.says("sign me up", "sign us up"))
    if earlier and takes_it and not has_choice and earlier.mood is not Mood.QUESTION:
        runs = [run for other in ballot.message.clauses[: clause.index] for run in plan_runs(other)]
        plans = [plan for run in runs for plan in candidates(run, scene, scene.open or HEALTH_PLANS)]
        said = [vote for vote in ballot.votes if vote.clause is earlier and not vote.implied]
        amounts = read_amounts(earlier) if scene.open_account and earlier.mood is Mood.STATEMENT else []
        if scene.open_account and len(amounts) == 1:  # "camp is 2,000, so do that"
            value, is_plain = sum_of(amounts[0], scene.open_account, earlier, scene)
            is_adjacent = earlier.index + 1 == clause.index and not earlier.has(*NEGATIONS)
            ballot.cast(scene.open_account, value, clause, sure=is_plain and is_adjacent and Cue.SO in clause)
        elif len(said) == 1 and len({vote.value for vote in ballot.votes}) == 1 and not plans:
            ballot.cast(said[0].slot, said[0].value, clause, sure=said[0].is_firm)
        elif len({plan.code for plan in plans}) == 1 and not earlier.has(*NEGATIONS):
            ballot.cast(plans[0].benefit, plans[0].code, clause, sure=not said)
    elif (
        not (earlier or ballot.votes)
        and len(scene.open) == 1
        and not any(other.unread for other in ballot.message.clauses)
        and clause.has(Cue.IT, Cue.YES, Cue.APPROVE, Cue.US)
    ):
        benefit = scene.open[0]
        offered = scene.terms.offered(benefit)
        if benefit in DISABILITY and (takes_it or Cue.YES in clause):
            ballot.cast(benefit, Answer.TAKEN, clause, bare=True)
        elif benefit in HEALTH_PLANS and len(offered) == 1 and (takes_it or Cue.YES in clause):
            ballot.cast(benefit, offered[0].code, clause, bare=True)
        elif benefit is Benefit.MEDICAL and (code := scene.plan_in_view or scene.recommended):
            ballot.cast(benefit, code, clause, sure=False)
        elif takes_it or Cue.YES in clause:
            ballot.cast(benefit, Answer.UNSPECIFIED, clause, implied=True)
