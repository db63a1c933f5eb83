"""Answers that name no benefit: "no thanks", "skip it", "I'll take that one", "nothing else"."""

from enrollment.interpreters.grammar import (
    NEGATIONS,
    Ballot,
    Clause,
    Cue,
    Message,
    Mood,
    Stance,
    cues_in,
    read_amounts,
    stance_of,
    use,
    word_set,
)
from policy.rules.codes import DISABILITY, HEALTH_PLANS, Benefit

from .answers import Answer
from .picks import benefits_in
from .plans import candidates, plan_runs
from .scene import Scene
from .sums import sum_of
from .tags import Word

#: These abandon what is being done at least as often as they decline what is on offer.
_NOT_WAIVERS = word_set("cancel forget scrap scratch delete kill reject refuse never")
_POINTERS = (Cue.IT, Cue.THEM, Cue.BOTH, Cue.ALL)
_BACKGROUND = (Mood.STATEMENT, Mood.OTHERS, Mood.PAST)


def read_shorthand(ballot: Ballot, scene: Scene, clauses: list[Clause]) -> None:
    """`clauses` are those that mention no benefit of their own."""
    has_choice = any(
        vote.clause.mood is Mood.DECISION and not vote.implied and (vote.clause.chooses or not vote.clause.unread)
        for vote in ballot.votes
    )
    for clause in clauses:
        cues = cues_in([term for term in clause.terms if not term.used])
        if not cues or clause.mood is not Mood.DECISION:
            continue
        stance = stance_of(cues)
        if stance is Stance.REFUSE and _is_only_a_refusal(clause):
            _refuse(clause, ballot, scene, has_choice=has_choice)
        elif stance is Stance.TAKE and not has_choice and not clause.unread:
            _accept(clause, ballot, scene)
    if has_choice and len(scene.open) > 1:
        _waive_the_rest(ballot, scene)
    elif not ballot.votes and scene.open == (Benefit.DEPENDENT_CARE,):
        _offer_to_waive_care(ballot)


def _waive_the_rest(ballot: Ballot, scene: Scene) -> None:
    for clause in ballot.message.in_mood(Mood.DECISION, Mood.STATEMENT):
        for benefit in scene.open if Word.NOTHING_ELSE in clause else ():
            ballot.cast(benefit, Answer.WAIVED, clause, refuses=True, implied=True)


def _offer_to_waive_care(ballot: Ballot) -> None:
    """ "We have no day-care costs" suggests the answer without giving it."""
    for clause in ballot.message.in_mood(Mood.STATEMENT):
        if clause.has(*NEGATIONS) and clause.has(Word.BENEFIT, Word.CARE_COST, Cue.RELATIVE):
            use(clause.terms)
            ballot.cast(Benefit.DEPENDENT_CARE, Answer.WAIVED, clause, sure=False, refuses=True)


def _antecedent(clause: Clause, message: Message) -> Clause | None:
    earlier = reversed(message.clauses[: clause.index])
    return next((other for other in earlier if other.has(Word.BENEFIT, Cue.OPTION, Cue.NUMBER)), None)


# Refusing


def _is_only_a_refusal(clause: Clause) -> bool:
    words = [term for term in clause.unread if not term.is_any(Cue.BOTH, Cue.ALL, Cue.THEM, Cue.OR, Cue.PERIOD)]
    if not all(term.is_any(Cue.DROP, Cue.OFF, Cue.EXCEPT, *NEGATIONS) for term in words):
        return False
    if all(Cue.OFF in term for term in words):  # "take it off", but not "I'm going away"
        return clause.has(*_POINTERS)
    if Cue.NOT in clause and (Cue.APPROVE in clause or clause.says("can", "could")):  # "not good", "I can't"
        return False
    is_only_not = all(Cue.NOT in term for term in words)  # "not for me", but not "not that"
    return not is_only_not or clause.has(Cue.WANT, Cue.NOW, Cue.US, Cue.ME) or clause.says("no need", "no need to")


