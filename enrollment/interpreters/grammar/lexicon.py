"""The phrases that a flow knows, and what each can mean.

Phrases are written in a short notation: commas separate them, `(a|b)` is a choice and `[a|b]` an optional one.
So "(per|each) month, monthly" is three phrases.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product

from .tokens import normalise, tokenize

Phrase = tuple[str, ...]
Senses = Mapping[str, str]  # tag -> the value that it carries, or ""
Entry = tuple[Phrase, Senses]

_GROUP = re.compile(r"(\([^)]*\)|\[[^\]]*\])")


def phrases(notation: str, *tags: str, value: str = "") -> Iterator[Entry]:
    """An entry for each phrase in the notation. The first tag carries the value."""
    senses = dict.fromkeys(tags, "") | {tags[0]: value}
    for pattern in notation.split(","):
        for parts in product(*map(_alternatives, _GROUP.split(pattern))):
            if phrase := tuple("".join(parts).split()):
                yield phrase, senses


def words_of(name: str) -> Phrase:
    return tuple(token.text for token in tokenize(normalise(name)) if token.text not in ",.;:")


def _alternatives(part: str) -> list[str]:
    if part.startswith("("):
        return part[1:-1].split("|")
    if part.startswith("["):
        return ["", *part[1:-1].split("|")]
    return [part]


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Immutable, so that one can be cached and shared between threads."""

    senses: Mapping[Phrase, Senses] = field(default_factory=dict)
    prefixes: frozenset[Phrase] = frozenset()
    words: frozenset[str] = frozenset()
    #: The words of people's names, kept apart so that all that is derived from `words` serves every user.
    names: frozenset[str] = frozenset()
    #: Their phrases. These lie over the rest, which is too large to copy for each user.
    people: "Lexicon | None" = None

    def plus(self, *groups: Iterable[Entry]) -> "Lexicon":
        """This lexicon and more. A phrase keeps its other senses; two values for one tag are joined with "|"."""
        senses, prefixes, words = dict(self.senses), set[Phrase](), set[str]()
        for group in groups:
            for phrase, new in group:
                senses[phrase] = _merged(senses[phrase], new) if phrase in senses else new
                prefixes.update(phrase[:length] for length in range(1, len(phrase)))
                words.update(phrase)
        return replace(self, senses=senses, prefixes=self.prefixes | prefixes, words=self.words | words)

    def plus_names(self, *groups: Iterable[Entry]) -> "Lexicon":
        """As `plus`, for the people whom one user has named."""
        entries = list(chain(*groups))
        people = Lexicon({phrase: self.senses[phrase] for phrase, _ in entries if phrase in self.senses}).plus(entries)
        return replace(self, people=people, names=people.words - self.words)

    def longest(self, words: Sequence[str], start: int) -> tuple[int, Senses]:
        """The length and senses of the longest phrase that begins at `start`; zero and none if there is none."""
        found: tuple[int, Senses] = (0, {})
        phrase: Phrase = ()
        people = self.people or self
        for index in range(start, len(words)):
            phrase += (words[index],)
            if senses := people.senses.get(phrase) or self.senses.get(phrase):
                found = len(phrase), senses
            if phrase not in self.prefixes and phrase not in people.prefixes:
                break
        return found


def _merged(old: Senses, new: Senses) -> Senses:
    merged = dict(old)
    for tag, value in new.items():
        values = [*merged.get(tag, "").split("|"), value]
        merged[tag] = "|".join(dict.fromkeys(filter(None, values)))
    return merged
