"""Messages that steer the conversation: a button's label, an answer to our own question, a shortcut, or consent."""

from collections.abc import Iterable
from functools import lru_cache

from enrollment.engine import Button, Reading, Tool
from enrollment.engine.repairs import Accept, Decline, Revisit
from enrollment.guide.draft import step_of
from enrollment.guide.reader.benefit_names import Named
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import NAMES, Word
from enrollment.guide.reader.shapes import is_plain_answer, is_plain_consent
from enrollment.guide.states import AboutYouState, BeneficiaryState, HouseholdState, ReviewState
from enrollment.guide.tools.elections import KeepTheRest, SameAsLastYear, Submit
from enrollment.guide.tools.household import AnswerQuestion, ConfirmHousehold
from enrollment.interpreters.grammar import (
    Consent,
    Cue,
    Mood,
    at,
    choose_offer,
    consent,
    read_repair,
    use,
    words_of,
    yes_or_no,
)

_HOW_TO_SUBMIT = "When you're happy with it, say “submit” or press the button. Nothing is submitted until then."
_NO_CONDITIONS = "I can't submit on a condition, so please check that for yourself first."
_GOING_BACK = ("go back", "take me back", "revisit", "return", "back")
_label_words = lru_cache(maxsize=512)(words_of)


def typed_button(text: str, controls: Iterable[object]) -> Tool | None:
    words = words_of(text)
    calls = [each.call for each in controls if isinstance(each, Button) and _label_words(each.label) == words]
    return calls[0] if calls and calls.count(calls[0]) == len(calls) else None


def read_steering(context: ReadingContext, named: list[Named]) -> Reading | None:
    """Readings that take the message whole, or not at all."""
    message, flow = context.message, context.flow
    answer = None if message.checks else yes_or_no(message)
    is_plain = answer is False or is_plain_consent(message)
    # "Confirm", in answer to "Did you mean...?", confirms that and not the enrollment.
    if flow.position.proposal and answer is not None and not message.says("submit"):
        return (
            _call(Accept() if answer else Decline())
            if is_plain
            else Reading(guess=tuple(flow.revive(flow.position.proposal)))
        )
    may_submit = (context.is_at(ReviewState) or message.says("submit")) and not message.checks
    if may_submit and consent(message, Word.ENROLLMENT) is Consent.PLAIN:
        return _call(Submit()) if is_plain_consent(message) else Reading(guess=(Submit(),))
    if offered := _offer(context, answer if is_plain else None):
        return _call(offered)
    if context.is_at(AboutYouState) and (fact := flow.open_fact()) and (reading := _answer(fact.code, context)):
        return reading
    call = _revisit(context, named) or _repair(context) or _nobody_else(context, answer)
    return _call(call) if call else None


def _call(call: Tool) -> Reading:
    return Reading(calls=(call,))


def _offer(context: ReadingContext, answer: bool | None) -> Tool | None:
    """While buttons of ours are showing, "the second one" or "no thanks" is about them and not about the step."""
    flow, message = context.flow, context.message
    if not (offers := flow.revive(flow.position.offers)):
        return None
    labels = [offer.describe(flow) for offer in offers]
    if typed := typed_button(message.source, map(Button, labels, offers)):
        return typed
    if answer is False and Cue.NO in message:
        return Decline()
    if answer and len(offers) == 1 and Cue.YES in message:
        return offers[0]
    index = None if message.asks else choose_offer(message, labels)
    return None if index is None else offers[index]


def _answer(fact: str, context: ReadingContext) -> Reading | None:
    """One of the employer's yes-or-no questions. Words after the yes or no may qualify it, so then it is offered."""
    message = context.message
    first = at(message.terms, 0)
    if message.asks or message.has(Cue.HEDGE, Cue.RETRACT) or not first.is_any(Cue.YES, Cue.NO):
        return None
    call = AnswerQuestion(fact=fact, answer=Cue.YES in first)
    if is_plain_answer(message):
        return _call(call)
    return None if len(message.clauses) == 1 and message.has(*NAMES) else Reading(guess=(call,))


