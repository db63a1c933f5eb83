"""Control totals, for checking that the payroll system took in the whole file."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from enrollment.exports.payroll import KINDS, Action, Row
from policy.rules.money import ZERO


@dataclass
class Totals:
    label: str
    rows: int = 0
    amount: Decimal = ZERO
    actions: Counter[Action] = field(default_factory=Counter)
    #: One for each deduction code and tax treatment.
    parts: list["Totals"] = field(default_factory=list)

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Totals":
        whole, parts = cls("Total"), {}
        for row in rows:
            kind = (row.benefit, row.tax_treatment)
            if kind not in parts:
                parts[kind] = cls(f"{row.deduction_code}, {row.tax_treatment.phrase}")
            for totals in (whole, parts[kind]):
                totals.rows += 1
                totals.amount += row.amount
                totals.actions[row.action] += 1
        whole.parts = [parts[kind] for kind in KINDS if kind in parts]
        return whole
