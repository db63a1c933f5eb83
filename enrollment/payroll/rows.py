"""A paycheck as rows of the payroll and earnings files, each compared with the paycheck before it."""

from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from pydantic import TypeAdapter

from enrollment.models import SpecialCode
from enrollment.payroll.entries import Entry, Part, in_file_order, shown_as
from policy.models import DeductionCode
from policy.rules.catalog import Catalog
from policy.rules.codes import ARREARS
from policy.rules.money import ZERO
from policy.rules.payroll import Charge


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    SAME = "same"
    STOP = "stop"


class Row(NamedTuple):
    """Stored as a JSON array, so add fields at the end."""

    charge: Charge
    code: str
    amount: Decimal
    annual_goal: Decimal | None
    action: Action


ROWS = TypeAdapter(list[Row])
_Taken = dict[tuple[Charge, str], tuple[Decimal, Decimal | None]]


class Codes:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.usual = dict(DeductionCode.objects.values_list("benefit", "code"))
        self.special = {(row.benefit, row.plan, row.tax_treatment): row.code for row in SpecialCode.objects.all()}

    def of(self, entry: Entry) -> str:
        benefit, tax, is_cash = entry.item.charge
        if is_cash:
            return benefit
        if entry.part is Part.ARREARS and not self.catalog.arrears_under_own_code:
            benefit = ARREARS
        fitting = (self.special.get((benefit, plan, treatment)) for plan in (entry.plan, "") for treatment in (tax, ""))
        return next(filter(None, fitting), None) or self.usual.get(benefit, benefit)

    def rows(self, previous: Iterable[Entry], entries: Iterable[Entry]) -> list[Row]:
        """Both paychecks get today's codes, so a new plan stops the old plan's code, and a renamed code stops none."""
        before, now = self._taken(previous), self._taken(entries)
        rows = []
        for key in sorted(before | now, key=lambda each: (in_file_order(each[0]), each in now, each[1])):
            if key not in now:
                rows.append(Row(*key, ZERO, None, Action.STOP))
            elif key not in before:
                rows.append(Row(*key, *now[key], Action.ADD))
            else:
                rows.append(Row(*key, *now[key], Action.SAME if before[key] == now[key] else Action.CHANGE))
        return rows

    def _taken(self, entries: Iterable[Entry]) -> _Taken:
        found: _Taken = {}
        for entry in (each for each in entries if each.part is not Part.LAPSED):
            amount, goal = found.get(key := (shown_as(entry), self.of(entry)), (ZERO, None))
            found[key] = amount + entry.amount, entry.annual_goal or goal
        return {key: taken for key, taken in found.items() if taken[0]}
