"""Who someone is. Rules go by a person's ID; a name is only how people refer to them, and two may share one."""

import hashlib
from collections.abc import Collection, Iterable
from datetime import date
from difflib import SequenceMatcher
from itertools import count
from typing import Any, Self

from pydantic import Field

from policy.rules.values import Frozen

SUFFIXES = frozenset({"jr", "sr", "ii", "iii", "iv"})
#: Words that begin a last name, as in "de la Cruz".
PARTICLES = frozenset({"da", "de", "del", "della", "den", "der", "di", "dos", "du", "la", "las", "los", "van", "von"})
#: How alike two first names must be, from 0 to 1, for one to be a slip for the other. "Mia" and "Mai" just are.
SIMILAR = 0.66


class Named(Frozen):
    #: Given once, and kept through every correction and every plan year.
    id: str
    first_name: str
    #: Blank for someone who has one name, and for a trust or an estate.
    last_name: str = ""
    birth_date: date | None = None

    @classmethod
    def named(cls, name: str, last_name: str | None = None, *, taken: Collection[str] = (), **facts: Any) -> Self:
        """Someone new, with an ID that is not `taken`. With no `last_name`, `name` is the whole name."""
        first, last = split_name(name) if last_name is None else (name, last_name)
        person = cls(id="", first_name=first, last_name=last, **facts)
        return person.but(id=_new_id(person, taken))

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name

    @property
    def details(self) -> tuple[str, str, date | None]:
        """What a correction can change."""
        return self.first_name, self.last_name, self.birth_date

    def is_called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def is_alike(self, other: "Named") -> bool:
        """Two people may share a name, but not a birth date as well."""
        return self.is_called(other.name) and self.birth_date == other.birth_date

    def corrected(self, corrections: Iterable["Named"]) -> Self:
        """With the name and birth date of whichever of these has the same ID."""
        right = next((each for each in corrections if each.id == self.id), self)
        if right.details == self.details:
            return self
        return self.but(first_name=right.first_name, last_name=right.last_name, birth_date=right.birth_date)


class Born(Named):
    birth_date: date


class Correction(Born):
    """A person's right name and birth date. It holds for every record that names them, in any year."""

    was: Born
    #: By benefit code: the last day that a child born on this date can be on it.
    last_days: dict[str, date] = Field(default_factory=dict)


def split_name(name: str) -> tuple[str, str]:
    """A whole name as a first and a last name. The employee sees the result, and can edit it."""
    words = name.split()
    start = len(words) - 1
    if start > 0 and words[start].casefold().rstrip(".") in SUFFIXES:
        start -= 1
    while start > 1 and words[start - 1].casefold() in PARTICLES:
        start -= 1
    start = max(start, 1)
    return " ".join(words[:start]), " ".join(words[start:])


def are_similar(one: str, other: str) -> bool:
    """Whether two names begin with the same first name, spelled another way or shortened."""
    short, long = sorted((name.casefold().partition(" ")[0] for name in (one, other)), key=len)
    return bool(short) and (long.startswith(short) or SequenceMatcher(None, short, long).ratio() >= SIMILAR)


def are_near(one: date, other: date) -> bool:
    """Whether one slip could turn one date into the other: a wrong day, month or year, or day and month swapped."""
    differences = (one.year != other.year) + (one.month != other.month) + (one.day != other.day)
    return differences < 2 or (one.year, one.month, one.day) == (other.year, other.day, other.month)


def ids_of(people: Iterable[Named]) -> set[str]:
    return {each.id for each in people}


def _new_id(person: Named, taken: Collection[str]) -> str:
    """A digest, because a counter would give one number to two people who are added in two drafts at once."""
    seeds = (f"{person.name.casefold()}|{person.birth_date}|{attempt}" for attempt in count())
    ids = (f"p{hashlib.sha256(seed.encode()).hexdigest()[:8]}" for seed in seeds)
    return next(each for each in ids if each not in taken)
