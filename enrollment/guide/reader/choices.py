"""Vote on plans, accounts, life and disability: everything that is taken at some level, or waived."""

from enrollment.interpreters.grammar import NEGATIONS, Ballot, Clause, Cue, Message, Mood, Stance, take_stances, use
from policy.rules.catalog import Plan
from policy.rules.codes import ACCOUNTS, DISABILITY, HEALTH_PLANS, Benefit
from policy.rules.money import ZERO

from .answers import Answer, Multiple, Sum
from .picks import Pick, Picker, benefits_in
from .quantities import pick_amounts, pick_multiples
from .scene import Scene
from .shorthand import read_shorthand
from .tags import Word

_MAY_CHOOSE = (
    *(Word.BENEFIT, Cue.OPTION, Cue.NUMBER, Cue.MOST, Word.GUARANTEED, Word.SALARY),
    *(Cue.BOTH, Cue.ALL, Cue.REST, Cue.NONE),
)


def read_choices(ballot: Ballot, scene: Scene) -> None:
    leaning = ballot.message.leaning()
    picks = _picks(ballot.message, leaning, scene)
    _read_lowering(picks)
    take_stances([pick.mention for pick in picks])
    _doubt_amounts(picks, ballot.message, scene)
    refused = [plan for pick in picks if pick.mention.stance is Stance.REFUSE for plan in pick.plans]
    for pick in picks:
        _vote(pick, ballot, scene, refused)
        _account_for_the_rest(pick)
    mentioning = {pick.mention.clause for pick in picks}
    read_shorthand(ballot, scene, [clause for clause in leaning if clause not in mentioning])


def _picks(message: Message, leaning: list[Clause], scene: Scene) -> list[Pick]:
    # "Actually, make it 5,000" goes back to the last answer. At the review it could be any of them.
    corrects = any(clause.has(Cue.RETRACT, Cue.CHANGE) or clause.says("make") for clause in message.clauses[:2])
    recent = scene.just_answered if corrects and not (scene.is_changing or scene.open_account) else ()
    picks: list[Pick] = []
    for clause in message.clauses:
        own: list[Pick] = []
        if clause in leaning and clause.has(*_MAY_CHOOSE):
            _settle_take_out(clause, scene)
            picker = Picker(clause, scene, recent)
            picker.pick_plans()
            pick_multiples(picker)
            pick_amounts(picker)
            own = picker.finish()
        picks += own
        recent = _carried_forward(clause, own, scene) if own or Word.BENEFIT in clause else recent
    return picks


def _account_for_the_rest(pick: Pick) -> None:
    """Whom a choice is for, and why, once it is plain what the choice is."""
    clause = pick.mention.clause
    if not pick.bare or Cue.RELATED in clause:
        clause.excuse_purpose()
    use(term for term in clause.find(Cue.THEM) if pick.loose and term.text in ("them", "em"))
    if pick.mention.stance is not Stance.REFUSE:
        clause.use(Word.FAMILY, Word.EVERYONE, *([Cue.PERIOD] if pick.plans else []))
        use(term for term in clause.find(Cue.PERSON) if Cue.ME in clause.after(term, 2))  # "Jo and I want"


def _carried_forward(clause: Clause, picks: list[Pick], scene: Scene) -> tuple[Benefit, ...]:
    """A remark about some other benefit must not capture the answer to the open question."""
    if picks:
        return tuple(dict.fromkeys(benefit for pick in picks for benefit in pick.benefits))
    return tuple(benefit for benefit in benefits_in(clause, scene) if not scene.open or benefit in scene.open)


def _settle_take_out(clause: Clause, scene: Scene) -> None:
    """People take out insurance, and have money taken out of their pay. Only at the review is it removing."""
    for term in clause.find(Cue.DROP):
        if term.text == "take out" and (not scene.is_changing or Cue.NUMBER in clause):
            term.senses = {Cue.WANT: ""}