def _refuse(clause: Clause, ballot: Ballot, scene: Scene, *, has_choice: bool) -> None:
    message = ballot.message
    is_lone_no = all(Cue.NO in term for term in clause.unread) and not clause.has(Word.COVERAGE, Cue.WANT)
    points_back = clause.has(*_POINTERS)
    earlier = _antecedent(clause, message)
    named = benefits_in(earlier, scene) if earlier else []
    if earlier and not named and (points_back or is_lone_no):
        return  # it turns down that plan or that amount, not the benefit
    if is_lone_no and (has_choice or not _only_gives_reasons(clause, message)):
        return
    targets = [benefit for benefit in named if benefit in scene.open or not (scene.open or is_lone_no)]
    if not targets and ((has_choice and Cue.NONE not in clause) or clause.says(*_NOT_WAIVERS)):
        return

    sure = not (points_back and named and not targets) and not (earlier and Cue.OPTION in earlier)
    # "Actually, none" may go back to the answer before.
    sure &= bool(targets) or not (scene.just_answered and message.clauses[0].has(Cue.RETRACT))
    benefits = targets or list(scene.open)
    if not benefits and ((points_back and Cue.DROP in clause) or Cue.NONE in clause) and len(scene.focus) == 1:
        benefits, sure = list(scene.focus), False
    if benefits == [Benefit.MEDICAL] and not targets:
        # Going without medical cover is too grave to rest on a bare "no", "skip" or "none of these".
        if is_lone_no:
            return
        is_vague = clause.says("skip", "pass") or (points_back and Cue.DROP not in clause)
        sure &= not is_vague or Word.COVERAGE in message
    use(clause.terms)
    for benefit in benefits:
        ballot.cast(benefit, Answer.WAIVED, clause, sure=sure, refuses=True, bare=not targets, implied=has_choice)


def _only_gives_reasons(no: Clause, message: Message) -> bool:
    """Whether a lone "no" answers the question, and does not merely open an objection or a request."""
    for clause in message.clauses:
        if clause is no or not clause.unread:
            continue
        is_a_reason = clause.mood in _BACKGROUND or clause.has(*NEGATIONS)
        objects = clause.has(Cue.OBJECT, Cue.HEARSAY) or (Cue.IT in clause and Cue.ME not in clause)
        if objects or not is_a_reason:
            return False
    return not message.has(Cue.YES, Cue.CANCEL)


# Accepting


def _accept(clause: Clause, ballot: Ballot, scene: Scene) -> None:
    message = ballot.message
    takes_it = Cue.WANT in clause and (Cue.IT in clause or clause.says("sign me up", "sign us up"))
    if earlier := _antecedent(clause, message):
        if takes_it and earlier.mood is not Mood.QUESTION and not earlier.has(*NEGATIONS):
            _take_antecedent(clause, earlier, ballot, scene)
    elif not ballot.votes and not message.unread:
        _take_what_is_on_offer(clause, ballot, scene, is_firm=takes_it or Cue.YES in clause)


def _take_antecedent(clause: Clause, earlier: Clause, ballot: Ballot, scene: Scene) -> None:
    """ "I like the HDHP, let's go with that", "camp is 2,000, so do that"."""
    amounts = read_amounts(earlier) if earlier.mood is Mood.STATEMENT else []
    # After a "but", what went before is no longer in the running.
    running = ballot.message.clauses[earlier.index if Cue.BUT in earlier else 0 : clause.index]
    runs = [run for other in running for run in plan_runs(other)]
    plans = [plan for run in runs for plan in candidates(run, scene, scene.open or HEALTH_PLANS)]
    mused = [vote for vote in ballot.votes if not vote.implied and vote.clause in running]
    if scene.open_account and len(amounts) == 1:
        value, is_plain = sum_of(amounts[0], scene.open_account, earlier, scene)
        follows = Cue.SO in clause and earlier.index + 1 == clause.index
        ballot.cast(scene.open_account, value, clause, sure=is_plain and follows)
    elif len(mused) == 1 and not plans:
        ballot.cast(mused[0].slot, mused[0].value, clause, sure=mused[0].sure and Cue.OBJECT not in earlier)
    elif len({plan.code for plan in plans}) == 1:
        ballot.cast(plans[0].benefit, plans[0].code, clause, sure=not mused)


def _take_what_is_on_offer(clause: Clause, ballot: Ballot, scene: Scene, *, is_firm: bool) -> None:
    """A plain yes. After a what-if or a recommendation it may only acknowledge, so that is offered and not saved."""
    if not (is_firm or clause.has(Cue.APPROVE, Cue.IT)):
        return
    if scene.just_priced and (is_firm or Cue.IT in clause):
        ballot.cast(*scene.just_priced, clause, sure=False)
    elif scene.open == (Benefit.MEDICAL,) and scene.recommended:
        ballot.cast(Benefit.MEDICAL, scene.recommended, clause, sure=False)
    elif scene.open and is_firm:
        benefit, value = scene.open[0], _only_way_to_take(scene)
        ballot.cast(benefit, value, clause, bare=True, implied=value is Answer.UNSPECIFIED)


def _only_way_to_take(scene: Scene) -> object:
    (benefit, *others), offered = scene.open, scene.terms.offered(scene.open[0])
    if not others and benefit in DISABILITY:
        return Answer.TAKEN
    return offered[0].code if not others and benefit in HEALTH_PLANS and len(offered) == 1 else Answer.UNSPECIFIED
