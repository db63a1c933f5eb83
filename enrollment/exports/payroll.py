"""One pay date's deductions, each compared with the employee's paycheck before it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from enrollment.exports.lines import Holder, by_employee, line_in
from enrollment.models import CoverageLine
from policy import catalog as catalogs
from policy.models import DeductionCode
from policy.models.payroll import ARREARS
from policy.rules import payroll
from policy.rules.catalog import Catalog
from policy.rules.codes import Benefit, Frequency, TaxTreatment
from policy.rules.dates import long_date
from policy.rules.money import ZERO
from policy.rules.payroll import Booked, Calendars, Deduction

Kind = tuple[str, TaxTreatment]
KINDS: list[Kind] = [(benefit, treatment) for benefit in (*Benefit, ARREARS) for treatment in TaxTreatment]


class NotAPayDate(ValueError):
    pass


class Action(StrEnum):
    ADD = "add"
    CHANGE = "change"
    SAME = "same"
    STOP = "stop"


class Row(NamedTuple):
    employee_id: str
    name: str
    pay_date: date
    deduction_code: str
    benefit: str
    amount: Decimal
    tax_treatment: TaxTreatment
    annual_goal: Decimal | None
    action: Action


class Taken(NamedTuple):
    amount: Decimal
    annual_goal: Decimal | None


NOTHING = Taken(ZERO, None)


def pay_dates(catalog: Catalog) -> dict[date, list[Frequency]]:
    """Every pay date on file, in order, with who is paid on it."""
    found = defaultdict(list)
    for plan_year in catalog.years.values():
        for frequency, days in plan_year.pay_dates.items():
            for day in days:
                found[day].append(frequency)
    return dict(sorted(found.items()))


def rows(pay_date: date) -> Iterator[Row]:
    """Raises `NotAPayDate` at once, before any row is asked for."""
    catalog = catalogs.current()
    _check(catalog, pay_date)
    return _Payday(catalog, pay_date).rows()


def _check(catalog: Catalog, day: date) -> None:
    days = pay_dates(catalog)
    if day in days:
        return
    before = max((each for each in days if each < day), default=None)
    after = min((each for each in days if each > day), default=None)
    nearest = " or ".join(each.isoformat() for each in (before, after) if each)
    advice = f"Did you mean {nearest}?" if nearest else "There is no pay calendar yet."
    raise NotAPayDate(f"{long_date(day)} is not a pay date. {advice}")


class _Payday:
    def __init__(self, catalog: Catalog, day: date) -> None:
        self.day = day
        self.codes = dict(DeductionCode.objects.values_list("benefit", "code"))
        # The paycheck before this one may be last year's, and may have settled arrears from the year before that.
        self.calendars: Mapping[int, Calendars] = {
            year: catalog.years[year].pay_dates for year in range(day.year - 2, day.year + 1) if year in catalog.years
        }

    def rows(self) -> Iterator[Row]:
        lines = CoverageLine.objects.filter(plan_year__year__in=self.calendars, recorded_on__lte=self.day)
        for holder in by_employee(lines, "plan_year__year", "pay_frequency", "recorded_on", "replaced_on"):
            before, now = self._paychecks(holder)
            for kind in KINDS:
                if kind in now or kind in before:
                    (benefit, treatment), taken = kind, now.get(kind, NOTHING)
                    yield Row(
                        employee_id=holder.employee_id,
                        name=holder.name,
                        pay_date=self.day,
                        deduction_code=self.codes.get(benefit, benefit),
                        benefit=benefit,
                        amount=taken.amount,
                        tax_treatment=treatment,
                        annual_goal=taken.annual_goal,
                        action=_action(before.get(kind), now.get(kind)),
                    )

    def _paychecks(self, holder: Holder) -> tuple[dict[Kind, Taken], dict[Kind, Taken]]:
        """The employee's previous paycheck and this one. Both are empty for someone who is not paid today."""
        if not any(self.day in self.calendars[self.day.year].get(row.pay_frequency, ()) for row in holder.rows):
            return {}, {}
        years: dict[int, list[Booked]] = defaultdict(list)
        for row in holder.rows:
            booked = Booked(line_in(row), Frequency(row.pay_frequency), row.recorded_on, row.replaced_on)
            years[row.plan_year__year].append(booked)
        everything = [booked for lines in years.values() for booked in lines]
        paid = [day for day, _ in payroll.paydays(everything, *self.calendars.values()) if day <= self.day]
        if self.day not in paid:
            return {}, {}
        previous = paid[-2] if len(paid) > 1 else date.min

        found: list[Deduction] = []
        for year, lines in years.items():
            if year >= previous.year or self._has_arrears_to_settle(year, lines):
                following = self.calendars.get(year + 1)
                found += payroll.deductions(lines, self.calendars[year], following=following, through=self.day)
        return _paycheck(found, previous), _paycheck(found, self.day)

    def _has_arrears_to_settle(self, year: int, lines: list[Booked]) -> bool:
        """A finished year reaches later paychecks only if it was changed after its last pay date."""
        last = min((days[-1] for days in self.calendars[year].values()), default=date.min)
        return any((each.replaced_on or each.recorded_on) > last for each in lines)


def _paycheck(deductions: list[Deduction], day: date) -> dict[Kind, Taken]:
    """Arrears from two plan years are one row."""
    found: dict[Kind, Taken] = {}
    for each in deductions:
        if each.pay_date == day:
            kind = (each.benefit or ARREARS, each.tax_treatment)
            found[kind] = Taken(found.get(kind, NOTHING).amount + each.amount, each.annual_goal)
    return {kind: taken for kind, taken in found.items() if taken.amount}


def _action(before: Taken | None, now: Taken | None) -> Action:
    if now is None:
        return Action.STOP
    if before is None:
        return Action.ADD
    return Action.SAME if before == now else Action.CHANGE
