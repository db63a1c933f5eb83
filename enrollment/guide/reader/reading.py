"""One message to one reading: steering first, then what it decides, then what it asks."""

from dataclasses import replace

from enrollment.engine import Reading, Tool
from enrollment.engine.markdown import escape
from enrollment.engine.repairs import AskPerson, Decline, Greet
from enrollment.guide.draft import Draft
from enrollment.guide.reader.benefit_names import Named, find_named, open_plans
from enrollment.guide.reader.context import LONGEST_NAME, ReadingContext, Unusable
from enrollment.guide.reader.decisions import read_decisions
from enrollment.guide.reader.everyday import BENEFITS_ENGLISH, MEDICAL_PLAN_TYPES, NAMES, Word
from enrollment.guide.reader.preferences import read_preferences
from enrollment.guide.reader.providers import find_provider
from enrollment.guide.reader.question_routing import read_questions
from enrollment.guide.reader.steering import near_consent, read_steering, typed_button
from enrollment.guide.states import EligibilityState, HouseholdState, PreferencesState
from enrollment.guide.tools.elections import ChooseMedicalPlan, Submit
from enrollment.guide.tools.household import SkipPreferences
from enrollment.guide.tools.questions import LookUp
from enrollment.interpreters.grammar import (
    CHOICES,
    NEGATIONS,
    Clause,
    Consent,
    Cue,
    Mood,
    Relation,
    consent,
    parse,
    read_repair,
    read_small_talk,
    word_set,
)
from policy.rules.codes import MEDICAL

_GETTING_STARTED = word_set("help started start begin")
_LONGEST_PLAN_NAME, _LONGEST_LABEL = 4, 12
#: Names and numbers are each weighed against the others, so the work grows with the square of their count.
_MOST_CHOICES = 40
_TOO_LONG = "That is more than I can read safely at once, so nothing has changed. Please send it in shorter parts."
_NO_PLAN_YEAR = "HR has not set up a plan year yet, so there is nothing to enroll in. You can ask me for HR."
_NO_RUSH = "No rush: I haven't saved anything. Ask me anything that would help you decide."
_ONLY_NOTED = "Thanks for the background. It didn't sound like a choice, so I haven't saved anything."


def read(text: str, flow: Draft) -> Reading:
    """What the employee means by `text`, at this point of this conversation. It changes nothing."""
    if flow.plan_year is None:
        message = parse(text, BENEFITS_ENGLISH)
        call = read_repair(message) or read_small_talk(message)
        return Reading(calls=(call,)) if call else Reading(prose=_NO_PLAN_YEAR)
    context = ReadingContext(text, flow, flow.plan_year)
    if context.message.is_too_long or len(context.message.find(*CHOICES)) > _MOST_CHOICES:
        return Reading(prose=_TOO_LONG, offers=(AskPerson(question=text),), missed=True)
    try:
        reading = _read(context)
    except Unusable as unusable:
        reading = Reading(prose=str(unusable), asks=str(unusable).endswith("?"))
    # A step's buttons carry prices, so they are built only for a message that could be a label and did nothing.
    is_done = any(not each.aside or isinstance(each, Decline) for each in reading.calls)
    may_be_a_label = not is_done and len(context.message.terms) <= _LONGEST_LABEL and not context.message.says("?")
    pressed = typed_button(text, flow.current.controls()) if may_be_a_label else None
    return Reading(calls=(pressed,)) if pressed else reading


def _read(context: ReadingContext) -> Reading:
    message, named = context.message, find_named(context)
    if steered := read_steering(context, named):
        return steered
    needs = read_preferences(message) if context.is_at(PreferencesState) else None
    reading = read_decisions(context, named)
    if needs:
        reading = replace(reading, calls=(needs, *reading.calls))
    if any(not call.aside for call in reading.calls):
        # The turn holds back a Submit that comes with a change, and says so.
        is_submitted = Cue.SUBMIT in message and consent(message, Word.ENROLLMENT) is not Consent.NONE
        calls = (*_agreed_to(context, reading.calls), *reading.calls, *([Submit()] if is_submitted else []))
        reading = replace(reading, calls=calls)
    is_a_condition = any(Cue.SUBMIT in clause for clause in message.in_mood(Mood.CONDITION))
    if _questions(context, reading) and not (
        isinstance(needs, SkipPreferences) or _asks_for_help(context) or is_a_condition
    ):
        reading = _with_answers(reading, context, named)
    return reading if reading != Reading() else near_consent(context) or _last_resort(context, named)


def _agreed_to(context: ReadingContext, calls: tuple[Tool, ...]) -> list[Tool]:
    """ "Yes, and add vision" accepts what was offered as well. Consent is never given that way."""
    message, flow = context.message, context.flow
    proposal = flow.revive(flow.position.proposal)
    opens_with_yes = len(message.clauses[0].terms) == 1 and Cue.YES in message.clauses[0]
    replaces_it = not set(map(type, calls)).isdisjoint(map(type, proposal)) or message.has(Cue.BUT, Cue.RETRACT)
    return proposal if opens_with_yes and not replaces_it and not any(call.binding for call in proposal) else []


