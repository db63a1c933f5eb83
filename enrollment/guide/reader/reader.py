"""One message -> one reading: steering first, then every subject's reader, then the questions."""

from dataclasses import replace

from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import AskPerson, Greet
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.help import LookUp
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.preferences import PreferencesStep, SkipPreferences
from enrollment.guide.steps.review import EnrollmentReviewStep, Submit
from enrollment.interpreters.grammar import (
    Ballot,
    Consent,
    Cue,
    Message,
    Mood,
    Relation,
    Result,
    consent,
    parse,
    read_repair,
    read_small_talk,
    word_set,
)
from policy.rules.codes import Benefit

from . import clarify, steering, subjects
from .answers import Answer, Slot
from .calls import to_calls
from .events import read_newborn
from .preferences import read_preferences
from .providers import find_provider
from .questions import read_questions
from .scene import Scene
from .tags import Word
from .vocabulary import lexicon_for
from .words import BENEFITS_ENGLISH

_GETTING_STARTED = word_set("help started start begin")
_TOO_LONG = "That is more than I can read safely at once, so nothing has changed. Please send it in shorter parts."
_NO_PLAN_YEAR = "HR has not set up a plan year yet, so there is nothing to enroll in. You can ask me for HR."


def read(text: str, flow: BenefitsFlow) -> Reading:
    """What the employee means by `text`, at this point of this conversation. It changes nothing."""
    reading = _read(text, flow)
    return replace(reading, asks=True) if reading.prose.endswith("?") else reading


def _read(text: str, flow: BenefitsFlow) -> Reading:
    if flow.plan_year is None:
        return _without_a_plan_year(parse(text, BENEFITS_ENGLISH))
    scene = Scene(flow, flow.plan_year)
    message = parse(text, lexicon_for(flow.context.catalog, scene.terms.year, tuple(scene.people)))
    if message.is_too_long:
        return Reading(prose=_TOO_LONG, offers=(AskPerson(question=text),), missed=True)
    agreement = consent(message, Word.ENROLLMENT)
    if call := steering.read_whole_message(message, scene, agreement):
        return Reading(calls=(call,))

    first = read_preferences(message) if scene.is_at(PreferencesStep) else None
    last = steering.read_shortcut(message, scene)
    ballot = Ballot(message)
    if problem := subjects.vote(ballot, scene):
        return Reading(prose=problem)
    result = ballot.count()
    reading = _elections(result, message, scene)
    if first or last:
        reading = Reading(calls=tuple(filter(None, (first, *reading.calls, last))), guess=reading.guess)
    if any(not call.aside for call in reading.calls):
        agreed = steering.proposal_agreed_to(message, scene, reading.calls)
        # The turn holds back a Submit that comes with a change, and says so.
        held_back = [Submit()] if Cue.SUBMIT in message and agreement is not Consent.NONE else []
        reading = replace(reading, calls=(*agreed, *reading.calls, *held_back))
    if _wants_answers(message, result, reading):
        reading = _with_answers(reading, message, scene)
    return reading if reading != Reading() else _last_resort(message, scene, agreement)


def _without_a_plan_year(message: Message) -> Reading:
    call = read_repair(message) or read_small_talk(message)
    return Reading(calls=(call,)) if call else Reading(prose=_NO_PLAN_YEAR)


def _elections(result: Result, message: Message, scene: Scene) -> Reading:
    calls = tuple(to_calls(result.values))
    unspecified = [slot for slot, value in result.values.items() if value is Answer.UNSPECIFIED]
    wanted = [slot for slot in unspecified if isinstance(slot, Benefit)]
    if not result.sure:
        names_a_term = any(Word.FEATURE in term for c in message.clauses if not c.has_verb for term in c.unread)
        is_a_question = names_a_term or (bool(wanted) and bool(message.questions))  # "PPO deductible"
        return Reading() if is_a_question or Cue.HOLD in message else Reading(guess=calls)
    if wanted and not (calls and _stands_without(wanted, result, message)):
        return clarify.ask_which(wanted, result.values, scene)
    if result.values and not calls and Cue.SUBMIT not in message:
        return Reading(prose="I've left that as it is.")
    return Reading(calls=(*calls, *(read_newborn(message, calls) if scene.flow.is_enrolled else ())))


