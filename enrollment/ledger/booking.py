"""Bringing coverage lines and HR's tasks into step with the directory, the records and the decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction

from enrollment.ledger import coworkers, endings, figures, leaves, proof_requests, rehires, revisions
from enrollment.ledger.employee_file import EmployeeFile, RecordState, evidence_decision, requested_line
from enrollment.ledger.hr_tasks import task_list
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.ledger.inserting import insert, insert_values
from enrollment.models import (
    CoverageEnding,
    CoverageLine,
    Dependent,
    EvidenceDecision,
    EvidenceRequest,
    Record,
    Revision,
)
from enrollment.payroll import balances
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.timing import MOVED_AT_MOST


@dataclass
class Changes:
    #: The primary keys of employees whose lines changed.
    rebooked: set[int] = field(default_factory=set)
    tasks_opened: int = 0
    tasks_withdrawn: int = 0


def lock(employee_id: int) -> Employee:
    """Holds off other writes to this employee's records until the transaction ends."""
    return Employee.objects.select_for_update().get(pk=employee_id)


def lock_each(employee_ids: Iterable[int]) -> list[Employee]:
    return list(Employee.objects.select_for_update().filter(pk__in=employee_ids).order_by("pk"))


def follow_employment(employee_ids: Sequence[int], **signal: Any) -> None:
    """Receives `policy.directory.signals.employment_changed`."""
    enrolled = set(Record.objects.filter(employee__in=employee_ids).values_list("employee", flat=True))
    if enrolled:
        rebook_each(list(enrolled), Employer.load().today())


@transaction.atomic
def restore(employee_id: int, today: date) -> bool:
    """HR says that the hours or the class which ended their coverage were a mistake. False if nothing did."""
    employee, file = lock(employee_id), EmployeeFile.of(employee_id)
    ending = endings.by_eligibility(employee, file)
    if ending is None or endings.is_excluded(employee, file, catalogs.current(), today):
        return False
    ending.voided_on = today
    ending.save()
    rebook(employee_id, today)
    endings.changed.send(CoverageEnding, employee_ids=[employee_id], today=today)
    return True


def rebook(employee_id: int, today: date) -> None:
    rebook_each([employee_id], today)


@transaction.atomic
def rebook_each(employee_ids: Sequence[int], today: date, in_hand: Iterable[Record] = ()) -> Changes:
    """Safe to repeat: whatever is already right is left alone. The records `in_hand` need not be parsed again."""
    employees, catalog = lock_each(employee_ids), catalogs.current()
    files = EmployeeFile.of_each(employee_ids)
    statements = {record.pk: record.statement for record in in_hand}
    for record in (each for file in files.values() for each in file.records if each.pk in statements):
        record.statement = statements[record.pk]
    matches = coworkers.match(list(files.values()))
    rows_of: dict[tuple[int, int], list[CoverageLine]] = defaultdict(list)
    for row in CoverageLine.objects.filter(employee__in=employee_ids):
        rows_of[row.employee_id, catalog.year_of(row.starts_on)].append(row)

    batch, situations, ended = _Batch(catalog), [], []
    moved: dict[int, str] = {}
    endings.note_jobs(employees, today)
    for employee in (each for each in employees if each.pk in files):
        file = files[employee.pk]
        if leaves.follow(employee, file.leaves, today):
            file = EmployeeFile.of(employee.pk)
        ending_dates = endings.dates(file)
        if rehires.follow(employee, file, catalog, today):
            file = EmployeeFile.of(employee.pk)
        if revisions.follow_hire_date(employee, file, catalog, today):
            moved[employee.pk], file = revisions.figures(file), EmployeeFile.of(employee.pk)
        if known_on := endings.follow(employee, file, catalog, today):
            file = EmployeeFile.of(employee.pk)
        # A leaver who is only now imported was told by the old system.
        is_importing = file.records[-1].pk in statements and file.records[-1].source == Record.Source.IMPORT
        ended += [employee.pk] * (endings.dates(file) != ending_dates and not is_importing)
        if _follow_evidence(file, today):
            file = EmployeeFile.of(employee.pk)
        rows = {
            year: batch.rebook(employee, file, catalog.years[year], rows_of[employee.pk, year], known_on or today)
            for year in file.years
        }
        situations.append(Situation(employee, file, rows, catalog, today, matches[employee.pk]))
    batch.write()
    balances.follow([each.employee for each in situations], batch.backdated, catalog, today)
    if ended:
        endings.changed.send(CoverageEnding, employee_ids=ended, today=today)
    if moved:
        why = "Your start date has changed, and your benefits move with it."
        revisions.changed.send(Revision, before=moved, today=today, why=why)
    owed = proof_requests.follow({each.employee.pk: each.file for each in situations}, today)
    for each in situations:
        each.proof_requests = owed[each.employee.pk]
    opened, withdrawn = task_list.bring_into_step(situations, today)
    return Changes(batch.employee_ids, opened, withdrawn)


