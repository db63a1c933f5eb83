"""Yes, no, and plain consent."""

from enum import Enum, auto

from .clauses import Clause, Mood
from .cues import NEGATIONS, Cue
from .message import Message

_AGREEING = (Cue.YES, Cue.APPROVE)
_DECLINING = (*NEGATIONS, Cue.CANCEL)
_PLAIN_MOODS = (Mood.DECISION, Mood.STATEMENT)


class Consent(Enum):
    NONE = auto()
    #: Sounds like agreement, or like an instruction with something else attached. It must be asked about.
    IMPLIED = auto()
    PLAIN = auto()


def yes_or_no(message: Message) -> bool | None:
    """The answer, if the message holds one and nothing else."""
    if any(clause.mood not in _PLAIN_MOODS for clause in message.clauses):
        return None
    left = [term for term in message.unread if not term.is_any(Cue.ALL, Cue.SUBMIT)]
    if message.has(*_DECLINING) or any(Cue.OBJECT in term for term in left):
        only_declines = all(term.is_any(*_DECLINING, Cue.OBJECT) for term in left)
        return False if only_declines and not message.has(Cue.SUBMIT) and not _opens_with_yes(message) else None
    if left or message.has(Cue.CHANGE, Cue.RETRACT, Cue.BUT):
        return None
    says_do_it = any(clause.says("do") and Cue.IT in clause for clause in message.clauses)
    return True if message.has(*_AGREEING) or says_do_it or message.says("confirm") else None


def consent(message: Message, *objects: str) -> Consent:
    """Whether the message tells us to submit. `objects` tag the flow's words for what is submitted."""
    orders = [clause for clause in message.clauses if Cue.SUBMIT in clause]
    if any(_withholds(clause) for clause in orders) or message.has(Cue.HOLD, Cue.CANCEL, Cue.LATER):
        return Consent.NONE
    left = [term for term in message.unread if not term.is_any(Cue.SUBMIT, Cue.ALL, Cue.AS_IS, Cue.KEEP, *objects)]
    is_plain = all(clause.mood in _PLAIN_MOODS for clause in message.clauses)
    if not orders:
        return Consent.IMPLIED if is_plain and not left and message.has(*_AGREEING) else Consent.NONE
    is_a_check = any(Cue.ME in message.after(term) for term in message.terms if term.text == "confirm")
    if is_a_check or any(term in left for clause in orders for term in clause.terms):
        return Consent.NONE  # "confirm I have it", "submit my expenses"
    if not is_plain or message.has(Cue.CHANGE, Cue.RETRACT, Cue.BUT):
        return Consent.IMPLIED
    if message.says("i guess", "i suppose", "guess", "might as well", "may as well"):
        return Consent.IMPLIED
    # "I want to confirm" may mean to check.
    may_mean_check = any(clause.says("confirm") and clause.says("to", "can", "could", "let me") for clause in orders)
    return Consent.IMPLIED if left or may_mean_check else Consent.PLAIN


def _withholds(order: Clause) -> bool:
    return order.has(*NEGATIONS, Cue.LATER, Cue.DROP) or order.mood not in (*_PLAIN_MOODS, Mood.CONDITION, Mood.MUSING)


def _opens_with_yes(message: Message) -> bool:
    return Cue.YES in message.terms[0] and not message.terms[0].text.endswith("ly")  # but "absolutely not"
