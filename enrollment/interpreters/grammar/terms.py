"""Tokens -> terms: the longest known phrase, number or date at each place."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from .cues import QUIET, Cue
from .dates import DATE_WORDS, WrittenDate, numeric_date, read_date
from .lexicon import Lexicon, Senses
from .numbers import NUMBER_WORDS, Number, Unit, read_number
from .spelling import mend
from .tokens import Kind, Token, tokenize

_SHORTEST_OPENER = 6


@dataclass(slots=True, eq=False)
class Term:
    text: str  # in lower case, with short forms written out and typos mended
    typed: str
    start: int
    end: int
    senses: Senses
    number: Number | None = None
    date: WrittenDate | None = None
    ratio: tuple[Decimal, ...] = ()
    mended: bool = False
    #: Set by the reader that accounts for it.
    used: bool = False

    def __contains__(self, tag: str) -> bool:
        return tag in self.senses

    def __getitem__(self, tag: str) -> str:
        return self.senses.get(tag, "")

    def values(self, tag: str) -> list[str]:
        """Everything that the term can stand for under this tag: a surname may belong to several people."""
        return self[tag].split("|") if self[tag] else []

    def is_any(self, *tags: str) -> bool:
        return not self.senses.keys().isdisjoint(tags)

    def is_in(self, *units: Unit) -> bool:
        return self.number is not None and self.number.unit in units

    @property
    def value(self) -> Decimal:
        return self.number.value if self.number else Decimal(0)

    @property
    def is_unread(self) -> bool:
        return not self.used and QUIET.isdisjoint(self.senses)

    @property
    def is_capitalised(self) -> bool:
        return self.typed[:1].isupper() and not self.typed.isupper()


#: Stands before the first term and after the last, so that readers can look around without checking bounds.
EDGE = Term("", "", 0, 0, {})


def at(terms: Sequence[Term], index: int) -> Term:
    return terms[index] if 0 <= index < len(terms) else EDGE


def read_terms(source: str, lexicon: Lexicon) -> list[Term]:
    tokens = tokenize(source)
    known = _known_words(lexicon.words)
    words = [_spelled(tokens, index, source, known, lexicon.names) for index in range(len(tokens))]
    terms, start = [], 0
    while start < len(tokens):
        term, end = _term_at(tokens, words, start, lexicon)
        term.start, term.end = tokens[start].start, tokens[end - 1].end
        term.text, term.typed = " ".join(words[start:end]), source[term.start : term.end]
        term.mended = words[start] != tokens[start].text
        terms.append(term)
        start = end
    return terms


@lru_cache(maxsize=16)
def _known_words(words: frozenset[str]) -> frozenset[str]:
    return words | NUMBER_WORDS | DATE_WORDS


def _spelled(tokens: list[Token], index: int, source: str, known: frozenset[str], names: frozenset[str]) -> str:
    token = tokens[index]
    if token.text in known or token.text in names or token.kind is not Kind.WORD:
        return token.text
    numbers = [other.text for other in tokens[index + 1 : index + 5] if other.kind is Kind.NUMBER]
    if [len(number) for number in numbers[:2]] in ([1, 4], [2, 4]):  # before a day and a year it is no name
        return mend(token.text, DATE_WORDS)
    # Phones give a capital to the first word, but a short one, or one before another capital, may still be a name.
    opens = index == 0 and len(token.text) >= _SHORTEST_OPENER and source[token.end :].lstrip()[:1].islower()
    capitalised = source[token.start : token.end].istitle() and not opens
    word = mend(token.text, known, capitalised=capitalised)
    return mend(word, names, capitalised=capitalised) if names and word == token.text else word


def _term_at(tokens: list[Token], words: list[str], start: int, lexicon: Lexicon) -> tuple[Term, int]:
    length, senses = lexicon.longest(words, start)
    term, end = Term("", "", 0, 0, senses), start + length
    kind = tokens[start].kind
    if (dated := read_date(words, start)) and dated[1] > end:
        term.senses, (term.date, end) = {Cue.DATE: ""}, dated
        if term.date.days_ago == 0:
            term.senses = {Cue.DATE: "", Cue.NOW: ""}
    elif kind is Kind.JOINED and not length:
        term.date, end = numeric_date(words[start]), start + 1
        term.senses = {Cue.RATIO: ""} | ({Cue.DATE: ""} if term.date else {})
        if "." not in words[start]:
            term.ratio = tuple(Decimal(part) for part in words[start].replace("-", "/").split("/"))
    elif kind is not Kind.CODE and (counted := read_number(words, start)) and counted[1] >= end:
        term.number = counted[0]
        if counted[1] > end:  # in a tie, such as "one", it is a number only to a reader that asks
            term.senses, end = {Cue.NUMBER: ""}, counted[1]
    elif not length:
        term.senses, end = {Cue.CODE if kind is Kind.CODE else Cue.UNKNOWN: ""}, start + 1
    return term, end