def _revisit(context: ReadingContext, named: list[Named]) -> Tool | None:
    """ "Go back to dental", "change my beneficiaries"."""
    message = context.message
    if message.has(Cue.NUMBER, Cue.PERSON, Cue.ALL, Cue.MOST, Word.ENTITY) or any(each.is_a_plan for each in named):
        return None
    for clause in message.in_mood(Mood.DECISION):
        goes = clause.says(*_GOING_BACK) or (Cue.CHANGE in clause and clause.has(Word.STEP, Word.BENEFICIARY))
        left = [term for term in clause.unread if not term.is_any(Word.STEP, Word.BENEFICIARY, Cue.REPAIR, *NAMES)]
        steps = [
            *([BeneficiaryState.step] if Word.BENEFICIARY in clause else []),
            *(term[Word.STEP] for term in clause.find(Word.STEP)),
            *(step_of(each.benefits[0]) for each in named if each.clause is clause),
        ]
        if (
            goes
            and steps
            and all(term.text in ("step", *_GOING_BACK) for term in left)
            and not clause.says("add", "put")
        ):
            return Revisit(step=steps[0])
    return None


def _repair(context: ReadingContext) -> Tool | None:
    """ "Go back, I want the PPO" needs no going back."""
    message = context.message
    chooses = any(clause.has(Cue.OPTION, Cue.NUMBER) for clause in message.in_mood(Mood.DECISION))
    asks_for_person = any(term[Cue.REPAIR] == "person" for term in message.find(Cue.REPAIR))
    return read_repair(message) if asks_for_person or not chooses else None


def _nobody_else(context: ReadingContext, answer: bool | None) -> Tool | None:
    message, household = context.message, context.household
    if not context.is_at(HouseholdState) or household.tier is None or message.asks:
        return None
    says_so = Word.NOTHING_ELSE in message or message.says("done", "nobody else", "no one else")
    says_so |= message.says("everyone", "everybody") and Cue.IT in message
    if says_so and all(term.is_any(Word.FAMILY, Word.ONESELF, Cue.NO, Cue.ALL) for term in message.unread):
        return ConfirmHousehold()
    return ConfirmHousehold() if answer is False and not household.missing() else None


def read_shortcut(context: ReadingContext) -> None:
    """ "Same as last year" and "keep the rest", which may come with a change."""
    for clause in context.message.in_mood(Mood.DECISION, Mood.STATEMENT):
        markers = clause.find(Word.LAST_TIME, Cue.KEEP, Cue.AS_IS, Cue.REST, Cue.ALL, Cue.VERB)
        if not markers or any(term not in markers for term in clause.unread):
            continue
        if Word.LAST_TIME in clause and context.flow.context.history.years:
            use(markers)
            context.ballot.cast(SameAsLastYear, SameAsLastYear(), clause)
        elif context.flow.has_case and clause.has(Cue.REST, Cue.ALL) and clause.has(Cue.KEEP, Cue.AS_IS):
            use(markers)
            context.ballot.cast(KeepTheRest, KeepTheRest(), clause)


def near_consent(context: ReadingContext) -> Reading | None:
    """Words at the review that are about submitting, but are no plain instruction to submit."""
    message = context.message
    if not context.is_at(ReviewState):
        return None
    if consent(message, Word.ENROLLMENT) is Consent.IMPLIED:
        if message.in_mood(Mood.CONDITION):
            return Reading(prose=f"{_NO_CONDITIONS} {_HOW_TO_SUBMIT}")
        # A lone "yes" answers "anything to change?" as well as "ready?"
        is_unclear = len(message.source.split()) == 1 or any(term.is_any(Cue.NO, Cue.OBJECT) for term in message.unread)
        return Reading(prose=_HOW_TO_SUBMIT) if is_unclear else Reading(guess=(Submit(),))
    puts_it_off = Cue.SUBMIT in message and Cue.UNKNOWN not in message and message.has(Cue.NOT, Cue.HOLD, Cue.LATER)
    return Reading(prose=_HOW_TO_SUBMIT) if puts_it_off else None
