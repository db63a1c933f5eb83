"""One message -> one reading: the repairs first, then every subject's reader, then the questions."""

from dataclasses import replace

from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import Accept, Decline, Greet
from enrollment.interpreters.grammar import (
    Ballot,
    Consent,
    Cue,
    Message,
    Mood,
    Result,
    Unit,
    consent,
    parse,
    read_repair,
    read_small_talk,
    use,
    yes_or_no,
)
from enrollment.steps.beneficiaries import BeneficiaryStep
from enrollment.steps.eligibility import EligibilityStep
from enrollment.steps.flow import BenefitsFlow
from enrollment.steps.household import HouseholdStep
from enrollment.steps.preferences import PreferencesStep, SkipPreferences
from enrollment.steps.review import EnrollmentReviewStep, Submit
from enrollment.steps.shortcuts import KeepTheRest, SameAsLastYear
from policy.rules.terms import Benefit

from . import clarify
from .answers import Answer, Slot
from .beneficiaries import read_beneficiaries
from .calls import to_calls
from .choices import read_choices
from .dependents import read_dependents
from .events import read_event
from .facts import read_care_facts, read_hsa_facts
from .members import read_household_reply, read_members
from .preferences import read_preferences
from .providers import find_provider
from .questions import read_questions
from .scene import Scene
from .tier import read_tier
from .vocabulary import lexicon_for
from .words import BENEFITS_ENGLISH, Word

_HOW_TO_SUBMIT = "When you're happy with it, say “submit” or press the button. Nothing is submitted until then."


def read(text: str, flow: BenefitsFlow) -> Reading:
    """What the employee means by `text`, at this point of this conversation. It changes nothing."""
    if flow.terms is None:
        return _read_without_plans(parse(text, BENEFITS_ENGLISH))
    scene = Scene(flow, flow.terms)
    message = parse(text, lexicon_for(flow.context.catalog, scene.terms.year, tuple(scene.people)))
    agreement = consent(message, Word.ENROLLMENT)
    if call := _whole_message(message, scene, agreement):
        return Reading(calls=(call,))

    direct = [call for call in (_preferences(message, scene), _shortcut(message, scene)) if call]
    ballot = Ballot(message)
    if problem := _vote(ballot, scene):
        return Reading(prose=problem)
    result = ballot.count()
    reading = _from_result(result, message, scene, direct)
    reading = _with_answers(reading, result, message, scene)
    if Cue.SUBMIT in message and not message.questions and any(not call.aside for call in reading.calls):
        return replace(reading, calls=(*reading.calls, Submit()))  # the turn holds it back, and says so
    return reading if reading != Reading() else _last_resort(message, scene, agreement)


def _read_without_plans(message: Message) -> Reading:
    call = read_repair(message) or read_small_talk(message)
    if call is None and Word.EVENT in message:
        return Reading(prose="HR has not set up a plan year yet, so there is nothing to enroll in. You can ask for HR.")
    return Reading(calls=(call,) if call else ())


def _whole_message(message: Message, scene: Scene, agreement: Consent) -> Tool | None:
    """Readings that take the message whole, or not at all."""
    answer = yes_or_no(message) if scene.flow.position.proposal else None
    says_submit = any(term.text == "submit" for term in message.terms)
    if agreement is Consent.PLAIN and (scene.is_at(EnrollmentReviewStep) or says_submit):
        # "Confirm", in answer to "Did you mean...?", confirms that and not the enrollment.
        return Accept() if answer and any(term.text == "confirm" for term in message.terms) else Submit()
    if answer is not None:
        return Accept() if answer else Decline()
    return clarify.read_revisit(message, scene) or _repair(message) or read_household_reply(message, scene)


def _repair(message: Message) -> Tool | None:
    """ "Go back, I want the PPO" needs no going back."""
    chooses = any(clause.has(Word.PLAN, Cue.NUMBER) for clause in message.in_mood(Mood.DECISION))
    asks_for_person = any(term[Cue.REPAIR] == "person" for term in message.find(Cue.REPAIR))
    return read_repair(message) if asks_for_person or not chooses else None


def _preferences(message: Message, scene: Scene) -> Tool | None:
    return read_preferences(message) if scene.is_at(PreferencesStep) else None


