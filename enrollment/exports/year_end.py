"""W-2 figures for a calendar year: what the closed runs took, and what the rest will as things stand."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from enrollment.exports import accounts
from enrollment.exports.roster import NoSuchCoverage
from enrollment.payroll.book import Book
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import employer_money, imputed, payroll
from policy.rules.codes import DEPENDENT_CARE, HSA, TaxTreatment
from policy.rules.dates import long_date
from policy.rules.imputed import Income
from policy.rules.money import ZERO


class YearEndRow(NamedTuple):
    """A figure is None where the employer's cost is unknown."""

    employee_id: str
    name: str
    w2_box_10: Decimal
    w2_box_12_c: Decimal | None
    w2_box_12_w: Decimal
    w2_box_12_dd: Decimal | None
    other_imputed: Decimal | None


def calendar_years() -> list[int]:
    return sorted({year for each in catalogs.current().years.values() for year in each.calendar_years})


def rows(year: int) -> Iterator[YearEndRow]:
    """Raises `NoSuchCoverage` at once, and not at the first row."""
    if year not in calendar_years():
        raise NoSuchCoverage(f"No plan year has a day in {year}, so there are no figures for it.")
    return (row for each in accounts.with_deposits() if (row := _row(year, *each)))


def gap(year: int) -> str:
    """A plan year that is not the calendar year leaves part of one to its neighbor."""
    catalog = catalogs.current()
    first, last = (catalog.year_on(day) for day in (date(year, 1, 1), date(year, 12, 31)))
    if first and not last:
        return f"These figures stop at {long_date(first.ends_on)}, since the next plan year is not on file."
    if last and not first:
        return f"These figures start at {long_date(last.starts_on)}. Add the earlier months from your old system."
    return ""


def _row(year: int, employee: Employee, book: Book, deposits: dict[date, Decimal]) -> YearEndRow | None:
    lines = [each.line for own in book.booked.values() for each in own if each.replaced_on is None]
    paid: dict[TaxTreatment, dict[str, Decimal]] = {tax: defaultdict(lambda: ZERO) for tax in TaxTreatment}
    for total in book.reach(date(year + 1, 1, 1)).totals_on(date.max):
        if total.year == year:
            paid[total.item.charge.tax_treatment][total.item.charge.benefit] += total.paid
    pre_tax, post_tax = paid[TaxTreatment.PRE_TAX], paid[TaxTreatment.POST_TAX]
    for charge, amount in _premiums_before_cutover(book, year):
        if charge.tax_treatment is TaxTreatment.POST_TAX:
            post_tax[charge.benefit] += amount
    if not (pre_tax or any(line.starts_on.year <= year <= line.ends_on.year for line in lines)):
        return None
    income = {
        source: imputed.for_year(source, own, book.born, year, post_tax)
        for source, own in imputed.by_source(lines).items()
    }
    life = income.pop(Income.GROUP_TERM_LIFE, ZERO)
    return YearEndRow(
        employee_id=employee.employee_id,
        name=employee.name,
        w2_box_10=pre_tax[DEPENDENT_CARE],
        w2_box_12_c=life,
        w2_box_12_w=sum((amount for day, amount in deposits.items() if day.year == year), pre_tax[HSA]),
        w2_box_12_dd=employer_money.health_cost(lines, year),
        other_imputed=None if None in income.values() else sum(filter(None, income.values()), ZERO),
    )


def _premiums_before_cutover(book: Book, year: int) -> Iterator[tuple[payroll.Charge, Decimal]]:
    """An import says what the old system took only for accounts, so premiums are taken to have been at our prices."""
    for plan_year, booked in book.booked.items() if book.cutover.year >= year else ():
        lines = [each.line for each in booked if each.replaced_on is None]
        for day, calendar in payroll.paydays(booked, terms := book.catalog.years[plan_year]):
            if day.year == year and lines and lines[0].was_paid_elsewhere(day):
                yield from payroll.premiums_on(lines, terms.nearest_day(day), len(calendar)).items()
