"""What one flow adds to the guards that every flow has. A journey names its own as `guards`."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from enrollment.engine import Reading, Tool
from enrollment.interpreters.grammar import ENGLISH, Lexicon
from enrollment.interpreters.model.tracing import Words, is_open_ended, leaves


def is_understood(reading: Reading) -> bool:
    return bool(reading.calls or reading.guess or (reading.prose and not reading.missed))


class Guards:
    #: A model's own words are never shown if they match one of these.
    claims: ClassVar[tuple[re.Pattern[str], ...]] = ()
    #: The words that messages are parsed with, for tracing.
    lexicon: ClassVar[Lexicon] = ENGLISH
    #: Fields that hold the user's own words. Code fills them in, so a model cannot put words in their mouth.
    quotes: ClassVar[frozenset[str]] = frozenset({"question"})

    def facts(self, flow: Any) -> dict[str, Any]:
        """What a model is told at every step, for the shared tools. Nothing personal belongs here."""
        return {}

    def known_names(self, flow: Any) -> Iterable[str]:
        """Names that the privacy screen must let through, though they may hold a word such as "cancer"."""
        return ()

    def is_stated(self, call: Tool, words: Words, built_in: Reading) -> bool:
        """Whether the message alone justifies a call that the built-in interpreter could not read in it."""
        values = [value for name, value in leaves(call) if name not in self.quotes]
        is_spelled_out = any(map(is_open_ended, values)) and all(map(words.states, values))
        return is_spelled_out and words.is_instruction and not is_understood(built_in)

    def get_ready(self, flow: Any, built_in: Reading) -> None:
        """Called before the model is, to start anything slow that the reply may need."""

    def has_own_reply(self, built_in: Reading) -> bool:
        """Whether code has the answer or can look it up, so that a model's own words are not shown."""
        return False

    def doubts(self, call: Tool, text: str, flow: Any) -> bool:
        """Whether to ask first about a call that the other guards would let through."""
        return False
