"""Sentence shapes: regular expressions over words, matched in one pass however the shape is written."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .terms import Term, at

Places = frozenset[int]
_START = 0


class _Part(NamedTuple):
    """A piece of a shape, by the places of the words that can begin and end it."""

    first: Places = frozenset()
    last: Places = frozenset()
    is_optional: bool = True


class Shape:
    """A word stands for itself, and one in capitals for any term with that tag.

    `(a | b)` is a choice, `[a]` is optional, and `+` or `*` repeats what is before it.
    This is Glushkov's automaton. The `re` module would backtrack, and a long message could keep it busy for hours.
    """

    def __init__(self, notation: str) -> None:
        self._words = [""]
        self._next: dict[int, set[int]] = defaultdict(set)
        whole = self._choice(iter(re.findall(r"[\])][+*]?|[\[(|]|[^\][()|\s]+", notation)))
        self._next[_START] |= whole.first
        self._ends = whole.last | ({_START} if whole.is_optional else set())
        self._step = lru_cache(maxsize=4096)(self._after)

    def ends(self, terms: Sequence[Term], start: int = 0) -> Iterator[int]:
        """Each index at which the terms from `start` have made up the whole shape."""
        places = frozenset({_START})
        for index in range(start, len(terms) + 1):
            if not places.isdisjoint(self._ends):
                yield index
            term = at(terms, index)
            if not (places := self._step(places, term.text, tuple(term.senses))):
                return

    def _after(self, places: Places, text: str, tags: tuple[str, ...]) -> Places:
        spelled = places if text else Places()
        for word in text.split():
            spelled = self._following(spelled, {word})
        return spelled | self._following(places, {tag.upper() for tag in tags})

    def _following(self, places: Places, words: set[str]) -> Places:
        return frozenset(each for place in places for each in self._next.get(place, ()) if self._words[each] in words)

    def _choice(self, tokens: Iterator[str]) -> _Part:
        """All up to the bracket that closes it."""
        options, token = [_Part()], ""
        for token in tokens:
            if token[0] in ")]":
                break
            if token == "|":
                options.append(_Part())
            else:
                options[-1] = self._then(options[-1], self._choice(tokens) if token in "([" else self._word(token))
        first = frozenset(place for each in options for place in each.first)
        last = frozenset(place for each in options for place in each.last)
        part = _Part(first, last, token[0] == "]" or any(each.is_optional for each in options))
        return self._repeated(part, token) if token[0] in ")]" else part

    def _word(self, token: str) -> _Part:
        self._words.append(token.rstrip("+*"))
        place = frozenset({len(self._words) - 1})
        return self._repeated(_Part(place, place, is_optional=False), token)

    def _repeated(self, part: _Part, token: str) -> _Part:
        if token.endswith(("+", "*")):
            self._then(part, part)
        return part._replace(is_optional=part.is_optional or token.endswith("*"))

    def _then(self, one: _Part, other: _Part) -> _Part:
        for place in one.last:
            self._next[place] |= other.first
        return _Part(
            one.first | other.first if one.is_optional else one.first,
            other.last | one.last if other.is_optional else other.last,
            one.is_optional and other.is_optional,
        )
