"""Run the reader of each subject that a message could concern. An earlier reader has first call on a word."""

from enrollment.guide.steps.beneficiaries import BeneficiaryStep
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.household import HouseholdStep
from enrollment.interpreters.grammar import WHOLE, Ballot, Cue, Message, Mood, Unit, percentages
from policy.rules.codes import HEALTH_PLANS, Benefit

from .answers import Slot
from .beneficiaries import read_beneficiaries
from .choices import read_choices
from .dependents import read_dependents
from .events import read_event
from .facts import read_care_facts, read_hsa_facts
from .members import read_members
from .scene import Scene
from .tags import Word
from .tier import read_tier

_HEALTH_COST_IS_NOT_CARE = (
    "That is a healthcare expense, so I haven't saved it. A dependent-care FSA pays only for care that lets you work, "
    "such as day care. Medical, dental and vision costs belong in an HSA or a healthcare FSA."
)


def vote(ballot: Ballot, scene: Scene) -> str:
    """Fill the ballot. Returns a problem to report instead, if a reader meets one."""
    message = ballot.message
    may_give_reason = Word.EVENT in message or scene.flow.has_ended or scene.is_at(EligibilityStep)
    if may_give_reason and (problem := read_event(ballot, scene)):
        return problem
    read_hsa_facts(ballot, scene)
    read_care_facts(ballot, scene)
    if problem := _read_people(ballot, scene):
        return problem
    if scene.open == (Benefit.DEPENDENT_CARE,) and _is_for_health_costs(message):
        return _HEALTH_COST_IS_NOT_CARE
    read_choices(ballot, scene)
    return ""


def _has_voted(ballot: Ballot, *slots: Slot) -> bool:
    return any((each.slot[0] if isinstance(each.slot, tuple) else each.slot) in slots for each in ballot.votes)


def _read_people(ballot: Ballot, scene: Scene) -> str:
    message, problem = ballot.message, ""
    has_birth_date = Cue.DATE in message and (Cue.PERSON in message or Word.BORN in message)
    if _is_about_beneficiaries(message, scene):
        problem = read_beneficiaries(ballot, scene)
    elif (scene.is_at(HouseholdStep) or has_birth_date) and not _has_voted(ballot, Slot.CARE_PERSON):
        problem = read_dependents(ballot, scene)
    if not (problem or _has_voted(ballot, Slot.DEPENDENTS, Slot.BENEFICIARIES, Slot.CONTINGENTS)):
        read_members(ballot, scene)
        if not _has_voted(ballot, Slot.MEMBERS) and _is_about_tier(ballot, scene):
            read_tier(ballot, scene)
    return problem


def _is_about_beneficiaries(message: Message, scene: Scene) -> bool:
    if message.has(Word.BENEFICIARY, Word.CONTINGENT):
        return True
    if scene.is_at(BeneficiaryStep):
        return not (Word.BORN in message and Word.COVERAGE in message)
    if not message.has(Cue.PERSON, Word.ENTITY):
        return False
    if any(term.is_in(Unit.PERCENT) for term in message.find(Cue.NUMBER)):
        return True
    has_shares = message.has(Cue.EVENLY, Cue.ALL, Word.SPLIT) or any(
        0 < share <= WHOLE for term in message.terms for share in percentages(term)
    )
    is_for_life = (
        scene.is_changing
        or (scene.just_named_heirs and message.has(Cue.RETRACT, Cue.CHANGE))
        or any(t[Word.BENEFIT] == Benefit.LIFE for t in message.terms)
    )
    return has_shares and is_for_life and bool(scene.elections.life) and Word.BORN not in message


def _is_about_tier(ballot: Ballot, scene: Scene) -> bool:
    message = ballot.message
    if scene.is_at(HouseholdStep):
        return not scene.household.people or message.has(Cue.US, Word.FAMILY, Word.ONESELF, Cue.WANT)
    names_a_tier = message.has(Word.ONESELF, Word.FAMILY) or (Cue.ONLY in message and Cue.US in message)
    if scene.tier is None:  # given early, along with the reason for coming
        is_a_label = message.says("employee", "single", "individual") and not message.has(Cue.ONLY, Word.FAMILY)
        names_a_tier &= not is_a_label or message.says("coverage")
        is_a_list = names_a_tier or (Cue.US in message and Cue.RELATIVE in message)
        return bool(ballot.votes) and is_a_list and Cue.PAST not in message
    is_a_change = message.has(Cue.CHANGE, Cue.RETRACT) or message.says("cover")
    return names_a_tier and is_a_change and not message.has(Word.BENEFIT, Cue.OPTION, Cue.NUMBER)


def _is_for_health_costs(message: Message) -> bool:
    """ "$2,000 for my wife's dental", in answer to the dependent-care question."""
    for clause in message.in_mood(Mood.DECISION):
        gives_purpose = clause.has(Cue.NUMBER, Cue.MOST) and clause.says("for", "to", "toward", "towards")
        if gives_purpose and not clause.has(Word.CARE_COST, Cue.OPTION):
            benefits = {term[Word.BENEFIT] for term in clause.find(Word.BENEFIT)} - {Benefit.DEPENDENT_CARE}
            if benefits <= set(HEALTH_PLANS) and (benefits or Word.HEALTH_COST in clause):
                return True
    return False
