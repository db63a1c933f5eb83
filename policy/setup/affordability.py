"""The full-time employees for whom a plan year's cheapest medical coverage is unaffordable."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.db.models import F, Q

from policy.models import Employee
from policy.rules import affordability
from policy.rules.affordability import FULL_TIME_HOURS, HOURS_A_MONTH, WEEKS, SelfOnly
from policy.rules.catalog import PlanYear
from policy.rules.checks import plan_year as checks
from policy.rules.codes import MEDICAL, Status
from policy.rules.money import plain
from policy.rules.problems import Problem, Severity, named
from policy.rules.wording import listing

MOST_NAMED = 5


class Unaffordable(NamedTuple):
    pk: int
    name: str
    is_hourly: bool
    #: Each is for a month.
    pay: Decimal
    cost: Decimal
    most: Decimal

    @property
    def over_by(self) -> Decimal:
        return self.cost - self.most


def people(plan_year: PlanYear) -> list[Unaffordable]:
    """At today's pay, with the furthest over first. Nobody, while the plan year cannot be priced."""
    return sorted(_people(plan_year), key=lambda each: (-each.over_by, each.name))


def _people(plan_year: PlanYear) -> Iterator[Unaffordable]:
    if (percent := plan_year.affordability_percent) is None or MEDICAL not in plan_year.by_code:
        return
    if checks.is_broken(checks.problems(plan_year)):
        return
    prices = SelfOnly(plan_year)
    staff = Employee.objects.filter(weekly_hours__gte=FULL_TIME_HOURS, hire_date__lte=plan_year.ends_on)
    staff = staff.exclude(status=Status.TERMINATED).exclude(termination_date__lt=plan_year.starts_on)
    if prices.highest is not None:
        # Most people could afford the dearest plan, and need not be read.
        enough = (prices.highest + 1) * 100 / percent
        by_the_hour = Q(is_hourly=True, annual_salary__lt=F("weekly_hours") * round(enough * WEEKS / HOURS_A_MONTH, 2))
        staff = staff.filter(Q(annual_salary__lt=round(enough * 12, 2)) | by_the_hour)
    for employee in staff.order_by().iterator():
        snapshot = employee.snapshot()
        pay = affordability.monthly_pay(snapshot, is_hourly=employee.is_hourly)
        most, cost = affordability.most_affordable(pay, percent), prices.lowest(snapshot)
        if cost is not None and cost > most:
            yield Unaffordable(employee.pk, str(employee), employee.is_hourly, pay, cost, most)


def warnings(plan_year: PlanYear) -> list[Problem]:
    if not (found := people(plan_year)):
        return []
    names = [each.name for each in found[:MOST_NAMED]]
    names += [f"{len(found) - MOST_NAMED:,} more"] if found[MOST_NAMED:] else []
    cause = (
        f"the cheapest employee-only plan is unaffordable for {len(found):,} full-time "
        f"employee{'s' * (len(found) > 1)}, as it costs over {plain(plan_year.affordability_percent or Decimal())}% "
        f"of their pay: {listing(names)}"
    )
    return [Problem((named("benefit", MEDICAL),), cause, Severity.WARNING)]
