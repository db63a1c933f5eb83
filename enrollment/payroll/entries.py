"""What a paycheck and an employee's totals are made of. These are stored as JSON arrays, so add fields at the end."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from pydantic import TypeAdapter

from policy.rules import codes
from policy.rules.codes import TaxTreatment
from policy.rules.payroll import Charge, Deduction

#: Files list these first, in this order, whatever order the employer offers them in.
STANDARD_PLACE = {code: place for place, code in enumerate(codes.STANDARD_BENEFITS)}


class Item(NamedTuple):
    """What a balance is kept for."""

    plan_year: int
    charge: Charge


class Part(StrEnum):
    CURRENT = "current"
    #: Premiums of other pay dates. An account has none: its amount changes.
    ARREARS = "arrears"
    #: Not taken and no longer owed, because the account reached its limit.
    LAPSED = "lapsed"


class Entry(NamedTuple):
    item: Item
    part: Part
    amount: Decimal
    plan: str = ""
    annual_goal: Decimal | None = None


class Total(NamedTuple):
    item: Item
    #: The calendar year in which it was paid, which the law's limits and a W-2 go by.
    year: int
    paid: Decimal
    forgiven: Decimal


class Settled(NamedTuple):
    """Money that moved, or did not, outside the pay runs."""

    recorded_on: date
    total: Total


ENTRIES = TypeAdapter(list[Entry])
TOTALS = TypeAdapter(list[Total])


def sort_key(code: str) -> tuple[int, str]:
    """A key to sort by: the standard benefits, then the employer's own codes, then arrears."""
    if code in STANDARD_PLACE:
        return STANDARD_PLACE[code], ""
    return len(STANDARD_PLACE) + (code == codes.ARREARS), code


def in_file_order(charge: Charge) -> tuple[tuple[int, str], bool]:
    return sort_key(charge.benefit), charge.tax_treatment is TaxTreatment.POST_TAX


def shown_as(entry: Entry) -> Charge:
    """Arrears of all premiums are shown as one."""
    charge = entry.item.charge
    return Charge(codes.ARREARS, charge.tax_treatment) if entry.part is Part.ARREARS and not charge.is_cash else charge


def deductions(pay_date: date, entries: Iterable[Entry]) -> list[Deduction]:
    amounts: dict[Charge, Decimal] = defaultdict(Decimal)
    goals = {}
    for entry in (each for each in entries if each.part is not Part.LAPSED):
        amounts[shown_as(entry)] += entry.amount
        if entry.annual_goal is not None:
            goals[entry.item.charge] = entry.annual_goal
    return [
        Deduction(
            pay_date,
            None if charge.benefit == codes.ARREARS else charge.benefit,
            charge.tax_treatment,
            amounts[charge],
            goals.get(charge),
            charge.is_cash,
        )
        for charge in sorted(amounts, key=in_file_order)
        if amounts[charge]
    ]
