"""What each medical plan would cost in four kinds of year, laid out for a chart and its table."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from math import ceil

from policy.rules.codes import Use
from policy.rules.money import ZERO, round_dollars
from policy.rules.plan_fit import Estimate

YEARS = (*(use.label for use in Use), "Worst case")
#: The plot area, in the units of the SVG's viewBox.
LEFT, WIDTH, BASELINE, HEIGHT = 38, 280, 160, 150
GRID_LINES, COLORS = 4, 6


@dataclass(frozen=True)
class Cost:
    year: str
    amount: str
    is_lowest: bool
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True)
class Series:
    name: str
    document_url: str
    color: str
    costs: tuple[Cost, ...]


@dataclass(frozen=True)
class Chart:
    plans: tuple[Series, ...]
    #: (position, label) pairs.
    grid: tuple[tuple[str, str], ...]
    years: tuple[tuple[str, str], ...]


def chart(estimates: Sequence[Estimate]) -> Chart:
    """Every plan must have an out-of-pocket maximum."""
    return _chart(
        tuple(
            (each.plan.name, each.plan.document_url, (*map(each.yearly_cost, Use), each.worst_case or ZERO))
            for each in estimates
        )
    )


@lru_cache(maxsize=64)
def _chart(plans: tuple[tuple[str, str, tuple[Decimal, ...]], ...]) -> Chart:
    by_year = list(zip(*(amounts for _, _, amounts in plans), strict=True))
    interval = max(ceil(max(map(max, by_year)) / GRID_LINES / 1000), 1) * 1000
    scale, slot = HEIGHT / (interval * GRID_LINES), WIDTH / len(YEARS)
    pitch = min(slot * 0.78 / len(plans), 22)

    def cost(plan: int, year: int) -> Cost:
        amount = by_year[year][plan]
        # An employer's deposit can outweigh a year's costs. The table has that figure, and the bar is flat.
        height = max(float(amount) * scale, 1)
        x = LEFT + slot * (year + 0.5) + pitch * (plan - len(plans) / 2) + 1
        geometry = (f"{each:.1f}" for each in (x, BASELINE - height, max(pitch - 2, 1), height))
        return Cost(YEARS[year], round_dollars(amount), len(plans) > 1 and amount == min(by_year[year]), *geometry)

    return Chart(
        plans=tuple(
            Series(name, _web_address(url), str(index % COLORS), tuple(cost(index, year) for year in range(len(YEARS))))
            for index, (name, url, _) in enumerate(plans)
        ),
        grid=tuple(
            (f"{BASELINE - line * interval * scale:.1f}", f"${line * interval // 1000}k" if line else "$0")
            for line in range(GRID_LINES + 1)
        ),
        years=tuple((f"{LEFT + slot * (index + 0.5):.1f}", year) for index, year in enumerate(YEARS)),
    )


def _web_address(url: str) -> str:
    return url if url.lower().startswith(("https://", "http://")) else ""
