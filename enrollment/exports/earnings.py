"""What a pay run adds to people's taxable pay."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from enrollment.models import Paycheck
from enrollment.payroll import loading, runs
from enrollment.payroll.book import Book
from enrollment.payroll.rows import ROWS
from policy import catalog as catalogs
from policy.rules import imputed, payroll
from policy.rules.money import ZERO


class EarningsRow(NamedTuple):
    employee_id: str
    #: The credit's, as the plan year has it, or an `imputed.Income`.
    code: str
    kind: str
    #: Negative only when a backdated change takes back what was paid. None if the employer's cost is unknown.
    amount: Decimal | None


def rows(day: date, paychecks: Iterable[Paycheck], *, preview: bool = False) -> Iterator[EarningsRow]:
    cash, export_days = defaultdict(list), runs.export_days(previewing=day if preview else None)
    for paycheck in paychecks:
        for row in ROWS.validate_json(paycheck.rows):
            if row.charge.is_cash and row.amount:
                cash[paycheck.employee_id].append(EarningsRow(paycheck.employee_code, row.code, "cash", -row.amount))
    for batch in loading.every_book(catalogs.current()):
        for employee, book in batch:
            yield from cash.get(employee.pk, ())
            yield from (
                EarningsRow(employee.employee_id, code, "imputed", each)
                for code, each in _imputed(book, day, export_days)
            )


def _imputed(book: Book, day: date, export_days: dict[date, date]) -> Iterator[tuple[str, Decimal | None]]:
    """The year to date as this pay date knew it, less that of the one before, so a backdated change is caught up."""
    taxed = [each for own in book.booked.values() for each in own if imputed.source_of(each.line)]
    if not taxed or day < book.cutover or day not in book.paydays:
        return
    dated = (payroll.paydays(own, book.catalog.years[year]) for year, own in book.booked.items())
    paydays = {each: len(calendar) for own in dated for each, calendar in own}
    previous = max((each for each in book.paydays if each < day and each.year == day.year), default=None)

    def to_date(source: imputed.Income, last: date) -> Decimal | None:
        known = (each.line for each in taxed if each.is_known_on(book.worked_out_on(export_days, last)))
        return imputed.to_date(source, imputed.by_source(known).get(source, []), book.born, paydays, last)

    for source, lines in sorted(imputed.by_source(each.line for each in taxed).items()):
        now, before = to_date(source, day), to_date(source, previous) if previous else ZERO
        if now is None or before is None:
            if any(line.covers(day) for line in lines):
                yield source.value, None
        elif now != before:
            yield source.value, now - before
