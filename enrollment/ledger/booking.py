"""Bringing coverage lines and HR's tasks into step with the directory, the records and the decisions."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction

from enrollment.ledger import endings, tasks
from enrollment.ledger.books import Books, Standing, evidence_decision
from enrollment.ledger.follow_ups import Situation
from enrollment.models import CoverageLine, EvidenceDecision, Record
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.catalog import PlanYear
from policy.rules.lines import Line
from policy.rules.terms import Benefit

#: Employees to a transaction in a long run, so that no chat waits long for the database.
BATCH = 200


@dataclass
class Changes:
    #: The primary keys of employees whose lines changed.
    rebooked: set[int] = field(default_factory=set)
    tasks_opened: int = 0
    tasks_withdrawn: int = 0


def lock(employee_id: int) -> Employee:
    """Writes to one employee's books take turns. Call it inside a transaction."""
    return Employee.objects.select_for_update().get(pk=employee_id)


def lock_each(employee_ids: Iterable[int]) -> list[Employee]:
    return list(Employee.objects.select_for_update().filter(pk__in=employee_ids).order_by("pk"))


def follow_employment(employee_ids: Sequence[int], **signal: Any) -> None:
    """Receives `policy.signals.employment_changed`."""
    enrolled = set(Record.objects.filter(employee__in=employee_ids).values_list("employee", flat=True))
    if enrolled:
        rebook_each(list(enrolled), Employer.load().today())


def rebook(employee_id: int, today: date) -> None:
    rebook_each([employee_id], today)


@transaction.atomic
def rebook_each(employee_ids: Sequence[int], today: date) -> Changes:
    """Safe to repeat: whatever is already right is left alone."""
    employees, catalog = lock_each(employee_ids), catalogs.current()
    books_of = Books.of_each(employee_ids)
    rows_of: dict[tuple[int, int], list[CoverageLine]] = defaultdict(list)
    for row in CoverageLine.objects.filter(employee__in=employee_ids):
        rows_of[row.employee_id, row.starts_on.year].append(row)

    batch, situations = _Batch(), []
    for employee in (each for each in employees if each.pk in books_of):
        books = books_of[employee.pk]
        if endings.follow(employee, books, catalog, today):
            books = Books.of(employee.pk)
        if _follow_evidence(books, today):
            books = Books.of(employee.pk)
        rows = {
            year: batch.rebook(employee, books, catalog.years[year], rows_of[employee.pk, year], today)
            for year in books.years
        }
        situations.append(Situation(employee, books, rows, catalog, today))
    batch.write()
    opened, withdrawn = tasks.bring_into_step(situations, today)
    return Changes(batch.employee_ids, opened, withdrawn)


class _Batch:
    """Gathers the line changes of many employees, to write them in a few queries."""

    def __init__(self) -> None:
        self.employee_ids: set[int] = set()
        self.replaced: dict[date, list[int]] = defaultdict(list)
        self.added: list[CoverageLine] = []

    def rebook(
        self, employee: Employee, books: Books, terms: PlanYear, rows: list[CoverageLine], today: date
    ) -> list[CoverageLine]:
        """Returns all of the year's rows, as they will stand."""
        # The demo's date can be moved back, and two lines for one benefit must never be known on the same day.
        today = max([today, *(row.replaced_on or row.recorded_on for row in rows)])
        wanted = books.timeline(terms.year)
        for row in (row for row in rows if row.replaced_on is None):
            # Last year's lines follow a new pay frequency too, as their arrears are settled on this year's dates.
            same_calendar = row.pay_frequency == employee.pay_frequency or terms.year < today.year - 1
            if same_calendar and (row.record_id, row.line) in wanted:
                wanted.remove((row.record_id, row.line))
            else:
                row.replaced_on = today
                self.replaced[today].append(row.pk)
                self.employee_ids.add(employee.pk)
        records = {record.pk: record for record in books.records}
        added = [_row(employee, terms, records[pk], line, today) for pk, line in wanted]
        self.added += added
        self.employee_ids.update(row.employee_id for row in added)
        return rows + added

    def write(self) -> None:
        for day, row_ids in self.replaced.items():
            CoverageLine.objects.filter(pk__in=row_ids).update(replaced_on=day)
        people = CoverageLine.people.through
        people.objects.bulk_create(
            people(coverageline_id=row.pk, dependent_id=row.record.dependent_ids[person.name])
            for row in CoverageLine.objects.bulk_create(self.added)
            for person in row.line.people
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


def _follow_evidence(books: Books, today: date) -> bool:
    """Withdraw each EOI item that has become pointless, and open it again if that was through a mistake."""
    changed = False
    for record in (each for each in books.records if hasattr(each, "evidence_request")):
        decision = evidence_decision(record)
        if decision is None and _is_overtaken(record, books, today):
            EvidenceDecision.objects.create(
                request=record.evidence_request,
                outcome=EvidenceDecision.Outcome.WITHDRAWN,
                decided_on=today,
                automatic=True,
            )
            changed = True
        elif decision and decision.automatic and not _is_overtaken(record, books, today):
            decision.delete()
            changed = True
    return changed


def _is_overtaken(record: Record, books: Books, today: date) -> bool:
    later = [each for each in books.of_year(record.starts_on.year, Standing.IN_FORCE) if each.pk > record.pk]
    approved = (each for each in books.approvals if each.starts_on <= record.starts_on <= (each.last_day or date.max))
    return (
        books.standings[record.pk] is Standing.DENIED
        or (books.last_day(record) or today) < today
        or any(Benefit.LIFE in each.statement.changed for each in later)
        or any(each.cover >= record.evidence_request.requested_cover for each in approved)
    )
