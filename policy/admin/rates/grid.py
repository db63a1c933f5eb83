"""One row of a plan's rates as HR types it: text in cells, by figure, age band and tier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import IntEnum
from itertools import product
from typing import Any

from policy.admin.editing.fields import read_number
from policy.audit.values import rate_figure
from policy.rules.codes import Basis
from policy.rules.money import plain
from policy.rules.rates import FIGURES, Rate, Tier

PERCENT = "employer_percent"
FIGURE_NAMES = {
    "employee": "Employee pays",
    "employer": "Employer pays",
    "total": "Total premium",
    PERCENT: "Employer's percentage",
}
MOST_BANDS, OLDEST = 121, 120
#: More than any carrier charges a household in a year, so it is for another period or has a slipped decimal point.
HIGHEST_A_YEAR = 120_000


@dataclass(frozen=True)
class Way:
    """Which figures a rate sheet gives."""

    label: str
    figures: tuple[str, ...]
    #: A share that is nothing, so that HR need not type a grid of zeros.
    zero: str = ""


WAYS = {
    "shares": Way("Both shares", ("employee", "employer")),
    "employee": Way("Only the employee's share", ("employee",)),
    "employee_all": Way("The employee pays it all", ("employee",), zero="employer"),
    "employer_all": Way("The employer pays it all", ("employer",), zero="employee"),
    "total_employee": Way("The total and the employee's share", ("total", "employee")),
    "total_employer": Way("The total and the employer's share", ("total", "employer")),
    "total_percent": Way("The total and the employer's percentage", ("total", PERCENT)),
}
USUAL_WAY = "employee"


class Axis(IntEnum):
    """Each is an index into a `Cell`."""

    FIGURE, BAND, TIER = range(3)


Cell = tuple[str, int, int]


@dataclass
class Grid:
    #: Empty for a kind of benefit that has none.
    tiers: Sequence[Tier]
    basis: Basis = Basis.FLAT
    way: str = USUAL_WAY
    same_for_tiers: bool = False
    #: Where each band starts, as typed.
    ages: list[str] = field(default_factory=list)
    cells: dict[Cell, str] = field(default_factory=dict)

    @classmethod
    def of(cls, rate: Rate, tiers: Sequence[Tier]) -> "Grid":
        given = {name: figure for name in FIGURES if (figure := getattr(rate, name)) is not None}
        fitting = [
            code
            for code, way in WAYS.items()
            if {*way.figures, way.zero} - {""} == given.keys() and (not way.zero or given[way.zero] == 0)
        ]
        way = max(fitting, key=lambda code: bool(WAYS[code].zero), default=USUAL_WAY)
        grid = cls(tiers, rate.basis, way, ages=[str(age) for age in rate.ages])
        bands = [rate.at_age(age) for age in rate.ages] or [rate]
        is_by_tier = any(isinstance(getattr(band, name), tuple) for band in bands for name in given)
        grid.same_for_tiers = bool(given) and not is_by_tier and grid.may_have_tiers
        for name, band, column in grid.wanted():
            figure = getattr(bands[band], name)
            if isinstance(figure, tuple):
                figure = figure[column] if len(figure) == len(grid.columns(name)) else None
            grid.cells[name, band, column] = "" if figure is None else rate_figure(figure, name)
        return grid

    @property
    def figures(self) -> tuple[str, ...]:
        return WAYS[self.way].figures

    @property
    def may_have_tiers(self) -> bool:
        return bool(self.tiers) and self.basis is not Basis.MEMBER

    @property
    def has_tiers(self) -> bool:
        return self.may_have_tiers and not self.same_for_tiers

    def is_pair(self, figure: str) -> bool:
        return figure == PERCENT and self.basis is Basis.MEMBER

    def columns(self, figure: str) -> list[str]:
        if self.is_pair(figure):
            return ["For the employee", "For dependents"]
        return [tier.name for tier in self.tiers] if self.has_tiers else [""]

    def bands(self, figure: str) -> range:
        return range(1 if self.is_pair(figure) else len(self.ages) or 1)

    def wanted(self) -> Iterator[Cell]:
        for name in self.figures:
            yield from product([name], self.bands(name), range(len(self.columns(name))))

    def axes(self) -> tuple[Axis, Axis]:
        """What runs down the page, and what runs across it."""
        if not self.ages:
            return Axis.FIGURE, Axis.TIER
        return Axis.BAND, Axis.TIER if self.has_tiers else Axis.FIGURE

    def name_of(self, cell: Cell) -> str:
        name, band, column = cell
        age = ""
        if self.ages and not self.is_pair(name):
            age = f"from age {self.ages[band]}" if self.ages[band] else f"age band {band + 1}"
        return ", ".join(filter(None, [FIGURE_NAMES[name], self.columns(name)[column], age]))

    def add_band(self) -> None:
        if len(self.ages) < MOST_BANDS:
            self.ages = [*(self.ages or ["0"]), ""]

    def remove_band(self, index: int) -> None:
        if not 0 <= index < len(self.ages):
            return
        self.cells = {
            (name, band if self.is_pair(name) else band - (band > index), column): text
            for (name, band, column), text in self.cells.items()
            if band != index or self.is_pair(name)
        }
        del self.ages[index]
        if len(self.ages) == 1:
            self.ages = []

    def read(self, rates_per_year: int) -> tuple[dict[str, Any], dict[Cell | int, str]]:
        """The keys of a `Rate` other than `when`, and what is wrong with any cell or with the age of any band."""
        errors: dict[Cell | int, str] = {}
        ages = [int(text) if text.isascii() and text.isdigit() and len(text) < 4 else -1 for text in self.ages]
        for band, age in enumerate(ages):
            if not 0 <= age <= OLDEST:
                errors[band] = f"Age band {band + 1}: enter the age at which it starts, from 0 to {OLDEST}."
            elif band and age <= ages[band - 1]:
                errors[band] = f"Age band {band + 1}: it must start later than the one above it."
        numbers: dict[Cell, Decimal] = {}
        for cell in self.wanted():
            try:
                numbers[cell] = figure_in(self._text_for(cell), cell[0])
                if cell[0] != PERCENT and numbers[cell] * rates_per_year > HIGHEST_A_YEAR:
                    period = "one month" if rates_per_year == 12 else "one period"
                    raise ValueError(f"that is over ${HIGHEST_A_YEAR:,} a year; enter the rate for {period}")
            except ValueError as error:
                errors[cell] = f"{self.name_of(cell)}: {error}."
        if errors:
            return {}, errors
        figures = {name: self._figure(name, numbers) for name in self.figures}
        zero = WAYS[self.way].zero
        return {"basis": self.basis, "ages": ages, **figures, **({zero: 0} if zero else {})}, {}

    def _text_for(self, cell: Cell) -> str:
        """One percentage, alone in the first cell, is for them all."""
        if cell[0] == PERCENT and not self.is_pair(PERCENT):
            filled = [each for each in self.wanted() if each[0] == PERCENT and self.cells.get(each)]
            cell = filled[0] if filled == [(PERCENT, 0, 0)] else cell
        return self.cells.get(cell, "")

    def _figure(self, name: str, numbers: dict[Cell, Decimal]) -> Any:
        table = [
            [numbers[name, band, column] for column in range(len(self.columns(name)))] for band in self.bands(name)
        ]
        if self.is_pair(name):
            return table[0]
        rows = [row if self.has_tiers else row[0] for row in table]
        return rows if self.ages else rows[0]


def figure_in(text: str, name: str) -> Decimal:
    """Raises `ValueError` with the cause."""
    if not text:
        raise ValueError("enter a figure, or 0")
    # A spreadsheet's accounting format shows zero as a dash.
    number = Decimal(0) if text.replace(" ", "") == "$-" else read_number(text)
    if number is None or number < 0:
        raise ValueError(f"“{text[:30]}” is not {'a number' if number is None else 'zero or more'}")
    if ("$" if name == PERCENT else "%") in text:
        raise ValueError(f"“{text}” is not {'a percentage' if name == PERCENT else 'an amount in dollars'}")
    if name == PERCENT and number > 100:
        raise ValueError("a percentage cannot be above 100")
    if name == PERCENT and 0 < number <= 1 and "%" not in text:
        raise ValueError(f"“{text}” could be {plain(number)}% or {plain(number * 100)}%, so write it with the % sign")
    if number != round(number, 6):
        raise ValueError(f"“{text}” has more than six decimal places; round it")
    return number
