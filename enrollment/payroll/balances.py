"""Keeping each employee's `Balance` row in step. Callers hold the employees' locks."""

from collections.abc import Collection, Sequence
from datetime import date

from enrollment.models import Balance
from enrollment.models.inserting import insert
from enrollment.payroll import loading
from enrollment.payroll.book import Book
from enrollment.payroll.entries import ENTRIES, TOTALS
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.money import ZERO


def follow(employees: Sequence[Employee], changed: Collection[int], catalog: Catalog, today: date) -> None:
    """Note new pay, and work out again the balances of those whose coverage or settlements have `changed`."""
    rows, unsaved, own = Balance.objects.in_bulk([each.pk for each in employees]), {}, []
    for employee in employees:
        row, gross = rows.get(employee.pk) or Balance(pk=employee.pk), loading.gross_pay(employee)
        if employee.pk in changed:
            row.employee = employee
            own.append(row)
        # A census often shows no pay for someone who has left or is on leave, so the last estimate stands.
        if not row.gross_pay or (gross and str(gross) != row.gross_pay[-1][1]):
            earlier = (each for each in row.gross_pay if each[0] < today.isoformat())
            row.gross_pay = [*earlier, [today.isoformat(), str(gross)]]
            unsaved[row.pk] = row
    if own:
        books = loading.books_of(own, catalog, loading.Runs.load(catalog), every_year=True)
        for row, book in zip(own, books, strict=True):
            _note_balance(row, book, today)
            unsaved[row.pk] = row
    save([row for row in unsaved.values() if row.pk in rows])
    insert([row for row in unsaved.values() if row.pk not in rows])


def carry_forward(row: Balance, book: Book, today: date) -> None:
    """Once the book has passed the pay dates that are closing."""
    row.through = book.through
    row.totals = TOTALS.dump_json(list(book.totals.values())).decode()
    row.last_paycheck = ENTRIES.dump_json(book.last_paycheck).decode()
    _note_balance(row, book, today)


def _note_balance(row: Balance, book: Book, today: date) -> None:
    row.open_since = min((item.plan_year for item in book.balance(today)), default=None)
    row.amount = sum(book.reach(today).balance(today).values(), ZERO)


def save(rows: Sequence[Balance]) -> None:
    fields = [each.name for each in Balance._meta.concrete_fields if not each.primary_key]
    Balance.objects.bulk_create(rows, update_conflicts=True, unique_fields=["employee"], update_fields=fields)
