"""What a pay run adds to people's taxable pay."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from enrollment.models import Paycheck
from enrollment.payroll.rows import ROWS


class EarningsRow(NamedTuple):
    employee_id: str
    #: The credit's, as the plan year has it.
    code: str
    kind: str
    #: Negative only when a backdated change takes back what was paid.
    amount: Decimal


def rows(paychecks: Iterable[Paycheck]) -> Iterator[EarningsRow]:
    for paycheck in paychecks:
        for row in ROWS.validate_json(paycheck.rows):
            if row.charge.is_cash and row.amount:
                yield EarningsRow(paycheck.employee_code, row.code, "cash", -row.amount)
