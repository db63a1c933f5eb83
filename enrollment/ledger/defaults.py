"""Closing the window: a record for each eligible person who did nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, QuerySet

from enrollment.ledger import records
from enrollment.ledger.booking import BATCH, lock_each
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.ledger.records import Submission
from enrollment.models import Record
from policy import catalog as catalogs
from policy.models import Employee, PlanYear
from policy.rules import default_election, eligibility
from policy.rules.case import Case
from policy.rules.catalog import Catalog
from policy.rules.codes import Benefit, Event, Status
from policy.rules.dates import DAY, long_date
from policy.rules.elections import NOTHING, Elections
from policy.rules.eligibility import Request
from policy.rules.money import round_dollars
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Pending, Statement, verify

NOT_ELIGIBLE = (*eligibility.ABOUT_THE_EMPLOYEE, Reason.HIRED_AFTER_YEAR, Reason.LEAVING_BEFORE_START)


@dataclass(frozen=True)
class Proposal:
    employee: Employee
    #: None for someone who is passed over for now.
    submission: Submission | None = None
    #: What they lose of last year's benefits, or why they are passed over.
    notes: list[str] = field(default_factory=list)


def proposals(year: PlanYear, today: date, among: list[int] | None = None) -> Iterator[Proposal]:
    """It writes nothing, and makes the same number of queries for any number of people."""
    people = _without_an_election(year) if among is None else Employee.objects.filter(pk__in=among)
    catalog, files = catalogs.current(), EmployeeFile.of_each(people)
    for employee in people:
        file = files.pop(employee.pk, None) or EmployeeFile(employee.pk)
        if proposal := _propose(employee, file, year, catalog, today):
            yield proposal


def apply(year: PlanYear, today: date, **origin: object) -> Iterator[list[Record]]:
    """Yields each batch of records once it is stored. If it is interrupted, running it again finishes the job."""
    if today <= year.enrollment_closes:
        raise ValidationError(f"Open enrollment runs through {long_date(year.enrollment_closes)}.")
    employee_ids = list(_without_an_election(year).values_list("pk", flat=True))
    for start in range(0, len(employee_ids), BATCH):
        batch = employee_ids[start : start + BATCH]
        with transaction.atomic():
            employees = {employee.pk: employee for employee in lock_each(batch)}
            submissions = [each.submission for each in proposals(year, today, batch) if each.submission]
            stored = records.submit_each(submissions, source=Record.Source.DEFAULT, **origin)
        for record in stored:
            record.employee = employees[record.employee_id]
        yield stored


def _without_an_election(year: PlanYear) -> QuerySet[Employee]:
    """A first sifting. A record from before a rehire is no election, and nor is a life event that was denied."""
    chosen = year.records.filter(submitted_on__gte=F("employee__hire_date"), needs_approval=False, waits_for=None)
    # Not a correlated subquery, which SQLite would answer by walking the whole year's records for each person.
    return Employee.objects.exclude(status=Status.TERMINATED).exclude(pk__in=chosen.values("employee"))


def _propose(employee: Employee, file: EmployeeFile, year: PlanYear, catalog: Catalog, today: date) -> Proposal | None:
    history, facts = file.history(catalog, today, rows=()), employee.facts()
    if history.of(year.year).elections:
        if any(not file.last_day(record) for record in file.of_year(year.year, RecordState.IN_FORCE)):
            return None
        return Proposal(employee, notes=[f"A {year} life event is waiting. Decide it first."])
    request = Request(event=Event.OPEN_ENROLLMENT, plan_year=year.year)
    try:
        window = eligibility.decide(catalog, facts, request, max(today, year.enrollment_opens), history, late_ok=True)
    except Refused as refused:
        if refused.reason in NOT_ELIGIBLE:
            return None
        missing = "medical plan" if refused.reason is Reason.NO_PLANS else "pay calendar for their pay frequency"
        return Proposal(employee, notes=[f"{year} has no {missing}."])

    # A default must never reach back over coverage that has ended since.
    if any(line.ends_on >= window.starts_on for line in history.of(year.year).lines):
        return None
    deadline = employee.hire_date + year.new_hire_days * DAY
    if deadline >= today and deadline > year.enrollment_closes:
        return Proposal(employee, notes=[f"A new hire, who may enroll through {long_date(deadline)}."])
    if file.of_year(year.year - 1, RecordState.WAITING):
        return Proposal(employee, notes=[f"A {year.year - 1} life event is waiting. Decide it first."])

    case = Case(plan_year=catalog.years[year.year], employee=facts, today=today, window=window, history=history)
    last_year = history.of(year.year - 1).elections
    keeps = year.default_election == PlanYear.Default.KEEP
    try:
        statement = verify(case, default_election.keep(case, last_year) if last_year and keeps else NOTHING)
    except Refused:
        return Proposal(employee, notes=["Last year's elections no longer pass the rules. Enter a correction."])
    submission = Submission(employee.pk, case, statement, len(file.records) + 1)
    return Proposal(employee, submission, list(_losses(last_year, statement)) if last_year else [])


def _losses(last_year: Elections, statement: Statement) -> Iterator[str]:
    now = statement.elections
    if ended := [each.phrase for each in Benefit if last_year.takes(each) and not now.takes(each)]:
        yield f"Ends: {', '.join(ended)}."
    if now.hsa and now.hsa != last_year.hsa:
        yield f"The HSA drops to {round_dollars(now.hsa)}, the most allowed."
    if now.life and now.life != last_year.life:
        yield f"Life coverage drops to {now.life}× salary, the most allowed."
    if now != NOTHING and (gone := [each.name for each in last_year.people or () if each not in (now.people or ())]):
        yield f"Over the age limit: {', '.join(gone)}."
    if Pending.EVIDENCE_OF_INSURABILITY in statement.pending:
        yield "Part of the life coverage needs EOI."