class _Batch:
    """Gathers the line changes of many employees, to write them in a few queries."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.employee_ids: set[int] = set()
        #: Those whose change is to a plan year that payroll may have begun on.
        self.backdated: set[int] = set()
        self.replaced: dict[date, list[int]] = defaultdict(list)
        self.added: list[CoverageLine] = []

    def rebook(
        self, employee: Employee, file: EmployeeFile, plan_year: PlanYear, rows: list[CoverageLine], today: date
    ) -> list[CoverageLine]:
        """Returns all of the year's rows, as they will stand."""
        # The demo's date can be moved back, and two lines for one benefit must never be known on the same day.
        today = max([today, *(row.replaced_on or row.recorded_on for row in rows)])
        wanted, schedule = file.timeline(plan_year.year), plan_year.schedule_key(employee.snapshot())
        for row in (row for row in rows if row.replaced_on is None):
            # Last year's lines follow a new pay schedule too, as their arrears are settled on this year's dates.
            same_calendar = row.schedule == schedule or plan_year.year < self.catalog.year_of(today) - 1
            if same_calendar and (row.record_id, row.line) in wanted:
                wanted.remove((row.record_id, row.line))
            else:
                row.replaced_on = today
                self.replaced[today].append(row.pk)
                self.employee_ids.add(employee.pk)
        records = {record.pk: record for record in file.records}
        added = [self._row(records[pk], line, schedule, today) for pk, line in wanted]
        self.added += added
        self.employee_ids.update(row.employee_id for row in added)
        is_before_cutover = not rows and added and added[0].line.was_paid_elsewhere(today - DAY)
        if employee.pk in self.employee_ids and plan_year.starts_on - MOVED_AT_MOST <= today and not is_before_cutover:
            self.backdated.add(employee.pk)
        return rows + added

    def _row(self, record: Record, line: Line, schedule: str, today: date) -> CoverageLine:
        row = CoverageLine(
            employee_id=record.employee_id,
            plan_year_id=record.plan_year_id,
            record=record,
            benefit=line.benefit,
            plan_id=self.catalog.plan_ids.get((record.statement.plan_year, line.benefit, line.plan_code)),
            tier=line.tier.code,
            starts_on=line.starts_on,
            ends_on=line.ends_on,
            schedule=schedule,
            content=line.to_json(),
            recorded_on=today,
            **figures.of(line)._asdict(),
        )
        row.line = line
        return row

    def write(self) -> None:
        for day, row_ids in self.replaced.items():
            CoverageLine.objects.filter(pk__in=row_ids).update(replaced_on=day)
        ids = Dependent.ids({row.employee_id for row in self.added if row.line.people})
        people = ((row.pk, ids[row.employee_id, each.id]) for row in insert(self.added) for each in row.line.people)
        insert_values(CoverageLine.people.through, ("coverageline_id", "dependent_id"), people)


def _follow_evidence(file: EmployeeFile, today: date) -> bool:
    """Withdraw each EOI item that has become pointless, and open it again if that was through a mistake."""
    changed = False
    for request in file.evidence_requests:
        decision = evidence_decision(request)
        if decision is None and _is_moot(request, file, today):
            EvidenceDecision.objects.create(
                request=request, outcome=EvidenceDecision.Outcome.WITHDRAWN, decided_on=today, automatic=True
            )
            changed = True
        elif decision and decision.automatic and not _is_moot(request, file, today):
            decision.delete()
            changed = True
    return changed


def _is_moot(request: EvidenceRequest, file: EmployeeFile, today: date) -> bool:
    record, line = request.record, requested_line(request)
    later = [each for each in file.of_year(record.statement.plan_year, RecordState.IN_FORCE) if each.pk > record.pk]
    approved = (each for each in file.approvals if each.applies_to(line) and each.starts_on <= line.ends_on)
    return (
        file.states[record.pk] is RecordState.DENIED
        or (file.last_day(record) or today) < today
        or any(request.benefit in each.statement.changed for each in later)
        or any(each.amount >= request.requested_cover for each in approved)
    )
