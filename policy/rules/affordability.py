"""The cheapest medical coverage for an employee alone, and whether their pay makes it affordable (IRC §4980H(b))."""

from collections.abc import Hashable, Sequence
from decimal import Decimal
from functools import cached_property

from policy.rules import adjustments, payroll
from policy.rules.case import Case, Window
from policy.rules.catalog import PlanYear
from policy.rules.codes import MEDICAL, PEOPLE, Basis, Event
from policy.rules.dates import age_on
from policy.rules.elections import Elections, Employee
from policy.rules.eligibility import why_excluded
from policy.rules.kinds import KINDS
from policy.rules.lines import EXACT, Line
from policy.rules.money import ZERO, down_to_cents
from policy.rules.rates import tier_index
from policy.rules.refusals import Refused

FULL_TIME_HOURS = 30
HOURS_A_MONTH, WEEKS = 130, 52


def monthly_pay(employee: Employee, *, is_hourly: bool) -> Decimal:
    """The rate-of-pay safe harbor (Reg. §54.4980H-5(e)(2)(iii))."""
    if is_hourly and employee.weekly_hours:
        return HOURS_A_MONTH * employee.annual_salary / (WEEKS * employee.weekly_hours)
    return employee.annual_salary / 12


def most_affordable(pay: Decimal, percent: Decimal) -> Decimal:
    return down_to_cents((pay * percent / 100).quantize(EXACT))


class SelfOnly:
    """One plan year's monthly prices. People whom its rules cannot tell apart are priced once."""

    def __init__(self, plan_year: PlanYear) -> None:
        self.plan_year, self.medical = plan_year, plan_year.by_code.get(MEDICAL)
        plans = self.medical.current_plans if self.medical else []
        self._rates = [rate for plan in plans for rate in plan.rates]
        parts = [*filter(None, [self.medical]), *plans, *self._rates, *plan_year.adjustments]
        self._conditions = list({each.when for each in parts if not each.when.is_empty})  # type: ignore[attr-defined]
        self._goes_by_age = any(rate.ages for rate in self._rates)
        self._goes_by_pay = any(rate.basis is Basis.PER_100_OF_PAY for rate in self._rates)
        self._priced: dict[Hashable, tuple[Decimal | None, list[Line]]] = {}

    def lowest(self, employee: Employee) -> Decimal | None:
        """None if no medical plan is open to them."""
        return None if why_excluded(self.plan_year, employee) else self._for(employee)[0]

    def on_their_plan(self, employee: Employee, held: Line) -> Decimal:
        """At the rates that they enrolled at, which an edit since may have left behind."""
        return _monthly(held.but(people=()) if held.people else held, self._for(employee)[1])

    @cached_property
    def highest(self) -> Decimal | None:
        """Nobody's lowest is more. None if prices go by pay."""
        if self.medical is None or self._goes_by_pay:
            return None
        column = tier_index(self.plan_year.tiers_of(self.medical), ())
        bands = (rate.at_age(age) for rate in self._rates for age in rate.ages or (0,))
        most = max((each.shares(0 if each.basis is Basis.MEMBER else column).employee for each in bands), default=ZERO)
        surcharges = sum(max(each.rate, ZERO) * each.rates_per_year for each in self.plan_year.adjustments)
        return (most * self.medical.rates_per_year + surcharges) / 12

    def _for(self, employee: Employee) -> tuple[Decimal | None, list[Line]]:
        year, born = self.plan_year, employee.birth_date
        key = (
            *(each.fits(employee) for each in self._conditions),
            self._goes_by_pay and employee.annual_salary,
            self._goes_by_age and age_on(born, year.starts_on),
            self._goes_by_age and age_on(born, max(year.cover_starts(employee, MEDICAL), year.starts_on)),
        )
        if key not in self._priced:
            if len(self._priced) > 5000:  # Prices by pay would otherwise keep one for each employee.
                self._priced.clear()
            self._priced[key] = self._price(employee)
        return self._priced[key]

    def _price(self, employee: Employee) -> tuple[Decimal | None, list[Line]]:
        """The lowest, and the surcharges and allowances that go with it."""
        year, alone, kind = self.plan_year, Elections(people=()), KINDS[PEOPLE]
        window = Window(year=year.year, event=Event.OPEN_ENROLLMENT, starts_on=year.starts_on, unrestricted=True)
        case = Case(plan_year=year, employee=employee, today=year.starts_on, window=window)
        if self.medical is None or not case.holds(self.medical.when, alone):
            return None, []
        costs, extras = [], []
        for choice in kind.options(case, alone, self.medical):
            elections = alone.choosing(MEDICAL, choice)
            # A tobacco surcharge is taken to be avoided (Reg. §1.36B-2(c)(3)(v)(A)(4)), and cash is pay.
            extras = [
                adjustments.line_of(case, each)
                for each in year.adjustments
                if MEDICAL in (each.toward or each.about) and (each.toward or each.rate > 0) and not each.tobacco
                if case.holds(each.when, elections)
            ]
            try:
                costs.append(_monthly(kind.line(case, elections, self.medical), extras))
            except Refused:  # No rate fits them.
                continue
        return min(costs, default=None), extras


def _monthly(medical: Line, extras: Sequence[Line]) -> Decimal:
    day = medical.starts_on
    # Only the price matters here, and not the days that it is for.
    lines = [each.but(starts_on=day, ends_on=day) for each in (medical, *extras)]
    return sum(payroll.premiums_on(lines, day, 12).values(), ZERO)
