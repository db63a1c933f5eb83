"""Each employee's paycheck on one pay date, and the one before it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet

from enrollment.exports.lines import Subscriber, by_employee, line_in
from enrollment.ledger import paychecks
from enrollment.models import CoverageLine
from policy import catalog as catalogs
from policy.rules import payroll
from policy.rules.catalog import Catalog
from policy.rules.codes import ARREARS, TaxTreatment
from policy.rules.dates import long_date
from policy.rules.money import ZERO
from policy.rules.payroll import Booked, Charge, Deduction
from policy.rules.timing import Schedule


class NotAPayDate(ValueError):
    pass


class Taken(NamedTuple):
    amount: Decimal
    annual_goal: Decimal | None


NOTHING = Taken(ZERO, None)
Paycheck = dict[Charge, Taken]


def pay_dates(catalog: Catalog) -> dict[date, list[Schedule]]:
    """Every pay date on file, in order, with the schedules that have it."""
    found = defaultdict(list)
    for plan_year in catalog.years.values():
        for schedule in plan_year.schedules:
            for day in plan_year.pay_dates[schedule.key]:
                found[day].append(schedule)
    return dict(sorted(found.items()))


def in_file_order(charge: Charge) -> tuple[tuple[int, str], bool]:
    return paychecks.sort_key(charge.benefit or ARREARS), charge.tax_treatment is TaxTreatment.POST_TAX


class Payday:
    def __init__(self, day: date) -> None:
        """Raises `NotAPayDate`."""
        self.day, self.catalog = day, catalogs.current()
        _check(self.catalog, day)
        # A date that was moved for a holiday can lie outside its plan year, so the schedules say whose it is.
        years = self.catalog.years
        own = [year for year, each in years.items() if any(day in days for days in each.pay_dates.values())]
        # The paycheck before this one may be last year's, and may have settled arrears from the year before that.
        self.years = {year: years[year] for year in range(min(own) - 2, max(own) + 1) if year in years}
        self.own_years = [years[year] for year in own]

    def lines(self) -> QuerySet[CoverageLine]:
        return CoverageLine.objects.filter(plan_year__year__in=self.years, recorded_on__lte=self.day)

    def paychecks(self, lines: QuerySet[CoverageLine]) -> Iterator[tuple[Subscriber, Paycheck, Paycheck]]:
        """Each employee who is paid on the day, with their previous paycheck and this one."""
        # Most people keep one schedule, and then have the same pay dates as everyone else on it.
        on_one_schedule: dict[frozenset[str], list[date]] = {}
        for subscriber in by_employee(lines, "plan_year__year", "schedule", "recorded_on", "replaced_on"):
            keys = frozenset(row.schedule for row in subscriber.rows)
            if not any(self.day in plan_year.dates_of(key) for plan_year in self.own_years for key in keys):
                continue
            booked: dict[int, list[Booked]] = defaultdict(list)
            for row in subscriber.rows:
                booked[row.plan_year__year].append(Booked(line_in(row), row.schedule, row.recorded_on, row.replaced_on))
            paid = on_one_schedule.get(keys) or self._paid_on(booked)
            if len(keys) == 1:
                on_one_schedule[keys] = paid
            *_, earlier, previous, latest = date.min, date.min, date.min, *paid
            if latest != self.day:
                continue
            found: list[Deduction] = []
            for year, own in booked.items():
                if self._reaches(year, own, previous):
                    found += paychecks.of_year(own, self.catalog, year, through=self.day)
            yield subscriber, _paycheck(found, earlier, previous), _paycheck(found, previous, self.day)

    def _paid_on(self, booked: dict[int, list[Booked]]) -> list[date]:
        """The employee's pay dates, up to this one. Another year's lines give the schedule when a year's own do not."""
        found: set[date] = set()
        for year, plan_year in self.years.items():
            own = booked.get(year, [])
            others = (each for other, lines in booked.items() if other != year for each in lines)
            between = [each for each in others if not any(line.is_known_on(each.recorded_on) for line in own)]
            found.update(day for day, _ in payroll.paydays([*between, *own], plan_year) if day <= self.day)
        return sorted(found)

    def _reaches(self, year: int, booked: list[Booked], day: date) -> bool:
        """A finished year reaches later paychecks only if it was changed after its last pay date."""
        last_days = [days[-1] for days in self.years[year].pay_dates.values() if days] or [date.min]
        return day <= max(last_days) or any((each.replaced_on or each.recorded_on) > min(last_days) for each in booked)


def _check(catalog: Catalog, day: date) -> None:
    days = pay_dates(catalog)
    if day in days:
        return
    before = max((each for each in days if each < day), default=None)
    after = min((each for each in days if each > day), default=None)
    nearest = " or ".join(each.isoformat() for each in (before, after) if each)
    advice = f"Did you mean {nearest}?" if nearest else "There is no pay calendar yet."
    raise NotAPayDate(f"{long_date(day)} is not a pay date. {advice}")


def _paycheck(deductions: list[Deduction], previous: date, day: date) -> Paycheck:
    """Arrears from two plan years are one row, even if last year's fall due between this year's pay dates."""
    found: Paycheck = {}
    for each in deductions:
        if previous < each.pay_date <= day:
            charge = Charge(each.benefit, each.tax_treatment, each.is_cash)
            found[charge] = Taken(found.get(charge, NOTHING).amount + each.amount, each.annual_goal)
    return {charge: taken for charge, taken in found.items() if taken.amount}