def _shortcut(message: Message, scene: Scene) -> Tool | None:
    for clause in message.in_mood(Mood.DECISION, Mood.STATEMENT):
        markers = clause.find(Word.LAST_TIME, Cue.KEEP, Cue.AS_IS, Cue.REST, Cue.ALL, Cue.VERB)
        if any(term not in markers for term in clause.unread):
            continue
        if Word.LAST_TIME in clause and scene.flow.context.history.years:
            use(markers)
            return SameAsLastYear()
        if (
            clause.has(Cue.REST, Cue.ALL)
            and clause.has(Cue.KEEP, Cue.AS_IS)
            and scene.case
            and not message.has(Cue.PERSON) | bool(scene.is_at(BeneficiaryStep))
        ):
            use(markers)
            return KeepTheRest()
    return None


def _vote(ballot: Ballot, scene: Scene) -> str:
    """Run each reader that the message could concern. Returns a problem to report instead, if one finds any."""
    message = ballot.message
    if (message.has(Word.EVENT) or scene.flow.has_ended or scene.is_at(EligibilityStep)) and (
        problem := read_event(ballot, scene)
    ):
        return problem
    read_hsa_facts(ballot, scene)
    read_care_facts(ballot, scene)
    if _is_about_beneficiaries(message, scene):
        if problem := read_beneficiaries(ballot, scene):
            return problem
    elif scene.is_at(HouseholdStep) or (Cue.DATE in message and Cue.PERSON in message):
        if not any(vote.slot is Slot.CARE_PERSON for vote in ballot.votes) and (
            problem := read_dependents(ballot, scene)
        ):
            return problem
    has_people = any(vote.slot in (Slot.DEPENDENTS, Slot.BENEFICIARIES, Slot.CONTINGENTS) for vote in ballot.votes)
    if not has_people:
        read_members(ballot, scene)
        if _is_about_tier(ballot, scene):
            read_tier(ballot, scene)
    if scene.open == (Benefit.DEPENDENT_CARE,) and _is_for_health_costs(message):
        return clarify.HEALTH_COST_IS_NOT_CARE
    read_choices(ballot, scene)
    return ""


def _is_about_beneficiaries(message: Message, scene: Scene) -> bool:
    if message.has(Word.BENEFICIARY, Word.CONTINGENT):
        return True
    if scene.is_at(BeneficiaryStep):
        return not (Word.BORN in message and Word.COVERAGE in message)
    has_percent = any(term.number and term.number.unit is Unit.PERCENT for term in message.find(Cue.NUMBER))
    has_shares = message.has(Cue.NUMBER, Cue.RATIO, Cue.EVENLY, Cue.FRACTION, Cue.ALL) and Word.BORN not in message
    is_for_life = scene.is_changing or any(term[Word.BENEFIT] == Benefit.LIFE for term in message.find(Word.BENEFIT))
    return message.has(Cue.PERSON, Word.ENTITY) and (
        has_percent or (has_shares and is_for_life and bool(scene.elections.life))
    )


def _is_about_tier(ballot: Ballot, scene: Scene) -> bool:
    message = ballot.message
    if any(isinstance(vote.slot, tuple) and vote.slot[0] is Slot.MEMBERS for vote in ballot.votes):
        return False
    if scene.is_at(HouseholdStep):
        return (
            scene.tier is None or not scene.household.people or message.has(Cue.US, Word.FAMILY, Word.ONESELF, Cue.WANT)
        )
    is_early = (
        scene.tier is None and bool(ballot.votes) and message.has(Cue.US, Word.FAMILY) and Cue.PAST not in message
    )
    names_who = Word.ONESELF in message or (Cue.ONLY in message and Cue.US in message) or Word.FAMILY in message
    is_change = names_who and message.has(Cue.CHANGE, Cue.RETRACT) | any(t.text == "cover" for t in message.terms)
    return (is_early and names_who | (Cue.RELATIVE in message)) or (
        is_change and not message.has(Word.BENEFIT, Cue.OPTION, Cue.NUMBER)
    )


def _is_for_health_costs(message: Message) -> bool:
    """ "$2,000 for my wife's dental", in answer to the dependent-care question."""
    for clause in message.in_mood(Mood.DECISION):
        if clause.has(Cue.NUMBER) and not clause.has(Word.CARE_COST, Cue.OPTION):
            benefits = {term[Word.BENEFIT] for term in clause.find(Word.BENEFIT)} - {Benefit.DEPENDENT_CARE}
            is_health = benefits <= {Benefit.MEDICAL, Benefit.DENTAL, Benefit.VISION} and (
                benefits or Word.HEALTH_COST in clause
            )
            if is_health and clause.says("for", "to", "toward", "towards"):
                return True
    return False


