"""Reading one employee's records and decisions."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from enrollment.models import CoverageEnding, CoverageLine, EvidenceDecision, Record
from policy.models import Employee
from policy.rules import coverage
from policy.rules.case import Approval, History, Holding
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNTS, Benefit
from policy.rules.coverage import Entry
from policy.rules.elections import Elections
from policy.rules.lines import Line


class RecordState(IntEnum):
    IN_FORCE = auto()
    WAITING = auto()
    DENIED = auto()


@dataclass
class EmployeeFile:
    employee_id: int
    records: list[Record] = field(default_factory=list)
    #: Voided ones included.
    endings: list[CoverageEnding] = field(default_factory=list)

    @classmethod
    def of(cls, employee_id: int) -> "EmployeeFile":
        # Most people who are chatting have no record, and finding that out should cost the least.
        if not Record.objects.filter(employee_id=employee_id).exists():
            return cls(employee_id)
        return cls.of_each([employee_id])[employee_id]

    @classmethod
    def of_each(cls, employees: Iterable[int] | QuerySet[Employee]) -> dict[int, "EmployeeFile"]:
        """For those who have a record. It takes one query, and a second if anyone's coverage has been ended."""
        found: dict[int, EmployeeFile] = {}
        has_endings = Exists(CoverageEnding.objects.filter(employee=OuterRef("employee")))
        records = Record.objects.filter(employee__in=employees).annotate(has_endings=has_endings)
        any_endings = False
        for record in records.select_related("event_decision", "evidence_request__decision"):
            found.setdefault(record.employee_id, cls(record.employee_id)).records.append(record)
            any_endings |= record.has_endings
        if any_endings:
            for ending in CoverageEnding.objects.filter(employee__in=employees):
                found[ending.employee_id].endings.append(ending)
        return found

    @cached_property
    def states(self) -> dict[int, RecordState]:
        found: dict[int, RecordState] = {}
        for record in self.records:
            decision = getattr(record, "event_decision", None)
            own = RecordState.WAITING if record.needs_approval else RecordState.IN_FORCE
            if decision:
                own = RecordState.IN_FORCE if decision.approved else RecordState.DENIED
            found[record.pk] = max(own, found[record.waits_for_id]) if record.waits_for_id else own
        return found

    @property
    def years(self) -> list[int]:
        return sorted({record.starts_on.year for record in self.records})

    def of_year(self, year: int, *standings: RecordState) -> list[Record]:
        return [each for each in self.records if each.starts_on.year == year and self.states[each.pk] in standings]

    def waiting(self, year: int) -> list[Record]:
        """The records that a new one would build on, and so stand or fall with."""
        return [record for record in self.of_year(year, RecordState.WAITING) if not self.last_day(record)]

    @cached_property
    def approvals(self) -> tuple[Approval, ...]:
        return tuple(
            Approval(decision.approved_from, decision.request.requested_cover, self.last_day(record))
            for record in self.records
            if (decision := evidence_decision(record)) and decision.approved_from
        )

    def last_day(self, record: Record) -> date | None:
        endings = (each for each in self.endings if not each.voided_on and record.sequence <= each.through_record)
        return min((each.last_day for each in endings), default=None)

    def entries(self, year: int, *standings: RecordState) -> list[Entry]:
        return [
            Entry(
                record.pk,
                record.statement,
                self.last_day(record),
                evidence_closed=bool((decision := evidence_decision(record)) and not decision.approved_from),
            )
            for record in self.of_year(year, *standings)
        ]

    def timeline(self, year: int) -> list[tuple[int, Line]]:
        """The lines in force, each with its record's primary key."""
        return coverage.timeline(self.entries(year, RecordState.IN_FORCE), self.approvals)

    def without(self, endings: Iterable[CoverageEnding]) -> "EmployeeFile":
        left_out = list(endings)
        return replace(self, endings=[each for each in self.endings if each not in left_out]) if left_out else self

    def before_leaving(self, today: date) -> "EmployeeFile":
        """Someone who has given notice still holds their elections, and may change them until they go."""
        left = CoverageEnding.Reason.LEFT
        return self.without(each for each in self.endings if each.reason == left and each.event_date >= today)

    def history(self, catalog: Catalog, today: date, rows: Iterable[CoverageLine] | None = None) -> History:
        """What the rules need: this plan year, the last, and any to come. `rows` are the account lines, if to hand."""
        file = self.before_leaving(today)
        years = [year for year in self.years if year >= today.year - 1 and year in catalog.years]
        if rows is None and any(year <= today.year for year in years):
            rows = CoverageLine.objects.filter(employee_id=self.employee_id, benefit__in=ACCOUNTS)
        booked = defaultdict(list)
        for row in rows or ():
            booked[row.starts_on.year].append(row.booked)
        holdings = {year: replace(file.holding(catalog.years[year]), booked=tuple(booked[year])) for year in years}
        return History(years=holdings, approvals=file.approvals)

    def holding(self, plan_year: PlanYear) -> Holding:
        entries = self.entries(plan_year.year, RecordState.IN_FORCE, RecordState.WAITING)
        lines = tuple(line for _, line in coverage.timeline(entries, self.approvals))
        running = [entry for entry in entries if not entry.last_day]
        if not running:
            return Holding(lines=lines)
        return Holding(
            elections=self._elections(running, lines),
            starts_on=max(entry.statement.starts_on for entry in running),
            lines=lines,
            awaits_hr=bool(self.waiting(plan_year.year)),
        )

    def _elections(self, entries: list[Entry], lines: tuple[Line, ...]) -> Elections:
        elections = entries[-1].statement.elections
        if not elections.life:
            return elections
        asked = next((entry for entry in reversed(entries) if Benefit.LIFE in entry.statement.changed), entries[0])
        if asked.evidence_closed:
            # After a denial the employee holds what stayed in force, and asking for more again is a change.
            cover = [line.cover_in_force for line in lines if line.benefit is Benefit.LIFE and line.covers(_end(line))]
            if not cover:
                return elections.but(life=0, beneficiaries=(), contingent_beneficiaries=())
            elections = elections.but(life=math.ceil(cover[0] / asked.statement.employee.annual_salary))
        named = self.designation or elections
        return elections.but(beneficiaries=named.beneficiaries, contingent_beneficiaries=named.contingent_beneficiaries)

    def changes_beneficiaries(self, record: Record) -> bool:
        """Whether it names other people for life coverage that was already held. That stands even if it is denied."""
        now, before = record.statement.elections, replace(self, records=self.records[: record.sequence - 1]).designation
        if before is None or not now.life:
            return False
        return (now.beneficiaries, now.contingent_beneficiaries) != (
            before.beneficiaries,
            before.contingent_beneficiaries,
        )

    @property
    def designation(self) -> Elections | None:
        """Beneficiaries need no approval and belong to no year, so the latest elections that name any stand."""
        return next(
            (each.statement.elections for each in reversed(self.records) if each.statement.elections.life), None
        )


def _end(line: Line) -> date:
    return date(line.starts_on.year, 12, 31)


def evidence_decision(record: Record) -> EvidenceDecision | None:
    return getattr(getattr(record, "evidence_request", None), "decision", None)
