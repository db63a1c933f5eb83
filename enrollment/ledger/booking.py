"""Bringing an employee's coverage lines into step with their records and decisions."""

from datetime import date

from django.db import transaction

from enrollment.ledger.books import Books, Standing, evidence_decision
from enrollment.models import CoverageLine, EvidenceDecision, Record
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import coverage
from policy.rules.catalog import PlanYear
from policy.rules.lines import Line
from policy.rules.terms import Benefit


def lock(employee_id: int) -> Employee:
    """Writes to one employee's books take turns. Call it inside a transaction."""
    return Employee.objects.select_for_update().get(pk=employee_id)


@transaction.atomic
def rebook(employee_id: int, today: date) -> None:
    """Safe to repeat: lines that are already right are left alone."""
    employee, books = lock(employee_id), Books.of(employee_id)
    if _withdraw_overtaken_evidence(books, today):
        books = Books.of(employee_id)
    catalog = catalogs.current()
    for year in books.years:
        _rebook_year(employee, books, catalog.years[year], today)


def _rebook_year(employee: Employee, books: Books, terms: PlanYear, today: date) -> None:
    wanted = coverage.timeline(books.entries(terms.year, Standing.IN_FORCE), books.approvals)
    replaced = []
    for row in employee.coverage_lines.current().filter(plan_year=terms.id):
        # A new pay frequency applies from today, so it leaves a finished year alone.
        same_calendar = row.pay_frequency == employee.pay_frequency or terms.ends_on < today
        if same_calendar and (row.record_id, row.line) in wanted:
            wanted.remove((row.record_id, row.line))
        else:
            replaced.append(row.pk)
    if replaced:
        CoverageLine.objects.filter(pk__in=replaced).update(replaced_on=today)
    records = {record.pk: record for record in books.records}
    rows = CoverageLine.objects.bulk_create(_row(employee, terms, records[pk], line, today) for pk, line in wanted)
    people = CoverageLine.people.through
    people.objects.bulk_create(
        people(coverageline=row, dependent_id=records[record_id].dependent_ids[person.name])
        for row, (record_id, line) in zip(rows, wanted, strict=True)
        for person in line.people
    )


def _row(employee: Employee, terms: PlanYear, record: Record, line: Line, today: date) -> CoverageLine:
    plan = terms.plan(line.benefit, line.plan_code)
    return CoverageLine(
        employee=employee,
        plan_year_id=terms.id,
        record=record,
        benefit=line.benefit,
        plan_id=plan.id if plan else None,
        tier=line.tier,
        starts_on=line.starts_on,
        ends_on=line.ends_on,
        pay_frequency=employee.pay_frequency,
        content=line.model_dump(mode="json", exclude_defaults=True),
        recorded_on=today,
    )


def _withdraw_overtaken_evidence(books: Books, today: date) -> bool:
    """An open EOI item is pointless once its record is denied, ended, or superseded by a new life election."""
    withdrew = False
    for record in books.records:
        if not hasattr(record, "evidence_request") or evidence_decision(record):
            continue
        later = [each for each in books.of_year(record.statement.plan_year, Standing.IN_FORCE) if each.pk > record.pk]
        superseded = any(Benefit.LIFE in each.statement.changed for each in later)
        last_day = books.last_day(record)
        if superseded or (last_day and last_day < today) or books.standings[record.pk] is Standing.DENIED:
            outcome = EvidenceDecision.Outcome.WITHDRAWN
            EvidenceDecision.objects.create(request=record.evidence_request, outcome=outcome, decided_on=today)
            withdrew = True
    return withdrew