def _from_result(result: Result, message: Message, scene: Scene, direct: list[Tool]) -> Reading:
    calls = to_calls(result.values)
    wanted = [
        slot for slot, value in result.values.items() if value is Answer.UNSPECIFIED and isinstance(slot, Benefit)
    ]
    if not result.sure and any(Word.FEATURE in term for c in message.clauses if not c.has_verb for term in c.unread):
        return Reading(calls=tuple(direct))  # "PPO deductible" is a question
    if not result.sure:
        return Reading(
            calls=tuple(direct), guess=() if Cue.HOLD in message or (wanted and message.questions) else tuple(calls)
        )
    if wanted and not direct:
        # "Dental and vision" or "all of it" leaves a choice open, so nothing that it only implies is saved.
        is_stated = any(value is Answer.WAIVED for value in result.values.values()) or message.has(
            Cue.OPTION,
            Cue.NUMBER,
            Cue.MOST,
            Cue.BOTH if Benefit.DENTAL not in wanted and Word.BENEFIT in message else Cue.OPTION,
        )
        if not (calls and (is_stated or (Benefit.DENTAL not in wanted and Word.BENEFIT in message))):
            return clarify.ask_which(wanted, result.values, scene)
    if not calls and result.values and not direct and Cue.SUBMIT not in message:
        return Reading(prose="I've left that as it is.")
    is_shortcut = [isinstance(call, KeepTheRest) for call in direct]
    return Reading(calls=(*calls, *direct) if any(is_shortcut) else (*direct, *calls))


def _with_answers(reading: Reading, result: Result, message: Message, scene: Scene) -> Reading:
    clauses = message.questions
    if SkipPreferences() in reading.calls or any(Cue.SUBMIT in clause for clause in message.in_mood(Mood.CONDITION)):
        return reading
    if not clauses or (Slot.EVENT in result.values and not message.has(Cue.WH)) or _asks_for_help(message):
        return reading
    answers = read_questions(message, scene, [*clauses, *message.in_mood(Mood.CONDITION)])
    if reading.guess:  # "Can I take 2x?" needs no "I have no answer on file" before "Did you mean...?"
        answers = [call for call in answers if not getattr(call, "question", None)]
    return replace(reading, calls=(*reading.calls, *answers))


def _asks_for_help(message: Message) -> bool:
    """ "Can you help me sign up?" asks nothing that can be looked up."""
    unread = [term for clause in message.clauses for term in clause.unread]
    words = {term.text for term in unread}
    return not words - {"help", "started", "start", "begin", "how", "where"} and bool(words - {"how", "where"})


def _last_resort(message: Message, scene: Scene, agreement: Consent) -> Reading:
    if scene.is_at(EnrollmentReviewStep) and agreement is Consent.IMPLIED:
        is_bare_yes = len(message.clauses) == 1 and len(message.source.split()) == 1
        return Reading(prose=_HOW_TO_SUBMIT) if is_bare_yes else Reading(guess=(Submit(),))
    wants_to_enroll = not any(clause.unread for clause in message.clauses) and message.has(
        Word.COVERAGE, Word.ENROLLMENT
    )
    if _asks_for_help(message) or (wants_to_enroll and scene.is_at(EligibilityStep)):
        return Reading(calls=(Greet(),))
    call = read_small_talk(message) or clarify.read_unknown_plan(message, scene) or find_provider(message, scene, [])
    if call:
        return Reading(calls=(call,))
    if _names_a_subject(message, scene) and (answers := read_questions(message, scene, message.clauses)):
        return Reading(calls=tuple(answers))
    return clarify.ask_which_account(message, scene) or clarify.acknowledge(message)


def _names_a_subject(message: Message, scene: Scene) -> bool:
    """ "Deductible" alone, or "me and my mother", is answered as if it had been a question."""
    unread = [term for clause in message.clauses for term in clause.unread]
    is_bare_term = 0 < len(unread) <= 2 and all(
        term.is_any(Word.FEATURE, Word.PLAN, Word.BENEFIT, Word.EVENT) for term in unread
    )
    relations = {term[Cue.RELATIVE] for clause in message.in_mood(Mood.DECISION) for term in clause.find(Cue.RELATIVE)}
    adds_other = scene.is_at(HouseholdStep) and bool(relations - {"spouse", "partner", "child"})
    return (
        adds_other
        or (Word.EVENT in message and scene.is_at(EligibilityStep))
        or (is_bare_term and not any(clause.has_verb for clause in message.clauses))
    )
