"""Each employee's offer of medical coverage by calendar month, from which a filing service makes the 1095-C."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from enrollment.exports import roster, year_end
from enrollment.models import CoverageEnding, CoverageLine
from policy import catalog as catalogs
from policy.directory import job_history
from policy.models import Employer
from policy.rules import employment
from policy.rules.aca import Months
from policy.rules.codes import MEDICAL
from policy.rules.dates import long_date

FLAGS = {True: "yes", False: "no"}


class AcaRow(NamedTuple):
    employee_id: str
    month: str
    full_time: str
    #: From here on, all are None in a month that no plan year on file includes.
    offered: str | None
    offered_to_spouse: str | None
    offered_to_children: str | None
    enrolled: str | None
    lowest_self_only_cost: Decimal | None
    in_waiting_period: str | None
    affordable: str | None


def rows(year: int) -> Iterator[AcaRow]:
    """Raises `NoSuchCoverage` at once, and not at the first row."""
    if year not in year_end.calendar_years():
        raise roster.NoSuchCoverage(f"No plan year has a day in {year}, so there is no file for it.")
    catalog = catalogs.current()
    if unready := [each for each in catalog.unready if year in catalog.years[each].calendar_years]:
        raise roster.NoSuchCoverage(f"The {unready[0]} plans cannot be priced. Correct their set-up first.")
    return _rows(Months(catalog, year), Employer.load())


def notes(year: int) -> Iterator[str]:
    """Why cells are blank, or not final."""
    catalog, first, last = catalogs.current(), date(year, 1, 1), date(year, 12, 31)
    years = [each for each in catalog.years.values() if year in each.calendar_years]
    if first < years[0].starts_on:
        yield f"No plan year is on file before {long_date(years[0].starts_on)}, so those months give only full_time."
    if years[-1].ends_on < last:
        yield f"No plan year is on file after {long_date(years[-1].ends_on)}, so those months give only full_time."
    for each in (each for each in years if each.affordability_percent is None):
        yield (
            f"“affordable” is blank for the {each.year} plan year. Enter that year's affordability percentage under "
            "Legal ceilings."
        )
    if Employer.load().today() <= last:
        yield f"{year} is not over, so the months to come are as things stand today."


def _rows(months: Months, employer: Employer) -> Iterator[AcaRow]:
    medical = CoverageLine.objects.current().filter(benefit=MEDICAL)
    voided = CoverageEnding.objects.exclude(voided_on=None)
    for batch in roster.employees_in_batches():
        lines, jobs = roster.lines_of(medical, batch), job_history.of_each(batch, employer)
        resumed_on = defaultdict(set)
        for ending in voided.filter(employee__in=batch):
            if ending.rehired_on:
                resumed_on[ending.employee_id].add(ending.rehired_on)
        for employee in batch:
            own = lines[employee.pk]
            spells = employment.spells(jobs[employee.pk], [(each.starts_on, each.ends_on) for each in own])
            for month, facts in months.of(spells, own, resumed_on[employee.pk]):
                cells: list[Any] = [FLAGS[each] if isinstance(each, bool) else each for each in facts]
                yield AcaRow(employee.employee_id, month.isoformat()[:7], *cells)
