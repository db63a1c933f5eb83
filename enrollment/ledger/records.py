"""Storing verified statements as records."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from enrollment.ledger.booking import lock_each, rebook_locked
from enrollment.ledger.employee_file import COUNTING, EmployeeFile, requested_line
from enrollment.models import Dependent, EvidenceRequest, Record, RecordPlan
from enrollment.models.inserting import insert, insert_values
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules.case import Case
from policy.rules.consent import waives_medical
from policy.rules.elections import Person
from policy.rules.identity import Correction
from policy.rules.lines import Line
from policy.rules.statement import Statement, id_of_content
from policy.rules.wording import listing


class Overtaken(Exception):
    """Another record was submitted or decided for the employee after this one was priced."""


class Outdated(Overtaken):
    """The employee's details or the plan year were edited after this one was priced."""


@dataclass(frozen=True)
class Submission:
    employee_id: int
    case: Case
    #: From `statement.verify`.
    statement: Statement
    sequence: int
    #: The JSON that the statement was read from, if it was. It is then stored as it is.
    content: dict[str, Any] | None = None


def submit(
    employee_id: int, case: Case, statement: Statement, *, sequence: int, source: Record.Source, **origin: Any
) -> Record:
    """`origin` is the record's `session`, or its `entered_by` and `reason`, with what was agreed and how.

    Submitting the same statement for the same place again returns the first record.
    """
    return submit_each([Submission(employee_id, case, statement, sequence)], source=source, **origin)[0]


@transaction.atomic
def submit_each(submissions: Sequence[Submission], *, source: Record.Source, **origin: Any) -> list[Record]:
    """One record each for different employees, in a few queries however many there are."""
    employee_ids = [each.employee_id for each in submissions]
    return store(submissions, lock_each(employee_ids), EmployeeFile.of_each(employee_ids), source=source, **origin)


def store(
    submissions: Sequence[Submission], locked: Sequence[Employee], files: dict[int, EmployeeFile], **origin: Any
) -> list[Record]:
    """For a caller that holds the employees' locks, and has read their files since taking them."""
    catalog, employees = catalogs.current(), {employee.pk: employee for employee in locked}
    files = {pk: files.get(pk) or EmployeeFile(pk) for pk in employees}
    records = [_record(each, files[each.employee_id], **origin) for each in submissions]
    new = [(each, record) for each, record in zip(submissions, records, strict=True) if record.pk is None]
    if not new:
        return records
    for each, _ in new:
        as_it_stands = employees[each.employee_id].snapshot(), catalog.years.get(each.statement.plan_year)
        if as_it_stands != (each.case.employee, each.case.plan_year):
            raise Outdated

    _store_dependents([each for each, _ in new])
    for each, record in new:
        record.employee, record.statement = employees[each.employee_id], each.statement
        record.plan_year_id = catalog.year_ids[each.statement.plan_year]
        if each.statement.corrections:
            _correct_the_insured(files[each.employee_id], each.statement.corrections)
    insert([record for _, record in new])
    plans = (
        (record.pk, plan_id)
        for each, record in new
        for quote in each.statement.quotes
        if (plan_id := catalog.plan_ids.get((each.statement.plan_year, quote.line.benefit, quote.line.plan_code)))
    )
    insert_values(RecordPlan, ("record_id", "plan_id"), plans)
    requests = {record.employee_id: list(_evidence(record, each.statement)) for each, record in new}
    EvidenceRequest.objects.bulk_create(request for own in requests.values() for request in own)
    now = {x.employee_id: files[x.employee_id].with_record(x, requests[x.employee_id]) for _, x in new}
    imported = {record.employee_id for _, record in new if record.source == Record.Source.IMPORT}
    rebook_locked([each for each in locked if each.pk in now], now, submissions[0].case.today, imported)
    return records


def _record(submission: Submission, file: EmployeeFile, waiver_reason: str = "", **origin: Any) -> Record:
    """The record that is already there, or else an unsaved one."""
    case, statement = submission.case, submission.statement
    content = submission.content or statement.to_json()
    public_id = id_of_content(content, submission.sequence)
    if repeat := next((record for record in file.records if record.public_id == public_id), None):
        return repeat
    file = file.before_leaving(case.employee.last_day_employed(case.today))
    if submission.sequence != len(file.records) + 1 or file.holding(case.plan_year).elections != case.holding.elections:
        raise Overtaken

    waiting = [each for each in file.waiting(statement.plan_year) if each.needs_approval]
    return Record(
        public_id=public_id,
        employee_id=submission.employee_id,
        sequence=submission.sequence,
        status=statement.status,
        event=statement.event,
        event_date=statement.event_date,
        starts_on=statement.starts_on,
        submitted_on=case.today,
        needs_approval=case.window.needs_approval,
        waits_for=waiting[-1] if waiting else None,
        content=content,
        waiver_reason=(waiver_reason or _earlier_reason(file, case)) if waives_medical(statement) else "",
        **origin,
    )


def _earlier_reason(file: EmployeeFile, case: Case) -> str:
    """It holds for as long as the waiver that it was given for."""
    earlier = file.of_year(case.plan_year.year, *COUNTING) if case.held else []
    return earlier[-1].waiver_reason if earlier else ""


def _evidence(record: Record, statement: Statement) -> Iterator[EvidenceRequest]:
    """An untouched line keeps the EOI item that it already has."""
    for quote in statement.quotes:
        if quote.needs_evidence and (line := quote.line).benefit in statement.changed:
            yield EvidenceRequest(
                record=record,
                benefit=line.benefit,
                insured=_insured(line),
                requested_cover=line.amount,
                cover_in_force=line.amount_in_force,
            )


def _insured(line: Line) -> str:
    return listing(person.name for person in line.people)


def _correct_the_insured(file: EmployeeFile, corrections: Sequence[Correction]) -> None:
    """An EOI item has its people's names only so that HR's list can show them."""
    for request in file.evidence_requests:
        request.insured = _insured(requested_line(request).corrected([*corrections, *file.corrections]))
    EvidenceRequest.objects.bulk_update(file.evidence_requests, ["insured"])


def _store_dependents(submissions: Sequence[Submission]) -> None:
    """A row for everyone whom the statements name, with their details as now given."""
    details = ["first_name", "last_name", "relationship", "birth_date"]
    rows = {
        (each.employee_id, person.id): Dependent(
            employee_id=each.employee_id, key=person.id, **{name: getattr(person, name) for name in details}
        )
        for each in submissions
        for person in _people(each.statement)
    }
    corrected = []
    for known in Dependent.objects.filter(employee__in={employee_id for employee_id, _ in rows}):
        row = rows.pop((known.employee_id, known.key), None)
        if row and any(getattr(row, name) != getattr(known, name) for name in details):
            row.pk = known.pk
            corrected.append(row)
    # An upsert would use up an ID for each known row, and carriers see these IDs.
    Dependent.objects.bulk_update(corrected, details)
    insert(list(rows.values()))


def _people(statement: Statement) -> list[Person]:
    return [*(person for line in statement.interim for person in line.people), *(statement.elections.people or ())]
