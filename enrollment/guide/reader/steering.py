"""Messages that steer the conversation: an answer to our own question, a repair, or something near to consent."""

from collections.abc import Sequence

from enrollment.engine import Reading, Tool
from enrollment.engine.repairs import Accept, AskPerson, ClearAnswers, Decline, StartOver, StopForNow, Undo
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.reader.shapes import AGREEMENT, APPROVAL
from enrollment.guide.states import AboutYouState, ReviewState
from enrollment.guide.tools.elections import Submit
from enrollment.guide.tools.household import AnswerQuestion
from enrollment.interpreters.grammar import (
    Clause,
    Consent,
    Cue,
    Message,
    Mood,
    Shape,
    consent,
    read_repair,
    words_of,
    yes_or_no,
)

_HOW_TO_SUBMIT = "When you're happy with it, say “submit” or press the button. Nothing is submitted until then."
_NO_CONDITIONS = "I can't submit on a condition, so please check that for yourself first."
_PLAIN_YES = Shape(
    f"""({AGREEMENT} [it is | i did | that one | save it | thing] | {APPROVAL} | yea | ya | exactly | that works
    | let us do (it | that) | that is what i meant | [i] confirm | please | thanks | thank you | , | .)+"""
)
_DONE = Shape("[no [,]] (nothing else | that is (all | it) | i am done | [i am] ready) [,] [thanks] [.]")
_PLACES = {"first": 0, "former": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "latter": -1}


def read_offer_answer(context: ReadingContext) -> Reading | None:
    """While an offer of ours is showing, "yes", "the second one" or "no thanks" is about it and not about the step."""
    message, flow = context.message, context.flow
    proposal, offers = context.last_turn.proposal, context.last_turn.offers
    if message.asks or not message.terms or not (proposal or offers):
        return None
    answer, is_plain_yes = yes_or_no(message), len(message.terms) in _PLAIN_YES.ends(message.terms)
    wants_no_change = is_plain_yes and message.says("no changes", "nothing to change") and Submit() not in proposal
    if proposal and (wants_no_change or isinstance(read_repair(message), Undo)):
        return Reading(calls=(Decline(),))
    if proposal == (ClearAnswers(),) and Cue.YES in message.terms[0] and read_repair(message) == StartOver():
        return Reading(calls=(Accept(),))
    if answer is False and (proposal or Cue.NO in message):
        return Reading(calls=(Decline(),))
    if proposal and (answer or (is_plain_yes and message.has(Cue.YES, Cue.WANT))) and not message.says("submit"):
        return Reading(calls=(Accept(),)) if is_plain_yes else Reading(guess=proposal)
    if len(offers) == 1 and is_plain_yes and Cue.YES in message:
        return Reading(calls=(offers[0],))
    index = _chosen(message, [offer.describe(flow) for offer in offers]) if len(offers) > 1 else None
    return None if index is None else Reading(calls=(offers[index],))


def _chosen(message: Message, labels: Sequence[str]) -> int | None:
    """The one label that the message picks, by its place or by words that only it has."""
    said = set(words_of(message.source)) - {"the", "one", "option", "please"}
    if len(said) == 1 and (place := _PLACES.get(min(said))) is not None:
        return place % len(labels) if place < len(labels) else None
    fitting = [index for index, label in enumerate(labels) if message.unread and said <= set(words_of(label))]
    return fitting[0] if len(fitting) == 1 and not message.has(Cue.NO, Cue.NOT) else None


def read_steering(context: ReadingContext) -> Reading | None:
    message, flow = context.message, context.flow
    # "Go back, I want the PPO" needs no going back.
    chooses = any(clause.has(Cue.OPTION, Cue.NUMBER) for clause in message.in_mood(Mood.DECISION))
    if (repair := read_repair(message)) and (isinstance(repair, AskPerson) or not chooses):
        return Reading(guess=(repair,)) if _may_undo_another(repair, context) else Reading(calls=(repair,))
    is_called_off = Cue.CANCEL in message and not (message.unread or message.asks)
    if is_called_off and flow.position.undo and not context.last_turn.stalled:  # "scratch that"
        return Reading(guess=(Undo(),))
    # Words after the yes or no to one of the employer's questions may qualify it, so then it is offered.
    opener = message.terms[0] if message.terms and not message.asks else None
    is_answer = opener and opener.is_any(Cue.YES, Cue.NO) and not message.has(Cue.HEDGE, Cue.RETRACT, Word.MEANING)
    if opener and is_answer and context.is_at(AboutYouState) and (fact := flow.open_fact()):
        return Reading(guess=(AnswerQuestion(fact=fact.code, answer=Cue.YES in opener),))
    return None


def _may_undo_another(call: Tool, context: ReadingContext) -> bool:
    """Undo takes back the last turn that saved. That may not be the last turn, or the one that is named."""
    flow, message = context.flow, context.message
    says_undo = any(term.text.startswith(("undo", "revert")) for term in message.terms)
    may_be_another = context.last_turn.stalled and not (says_undo and isinstance(flow.last_call, Undo))
    return isinstance(call, Undo) and (may_be_another or message.asks or Word.MEANING in message)


def near_consent(context: ReadingContext) -> Reading | None:
    """Words at the review that are about submitting, but are no plain instruction to submit."""
    message = context.message
    if not context.is_at(ReviewState) or message.checks:
        return None
    if len(message.terms) in _DONE.ends(message.terms):
        return Reading(guess=(Submit(),)) if context.flow.has_changes() else Reading(calls=(StopForNow(),))
    if consent(message) is Consent.NONE:
        puts_it_off = Cue.SUBMIT in message and message.has(Cue.NOT, Cue.HOLD, Cue.LATER) and not message.asks
        return Reading(prose=_HOW_TO_SUBMIT) if puts_it_off else None
    if message.in_mood(Mood.CONDITION):
        return Reading(prose=f"{_NO_CONDITIONS} {_HOW_TO_SUBMIT}")
    # A lone "yes" answers "anything to change?" as well as "ready?"
    is_unclear = len(message.source.split()) == 1 and not message.says("confirmed")
    is_unclear |= Clause(message.unread).has(Cue.NO, Cue.OBJECT, Cue.EXCEPT)
    is_unclear |= Cue.NOT in message and message.has(Cue.OPTION, Word.MONEY)
    is_unclear |= message.has(Cue.RETRACT, Cue.DOUBT, Cue.HEARSAY) or (Cue.BUT in message and message.says("would"))
    return Reading(prose=_HOW_TO_SUBMIT) if is_unclear else Reading(guess=(Submit(),))
