"""Which employee a row is about: by ID, or else by name and birth date. Anything less is doubtful, and says why."""

import re
import unicodedata
from collections import defaultdict
from datetime import date
from typing import NamedTuple

from policy.directory.census.headings import key
from policy.directory.census.problems import safe
from policy.models import Employee
from policy.rules.identity import SUFFIXES, are_similar
from policy.rules.wording import listing


class Named(NamedTuple):
    """Someone as the file gives them."""

    employee_id: str
    name: str
    birth_date: date | None

    @property
    def shown_id(self) -> str:
        """Some carriers use the Social Security number as an ID."""
        return safe(self.employee_id) if re.fullmatch(r"\d{8,9}", self.employee_id) else self.employee_id[:40]


class OnFile(NamedTuple):
    employee_id: str
    first_name: str
    last_name: str
    birth_date: date

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}"


class Match(NamedTuple):
    employee: OnFile | None
    #: Why HR should check it.
    doubt: str = ""


class Directory:
    def __init__(self) -> None:
        everyone = [OnFile(*row) for row in Employee.objects.order_by("employee_id").values_list(*OnFile._fields)]
        self.by_id = {each.employee_id: each for each in everyone}
        self.by_loose_id: dict[str, list[OnFile]] = defaultdict(list)
        self.by_name: dict[frozenset[str], list[OnFile]] = defaultdict(list)
        self.by_birth: dict[date | None, list[OnFile]] = defaultdict(list)
        for each in everyone:
            self.by_loose_id[_loose(each.employee_id)].append(each)
            self.by_name[_parts(each.name)].append(each)
            self.by_birth[each.birth_date].append(each)

    def find(self, who: Named) -> Match:
        alike = self.by_loose_id.get(_loose(who.employee_id), []) if who.employee_id else []
        holder = self.by_id.get(who.employee_id) or (alike[0] if len(alike) == 1 else None)
        if holder is None:
            return self._by_name(who)
        # With no column for the relationship, a dependent's row has the employee's ID and some other name.
        namesake = self._by_name(who).employee if who.name else None
        if namesake and namesake != holder and _parts(who.name) != _parts(holder.name):
            return Match(holder, f"The ID is {holder.name}'s, but the name is that of {namesake.employee_id}.")
        if who.name and not _parts(who.name) & _parts(holder.name):
            return Match(holder, f"The ID is {holder.name}'s, but the file calls them {safe(who.name)}.")
        return Match(holder)

    def _by_name(self, who: Named) -> Match:
        parts = _parts(who.name)
        namesakes = self.by_name.get(parts, []) if parts else []
        born_then = self.by_birth.get(who.birth_date, [])
        # A middle name or a second surname may be on one side only.
        sure = [each for each in born_then if _is_within(parts, _parts(each.name))]
        if len(sure) == 1:
            return Match(sure[0])
        possible = sure or namesakes or [each for each in born_then if _is_like(parts, each)]
        if len(possible) > 1:
            return Match(None, f"It could be {listing([each.employee_id for each in possible[:5]], 'or')}.")
        if not possible:
            return Match(None)
        if not namesakes:
            return Match(possible[0], f"The birth date is the same, but the file calls them {safe(who.name)}.")
        if who.birth_date:
            return Match(possible[0], "The name is the same, but the birth date is not.")
        return Match(possible[0], "Only the name matches: the file has no ID of yours, and no birth date.")


def _loose(employee_id: str) -> str:
    """Systems pad an ID with zeros, and spreadsheets strip them."""
    return re.sub(r"(?<!\d)0+(?=\d)", "", key(employee_id))


def _parts(name: str) -> frozenset[str]:
    """In any order, without accents, initials or suffixes."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each))
    found = re.findall(r"[^\W\d_]+", re.sub("['’]", "", plain))
    return frozenset(part for part in found if len(part) > 1 and part not in SUFFIXES)


def _is_within(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one) and (one == other or (len(one & other) > 1 and (one < other or other < one)))


def _is_like(parts: frozenset[str], employee: OnFile) -> bool:
    """For someone born on the same day: a nickname, a married name or a slip."""
    return bool(parts & _parts(employee.name)) or all(
        any(are_similar(part, own) for part in parts) for own in (employee.first_name, employee.last_name)
    )
