"""Who is covered on which plan on one day, as known now."""

from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Q, QuerySet

from enrollment.exports.lines import by_employee, line_in
from enrollment.ledger.paychecks import sort_key
from enrollment.models import CoverageLine, Dependent
from policy import catalog as catalogs
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, ADJUSTMENT, AMOUNT, PEOPLE, STANDARD_BENEFITS, Insured
from policy.rules.dates import long_date
from policy.rules.lines import Line


class NoSuchCoverage(ValueError):
    """A carrier could take an empty roster to mean that everyone has left, so a mistaken request gets no file."""


class RosterRow(NamedTuple):
    employee_id: str
    dependent_id: int | None
    name: str
    relationship: str
    birth_date: date
    benefit: str
    plan_code: str
    plan_name: str
    tier: str
    starts_on: date
    ends_on: date
    coverage_amount: Decimal | None


def plans_in(plan_year: PlanYear) -> dict[str, str]:
    """Each plan's name, by a key such as "dental:basic". Two benefits may use one code."""
    found = {}
    for benefit in plan_year.benefits:
        if benefit.kind == AMOUNT and len(benefit.plans) == 1:
            found[benefit.code] = benefit.name
        else:
            found |= {f"{benefit.code}:{plan.code}": plan.name for plan in benefit.plans}
    return found


def carriers_in(plan_year: PlanYear) -> dict[str, str]:
    """The name of each carrier that has a plan, by a key such as "carrier:delta"."""
    used = {plan.carrier for benefit in plan_year.benefits for plan in benefit.plans}
    return {f"carrier:{each.code}": each.name for each in plan_year.carriers if each.code in used}


def rows(day: date, only: Collection[str] = ()) -> Iterator[RosterRow]:
    """A carrier should get only its own members, so `only` may name benefits, plans or carriers."""
    catalog = catalogs.current()
    if (plan_year := catalog.year_on(day)) is None:
        raise NoSuchCoverage(f"There is no {catalog.year_of(day)} plan year, so nobody is covered on {long_date(day)}.")
    conditions, wanted = _conditions(plan_year), Q()
    for name in only:
        if name not in conditions:
            known = ", ".join(plans_in(plan_year) | carriers_in(plan_year))
            raise NoSuchCoverage(f"{plan_year.year} has no plan “{name}”. It has: {known}.")
        wanted |= conditions[name]
    return _members(CoverageLine.objects.in_force_on(day).filter(wanted).exclude(benefit__in=ACCOUNTS))


def _conditions(plan_year: PlanYear) -> dict[str, Q]:
    """What `only` may name, each with the lines that it stands for."""
    found = {code: Q(benefit=code) for code in (*STANDARD_BENEFITS, *plan_year.by_code) if code not in ACCOUNTS}
    for benefit in plan_year.benefits:
        for plan in benefit.plans:
            on_plan = found[f"{benefit.code}:{plan.code}"] = Q(benefit=benefit.code, plan__code=plan.code)
            # It goes by the plan's carrier now, since HR may name one after people have enrolled.
            if plan.carrier:
                found[f"carrier:{plan.carrier}"] = found.get(f"carrier:{plan.carrier}", Q()) | on_plan
    return found


def _members(lines: QuerySet[CoverageLine]) -> Iterator[RosterRow]:
    ids = Dependent.ids(lines.values("employee"))

    def dependent_id(employee: int, key: str) -> int:
        if (employee, key) not in ids:  # added since the export began
            ids.update(Dependent.ids([employee]))
        return ids[employee, key]

    for subscriber in by_employee(lines, "benefit", "employee__birth_date", "employee_id"):
        for row in sorted(subscriber.rows, key=lambda each: sort_key(each.benefit)):
            line = line_in(row)
            # Coverage that is wholly waiting for the insurer covers nobody yet.
            if line.kind == ADJUSTMENT or (line.amount and not line.amount_in_force):
                continue
            employee = RosterRow(
                employee_id=subscriber.employee_id,
                dependent_id=None,
                name=subscriber.name,
                relationship="employee",
                birth_date=row.employee__birth_date,
                benefit=line.benefit,
                plan_code=_plan_code(line),
                plan_name=line.plan_name or line.name,
                tier=line.tier.code if line.kind == PEOPLE else "",
                starts_on=line.starts_on,
                ends_on=line.ends_on,
                coverage_amount=line.cover_in_force if line.amount else None,
            )
            if line.insures is Insured.EMPLOYEE and not line.survivors_only:
                yield employee
            for person in line.people:
                yield employee._replace(
                    dependent_id=dependent_id(row.employee_id, person.id),
                    name=person.name,
                    relationship=person.relationship,
                    birth_date=person.birth_date,
                )


def _plan_code(line: Line) -> str:
    """An amount of coverage whose plan only repeats the benefit's code has no plan code of its own."""
    return "" if line.kind == AMOUNT and line.plan_code == line.benefit else line.plan_code
