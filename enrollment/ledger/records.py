"""Storing a verified statement as a record."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import transaction

from enrollment.ledger.booking import lock, rebook
from enrollment.ledger.books import Books, Standing
from enrollment.models import Dependent, EvidenceRequest, Record, RecordPlan
from policy.rules.case import Case
from policy.rules.elections import Person
from policy.rules.statement import Pending, Statement, record_id
from policy.rules.terms import Benefit


class Overtaken(Exception):
    """Another record was submitted for the employee after this one was priced."""


@transaction.atomic
def submit(
    employee_id: int, case: Case, statement: Statement, *, sequence: int, source: Record.Source, **origin: Any
) -> Record:
    """`statement` comes from `verify`. `origin` is the record's `session`, or its `entered_by` and `reason`.

    Submitting the same statement for the same place again returns the first record.
    """
    lock(employee_id)
    books = Books.of(employee_id)
    public_id = record_id(statement, sequence)
    if repeat := next((record for record in books.records if record.public_id == public_id), None):
        return repeat
    if sequence != len(books.records) + 1:
        raise Overtaken

    waiting = books.of_year(statement.plan_year, Standing.WAITING)
    record = Record.objects.create(
        public_id=public_id,
        employee_id=employee_id,
        sequence=sequence,
        plan_year_id=case.terms.id,
        source=source,
        status=statement.status,
        event=statement.event,
        event_date=statement.event_date,
        starts_on=statement.starts_on,
        submitted_on=case.today,
        needs_approval=case.window.needs_approval,
        waits_for=waiting[-1] if waiting else None,
        content=statement.model_dump(mode="json", exclude_defaults=True),
        dependent_ids=_dependent_ids(employee_id, statement.elections.people or ()),
        **origin,
    )
    plans = (case.terms.plan(quote.line.benefit, quote.line.plan_code) for quote in statement.quotes)
    RecordPlan.objects.bulk_create(RecordPlan(record=record, plan_id=plan.id) for plan in plans if plan)
    _request_evidence(record, statement)
    rebook(employee_id, case.today)
    return record


def _request_evidence(record: Record, statement: Statement) -> None:
    """An untouched life line keeps the EOI item that it already has."""
    life = statement.quote(Benefit.LIFE)
    if life and Benefit.LIFE in statement.changed and Pending.EVIDENCE_OF_INSURABILITY in statement.pending:
        EvidenceRequest.objects.create(
            record=record, requested_cover=life.line.requested_cover, cover_in_force=life.line.cover_in_force
        )


def _dependent_ids(employee_id: int, people: Sequence[Person]) -> dict[str, int]:
    """Someone keeps their row when either their name or their birth date has been corrected."""
    unmatched = list(Dependent.objects.filter(employee_id=employee_id)) if people else []
    rows: dict[str, Dependent] = {}
    tests: tuple[Callable[[Person, Dependent], bool], ...] = (
        lambda person, row: person.name.casefold() == row.name.casefold(),
        lambda person, row: (person.birth_date, person.relationship) == (row.birth_date, row.relationship),
    )
    for is_same in tests:
        for person in people:
            if person.name not in rows and (row := next((each for each in unmatched if is_same(person, each)), None)):
                rows[person.name] = row
                unmatched.remove(row)
    for person in people:
        row = rows.setdefault(person.name, Dependent(employee_id=employee_id))
        row.name, row.relationship, row.birth_date = person.name, person.relationship, person.birth_date
        row.save()
    return {name: row.pk for name, row in rows.items()}