def _read_lowering(picks: list[Pick]) -> None:
    """ "Drop it to 1x" lowers; it does not refuse."""
    for pick in picks:
        clause = pick.mention.clause
        value = next((term for term in pick.mention.terms if Word.BENEFIT not in term), None)
        if value and pick.mention.specific and "to" in (clause.before(value).text, clause.before(value, 2).text):
            for verb in clause.find(Cue.DROP):
                if verb.text in ("drop", "dropping") and verb.start < value.start:
                    verb.senses = {Cue.CHANGE: ""}


def _doubt_amounts(picks: list[Pick], message: Message, scene: Scene) -> None:
    """Another clause can change what an amount means: "that's for the FSA", "on top of what I have"."""
    named = {b for pick in picks if pick.value is None and pick.mention.stance is Stance.TAKE for b in pick.benefits}
    for clause in message.in_mood(Mood.STATEMENT):
        named.update(benefits_in(clause, scene) if Cue.IT in clause and clause.says("for") else ())
    adds_to_something = message.says("on top of", "in addition to") and Word.EMPLOYER not in message
    for pick in picks:
        if isinstance(pick.value, Sum):
            may_be_misplaced = pick.bare and bool(named.intersection(ACCOUNTS) - set(pick.benefits))
            may_be_extra = adds_to_something and bool(scene.elections.amount(pick.benefits[0]))
            pick.sure &= not (may_be_misplaced or may_be_extra)


def _vote(pick: Pick, ballot: Ballot, scene: Scene, refused: list[Plan]) -> None:
    mention = pick.mention
    stance = Stance.REFUSE if Cue.NONE in mention.terms[0] else mention.stance
    if stance is Stance.PASS_OVER or (stance is Stance.KEEP and mention.specific and _is_not_kept(pick)):
        return
    if _only_contrasts(pick, ballot.message, scene):
        return
    if stance is Stance.REFUSE and (pick.value is not None or pick.plans):
        _refuse_option(pick, ballot, scene)
        return
    for benefit in pick.benefits:
        value = _value(pick, benefit, stance, scene, refused)
        if value is None:
            continue
        is_waiver = value is Answer.WAIVED
        sure = pick.sure and stance is not Stance.UNCLEAR and not _is_for_someone_else(pick, is_waiver=is_waiver)
        implied = pick.loose or value in (Answer.UNSPECIFIED, Answer.KEPT)
        ballot.cast(benefit, value, mention.clause, sure=sure, refuses=is_waiver, bare=pick.bare, implied=implied)
    if mention.only and stance in (Stance.TAKE, Stance.KEEP):
        for benefit in _excluded_by_only(pick, scene):
            ballot.cast(benefit, Answer.WAIVED, mention.clause, refuses=True, implied=True)


def _only_contrasts(pick: Pick, message: Message, scene: Scene) -> bool:
    """ "Dependent care should be 2,000, not the HSA" says which account the amount is for."""
    clause = pick.mention.clause
    follows_an_amount = clause.index > 0 and Cue.NUMBER in message.clauses[clause.index - 1]
    is_bare_not = clause.terms[0].text == "not" and not clause.has_verb and not pick.mention.specific
    return follows_an_amount and is_bare_not and set(pick.benefits).isdisjoint(scene.open)


def _is_not_kept(pick: Pick) -> bool:
    """ "Don't change it to 5,000" and "I'm leaving the PPO" name a level without choosing it."""
    clause = pick.mention.clause
    walks_out = (
        bool(pick.plans)
        and clause.says("leave", "leaving")
        and not (Cue.AS_IS in clause or clause.says("on", "at", "as"))
    )
    return walks_out or (pick.value is not None and clause.has(*NEGATIONS))


