"""One pay date's deductions, each compared with the employee's paycheck before it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from enrollment.exports.payday import NOTHING, Payday, Taken, in_file_order
from policy.models import DeductionCode
from policy.rules.codes import ARREARS, TaxTreatment
from policy.rules.money import ZERO
from policy.rules.payroll import Charge


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    SAME = "same"
    STOP = "stop"


class PayrollRow(NamedTuple):
    employee_id: str
    name: str
    pay_date: date
    deduction_code: str
    benefit: str
    amount: Decimal
    tax_treatment: TaxTreatment
    annual_goal: Decimal | None
    action: Action


def rows(pay_date: date) -> Iterator[PayrollRow]:
    """Raises `NotAPayDate` at once, before any row is asked for."""
    return _rows(Payday(pay_date))


def _rows(payday: Payday) -> Iterator[PayrollRow]:
    codes = dict(DeductionCode.objects.values_list("benefit", "code"))
    for subscriber, before, now in payday.paychecks(payday.lines()):
        for charge in sorted((each for each in before | now if not each.is_cash), key=in_file_order):
            benefit, taken = charge.benefit or ARREARS, now.get(charge, NOTHING)
            yield PayrollRow(
                employee_id=subscriber.employee_id,
                name=subscriber.name,
                pay_date=payday.day,
                deduction_code=codes.get(benefit, benefit),
                benefit=benefit,
                amount=taken.amount,
                tax_treatment=charge.tax_treatment,
                annual_goal=taken.annual_goal,
                action=_action(before.get(charge), now.get(charge)),
            )


def _action(before: Taken | None, now: Taken | None) -> Action:
    if now is None:
        return Action.STOP
    if before is None:
        return Action.ADD
    return Action.SAME if before == now else Action.CHANGE


@dataclass
class Totals:
    """Control totals, for checking that the payroll system took in the whole file."""

    label: str
    rows: int = 0
    amount: Decimal = ZERO
    actions: Counter[Action] = field(default_factory=Counter)
    #: One for each deduction code and tax treatment.
    parts: list["Totals"] = field(default_factory=list)

    @classmethod
    def of(cls, rows: Iterable[PayrollRow]) -> "Totals":
        whole, parts = cls("Total"), {}
        for row in rows:
            charge = Charge(row.benefit, row.tax_treatment)
            if charge not in parts:
                parts[charge] = cls(f"{row.deduction_code}, {row.tax_treatment.phrase}")
            for totals in (whole, parts[charge]):
                totals.rows += 1
                totals.amount += row.amount
                totals.actions[row.action] += 1
        whole.parts = [parts[charge] for charge in sorted(parts, key=in_file_order)]
        return whole
