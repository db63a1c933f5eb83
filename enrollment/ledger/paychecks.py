"""What payroll will take from one employee, as things stand or as they would after a change."""

from dataclasses import replace
from datetime import date

from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.payroll import loading
from enrollment.payroll.book import Book
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.coverage import Entry
from policy.rules.payroll import Booked, Deduction
from policy.rules.statement import Statement


def upcoming(
    employee: Employee, file: EmployeeFile, catalog: Catalog, today: date, statement: Statement | None
) -> list[Deduction]:
    """Every deduction from today on. A statement takes effect today, with all that waits for HR before it."""
    book = _book(employee, file, catalog, today)
    if statement:
        entries = file.entries(statement.plan_year, RecordState.IN_FORCE, RecordState.WAITING)
        book = supposing(book, employee, file, [*entries, Entry(0, statement)], today)
    return list(book.forecast(today))


def catch_up(
    employee: Employee, file: EmployeeFile, statement: Statement, catalog: Catalog, today: date
) -> list[Deduction]:
    """The arrears and paybacks on the first paycheck that has any, if this statement took effect today."""
    year = statement.plan_year
    own = next((each for each in file.entries(year, RecordState.WAITING) if each.statement == statement), None)
    entries = [*file.entries(year, RecordState.IN_FORCE), own or Entry(0, statement)]
    coming = supposing(_book(employee, file, catalog, today), employee, file, entries, today).forecast(today)
    found = [each for each in coming if not each.is_cash and (each.benefit is None or each.amount < 0)]
    return [each for each in found if each.pay_date == found[0].pay_date]


def _book(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> Book:
    if file.records:
        return loading.book_of(employee, catalog, every_year=True)
    return Book(catalog, employee.birth_date, {}, [(today, loading.gross_pay(employee))])


def supposing(book: Book, employee: Employee, file: EmployeeFile, entries: list[Entry], today: date) -> Book:
    year = entries[-1].statement.plan_year
    schedule = book.catalog.years[year].schedule_key(employee.snapshot())
    booked = [
        *(replace(each, replaced_on=each.replaced_on or today) for each in book.booked.get(year, ())),
        *(Booked(line, schedule, today) for _, line in file.lines_from(entries)),
    ]
    return replace(book, booked={**book.booked, year: booked})