def _value(pick: Pick, benefit: Benefit, stance: Stance, scene: Scene, refused: list[Plan]) -> object:
    held = scene.elections.choice(benefit)
    if pick.value is not None:
        is_zero = pick.value == Multiple(ZERO) or (isinstance(pick.value, Sum) and pick.value.amount == 0)
        return Answer.WAIVED if is_zero else pick.value
    if pick.plans:  # "not that one, the other"
        left = [plan.code for plan in pick.plans if plan not in refused and (refused or plan.code != held)]
        return left[0] if len(left) == 1 and pick.mention.terms[0][Word.TRAIT] == "other" else Answer.UNSPECIFIED
    if stance in (Stance.REFUSE, Stance.UNCLEAR):
        return Answer.WAIVED
    return Answer.KEPT if stance is Stance.KEEP and held is not None else _taken(pick, benefit, scene)


def _taken(pick: Pick, benefit: Benefit, scene: Scene) -> object:
    """A benefit wanted with no level is settled only if there is just one way to have it."""
    clause = pick.mention.clause
    if not (benefit in scene.open or clause.chooses or clause.has(Cue.YES, Cue.OPTION, Cue.NUMBER, Cue.ALSO)):
        # Only named, unless that answers "What would you like to change?".
        return Answer.UNSPECIFIED if scene.is_changing and len(clause.terms) <= 2 and clause.index == 0 else None
    if Cue.AUXILIARY in clause.terms[-1] and not clause.has(Cue.YES, Cue.WANT):
        return None  # "vision I can" leans on a verb from some other clause
    if (
        Cue.APPROVE in clause
        and clause.says("is", "are")
        and not clause.chooses
        and not clause.has(Cue.YES, Cue.OPTION)
    ):
        return None  # "my vision is fine"
    wants_a_change = Cue.CHANGE in clause and not clause.has(Cue.YES, Cue.ONLY) and not clause.says("add")
    if wants_a_change or pick.mention.terms[0].text.startswith("either"):
        return Answer.UNSPECIFIED
    if benefit in DISABILITY:
        return Answer.UNSPECIFIED if pick.loose and not pick.bare else Answer.TAKEN
    offered = scene.terms.offered(benefit) if benefit in HEALTH_PLANS else []
    return offered[0].code if len(offered) == 1 else Answer.UNSPECIFIED


def _refuse_option(pick: Pick, ballot: Ballot, scene: Scene) -> None:
    """ "Not the premium" chooses nothing. "Drop the premium dental", when it is held, probably waives."""
    benefit, clause = pick.benefits[0], pick.mention.clause
    held = scene.elections.choice(benefit)
    is_held = held is not None and held == (pick.value.times if isinstance(pick.value, Multiple) else pick.value)
    if is_held and clause.has(Cue.DROP, Cue.OFF):
        ballot.cast(benefit, Answer.WAIVED, clause, sure=False, refuses=True, implied=True)
    elif benefit not in ACCOUNTS:
        ballot.cast(benefit, Answer.UNSPECIFIED, clause, implied=True)
    elif Cue.OFF in clause:  # "then take 500 off that" is arithmetic that nobody has done
        for term in pick.mention.terms:
            term.used = False


def _is_for_someone_else(pick: Pick, *, is_waiver: bool) -> bool:
    """ "No life insurance for my wife" does not waive the employee's own."""
    clause = pick.mention.clause
    if is_waiver:
        return Cue.PERSON in clause and pick.benefits != (Benefit.DEPENDENT_CARE,) and Cue.ELSEWHERE not in clause
    return Cue.PERSON in clause and pick.benefits[0] in (Benefit.LIFE, *DISABILITY) and Cue.US not in clause


def _excluded_by_only(pick: Pick, scene: Scene) -> list[Benefit]:
    """ "Just the basic" and "only 1x" limit the level. "Just vision" and "short term only" leave out the rest."""
    benefit, clause = pick.benefits[0], pick.mention.clause
    if clause.has(Cue.PERSON) or (clause.says("for") and Cue.US in clause):
        return []
    if benefit in DISABILITY:
        return [other for other in DISABILITY if other not in pick.benefits]
    is_of_the_benefit = not pick.mention.specific or (not pick.bare and clause.says("only") and Word.BENEFIT in clause)
    if benefit in scene.open and is_of_the_benefit and clause.mood is Mood.DECISION:
        return [other for other in scene.open if other is not benefit]
    return []
