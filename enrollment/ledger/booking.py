"""Bringing coverage lines and HR's tasks into step with the directory, the records and the decisions."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction

from enrollment.ledger import coworkers, endings, leaves, proof_requests, rehires, revisions
from enrollment.ledger.employee_file import EmployeeFile, RecordState, evidence_decision, requested_line
from enrollment.ledger.hr_tasks import task_list
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.ledger.line_rows import LineRows
from enrollment.models import CoverageEnding, EvidenceDecision, EvidenceRequest, Record, Revision
from enrollment.payroll import balances
from policy import catalog as catalogs
from policy.models import Employee, Employer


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
def rebook_each(employee_ids: Sequence[int], today: date) -> Changes:
    """Safe to repeat: whatever is already right is left alone."""
    return rebook_locked(lock_each(employee_ids), EmployeeFile.of_each(employee_ids), today)


def rebook_locked(
    employees: Sequence[Employee], files: dict[int, EmployeeFile], today: date, imported: Collection[int] = ()
) -> Changes:
    """For a caller that holds the employees' locks, and has their files as they now stand.

    Those who have just been `imported` are not told that their coverage ends, since the old system told them.
    """
    catalog, matches = catalogs.current(), coworkers.match(list(files.values()))
    rows, followed, ended = LineRows(list(files), catalog), [], []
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
        ended += [employee.pk] * (endings.dates(file) != ending_dates and employee.pk not in imported)
        if _follow_evidence(file, today):
            file = EmployeeFile.of(employee.pk)
        followed.append((employee, file, known_on or today))
    situations = []
    for employee, file, day in followed:
        booked = {year: rows.rebook(employee, file, catalog.years[year], day) for year in file.years}
        situations.append(Situation(employee, file, booked, catalog, today, matches[employee.pk]))
    rows.write()
    balances.follow([each.employee for each in situations], rows.backdated, catalog, today)
    if ended:
        endings.changed.send(CoverageEnding, employee_ids=ended, today=today)
    if moved:
        why = "Your start date has changed, and your benefits move with it."
        revisions.changed.send(Revision, before=moved, today=today, why=why)
    owed = proof_requests.follow({each.employee.pk: each.file for each in situations}, today)
    for each in situations:
        each.proof_requests = owed[each.employee.pk]
    opened, withdrawn = task_list.bring_into_step(situations, today)
    return Changes(rows.changed, opened, withdrawn)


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
