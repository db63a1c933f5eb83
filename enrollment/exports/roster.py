"""Who is covered on which plan on one day, as known now."""

from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, QuerySet

from enrollment.exports.lines import by_employee, line_in
from enrollment.models import CoverageLine
from policy import catalog as catalogs
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, Benefit
from policy.rules.dates import long_date

INSURED = tuple(benefit for benefit in Benefit if benefit not in ACCOUNTS)


class NoSuchCoverage(ValueError):
    """A carrier could take an empty roster to mean that everyone has left, so a mistaken request gets no file."""


class Row(NamedTuple):
    employee_id: str
    dependent_id: int | None
    name: str
    relationship: str
    birth_date: date
    benefit: Benefit
    plan_code: str
    plan_name: str
    tier: str
    starts_on: date
    ends_on: date
    coverage_amount: Decimal | None


def plans_in(plan_year: PlanYear) -> dict[str, str]:
    """Each plan's name, by a key such as "dental:basic". Two benefits may use one code."""
    plans = sorted(plan_year.plans, key=lambda plan: _place(plan.benefit))
    return {f"{plan.benefit}:{plan.code}": plan.name for plan in plans} | {Benefit.LIFE.value: Benefit.LIFE.label}


def rows(day: date, only: Collection[str] = ()) -> Iterator[Row]:
    """A carrier should get only its own members, so `only` may name benefits, or keys of `plans_in`."""
    plan_year = catalogs.current().years.get(day.year)
    if plan_year is None:
        raise NoSuchCoverage(f"There is no {day.year} plan year, so nobody is covered on {long_date(day)}.")
    wanted = Q()
    for name in only or INSURED:
        if name not in INSURED and name not in plans_in(plan_year):
            raise NoSuchCoverage(f"{day.year} has no plan “{name}”. It has: {', '.join(plans_in(plan_year))}.")
        benefit, _, code = name.partition(":")
        wanted |= Q(benefit=benefit, plan__code=code) if code else Q(benefit=benefit)
    return _members(CoverageLine.objects.in_force_on(day).filter(wanted))


def _members(lines: QuerySet[CoverageLine]) -> Iterator[Row]:
    for holder in by_employee(lines, "employee__birth_date", "record__dependent_ids"):
        for line, row in sorted(((line_in(row), row) for row in holder.rows), key=lambda each: _place(each[0].benefit)):
            employee = Row(
                employee_id=holder.employee_id,
                dependent_id=None,
                name=holder.name,
                relationship="employee",
                birth_date=row.employee__birth_date,
                benefit=line.benefit,
                plan_code=line.plan_code,
                plan_name=line.plan_name or line.benefit.label,
                tier=line.tier if line.benefit in HEALTH_PLANS else "",
                starts_on=line.starts_on,
                ends_on=line.ends_on,
                coverage_amount=line.cover_in_force if line.benefit is Benefit.LIFE else None,
            )
            # Life coverage that is wholly waiting for the insurer covers nobody yet.
            if employee.coverage_amount != 0:
                yield employee
            for person in line.people:
                yield employee._replace(
                    dependent_id=row.record__dependent_ids[person.name],
                    name=person.name,
                    relationship=person.relationship,
                    birth_date=person.birth_date,
                )


def _place(benefit: Benefit) -> int:
    return INSURED.index(benefit)
