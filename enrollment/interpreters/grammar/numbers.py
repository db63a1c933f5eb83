"""Numbers as people write and say them: "$2,500", "6.5k", "two grand", "twenty five hundred", "70%", "3x"."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto


class Unit(Enum):
    PLAIN = auto()
    MONEY = auto()
    PERCENT = auto()
    TIMES = auto()


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal
    unit: Unit = Unit.PLAIN


_UNDER_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_SMALL = {word: value for value, word in enumerate(_UNDER_TWENTY.split())}
TENS = {
    word: 10 * n
    for n, word in enumerate(["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 2)
}
_SCALES = dict.fromkeys(("k", "grand", "g", "gs", "thou", "thousand"), 10**3)
_SCALES |= {"million": 10**6, "mil": 10**6, "billion": 10**9, "trillion": 10**12}
_UNITS = (
    dict.fromkeys(("$", "dollar", "dollars", "buck", "bucks", "usd"), Unit.MONEY)
    | dict.fromkeys(("%", "percent", "percents", "pct", "percentage"), Unit.PERCENT)
    | dict.fromkeys(("x", "times", "time"), Unit.TIMES)
)
_OPENERS = frozenset({*_SMALL, *TENS, "$", "usd", "minus", "negative", "a", "x", "hundred", "thousand"})
NUMBER_WORDS = frozenset({*_SMALL, *TENS, *_SCALES, *_UNITS, *_OPENERS})
_MOST_DIGITS = 18


def word_at(words: Sequence[str], index: int) -> str:
    return words[index] if index < len(words) else ""


def read_number(words: Sequence[str], start: int) -> tuple[Number, int] | None:
    """The number that begins at `start`, and the index after it."""
    if words[start] not in _OPENERS and not words[start][-1].isdigit():
        return None
    index, sign, unit = start, 1, Unit.PLAIN
    while index < start + 2 and (word := word_at(words, index)) in ("$", "usd", "minus", "negative", "x"):
        sign, unit, index = (sign, _UNITS[word], index + 1) if word in _UNITS else (-1, unit, index + 1)
    if not (found := read_cardinal(words, index)):
        return None
    value, end = found
    after = word_at(words, end)
    if after in _UNITS and not (after == "$" and word_at(words, end + 1)[:1].isdigit()):
        if unit not in (Unit.PLAIN, _UNITS[after]):
            return None
        unit, end = _UNITS[after], end + 1
    elif (after, word_at(words, end + 1)) == ("per", "cent"):
        unit, end = Unit.PERCENT, end + 2
    return Number(sign * value, unit), end


def read_cardinal(words: Sequence[str], start: int) -> tuple[Decimal, int] | None:
    if not (found := _hundreds(words, start)):
        return None
    value, index = found
    if scale := _SCALES.get(word_at(words, index)):
        value, index = value * scale, index + 1
        index += word_at(words, index) == "'s"  # "three g's"
        rest_at = index + (word_at(words, index) == "and")
        if words[index - 1] == "thousand" and word_at(words, rest_at).isalpha():
            rest = _hundreds(words, rest_at)
            if rest and word_at(words, rest[1]) not in ("times", "x", *_SCALES):
                value, index = value + rest[0], rest[1]
    return value, index


def under_hundred(words: Sequence[str], start: int) -> tuple[int, int] | None:
    """A spelled number from zero to ninety-nine, and the index after it."""
    word = word_at(words, start)
    if word in TENS:
        ones = _SMALL.get(word_at(words, start + 1), 0)
        return (TENS[word] + ones, start + 2) if 0 < ones < 10 else (TENS[word], start + 1)
    return (_SMALL[word], start + 1) if word in _SMALL else None


def _hundreds(words: Sequence[str], start: int) -> tuple[Decimal, int] | None:
    if not (found := _leading(words, start)):
        return None
    value, index = found
    if word_at(words, index) == "hundred":
        rest = under_hundred(words, index + 1 + (word_at(words, index + 1) == "and"))
        return (value * 100 + rest[0], rest[1]) if rest else (value * 100, index + 1)
    if words[start].isalpha() and 0 < value < 20 and (rest := under_hundred(words, index)) and rest[0] >= 10:
        return value * 100 + rest[0], rest[1]  # "two fifty"
    if tuple(words[index : index + 3]) == ("and", "a", "half"):
        return value + Decimal("0.5"), index + 3
    if word_at(words, index) == "point" and (tenths := _SMALL.get(word_at(words, index + 1), 10)) < 10:
        return value + Decimal(tenths) / 10, index + 2
    return value, index


def _leading(words: Sequence[str], start: int) -> tuple[Decimal, int] | None:
    word = word_at(words, start)
    digits = word.replace(",", "").replace(".", "", 1)
    if digits.isascii() and digits.isdigit():
        return (Decimal(word.replace(",", "")), start + 1) if len(digits) <= _MOST_DIGITS else None
    if word in ("hundred", "thousand"):
        return Decimal(1), start
    if word == "a" and word_at(words, start + 1) in ("hundred", "thousand", "grand", "million", "billion", "trillion"):
        return Decimal(1), start + 1
    found = under_hundred(words, start)
    return (Decimal(found[0]), found[1]) if found else None
