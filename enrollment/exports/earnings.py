"""What one pay date adds to people's taxable pay."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from enrollment.exports.payday import Payday, in_file_order


class EarningsRow(NamedTuple):
    employee_id: str
    #: The credit's, as the plan year has it.
    code: str | None
    kind: str
    #: Negative only when a backdated change takes back what was paid.
    amount: Decimal


def rows(pay_date: date) -> Iterator[EarningsRow]:
    """Raises `NotAPayDate` at once, before any row is asked for."""
    return _rows(Payday(pay_date))


def _rows(payday: Payday) -> Iterator[EarningsRow]:
    credited = payday.lines().filter(content__is_credit=True).values("employee")
    for subscriber, _, paycheck in payday.paychecks(payday.lines().filter(employee__in=credited)):
        for charge in sorted((each for each in paycheck if each.is_cash), key=in_file_order):
            yield EarningsRow(subscriber.employee_id, charge.benefit, "cash", -paycheck[charge].amount)
