"""Who is covered on which plan on one day, as known now."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet, TextField
from django.db.models.functions import Cast

from enrollment.models import CoverageLine, Dependent
from enrollment.payroll.entries import sort_key
from enrollment.payroll.runs import BATCH
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, AMOUNT, PEOPLE, STANDARD_BENEFITS
from policy.rules.dates import DAY, long_date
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
    conditions, wanted = conditions_in(plan_year), Q()
    for name in only:
        if name not in conditions:
            known = ", ".join(plans_in(plan_year) | carriers_in(plan_year))
            raise NoSuchCoverage(f"{plan_year.year} has no plan “{name}”. It has: {known}.")
        wanted |= conditions[name]
    from_then = CoverageLine.objects.current().filter(ends_on__gte=day, starts_on__lte=plan_year.ends_on)
    return _members(from_then.filter(wanted).exclude(benefit__in=ACCOUNTS), day)


def conditions_in(plan_year: PlanYear) -> dict[str, Q]:
    """What `only` may name, each with the lines that it stands for."""
    found = {code: Q(benefit=code) for code in (*STANDARD_BENEFITS, *plan_year.by_code) if code not in ACCOUNTS}
    for benefit in plan_year.benefits:
        for plan in benefit.plans:
            on_plan = found[f"{benefit.code}:{plan.code}"] = Q(benefit=benefit.code, plan__code=plan.code)
            # It goes by the plan's carrier now, since HR may name one after people have enrolled.
            if plan.carrier:
                found[f"carrier:{plan.carrier}"] = found.get(f"carrier:{plan.carrier}", Q()) | on_plan
    return found


def lines_of(lines: QuerySet[CoverageLine], employees: Collection[Employee]) -> dict[int, list[Line]]:
    """In order of date, by each employee's primary key."""
    # Given both conditions at once, SQLite walks all of a plan's lines for each batch of employees.
    own = CoverageLine.objects.filter(Exists(lines.filter(pk=OuterRef("pk"))), employee__in=employees)
    # The content stays text, since pydantic reads that faster than it reads what `json` has parsed.
    texts = own.annotate(text=Cast("content", TextField())).order_by("starts_on").values_list("employee", "text")
    found = defaultdict(list)
    for pk, text in texts:
        found[pk].append(Line.model_validate_json(text))
    return found


def employees_in_batches() -> Iterator[list[Employee]]:
    """A few hundred at a time, by employee ID, with no open cursor."""
    employees, last = Employee.objects.order_by("employee_id"), ""
    while batch := list(employees.filter(employee_id__gt=last)[:BATCH]):
        yield batch
        last = batch[-1].employee_id


def lines_by_employee(lines: QuerySet[CoverageLine]) -> Iterator[list[tuple[Employee, list[Line]]]]:
    """Each one's lines come from a single query."""
    for batch in employees_in_batches():
        found = lines_of(lines, batch)
        yield [(employee, found[employee.pk]) for employee in batch if employee.pk in found]


def _members(lines: QuerySet[CoverageLine], day: date) -> Iterator[RosterRow]:
    for batch in lines_by_employee(lines):
        dependent_ids = Dependent.ids([employee.pk for employee, _ in batch])
        for employee, own in batch:
            for line in sorted((each for each in own if each.covers(day)), key=lambda each: sort_key(each.benefit)):
                yield from _rows(employee, line, own, dependent_ids)


def _rows(
    employee: Employee, line: Line, lines: list[Line], dependent_ids: dict[tuple[int, str], int]
) -> Iterator[RosterRow]:
    covered = line.members
    row = RosterRow(
        employee_id=employee.employee_id,
        dependent_id=None,
        name=employee.name,
        relationship="employee",
        birth_date=employee.birth_date,
        benefit=line.benefit,
        plan_code=plan_code_of(line),
        plan_name=line.plan_name or line.name,
        tier=line.tier.code if line.kind == PEOPLE else "",
        starts_on=line.starts_on,
        ends_on=_last_day(None, line, lines),
        coverage_amount=line.cover_in_force if line.amount else None,
    )
    if None in covered:
        yield row
    for person in (each for each in line.people if each.id in covered):
        yield row._replace(
            dependent_id=dependent_ids[employee.pk, person.id],
            name=person.name,
            relationship=person.relationship,
            birth_date=person.birth_date,
            ends_on=_last_day(person.id, line, lines),
        )


def _last_day(person: str | None, line: Line, lines: list[Line]) -> date:
    """A line also ends when someone else leaves it or its price changes. The person's own coverage then goes on."""
    last = line.ends_on
    for later in (each for each in lines if (each.benefit, each.plan_code) == (line.benefit, line.plan_code)):
        if later.starts_on == last + DAY and person in later.members:
            last = later.ends_on
    return last


def plan_code_of(line: Line) -> str:
    """An amount of coverage whose plan only repeats the benefit's code has no plan code of its own."""
    return "" if line.kind == AMOUNT and line.plan_code == line.benefit else line.plan_code
