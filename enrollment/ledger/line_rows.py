"""The stored coverage lines of many employees: reading them, and writing what has changed, in a few queries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import TextField
from django.db.models.functions import Cast
from pydantic_core import to_json

from enrollment.ledger import figures
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoverageLine, Dependent, Record
from enrollment.models.inserting import insert_values
from policy.models import Employee
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.dates import DAY
from policy.rules.lines import MOST_SHARED, Line, line_from_json
from policy.rules.payroll import Booked
from policy.rules.timing import MOVED_AT_MOST

ABOUT_THE_BOOKING = ("employee_id", "plan_year_id", "record_id", "plan_id", "schedule", "recorded_on")
ABOUT_THE_LINE = ("benefit", "tier", "starts_on", "ends_on", "content", *figures.Figures._fields)


class _Stored(NamedTuple):
    pk: int
    record_id: int
    booked: Booked


class LineRows:
    def __init__(self, employee_ids: Sequence[int], catalog: Catalog) -> None:
        self.catalog = catalog
        #: The employees whose lines have changed.
        self.changed: set[int] = set()
        #: Those whose change is to a plan year that payroll may have begun on.
        self.backdated: set[int] = set()
        self._replaced: dict[date, list[int]] = defaultdict(list)
        self._added: list[tuple[Record, Booked]] = []
        self._stored: dict[tuple[int, int], list[_Stored]] = defaultdict(list)
        rows = CoverageLine.objects.filter(employee__in=employee_ids).values_list(
            "pk", "employee", "record", Cast("content", TextField()), "schedule", "recorded_on", "replaced_on"
        )
        for pk, employee_id, record_id, content, *booking in rows:
            booked = Booked(line_from_json(content), *booking)
            self._stored[employee_id, catalog.year_of(booked.line.starts_on)].append(_Stored(pk, record_id, booked))

    def rebook(self, employee: Employee, file: EmployeeFile, plan_year: PlanYear, today: date) -> list[Booked]:
        """Returns all of the year's lines as they will stand, replaced ones included."""
        stored, kept = self._stored[employee.pk, plan_year.year], []
        # The demo's date can be moved back, and two lines for one benefit must never be known on the same day.
        today = max([today, *(row.booked.replaced_on or row.booked.recorded_on for row in stored)])
        wanted, schedule = file.timeline(plan_year.year), plan_year.schedule_key(employee.snapshot())
        for pk, record_id, booked in stored:
            # Last year's lines follow a new pay schedule too, as their arrears are settled on this year's dates.
            same_calendar = booked.schedule == schedule or plan_year.year < self.catalog.year_of(today) - 1
            if booked.replaced_on is None and not (same_calendar and _take(wanted, (record_id, booked.line))):
                booked = replace(booked, replaced_on=today)
                self._replaced[today].append(pk)
                self.changed.add(employee.pk)
            kept.append(booked)
        records = {record.pk: record for record in file.records}
        added = [(records[pk], Booked(line, schedule, today)) for pk, line in wanted]
        if added:
            self._added += added
            self.changed.add(employee.pk)
        is_before_cutover = not stored and wanted and wanted[0][1].was_paid_elsewhere(today - DAY)
        if employee.pk in self.changed and plan_year.starts_on - MOVED_AT_MOST <= today and not is_before_cutover:
            self.backdated.add(employee.pk)
        return kept + [booked for _, booked in added]

    def write(self) -> None:
        for day, row_ids in self._replaced.items():
            CoverageLine.objects.filter(pk__in=row_ids).update(replaced_on=day)
        pks = insert_values(CoverageLine, ABOUT_THE_BOOKING + ABOUT_THE_LINE, [self._row(*x) for x in self._added])
        people = [
            (pk, (record.employee_id, person.id))
            for pk, (record, booked) in zip(pks, self._added, strict=True)
            for person in booked.line.people
        ]
        ids = Dependent.ids({employee_id for _, (employee_id, _) in people})
        links = [(pk, ids[who]) for pk, who in people]
        insert_values(CoverageLine.people.through, ("coverageline_id", "dependent_id"), links)

    def _row(self, record: Record, booked: Booked) -> tuple[Any, ...]:
        line, whose = booked.line, (record.employee_id, record.plan_year_id, record.pk)
        plan_id = self.catalog.plan_ids.get((record.statement.plan_year, line.benefit, line.plan_code))
        return *whose, plan_id, booked.schedule, booked.recorded_on.isoformat(), *_about_the_line(line)


def _take(wanted: list[tuple[int, Line]], line: tuple[int, Line]) -> bool:
    """Removes it, and says whether it was there."""
    try:
        wanted.remove(line)
    except ValueError:
        return False
    return True


@lru_cache(MOST_SHARED)
def _about_the_line(line: Line) -> tuple[Any, ...]:
    dates = line.starts_on.isoformat(), line.ends_on.isoformat()
    return line.benefit, line.tier.code, *dates, to_json(line.to_json()).decode(), *figures.of(line)
