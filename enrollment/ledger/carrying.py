"""A life event that counts is carried into each later plan year that is already elected."""

from datetime import date

from enrollment.ledger import records
from enrollment.ledger.booking import lock
from enrollment.ledger.employee_file import COUNTING, EmployeeFile, RecordState
from enrollment.models import Record
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import next_year
from policy.rules.codes import Event
from policy.rules.next_year import Carried


def preview(employee: Employee, file: EmployeeFile, record: Record, today: date) -> list[Carried]:
    catalog, statement = catalogs.current(), file.statement(record)
    earlier = [each for each in file.of_year(statement.plan_year, *COUNTING) if each.pk < record.pk]
    before = file.statement(earlier[-1]).elections if earlier and not file.last_day(earlier[-1]) else None
    chosen_since = frozenset(
        each.statement.plan_year
        for each in file.records
        if each.pk > record.pk and each.event == Event.OPEN_ENROLLMENT and each.source != Record.Source.DEFAULT
    )
    history = file.history(catalog, today)
    return list(
        next_year.carry(catalog, employee.snapshot(), today, history, statement, before, chosen_since=chosen_since)
    )


def carry(record: Record, today: date) -> list[Record]:
    """Call it in the transaction that makes the record count."""
    employee, file = lock(record.employee_id), EmployeeFile.of(record.employee_id)
    return [
        records.submit(file.employee_id, each.case, each.after, sequence=sequence, source=Record.Source.CARRIED)
        for sequence, each in enumerate(preview(employee, file, record, today), len(file.records) + 1)
    ]


def made_from(record: Record) -> list[Record]:
    later = record.employee.records.filter(source=Record.Source.CARRIED, sequence__gt=record.sequence)
    return list(later.filter(event=record.event, event_date=record.event_date))


def carry_again(file: EmployeeFile, fallen: list[Record], today: date) -> None:
    """What was carried on top of an event that is then denied still holds."""
    lost = {(each.event, each.event_date) for each in fallen if each.source == Record.Source.CARRIED}
    for record in file.records:
        if (record.event, record.event_date) in lost and file.states[record.pk] is RecordState.IN_FORCE:
            carry(record, today)
