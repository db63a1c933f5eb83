"""Columns for a year of costs. They are drawn with SVG attributes, since the policy forbids inline styles."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from enrollment.reports.costs import YearOfCosts
from policy.rules.money import ZERO


@dataclass(frozen=True)
class Column:
    month: date
    label: str
    #: Percentages of the chart's height, as text that no locale changes. The employer's part is the lower one.
    employer: str
    both: str


def columns(costs: YearOfCosts) -> list[Column]:
    """A cash credit can take the employees' figure below zero, and a surcharge the employer's. Neither is drawn so."""
    tallest = max(cost.total_known for _, cost in costs.months)
    if tallest <= 0:
        return []
    found = []
    for month, cost in costs.months:
        both = max(cost.total_known, ZERO)
        employer = min(max(cost.employer_known, ZERO), both)
        found.append(Column(month, _short(both), f"{100 * employer / tallest:.1f}", f"{100 * both / tallest:.1f}"))
    return found


def _short(amount: Decimal) -> str:
    for size, mark in ((1_000_000, "M"), (1_000, "K")):
        if amount >= size * Decimal("0.9995"):
            scaled = amount / size
            return f"${scaled:,.{0 if scaled >= 100 else 1}f}{mark}"
    return f"${amount:.0f}"