def _questions(context: ReadingContext, reading: Reading) -> list[Clause]:
    """A request in the form of a question is answered as one, unless it has been offered."""
    message = context.message
    requests = [] if reading != Reading() else [clause for clause in message.clauses if clause.asked]
    return list(dict.fromkeys([*message.questions, *message.checks])) or requests


def _with_answers(reading: Reading, context: ReadingContext, named: list[Named]) -> Reading:
    message = context.message
    questions = _questions(context, reading)
    # "At 4,800 a year, what comes out?" has its figure outside the clause that asks.
    sentences = {clause.sentence for clause in questions}
    given = [each for each in message.in_mood(Mood.MUSING) if each.sentence in sentences and Cue.NUMBER in each]
    answers = read_questions(context, named, [*given, *questions, *message.in_mood(Mood.CONDITION)])
    if not reading.calls and any(map(_is_unanswered, answers)) and any(Cue.THEY in each for each in questions):
        answers = read_questions(context, named, message.clauses)  # the rest says who "he" is, and why it matters
    if reading.guess or reading.calls:
        # Beside a choice, "I have no answer on file" would only puzzle.
        answers = [call for call in answers if not _is_unanswered(call)]
    return replace(reading, calls=(*reading.calls, *answers))


def _is_unanswered(call: Tool) -> bool:
    return isinstance(call, LookUp) and call.topic is None


def _asks_for_help(context: ReadingContext) -> bool:
    """ "Can you help me sign up?" asks nothing that can be looked up."""
    words = {term.text for term in context.message.unread} - {"how", "where"}
    return bool(words) and words <= _GETTING_STARTED


def _last_resort(context: ReadingContext, named: list[Named]) -> Reading:
    message = context.message
    for term in message.terms:
        term.used = False
    if context.is_changing and Cue.CHANGE in message and not message.unread and Cue.IT not in message:
        return Reading(prose="Of course.")  # the open question asks what
    wants_to_enroll = (
        context.is_at(EligibilityState) and not message.unread and message.has(Word.COVERAGE, Word.ENROLLMENT)
    )
    call = (
        Greet()
        if wants_to_enroll or _asks_for_help(context)
        else read_small_talk(message) or find_provider(context, [])
    )
    if call:
        return Reading(calls=(call,))
    if _names_a_subject(context):
        answers = read_questions(context, named, message.clauses)
        if answers and not any(map(_is_unanswered, answers)):
            return Reading(calls=tuple(answers))
    return _unknown_plan(context) or _acknowledge(context)


def _names_a_subject(context: ReadingContext) -> bool:
    """ "Deductible" alone, or "me and my mother", is answered as if it had been a question."""
    message = context.message
    relations = {relation for clause in message.in_mood(Mood.DECISION) for relation in clause.relations}
    if context.is_at(EligibilityState) and Word.EVENT in message:
        return True
    if context.is_at(HouseholdState) and relations - {Relation.SPOUSE, Relation.PARTNER, Relation.CHILD}:
        return True
    terms = message.find(Word.FEATURE, Word.EVENT, *NAMES)
    is_bare = not any(clause.has_verb for clause in message.clauses) and all(term in terms for term in message.unread)
    return is_bare and 0 < len(terms) <= 2


def _unknown_plan(context: ReadingContext) -> Reading | None:
    """ "I'll take the Platinum HMO", where there is no such plan."""
    message = context.message
    if context.asked != [MEDICAL] or len(message.clauses) != 1 or message.has(*NEGATIONS, Cue.DROP):
        return None
    clause, name = message.clauses[0], message.unread
    if (
        clause.mood is not Mood.DECISION
        or not 0 < len(name) <= _LONGEST_PLAN_NAME
        or any(Cue.UNKNOWN not in each for each in name)
    ):
        return None
    if not (name[-1].typed.isupper() or name[-1].text in MEDICAL_PLAN_TYPES or clause.after(name[-1]).text == "plan"):
        return None
    offers = tuple(ChooseMedicalPlan(plan=plan.code) for plan in open_plans(MEDICAL, context))
    typed = escape(message.quote(name[0], name[-1])[:LONGEST_NAME])
    return Reading(
        prose=f"There is no medical plan called “{typed}”, so I haven't saved anything.",
        offers=offers if len(offers) > 1 else (),
    )


def _acknowledge(context: ReadingContext) -> Reading:
    """A musing or a report about benefits was understood, though there is nothing to save."""
    message = context.message
    if Word.LAST_TIME in message:
        return Reading(prose="I can't copy that from last year, so please tell me what you'd like.")
    if not message.has(Cue.TOPIC, Cue.OPTION, Cue.HEDGE, Cue.HOLD) and (
        Cue.UNKNOWN in message or Cue.NUMBER not in message
    ):
        return Reading()
    if message.in_mood(Mood.MUSING, Mood.CONDITION) and len(message.find(Cue.UNKNOWN)) < 4:
        return Reading(prose=_NO_RUSH)
    is_only_background = not any(clause.unread for clause in message.in_mood(Mood.DECISION))
    return (
        Reading(prose=_ONLY_NOTED)
        if is_only_background and message.in_mood(Mood.OTHERS, Mood.PAST, Mood.STATEMENT)
        else Reading()
    )
