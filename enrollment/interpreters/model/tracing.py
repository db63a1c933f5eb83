"""What a message says in so many words, for tracing a model's arguments back to it."""

import json
import re
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from enum import Enum
from functools import cached_property
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from enrollment.interpreters.grammar import (
    NEGATIONS,
    Amount,
    Cue,
    Lexicon,
    Message,
    Mood,
    find_names,
    parse,
    percentages,
    read_amounts,
)
from enrollment.interpreters.grammar.tokens import fold, normalise

_SECOND_THOUGHTS = (*NEGATIONS, Cue.DROP, Cue.OFF, Cue.EXCEPT, Cue.RETRACT, Cue.CANCEL, Cue.INSTEAD_OF, Cue.OBJECT)
_RELATIVE_TO = (Cue.MORE, Cue.LESS, Cue.FROM, Cue.FRACTION)
_ON_TOPIC = (Cue.TOPIC, Cue.OPTION, Cue.RELATED, Cue.RELATIVE, Cue.PERIOD)
_BEFORE_A_PERIOD = ("a", "an", "per", "each", "every", "/", "//")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(normalise(text)))


class _Choice(str):
    """One of the values that a `Literal` field allows."""


def leaves(value: Any, name: str = "", annotation: Any = None) -> Iterator[tuple[str, Any]]:
    """Every value given in a call, with the name of the field that holds it."""
    if isinstance(value, BaseModel):
        for key, field in type(value).model_fields.items():
            yield from leaves(getattr(value, key), key, field.annotation)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from leaves(item, name, annotation)
    elif value is not None:
        yield name, _Choice(value) if isinstance(value, str) and _is_literal(annotation) else value


def _is_literal(annotation: Any) -> bool:
    return get_origin(annotation) is Literal or any(map(_is_literal, get_args(annotation)))


def is_free_text(value: object) -> bool:
    return isinstance(value, str) and not isinstance(value, Enum | _Choice)


def is_open_ended(value: object) -> bool:
    """A name, an amount or a date: what a model could make up, as against choose from a list."""
    return is_free_text(value) or isinstance(value, Decimal | date)


class Words:
    """`facts` and `earlier` are what else the model was shown: the facts as JSON, and the user's past messages."""

    def __init__(self, text: str, lexicon: Lexicon, today: date, facts: str, earlier: Sequence[str]) -> None:
        self.text = text
        self._lexicon, self._today, self._facts, self._earlier = lexicon, today, facts, earlier

    @cached_property
    def _message(self) -> Message:
        return parse(self.text, self._lexicon)

    @cached_property
    def _vocabulary(self) -> set[str]:
        """The words typed, and what they stand for: "wife" gives "spouse"."""
        senses = (sense for term in self._message.terms for sense in term.senses.values())
        return {*words_in(self.text), *words_in(" ".join(senses))}

    def _is_fact(self, value: object) -> bool:
        return json.dumps(str(value), ensure_ascii=False) in self._facts

    @cached_property
    def numbers(self) -> set[Decimal]:
        terms = self._message.terms
        return {term.number.value for term in terms if term.number} | {n for term in terms for n in percentages(term)}

    @cached_property
    def amounts(self) -> list[Amount]:
        """The sums of money that the speaker decides on, as against those merely mentioned."""
        return [amount for clause in self._message.in_mood(Mood.DECISION) for amount in read_amounts(clause)]

    @cached_property
    def _is_settled(self) -> bool:
        """Nothing in it asks, wonders, sets a condition or looks back."""
        clauses = self._message.clauses
        return bool(clauses) and all(clause.mood in (Mood.DECISION, Mood.STATEMENT) for clause in clauses)

    @cached_property
    def is_instruction(self) -> bool:
        """It asks for something within the flow's subject, takes nothing back, and leaves no figure in doubt."""
        message = self._message
        if not self._is_settled or not message.has(*_ON_TOPIC) or message.has(*_SECOND_THOUGHTS, *_RELATIVE_TO):
            return False
        for clause in message.clauses:
            if clause.has(Cue.NUMBER, Cue.OPTION) and not (clause.mood is Mood.DECISION and clause.chooses):
                return False
            for following in map(clause.after, clause.find(Cue.NUMBER)):
                # It may be a period or a unit that the grammar does not know, as in "200 a semester".
                if Cue.UNKNOWN in following or following.text in _BEFORE_A_PERIOD:
                    return False
        is_doubtful = any(amount.doubtful for amount in self.amounts)
        return not is_doubtful and any(clause.chooses for clause in message.in_mood(Mood.DECISION))

    def states(self, value: object) -> bool:
        """Whether this message gives the value. A name from the facts may be given by its first word."""
        if isinstance(value, bool):
            return False
        if isinstance(value, int | Decimal):
            return value in self.numbers or str(value) in self._vocabulary
        if isinstance(value, date):
            return any(term.date and term.date.on(self._today) == value for term in self._message.terms)
        words = words_in(str(value))
        needed = words[:1] if self._is_fact(value) else words
        return bool(needed) and self._vocabulary.issuperset(needed)

    def names(self, value: str) -> bool:
        """Whether the message gives it as someone's name, and not merely as words."""
        marked = {word for name in find_names(self._message) if name.is_marked for word in words_in(name.text)}
        return self.states(value) and (self._is_fact(value) or marked.issuperset(words_in(value)))

    def quotes(self, value: str) -> bool:
        """Whether it is a fact, or what the user wrote, word for word."""
        return self._is_fact(value) or any(fold(value) in fold(text) for text in (self.text, *self._earlier))

    def traces(self, value: object) -> bool:
        """Whether the value comes from the user or from the facts, and so is not the model's invention."""
        if self._is_fact(value) or self.states(value):
            return True
        return any(Words(text, self._lexicon, self._today, "", ()).states(value) for text in reversed(self._earlier))
