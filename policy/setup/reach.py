"""Whom an edit to a plan year can reach. This is the quick, generous answer: `policy.edits` works out the exact one."""

from functools import cache
from typing import Any

from django.db.models import Q

from policy import models
from policy.rules import elections
from policy.rules.catalog import PlanYear
from policy.rules.codes import Status
from policy.rules.eligibility import why_excluded

BENEFIT_PRICES = ("tax_treatment", "rates_per_year", "age_of", "age_on")
PLAN_PRICES = ("rates", "percent", "most_weekly", "most_monthly", "hsa_deposit")
#: The code of a benefit or an adjustment, and that of a plan, which is blank where there is none.
Key = tuple[str, str]


def candidates(old: PlanYear, new: PlanYear) -> list[int]:
    """Employees' primary keys. Nobody is reached while a year is being set up, before anyone has enrolled."""
    plans, schedules = repriced(old, new) | _changed(_conditions(old), _conditions(new)), rescheduled(old, new)
    is_reruled = (old.minimum_hours, old.classes) != (new.minimum_hours, new.classes)
    row = models.PlanYear.objects.filter(year=old.year).first() if plans or schedules or is_reruled else None
    if row is None or not row.records.exists():
        return []
    on_lines, in_records = Q(schedule__in=schedules), Q(pk__in=[])
    for benefit, plan in plans:
        on_lines |= Q(benefit=benefit, plan__code=plan) if plan else Q(benefit=benefit)
        in_records |= Q(plan_uses__plan__offering__benefit__code=benefit, plan_uses__plan__code=plan)
    found = set(row.coverage_lines.filter(on_lines, replaced_on=None).order_by().values_list("employee", flat=True))
    # A record that waits for HR has no lines yet.
    found.update(row.records.filter(in_records).order_by().values_list("employee", flat=True))
    return sorted(found | (_with_other_eligibility(old, new) if is_reruled else set()))


def repriced(old: PlanYear, new: PlanYear) -> set[Key]:
    return _changed(_prices(old), _prices(new))


def rescheduled(old: PlanYear, new: PlanYear) -> set[str]:
    """The keys of the pay calendars whose people may get other pay dates."""
    was, now = ([(x.key, x.frequency, x.when) for x in each.schedules] for each in (old, new))
    found = {key for key, days in old.pay_dates.items() if new.pay_dates.get(key) != days}
    for frequency in {each[1] for each in (*was, *now)}:
        before, after = ([each for each in own if each[1] is frequency] for own in (was, now))
        if before != after:
            found |= {frequency.value, *(each[0] for each in before)}
    return found


def _changed(was: dict[Key, Any], now: dict[Key, Any]) -> set[Key]:
    return {key for key in was.keys() & now.keys() if was[key] != now[key]}


def _prices(year: PlanYear) -> dict[Key, Any]:
    return {(each.code, ""): (each.rate, each.rates_per_year, each.toward) for each in year.adjustments} | {
        (benefit.code, plan.code): (
            year.tiers.get(benefit.tiers or ""),
            *(getattr(benefit, name) for name in BENEFIT_PRICES),
            *(getattr(plan, name) for name in PLAN_PRICES),
        )
        for benefit in year.benefits
        for plan in benefit.plans
    }


def _conditions(year: PlanYear) -> dict[Key, Any]:
    plans = {(benefit.code, plan.code): plan.when for benefit in year.benefits for plan in benefit.plans}
    return plans | {(each.code, ""): each.when for each in year.deducted}


def _with_other_eligibility(old: PlanYear, new: PlanYear) -> set[int]:
    @cache
    def differs(status: str, hours: Any, employee_class: str) -> bool:
        job = elections.Employee.model_construct(  # type: ignore[call-arg]
            status=Status(status), weekly_hours=hours, employee_class=employee_class
        )
        return (why_excluded(old, job) is None) != (why_excluded(new, job) is None)

    staff = models.Employee.objects.exclude(status=Status.TERMINATED).order_by()
    return {pk for pk, *job in staff.values_list("pk", "status", "weekly_hours", "employee_class") if differs(*job)}
