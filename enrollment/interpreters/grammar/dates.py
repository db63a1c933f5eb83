"""Dates as they were written. A part that was left out stays missing: nothing here invents one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from .numbers import NUMBER_WORDS, TENS, read_cardinal, under_hundred, word_at

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:size]: n for n, name in enumerate(_MONTH_NAMES.split(), 1) for size in (3, None)} | {"sept": 9}
_ORDINAL_NAMES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: n for n, word in enumerate(_ORDINAL_NAMES.split(), 1)} | {"thirtieth": 30}
_SUFFIXES = ("st", "nd", "rd", "th")
_DAYS_AGO = {"today": 0, "yesterday": 1}
_DAYS_IN = {"day": 1, "days": 1, "week": 7, "weeks": 7}
DATE_WORDS = frozenset({*_MONTHS, *_ORDINALS, *_SUFFIXES, *_DAYS_AGO, *_DAYS_IN, "ago"})
_OPENERS = DATE_WORDS | NUMBER_WORDS


@dataclass(frozen=True, slots=True)
class WrittenDate:
    year: int | None = None  # as written, so perhaps with two digits
    month: int | None = None
    day: int | None = None
    days_ago: int | None = None

    @property
    def is_complete(self) -> bool:
        return self.days_ago is not None or None not in (self.year, self.month, self.day)

    def on(self, today: date) -> date | None:
        """The day meant, or None if a part is missing or the calendar has no such day."""
        if self.days_ago is not None:
            return today - timedelta(days=self.days_ago)
        if self.year is None or self.month is None or self.day is None:
            return None
        year = self.year
        if year < 100:  # people give dates that are past or near, so "68" is 1968
            year += 2000 if 2000 + year <= today.year + 1 else 1900
        try:
            return date(year, self.month, self.day) if year >= 1900 else None
        except ValueError:
            return None

    def likeliest(self, today: date) -> date | None:
        """A reading to offer, never to save: the latest such day if the year is missing, or the day written first."""
        if self.year is None:
            days = (replace(self, year=year).on(today) for year in (today.year, today.year - 1))
            return next((day for day in days if day and day <= today), None)
        return replace(self, month=self.day, day=self.month).on(today)

    def nearest(self, today: date) -> date | None:
        """The closest such day, past or to come, whatever year was written."""
        days = (replace(self, year=today.year + n).on(today) for n in (-1, 0, 1))
        return min(filter(None, days), key=lambda day: abs(day - today), default=None)


def numeric_date(text: str) -> WrittenDate | None:
    """4/10/2018 and 4-10-18, month first; or 2018-04-10."""
    parts = re.split(r"[/.-]", text)
    numbers = [int(part) for part in parts]
    if len(parts) == 3:
        return WrittenDate(*numbers) if len(parts[0]) == 4 else WrittenDate(numbers[2], numbers[0], numbers[1])
    if len(parts) == 2 and 1 <= numbers[0] <= 12:
        return WrittenDate(numbers[1], numbers[0]) if len(parts[1]) == 4 else WrittenDate(None, *numbers)
    return None


def read_date(words: Sequence[str], start: int) -> tuple[WrittenDate, int] | None:
    """A date in words that begins at `start`, and the index after it."""
    word = words[start]
    if word not in _OPENERS and not word[0].isdigit():
        return None
    if word in _DAYS_AGO:
        return WrittenDate(days_ago=_DAYS_AGO[word]), start + 1
    if word in _MONTHS:
        return _month_first(words, start)
    if counted_back := _counted_back(words, start):
        return counted_back
    if not (day := _day(words, start)):
        return None
    index = _past(words, day[1], "of", "/")
    if word_at(words, index) not in _MONTHS:
        return None
    month, year = _MONTHS[words[index]], _year(words, index + 1)
    if year:
        return WrittenDate(year[0], month, day[0]), year[1]
    # "50 May 50" shares something with May, so a date with no year must look like one.
    is_ordinal = words[day[1] - 1] in _SUFFIXES or words[day[1] - 1] in _ORDINALS
    return (WrittenDate(None, month, day[0]), index + 1) if is_ordinal else None


def _counted_back(words: Sequence[str], start: int) -> tuple[WrittenDate, int] | None:
    """ "Three days ago", "two weeks ago yesterday", "the day before yesterday"."""
    count, index = _day(words, start) or (1, _past(words, start, "a"))
    unit, link, anchor = (word_at(words, index + n) for n in range(3))
    if unit not in _DAYS_IN or not (link == "ago" or (link == "before" and anchor in _DAYS_AGO)):
        return None
    return WrittenDate(days_ago=count * _DAYS_IN[unit] + _DAYS_AGO.get(anchor, 0)), index + 2 + (anchor in _DAYS_AGO)


def _month_first(words: Sequence[str], start: int) -> tuple[WrittenDate, int] | None:
    month = _MONTHS[words[start]]
    if day := _day(words, _past(words, start + 1, "the", "/")):
        if year := _year(words, day[1]):
            return WrittenDate(year[0], month, day[0]), year[1]
        if day[0] <= 31 and word_at(words, day[1]) not in ("%", "percent", "thousand"):
            return WrittenDate(None, month, day[0]), day[1]
    year = _year(words, start + 1)
    return (WrittenDate(year[0], month), year[1]) if year and year[0] > 99 else None


def _day(words: Sequence[str], start: int) -> tuple[int, int] | None:
    word = word_at(words, start)
    if word.isascii() and word.isdigit() and len(word) <= 2:
        return int(word), _past(words, start + 1, *_SUFFIXES)
    if word in _ORDINALS:
        return _ORDINALS[word], start + 1
    if word in TENS and (ones := _ORDINALS.get(word_at(words, start + 1), 10)) < 10:
        return TENS[word] + ones, start + 2
    return under_hundred(words, start)


def _year(words: Sequence[str], start: int) -> tuple[int, int] | None:
    index = _past(words, _past(words, start, ",", "/"), "of", "in")
    word = word_at(words, index)
    if word.isascii() and word.isdigit():
        is_year = len(word) == 4 or (len(word) == 2 and word_at(words, index + 1) not in ("%", "percent", "years"))
        return (int(word), index + 1) if is_year else None
    if word in ("nineteen", "twenty"):
        rest = under_hundred(words, _past(words, index + 1, "oh"))
        return ((1900 if word == "nineteen" else 2000) + rest[0], rest[1]) if rest else None
    spelled = read_cardinal(words, index) if word == "two" else None
    return (int(spelled[0]), spelled[1]) if spelled and 2000 <= spelled[0] < 2100 else None


def _past(words: Sequence[str], index: int, *optional: str) -> int:
    return index + (word_at(words, index) in optional)
