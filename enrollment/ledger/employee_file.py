"""Reading one employee's records and decisions."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from enum import IntEnum, auto
from functools import cached_property

from django.db.models import Exists, FilteredRelation, OuterRef, QuerySet

from enrollment.models import CoverageEnding, CoverageLine, EvidenceDecision, EvidenceRequest, Leave, Record, Revision
from policy.models import Employee
from policy.rules import coverage, revising
from policy.rules.case import Approval, History, Holding, partner_on
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNTS, mid_sentence
from policy.rules.coverage import Break, Entry
from policy.rules.elections import Elections, Person
from policy.rules.identity import Correction
from policy.rules.lines import Line
from policy.rules.statement import Statement


class RecordState(IntEnum):
    IN_FORCE = auto()
    WAITING = auto()
    DENIED = auto()


#: The records that a new one builds on.
COUNTING = (RecordState.IN_FORCE, RecordState.WAITING)


@dataclass
class EmployeeFile:
    employee_id: int
    records: list[Record] = field(default_factory=list)
    #: Voided ones included.
    endings: list[CoverageEnding] = field(default_factory=list)
    evidence_requests: list[EvidenceRequest] = field(default_factory=list)
    leaves: list[Leave] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)

    @classmethod
    def of(cls, employee_id: int) -> "EmployeeFile":
        # Most people who are chatting have no record, and finding that out should cost the least.
        if not Record.objects.raw("SELECT id FROM enrollment_record WHERE employee_id = %s LIMIT 1", [employee_id]):
            return cls(employee_id)
        return cls.of_each([employee_id])[employee_id]

    @classmethod
    def of_each(cls, employees: Iterable[int] | QuerySet[Employee]) -> dict[int, "EmployeeFile"]:
        """For those who have a record. It takes one query, and one more each for any endings, leaves and revisions."""
        found: dict[int, EmployeeFile] = {}
        has_endings = Exists(CoverageEnding.objects.filter(employee=OuterRef("employee")))
        has_leaves = Exists(Leave.objects.filter(employee=OuterRef("employee")))
        # The join repeats a record for each of its evidence requests, where a prefetch would cost every turn a query.
        records = Record.objects.filter(employee__in=employees).annotate(
            has_endings=has_endings,
            has_leaves=has_leaves,
            is_revised=Exists(Revision.objects.filter(record=OuterRef("pk"))),
            request=FilteredRelation("evidence_requests"),
        )
        any_endings = any_leaves = False
        revised = {}
        joined = records.select_related("event_decision", "request__decision")  # type: ignore[misc]
        for record in joined.order_by("id", "request__id"):
            file = found.setdefault(record.employee_id, cls(record.employee_id))
            if record not in file.records[-1:]:
                file.records.append(record)
            if request := getattr(record, "request", None):
                request.record = file.records[-1]
                file.evidence_requests.append(request)
            any_endings |= record.has_endings
            any_leaves |= record.has_leaves
            if record.is_revised:
                revised[record.pk] = file
        if any_endings:
            for ending in CoverageEnding.objects.filter(employee__in=employees):
                found[ending.employee_id].endings.append(ending)
        if any_leaves:
            for leave in Leave.objects.filter(employee__in=list(found)):
                found[leave.employee_id].leaves.append(leave)
        for revision in Revision.objects.filter(record__in=list(revised)) if revised else ():
            revised[revision.record_id].revisions.append(revision)
        return found

    def with_record(self, record: Record, requests: list[EvidenceRequest]) -> "EmployeeFile":
        """With a record that has just been stored, and its evidence requests."""
        # Nothing has been decided about them, which Django would otherwise make a query each to find out.
        record._state.fields_cache["event_decision"] = None
        for request in requests:
            request._state.fields_cache["decision"] = None
        return replace(self, records=[*self.records, record], evidence_requests=self.evidence_requests + requests)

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

    @cached_property
    def years(self) -> list[int]:
        return sorted({record.statement.plan_year for record in self.records})

    def of_year(self, year: int, *states: RecordState) -> list[Record]:
        return [each for each in self.records if each.statement.plan_year == year and self.states[each.pk] in states]

    def waiting(self, year: int) -> list[Record]:
        """The records that await HR's decision. A new one builds on them, and is denied if they are."""
        return [record for record in self.of_year(year, RecordState.WAITING) if not self.last_day(record)]

    @cached_property
    def corrections(self) -> tuple[Correction, ...]:
        """Each person's latest. A correction needs no approval, so it stands even if its record is denied."""
        return tuple({each.id: each for record in self.records for each in record.statement.corrections}.values())

    def statement(self, record: Record) -> Statement:
        """The record's, with names and birth dates as they have since been corrected, and its start as it has moved."""
        move = self._move(record) if self.revisions else None
        return self._corrected(revising.moved(record.statement, move.starts) if move else record.statement)

    def _corrected(self, statement: Statement) -> Statement:
        return statement.corrected(self.corrections) if self.corrections else statement

    def _move(self, record: Record) -> Revision | None:
        return next((x for x in reversed(self.revisions) if x.record_id == record.pk and x.hire_date), None)

    def hired_on(self, record: Record) -> date:
        """The hire date that its coverage goes by."""
        move = self._move(record)
        return (move and move.hire_date) or record.statement.employee.hire_date

    def prices(self, record: Record) -> list[Line]:
        return [price for each in self.revisions if each.record_id == record.pk for price in each.prices]

    def restatement(self, record: Record) -> Revision | None:
        return next((x for x in reversed(self.revisions) if x.record_id == record.pk and x.content), None)

    def shown(self, record: Record) -> Statement:
        """The statement that people are shown, which has the figures of its latest revision."""
        revision = self.restatement(record)
        return self._corrected(revision.statement) if revision else self.statement(record)

    @property
    def people(self) -> dict[str, Person]:
        """Every dependent whom a record has named, by ID, as last given."""
        return {each.id: each for record in self.records for each in self.statement(record).elections.people or ()}

    def requests_of(self, record: Record) -> list[EvidenceRequest]:
        return [request for request in self.evidence_requests if request.record_id == record.pk]

    @cached_property
    def approvals(self) -> tuple[Approval, ...]:
        return tuple(
            Approval(
                benefit=request.benefit,
                starts_on=decision.approved_from,
                amount=request.requested_cover,
                partner=partner_on(requested_line(request)),
                last_day=self.last_day(request.record),
            )
            for request in self.evidence_requests
            if (decision := evidence_decision(request)) and decision.approved_from
        )

    def last_day(self, record: Record) -> date | None:
        return min((each.last_day for each in self._endings_of(record)), default=None) if self.endings else None

    def _endings_of(self, record: Record) -> list[CoverageEnding]:
        return [each for each in self.endings if not each.voided_on and record.sequence <= each.through_record]

    def entries(self, year: int, *states: RecordState) -> list[Entry]:
        return [self._entry(record) for record in self.of_year(year, *states)]

    def _entry(self, record: Record) -> Entry:
        if not (self.endings or self.evidence_requests or self.revisions):
            return Entry(record.pk, self.statement(record))
        decisions = {request.benefit: evidence_decision(request) for request in self.requests_of(record)}
        return Entry(
            record.pk,
            self.statement(record),
            last_day=self.last_day(record),
            last_day_worked=min(map(earliest_last_day, self._endings_of(record)), default=None),
            died_on=next((each.event_date for each in self._endings_of(record) if each.by_death), None),
            evidence_closed=frozenset(code for code, each in decisions.items() if each and not each.approved_from),
            prices=self.prices(record),
            breaks=[
                Break(each.event_date, each.last_day, each.rehired_on)
                for each in self.endings
                if each.voided_on and each.rehired_on
            ],
        )

    def timeline(self, year: int) -> list[tuple[int, Line]]:
        """The lines in force, each with its record's primary key."""
        return self.lines_from(self.entries(year, RecordState.IN_FORCE))

    def lines_from(self, entries: list[Entry], *, as_elected: bool = False) -> list[tuple[int, Line]]:
        """For one plan year's entries. What is dropped for a leave is still elected."""
        lines = coverage.timeline(entries, self.approvals)
        if not (lines and self.leaves):
            return lines
        first, last = min(line.starts_on for _, line in lines), max(line.ends_on for _, line in lines)
        terms = (each.terms for each in self.leaves if each.dropped or not each.is_paid)
        leaves = tuple(each for each in terms if each.starts_on <= last and first <= each.last_day)
        if as_elected:
            return [(record_id, line.but(leaves=leaves)) for record_id, line in lines]
        return coverage.timeline(entries, self.approvals, leaves)

    def is_on_leave(self, day: date) -> bool:
        return any(each.terms.covers(day) for each in self.leaves)

    def without(self, endings: Iterable[CoverageEnding]) -> "EmployeeFile":
        left_out = list(endings)
        return replace(self, endings=[each for each in self.endings if each not in left_out]) if left_out else self

    def before_leaving(self, today: date) -> "EmployeeFile":
        """Someone who has given notice still holds their elections, and may change them until they go."""
        left = CoverageEnding.Reason.LEFT
        return self.without(each for each in self.endings if each.reason == left and each.event_date >= today)

    def as_told(self, today: date) -> "EmployeeFile":
        """A termination dated ahead may be news to the employee, unless they have submitted something since."""
        ahead = (each for each in self.endings if each.reason == CoverageEnding.Reason.LEFT and each.event_date > today)
        return self.without(x for x in ahead if x.event_date != self.records[-1].statement.employee.termination_date)

    def history(self, catalog: Catalog, today: date, rows: Iterable[CoverageLine] | None = None) -> History:
        """For last plan year and every later one. `rows` are the account lines, if they are already loaded."""
        file, this_year = self.before_leaving(today), catalog.year_of(today)
        years = [year for year in self.years if year >= this_year - 1 and year in catalog.years]
        if rows is None and any(_has_begun(catalog.years[year], today) for year in years):
            rows = CoverageLine.objects.filter(employee_id=self.employee_id, benefit__in=ACCOUNTS)
        booked = defaultdict(list)
        for row in rows or ():
            booked[catalog.year_of(row.starts_on)].append(row.booked)
        holdings = {year: replace(file.holding(catalog.years[year]), booked=tuple(booked[year])) for year in years}
        return History(years=holdings, approvals=file.approvals, people=self.people)

    def holding(self, plan_year: PlanYear) -> Holding:
        if not self.records:
            return Holding(plan_year=plan_year)
        entries = self.entries(plan_year.year, RecordState.IN_FORCE, RecordState.WAITING)
        lines = tuple(line for _, line in self.lines_from(entries, as_elected=True))
        running = [entry for entry in entries if not entry.last_day]
        if not running:
            return Holding(lines=lines, plan_year=plan_year)
        return Holding(
            elections=self._elections(running, lines),
            starts_on=plan_year.nearest_day(max(entry.statement.last_start for entry in running)),
            elected_as=tuple(entry.statement.employee for entry in running),
            lines=lines,
            awaits_hr=bool(self.waiting(plan_year.year)),
            plan_year=plan_year,
        )

    def _elections(self, entries: list[Entry], lines: tuple[Line, ...]) -> Elections:
        elections, quotes = coverage.held_elections(entries, lines), entries[-1].statement.quotes
        is_payable = any(each.line.has_beneficiaries and elections.takes(each.line.benefit) for each in quotes)
        named = (self.designation or elections) if is_payable else Elections()
        named = named.corrected(elections.people or ())
        return elections.but(beneficiaries=named.beneficiaries, contingent_beneficiaries=named.contingent_beneficiaries)

    def changes_beneficiaries(self, record: Record) -> bool:
        """Whether it names other people for coverage that was already held. That stands even if it is denied."""
        now, before = record.statement.elections, replace(self, records=self.records[: record.sequence - 1]).designation
        if before is None or not record.statement.has_beneficiaries:
            return False
        before = before.corrected(record.statement.corrections)
        return (now.beneficiaries, now.contingent_beneficiaries) != (
            before.beneficiaries,
            before.contingent_beneficiaries,
        )

    @property
    def designation(self) -> Elections | None:
        """Beneficiaries need no approval and belong to no year, so the latest elections that call for any stand."""
        statements = map(self.statement, reversed(self.records))
        return next((each.elections for each in statements if each.has_beneficiaries), None)


def _has_begun(plan_year: PlanYear, today: date) -> bool:
    """Its first pay date may have been moved to before its first day."""
    return plan_year.starts_on <= today or any(days[0] <= today for days in plan_year.pay_dates.values() if days)


def earliest_last_day(ending: CoverageEnding) -> date:
    """The last day of a benefit that ends on the last day worked."""
    return ending.event_date if ending.reason == CoverageEnding.Reason.LEFT else ending.last_day


def evidence_decision(request: EvidenceRequest) -> EvidenceDecision | None:
    return getattr(request, "decision", None)


def coverage_name(request: EvidenceRequest) -> str:
    """As it reads in a sentence, such as "spouse life coverage for Sam Rivera"."""
    name = mid_sentence(requested_line(request).name)
    name += "" if name.lower().endswith(("coverage", "insurance")) else " coverage"
    return f"{name} for {request.insured}" if request.insured else name


def requested_line(request: EvidenceRequest) -> Line:
    return next(quote.line for quote in request.record.statement.quotes if quote.line.benefit == request.benefit)
