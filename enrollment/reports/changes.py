"""How each employee's coverage on one day differs from that on an earlier day, as known now."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Max, Q, QuerySet, TextField, Value
from django.db.models.functions import Cast, Concat

from enrollment.models import CoverageLine, Dependent
from enrollment.reports.shared import BY_NAME, from_cents, full_name, nameable_lines
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.codes import PEOPLE, Code, Relationship, mid_sentence
from policy.rules.dates import DAY
from policy.rules.money import round_dollars


class Change(Code):
    JOINED = "joined", "Joined"
    LEFT = "left", "Left"
    PLAN = "plan", "Changed plan"
    PEOPLE = "people", "Changed who is covered"
    AMOUNT = "amount", "Changed amount"


class ChangeRow(NamedTuple):
    employee_id: str
    name: str
    benefit: str
    change: Change
    effective_on: date
    before: str
    after: str
    added: str
    removed: str


class _Held(NamedTuple):
    plan_code: str | None
    members: str
    amount_cents: int
    tier: str
    starts_on: date
    ends_on: date


#: How many of a `_Held`'s first fields must be equal for two lines to have the same change.
_ALIKE = {Change.JOINED: 0, Change.PLAN: 1, Change.PEOPLE: 2, Change.AMOUNT: 3}


def _kind(before: Sequence[object] | None, after: Sequence[object] | None) -> Change | None:
    """Each begins with a plan, its members and an amount. The first of those that differs names the change."""
    if not (before and after):
        return Change.JOINED if after else Change.LEFT if before else None
    if before[:3] == after[:3]:
        return None
    kinds = zip((Change.PLAN, Change.PEOPLE, Change.AMOUNT), before, after, strict=False)
    return next(kind for kind, was, now in kinds if was != now)


@dataclass
class Changes:
    catalog: Catalog
    first: date
    last: date
    sees_pay: bool
    benefit: str = ""
    kind: str = ""
    _names: dict[tuple[object, ...], str] = field(default_factory=dict, init=False)

    @property
    def _lines(self) -> QuerySet[CoverageLine]:
        """A line that runs from one day to the other has nothing to tell."""
        lines = nameable_lines(self.catalog, sees_pay=self.sees_pay).filter(lives__gt=0)
        lines = lines.filter(Q(starts_on__gt=self.first) | Q(ends_on__lt=self.last))
        return lines.filter(benefit=self.benefit) if self.benefit else lines

    @cached_property
    def _found(self) -> list[tuple[int, str, Change | None]]:
        """Paired in SQL, since every line of the company ends with the plan year."""
        held = Concat("plan__code", Value("|"), "members", Value("|"), "amount_cents", output_field=TextField())
        then, now = (Q(starts_on__lte=day, ends_on__gte=day) for day in (self.first, self.last))
        pairs: Any = self._lines.filter(then | now).values_list("employee", "benefit")
        pairs = pairs.annotate(before=Max(held, filter=then, default=""), after=Max(held, filter=now, default=""))
        kind_of = cache(lambda before, after: _kind(before and before.split("|"), after and after.split("|")))
        return [(pk, code, kind_of(before, after)) for pk, code, before, after in pairs if before != after]

    @cached_property
    def counts(self) -> list[tuple[str, list[int]]]:
        """Each benefit's name, with how many changes of each kind it has."""
        found = Counter((code, kind) for _, code, kind in self._found)
        codes = sorted({code for code, _ in found}, key=self._place)
        return [(self.catalog.name_of(code), [found[code, kind] for kind in Change]) for code in codes]

    def employees(self) -> list[int]:
        """The primary keys of those with a change, in order of name."""
        changed = {pk for pk, _, kind in self._found if self.kind in ("", kind)}
        by_name = Employee.objects.order_by("last_name", "first_name", "employee_id").values_list("pk", flat=True)
        return [pk for pk in by_name if pk in changed]

    def rows(self, employees: Collection[int] | None = None) -> Iterator[tuple[int, ChangeRow]]:
        """Each with its employee's primary key."""
        whose = Q() if employees is None else Q(employee__in=employees)
        lines = self._lines.filter(whose, ends_on__gte=self.first, starts_on__lte=self.last)
        # Dates stay text, since a few hundred of them repeat through every line.
        starts_on, ends_on = Cast("starts_on", TextField()), Cast("ends_on", TextField())
        day_of = cache(date.fromisoformat)
        columns = "employee", "benefit", "plan__code", "members", "amount_cents", "tier", starts_on, ends_on
        found = lines.order_by(*BY_NAME, "starts_on").values_list(*columns).iterator()
        staff = Employee.objects.all() if employees is None else Employee.objects.filter(pk__in=employees)
        names = staff.order_by().values_list("pk", "employee_id", "first_name", "last_name")
        who = {pk: (employee_id, full_name(first, last)) for pk, employee_id, first, last in names}
        people, place = self._people(whose), cache(self._place)
        for pk, own in groupby(found, itemgetter(0)):
            (employee_id, name), benefits = who[pk], defaultdict(list)
            for _, code, plan_code, members, cents, tier, first, last in own:
                benefits[code].append(_Held(plan_code, members, cents, tier, day_of(first), day_of(last)))
            for code in sorted(benefits, key=place):
                if change := self._change(code, benefits[code], people[pk]):
                    yield pk, ChangeRow(employee_id, name, code, *change)

    def _people(self, whose: Q) -> dict[int, dict[str, str]]:
        """What to call each dependent, by their employee and their key. Only HR needs their names."""
        found: dict[int, dict[str, str]] = defaultdict(dict)
        rows = Dependent.objects.filter(whose).values_list("employee", "key", "first_name", "last_name", "relationship")
        for pk, key, first, last, code in rows:
            relationship = Relationship(code)
            named = f"{full_name(first, last)} ({relationship.phrase})"
            found[pk][key] = named if self.sees_pay else relationship.label
        return found

    def _change(
        self, code: str, lines: Sequence[_Held], people: dict[str, str]
    ) -> tuple[Change, date, str, str, str, str] | None:
        before = lines[0] if lines[0].starts_on <= self.first else None
        after = lines[-1] if lines[-1].ends_on >= self.last else None
        if (kind := _kind(before, after)) is None or self.kind not in ("", kind):
            return None
        added = removed = ""
        if before and after:
            was, now = set(before.members.split(",")), set(after.members.split(","))
            added, removed = (
                "; ".join(sorted(people.get(x, "Employee") for x in keys)) for keys in (now - was, was - now)
            )
        day = _since(lines, kind) if after else lines[-1].ends_on + DAY
        return kind, day, self._described(code, before), self._described(code, after), added, removed

    def _described(self, code: str, held: _Held | None) -> str:
        if held is None:
            return ""
        key = held.starts_on, code, held.plan_code, held.tier
        name = self._names.get(key) or self._names.setdefault(key, self._name(*key))
        return (
            f"{name}, {round_dollars(from_cents(held.amount_cents))}" if held.amount_cents and self.sees_pay else name
        )

    def _name(self, day: date, code: str, plan_code: str | None, tier: str) -> str:
        year = self.catalog.years[self.catalog.year_of(day)]
        benefit, plan = year.by_code.get(code), year.plan(code, plan_code)
        name = plan.name if plan else self.catalog.name_of(code)
        if not (benefit and benefit.kind == PEOPLE and benefit.dependents):
            return name
        tiers = {each.code: each.name for each in year.tiers_of(benefit)}
        return f"{name}, {mid_sentence(tiers.get(tier, tier))}"

    @cached_property
    def _places(self) -> dict[str, int]:
        return {code: at for at, code in enumerate(self.catalog.deducted)}

    def _place(self, code: str) -> tuple[int, str]:
        return self._places.get(code, len(self._places)), code


def _since(lines: Sequence[_Held], kind: Change) -> date:
    """A line also ends when its price changes, so this goes back over the unbroken lines that have the change."""
    day, alike = lines[-1].starts_on, _ALIKE[kind]
    for each in reversed(lines[:-1]):
        if each.ends_on + DAY != day or each[:alike] != lines[-1][:alike]:
            break
        day = each.starts_on
    return day
