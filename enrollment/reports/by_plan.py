"""Enrollment by plan and tier on one day. It counts the roster's rows, and those who have an account."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from django.db.models import Count, Sum

from enrollment.dashboard.charts import Bar
from enrollment.models import CoverageLine
from policy.rules.benefits import Benefit
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import PEOPLE


class EnrollmentRow(NamedTuple):
    benefit: str
    plan_code: str
    plan_name: str
    tier: str
    employees: int
    people_covered: int


@dataclass
class PlanCount:
    code: str
    name: str
    #: Employees and the people covered, by the code of the tier. It is blank for a benefit that has no tiers.
    tiers: dict[str, tuple[int, int]] = field(default_factory=dict)

    @property
    def employees(self) -> int:
        return sum(employees for employees, _ in self.tiers.values())

    @property
    def people(self) -> int:
        return sum(people for _, people in self.tiers.values())


@dataclass
class BenefitCount:
    code: str
    name: str
    #: Each tier's name, by its code.
    tiers: dict[str, str]
    plans: list[PlanCount]

    @property
    def employees(self) -> int:
        return sum(plan.employees for plan in self.plans)

    @property
    def people(self) -> int:
        return sum(plan.people for plan in self.plans)

    @property
    def grid(self) -> list[tuple[PlanCount, list[int], Bar]]:
        """Each plan, with its employees in each tier and its share of the benefit's."""
        return [
            (plan, [plan.tiers[tier][0] for tier in self.tiers], Bar(plan.name, plan.employees, self.employees, ""))
            for plan in self.plans
        ]

    @property
    def tier_totals(self) -> list[int]:
        return [sum(plan.tiers[tier][0] for plan in self.plans) for tier in self.tiers]


@dataclass
class Enrollment:
    #: How many employees have any benefit.
    employees: int
    benefits: list[BenefitCount]

    @property
    def tiered(self) -> list[BenefitCount]:
        return [each for each in self.benefits if len(each.tiers) > 1]

    @property
    def untiered(self) -> list[Bar]:
        return [
            Bar(plan.name, plan.employees, self.employees, "", benefit.name)
            for benefit in self.benefits
            if len(benefit.tiers) == 1
            for plan in benefit.plans
        ]

    def rows(self) -> Iterator[EnrollmentRow]:
        for benefit in self.benefits:
            for plan in benefit.plans:
                for tier, counts in plan.tiers.items():
                    yield EnrollmentRow(benefit.code, plan.code, plan.name, tier, *counts)


#: By a plan's code, and then by a tier's.
Counts = dict[str, dict[str, tuple[int, int]]]


def on(catalog: Catalog, day: date) -> Enrollment:
    """For a day of a plan year that is on file."""
    plan_year = catalog.years[catalog.year_of(day)]
    lines = CoverageLine.objects.in_force_on(day).filter(lives__gt=0).order_by()
    codes = {pk: code for (_, _, code), pk in catalog.plan_ids.items()}
    counts: dict[str, Counts] = defaultdict(lambda: defaultdict(dict))
    groups = lines.values_list("benefit", "plan", "tier").annotate(Count("pk"), Sum("lives"))
    for benefit, plan, tier, employees, people in groups:
        counts[benefit][codes.get(plan, "")][tier] = employees, people
    benefits = [_benefit(plan_year, each, counts.pop(each.code, {})) for each in plan_year.benefits]
    # An account that is no longer offered stays with those who had it.
    for code, left in counts.items():
        name = catalog.name_of(code)
        benefits.append(BenefitCount(code, name, {"": ""}, [_untiered(each, name, left[each]) for each in left]))
    return Enrollment(lines.aggregate(count=Count("employee", distinct=True))["count"], benefits)


def _benefit(plan_year: PlanYear, benefit: Benefit, counts: Counts) -> BenefitCount:
    offered = {each.code: each.name for each in benefit.plans if not each.retired or each.code in counts}
    names = offered if benefit.plans else {"": benefit.name}
    if benefit.kind != PEOPLE:
        plans = [_untiered(code, name, counts.get(code, {})) for code, name in names.items()]
        return BenefitCount(benefit.code, benefit.name, {"": ""}, plans)
    # A line keeps the tiers that it was elected with.
    held = sorted({tier for own in counts.values() for tier in own})
    tiers = {each.code: each.name for each in plan_year.tiers_of(benefit) if benefit.dependents or each.code in held}
    tiers |= {code: code for code in held if code not in tiers}
    tiers = tiers or {each.code: each.name for each in plan_year.tiers_of(benefit)[:1]}
    plans = [
        PlanCount(code, name, {tier: counts.get(code, {}).get(tier, (0, 0)) for tier in tiers})
        for code, name in names.items()
    ]
    return BenefitCount(benefit.code, benefit.name, tiers, plans)


def _untiered(code: str, name: str, tiers: dict[str, tuple[int, int]]) -> PlanCount:
    whole = PlanCount(code, name, tiers)
    return PlanCount(code, name, {"": (whole.employees, whole.people)})
