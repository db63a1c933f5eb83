"""Coverage that is taxed as if it were pay. A figure is None where it needs an employer's cost that is unknown."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum
from itertools import pairwise

from policy.rules.codes import AMOUNT, PEOPLE, Insured, TaxTreatment
from policy.rules.dates import DAY, month_end
from policy.rules.lines import EXACT, Line
from policy.rules.money import ZERO, to_cents

TAX_FREE_COVER = 50_000
#: Above this, all of a dependent's life cover is taxed, and not only the excess (Notice 89-110).
TAX_FREE_ON_A_DEPENDENT = 2_000
#: What $1,000 of cover is worth for a month, from each age (Reg. §1.79-3(d)(2), Table I).
AGES = (0, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70)
RATES = tuple(Decimal(cents) / 100 for cents in (5, 6, 8, 9, 10, 15, 23, 43, 66, 127, 206))
TENTH = Decimal("0.1")


class Income(StrEnum):
    """The values are codes in the earnings file."""

    GROUP_TERM_LIFE = "group_term_life"
    PARTNER = "partner_coverage"
    DEPENDENT_LIFE = "dependent_life"


def source_of(line: Line) -> Income | None:
    if line.kind == PEOPLE:
        is_taxed = not line.survivors_only and any(each.taxed_from <= line.starts_on for each in line.people)
        return Income.PARTNER if is_taxed else None
    if line.insures is Insured.EMPLOYEE:
        return Income.GROUP_TERM_LIFE if line.group_term_life else None
    is_life = line.group_term_life or re.search(r"(?<![a-z])life", f"{line.benefit} {line.name}".lower())
    if line.kind != AMOUNT or not is_life or line.cover_in_force <= TAX_FREE_ON_A_DEPENDENT:
        return None
    employee, employer = line.premium
    return None if employee and employer == 0 and not line.group_term_life else Income.DEPENDENT_LIFE


def by_source(lines: Iterable[Line]) -> dict[Income, list[Line]]:
    found: dict[Income, list[Line]] = {}
    for line in lines:
        if source := source_of(line):
            found.setdefault(source, []).append(line)
    return found


def a_month(source: Income, lines: Sequence[Line], born: date, year: int) -> Decimal | None:
    """For one source's lines, all in force together. It is not rounded."""
    return _net(source, lines, _worth(source, lines, born, year), sum(map(_after_tax, lines), ZERO))


def for_year(
    source: Income, lines: Sequence[Line], born: date, year: int, taken: Mapping[str, Decimal] | None = None
) -> Decimal | None:
    """For a calendar year. `taken` is what was really paid after tax, by benefit; without it, the prices serve."""
    lines = in_year(lines, year)
    paid = ZERO
    for code in {line.benefit for line in lines}:
        price = over_time([line for line in lines if line.benefit == code], lambda own: sum(map(_after_tax, own), ZERO))
        if taken is None:
            paid += price
        else:
            # A health plan's post-tax deductions can also hold a backdated change, which is not for the partner.
            paid += min(taken.get(code, ZERO), price) if source is Income.PARTNER else taken.get(code, ZERO)
    net = _net(source, lines, over_time(lines, lambda own: _worth(source, own, born, year)), paid)
    return None if net is None else to_cents(net)


def to_date(
    source: Income, lines: Sequence[Line], born: date, paydays: Mapping[date, int], day: date
) -> Decimal | None:
    """What a calendar year's paychecks carry, up to this one. `paydays` has how many a year each one's calendar has.

    Each carries an even share, and the last with any cover takes up part months and the rounding.
    """
    days = [each for each in paydays if each.year == day.year]
    if not any(line.covers(each) for each in days if each > day for line in lines):
        return for_year(source, lines, born, day.year) if any(line.starts_on <= day for line in lines) else ZERO
    total = ZERO
    for each in (each for each in days if each <= day):
        month = a_month(source, [line for line in lines if line.covers(each)], born, day.year)
        if month is None:
            return None
        total += to_cents((month * 12 / paydays[each]).quantize(EXACT))
    return total


def in_year(lines: Iterable[Line], year: int) -> list[Line]:
    return [part for line in lines for part in line.within(date(year, 1, 1), date(year, 12, 31))]


def over_time(lines: Sequence[Line], monthly: Callable[[Sequence[Line]], Decimal]) -> Decimal:
    """Adds up a monthly figure of the lines that are in force together. A part month counts by its days."""
    turns = sorted({day for line in lines for day in (line.starts_on, line.ends_on + DAY)})
    total = ZERO
    for first, following in pairwise(turns):
        months = _in_months(following) - _in_months(first)
        total += months * monthly([line for line in lines if line.covers(first)])
    return total.quantize(EXACT)


def _in_months(day: date) -> Decimal:
    return day.year * 12 + day.month + Decimal(day.day - 1) / month_end(day).day


def _net(source: Income, lines: Sequence[Line], worth: Decimal, paid: Decimal) -> Decimal | None:
    net = max(worth - paid, ZERO)
    unknown = [line for line in lines if line.premium.employer is None]
    if source is Income.PARTNER and unknown:
        return None
    # A dependent's cover that the employee pays toward is taxed only if the employer does too.
    if source is Income.DEPENDENT_LIFE and net and any(e.premium.employee and not e.group_term_life for e in unknown):
        return None
    return net


def _worth(source: Income, lines: Sequence[Line], born: date, year: int) -> Decimal:
    if source is Income.GROUP_TERM_LIFE:
        cover = sum((line.cover_in_force for line in lines), ZERO)
        return _by_the_table(max(cover - TAX_FREE_COVER, ZERO), born, year)
    if source is Income.DEPENDENT_LIFE:
        return sum(
            (_by_the_table(line.cover_in_force, p.birth_date, year) for line in lines for p in line.people), ZERO
        )
    added = ((line.premium.whole or ZERO) - (line.premium_without_the_taxed.whole or ZERO) for line in lines)
    return sum(added, ZERO) / 12


def _by_the_table(cover: Decimal, born: date, year: int) -> Decimal:
    """The age is that on December 31."""
    return (cover / 1000).quantize(TENTH, ROUND_HALF_UP) * RATES[bisect_right(AGES, max(year - born.year, 0)) - 1]


def _after_tax(line: Line) -> Decimal:
    """What the employee pays in a month for the taxed cover."""
    if line.kind == PEOPLE:
        return max(line.premium.employee - line.premium_without_the_taxed.employee, ZERO) / 12
    return line.premium.employee / 12 if line.tax is TaxTreatment.POST_TAX else ZERO