def _stands_without(wanted: list[Benefit], result: Result, message: Message) -> bool:
    """ "Dental and vision" or "all of it" leaves a choice open. What it only implies waits for that choice."""
    is_explicit = message.has(Cue.OPTION, Cue.NUMBER, Cue.MOST) or Answer.WAIVED in result.values.values()
    return is_explicit or (Word.BENEFIT in message and Benefit.DENTAL not in wanted)


def _wants_answers(message: Message, result: Result, reading: Reading) -> bool:
    if not message.questions or SkipPreferences() in reading.calls or _asks_for_help(message):
        return False
    is_a_condition = any(Cue.SUBMIT in clause for clause in message.in_mood(Mood.CONDITION))
    return not is_a_condition and (Slot.EVENT not in result.values or Cue.WH in message)


def _with_answers(reading: Reading, message: Message, scene: Scene) -> Reading:
    asked = {clause.sentence for clause in message.questions}
    # "At 4,800 a year, what comes out?" has its figure outside the clause that asks.
    given = [each for each in message.in_mood(Mood.MUSING) if each.sentence in asked and Cue.NUMBER in each]
    answers = read_questions(message, scene, [*given, *message.questions, *message.in_mood(Mood.CONDITION)])
    if not reading.calls and any(map(_is_unanswered, answers)) and any(Cue.THEY in each for each in message.questions):
        answers = read_questions(message, scene, message.clauses)  # the rest says who "he" is, and why it matters
    if reading.guess or (reading.calls and not any(clause.asked for clause in message.questions)):
        # Beside a choice, "I have no answer on file" would only puzzle.
        answers = [call for call in answers if not _is_unanswered(call)]
    return replace(reading, calls=(*reading.calls, *answers))


def _is_unanswered(call: Tool) -> bool:
    return isinstance(call, LookUp) and call.topic is None


def _asks_for_help(message: Message) -> bool:
    """ "Can you help me sign up?" asks nothing that can be looked up."""
    words = {term.text for term in message.unread} - {"how", "where"}
    return bool(words) and words <= _GETTING_STARTED


def _last_resort(message: Message, scene: Scene, agreement: Consent) -> Reading:
    if scene.is_at(EnrollmentReviewStep) and agreement is Consent.IMPLIED:
        return steering.ask_for_consent(message)
    if scene.is_at(EnrollmentReviewStep) and steering.puts_off_submitting(message):
        return Reading(prose=steering.HOW_TO_SUBMIT)
    if scene.is_changing and Cue.CHANGE in message and not message.unread and not message.has(Cue.IT, Word.BENEFIT):
        return Reading(prose="Of course.")  # the open question asks what
    wants_to_enroll = (
        scene.is_at(EligibilityStep) and not message.unread and message.has(Word.COVERAGE, Word.ENROLLMENT)
    )
    call: Tool | None = Greet() if wants_to_enroll or _asks_for_help(message) else read_small_talk(message)
    if call := call or clarify.read_unknown_plan(message, scene) or find_provider(message, scene, []):
        return Reading(calls=(call,))
    if _names_a_subject(message, scene):
        answers = read_questions(message, scene, message.clauses)
        if answers and not any(map(_is_unanswered, answers)):
            return Reading(calls=tuple(answers))
    return clarify.ask_which_account(message, scene) or clarify.acknowledge(message)


def _names_a_subject(message: Message, scene: Scene) -> bool:
    """ "Deductible" alone, or "me and my mother", is answered as if it had been a question."""
    if scene.is_at(EligibilityStep) and Word.EVENT in message:
        return True
    relations = {relation for clause in message.in_mood(Mood.DECISION) for relation in clause.relations}
    if scene.is_at(HouseholdStep) and relations - {Relation.SPOUSE, Relation.PARTNER, Relation.CHILD}:
        return True
    terms = [term for term in message.terms if term.is_any(Word.FEATURE, Word.PLAN, Word.BENEFIT, Word.EVENT)]
    is_bare = not any(clause.has_verb for clause in message.clauses) and all(term in terms for term in message.unread)
    return is_bare and 0 < len(terms) <= 2
