"""A typed answer to "Which do you mean?", in place of a press on one of its buttons."""

from collections.abc import Sequence

from .clauses import Mood
from .cues import Cue
from .lexicon import words_of
from .message import Message

_PLACES = {"first": 0, "former": 0, "second": 1, "third": 2, "fourth": 3, "last": -1, "latter": -1}


def choose_offer(message: Message, labels: Sequence[str]) -> int | None:
    """The index of the one label that the message picks, by its place or by words that only it has."""
    if len(labels) < 2 or len(message.clauses) != 1 or message.clauses[0].mood is not Mood.DECISION:
        return None
    terms = [term for term in message.clauses[0].terms if term.is_unread or term.text in _PLACES]
    said = {word for term in terms for word in term.text.split()} - {"one", "option", "the"}
    if len(said) == 1 and (place := _PLACES.get(next(iter(said)))) is not None:
        return place % len(labels) if place < len(labels) else None
    if not said or message.has(Cue.NO, Cue.NOT, Cue.NONE, Cue.DROP):
        return None
    fitting = [index for index, label in enumerate(labels) if said <= set(words_of(label))]
    return fitting[0] if len(fitting) == 1 else None
