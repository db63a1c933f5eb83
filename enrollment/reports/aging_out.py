"""Children who will lose coverage by reaching an age limit."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast

from enrollment.dashboard.charts import Bar
from enrollment.dashboard.progress import DENIED
from enrollment.models import CoverageLine, Dependent, Record
from enrollment.reports.shared import WAITING, WHO, full_name, nameable_lines
from policy.rules.catalog import Catalog
from policy.rules.codes import PEOPLE, Relationship
from policy.rules.dates import DAY, add_months, age_on, month_end
from policy.rules.lines import Covered, Line


class AgingOutRow(NamedTuple):
    employee_id: str
    employee: str
    child: str
    birth_date: date
    age: int
    last_covered_day: date
    benefits: str
    #: Of the first of those benefits whose tier changes.
    tier_before: str
    tier_after: str


@dataclass(frozen=True)
class AgingOut:
    months: list[date]
    #: The soonest first, each with its employee's primary key.
    rows: list[tuple[int, AgingOutRow]]

    @property
    def bars(self) -> list[Bar]:
        counts = Counter(row.last_covered_day.replace(day=1) for _, row in self.rows)
        return [Bar(f"{each:%B %Y}", counts[each], max(counts.values(), default=0), "") for each in self.months]


def within(catalog: Catalog, today: date, months: int, *, sees_pay: bool) -> AgingOut:
    """In this month and the next ones, `months` in all."""
    last = add_months(today, months) - DAY
    losses: dict[tuple[date, tuple[int, str, str, str], str], list[tuple[Line, Covered]]] = defaultdict(list)
    for who, line, is_renewed in _candidates(catalog, today, last, sees_pay=sees_pay):
        for child in line.people:
            if (day := _last_day(catalog, line, child, is_renewed=is_renewed)) and today <= day <= last:
                losses[day, who, child.id].append((line, child))
    places = {code: at for at, code in enumerate(catalog.deducted)}
    rows = []
    for (day, (pk, employee_id, *name), _), own in losses.items():
        lines, child = sorted((line for line, _ in own), key=lambda each: places.get(each.benefit, 0)), own[0][1]
        tiers = ((each.tier.name, _tier_after(catalog, each, day)) for each in lines if each.kind == PEOPLE)
        before, after = next((pair for pair in tiers if pair[0] != pair[1]), ("", ""))
        born, benefits = child.birth_date, ", ".join(each.name for each in lines)
        about = employee_id, full_name(*name), child.name, born, age_on(born, day)
        rows.append((pk, AgingOutRow(*about, day, benefits, before, after)))
    rows.sort(key=lambda each: (each[1].last_covered_day, each[1].employee, each[1]))
    return AgingOut([add_months(today, count) for count in range(months)], rows)


def _candidates(
    catalog: Catalog, today: date, last: date, *, sees_pay: bool
) -> Iterator[tuple[tuple[int, str, str, str], Line, bool]]:
    """Only the lines of children who are the right age are read. Each says whether a later year has been elected."""
    born = Q(pk__in=[])
    for limit in {year.age_limit(benefit) for year in catalog.years.values() for benefit in year.benefits}:
        # A month more on each side covers February 29.
        first_born, last_born = add_months(today, -12 * limit - 1), add_months(last, -12 * limit + 1)
        born |= Q(birth_date__range=(first_born, last_born))
    children = Dependent.objects.filter(born, relationship=Relationship.CHILD)
    theirs = CoverageLine.people.through.objects.filter(dependent__in=children).values("coverageline")
    later = Record.objects.filter(employee=OuterRef("employee"), plan_year__year__gt=OuterRef("plan_year__year"))
    lines = nameable_lines(catalog, sees_pay=sees_pay).filter(pk__in=theirs, ends_on__gte=today, lives__gt=0)
    renewed = Exists(later.exclude(DENIED).exclude(WAITING))
    for *who, text, is_renewed in lines.values_list(*WHO, Cast("content", TextField()), renewed):
        yield tuple(who), Line.model_validate_json(text), is_renewed


def _last_day(catalog: Catalog, line: Line, child: Covered, *, is_renewed: bool) -> date | None:
    """If this is the line that they age out from. Coverage is taken to go on until next year is elected."""
    if child.last_day:
        return child.last_day if child.last_day == line.ends_on else None
    year = catalog.years[catalog.year_of(line.starts_on)]
    if is_renewed or line.ends_on != year.ends_on or line.survivors_only:
        return None
    following = catalog.years.get(year.year + 1, year)
    birthday = following.ages_out_on(child, following.by_code.get(line.benefit))
    return month_end(birthday) if birthday and birthday > year.ends_on else None


def _tier_after(catalog: Catalog, line: Line, day: date) -> str:
    staying = (each for each in line.people if (_last_day(catalog, line, each, is_renewed=False) or date.max) > day)
    return line.but(people=tuple(staying)).tier.name
