"""What employees and the employer pay in each month of a plan year. A month goes by its 1st, as a bill does."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet, Sum
from django.db.models.functions import Abs

from enrollment.models import CoverageLine
from enrollment.reports import contributions, pay
from enrollment.reports.shared import from_cents
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNTS, HSA
from policy.rules.dates import add_months
from policy.rules.money import ZERO

PREMIUM, DEPOSIT, SURCHARGE, CREDIT = "premium", "hsa_deposit", "surcharge", "credit"


class CostRow(NamedTuple):
    month: str
    kind: str
    benefit: str
    plan_code: str
    name: str
    enrollments: int
    #: All three are None where they would tell this reader someone's pay, and the last two where they are unknown.
    employee: Decimal | None
    employer: Decimal | None
    total: Decimal | None
    note: str


@dataclass(frozen=True)
class Cost:
    enrollments: int = 0
    employee: Decimal = ZERO
    employer_known: Decimal = ZERO
    #: How many of the enrollments have a rate that does not give the employer's share.
    unknown: int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.enrollments + other.enrollments,
            self.employee + other.employee,
            self.employer_known + other.employer_known,
            self.unknown + other.unknown,
        )

    @property
    def total_known(self) -> Decimal:
        return self.employee + self.employer_known

    @property
    def employer(self) -> Decimal | None:
        return None if self.unknown else self.employer_known

    @property
    def total(self) -> Decimal | None:
        return None if self.unknown else self.total_known


def added(costs: Iterable[Cost]) -> Cost:
    return sum(costs, Cost())


@dataclass
class Item:
    """A plan's premiums, the employer's HSA deposits, a surcharge or a credit."""

    kind: str
    benefit: str
    name: str
    plan_code: str = ""
    benefit_name: str = ""
    follows_pay: bool = False
    months: list[Cost] = field(default_factory=lambda: [Cost()] * 12)
    #: The most that one enrollment adds to the employees' figure, and to the employer's.
    largest: tuple[Decimal, Decimal] = (ZERO, ZERO)
    is_rounded: bool = False
    is_withheld: bool = False

    @property
    def year(self) -> Cost:
        return added(self.months)

    def hiding_pay(self) -> "Item":
        if not (self.follows_pay and any(self.largest)):
            return self
        if any(0 < each.enrollments < pay.FEWEST for each in self.months):
            return replace(self, months=[Cost(each.enrollments) for each in self.months], is_withheld=True)
        months = [
            replace(
                each,
                employee=pay.blurred(each.employee, self.largest[0]),
                employer_known=pay.blurred(each.employer_known, self.largest[1]),
            )
            for each in self.months
        ]
        return replace(self, months=months, is_rounded=True)


@dataclass(frozen=True)
class YearOfCosts:
    firsts: list[date]
    items: list[Item]

    @cached_property
    def months(self) -> list[tuple[date, Cost]]:
        return [(day, added(item.months[at] for item in self.items)) for at, day in enumerate(self.firsts)]

    @property
    def year(self) -> Cost:
        return added(cost for _, cost in self.months)

    def rows(self) -> Iterator[CostRow]:
        for at, day in enumerate(self.firsts):
            for item in (each for each in self.items if each.months[at].enrollments):
                cost = item.months[at]
                notes = {"withheld": item.is_withheld, "rounded": item.is_rounded, "employer unknown": cost.unknown}
                employee, employer, total = (
                    [None] * 3 if item.is_withheld else (cost.employee, cost.employer, cost.total)
                )
                what = item.kind, item.benefit, item.plan_code, item.name
                note = "; ".join(name for name, holds in notes.items() if holds)
                yield CostRow(f"{day:%Y-%m}", *what, cost.enrollments, employee, employer, total, note)


def of(catalog: Catalog, plan_year: PlanYear, *, benefit: str = "", sees_pay: bool) -> YearOfCosts:
    firsts = [add_months(plan_year.starts_on, count) for count in range(12)]
    lines = CoverageLine.objects.current().filter(plan_year=catalog.year_ids[plan_year.year]).order_by()
    plans = {
        catalog.plan_ids[plan_year.year, each.code, plan.code]: Item(
            PREMIUM, each.code, plan.name, plan.code, each.name, follows_pay=pay.sets_price(each, plan)
        )
        for each in plan_year.benefits
        for plan in each.plans
    }
    adjustments: dict[str, Item] = {}
    deposits: list[Counter[str]] = [Counter() for _ in firsts]
    for group in _groups(lines):
        employee, code = from_cents(group["employee_sum"]), group["benefit"]
        most = from_cents(group["most_employee"]), from_cents(group["most_employer"])
        if group["plan"]:
            item = plans[group["plan"]]
            cost = Cost(group["count"], employee, from_cents(group["employer_sum"]), group["count"] - group["known"])
        else:
            kind, follows_pay = CREDIT if employee < 0 else SURCHARGE, pay.sets_adjustment(plan_year, code)
            item = adjustments.setdefault(code, Item(kind, code, catalog.name_of(code), follows_pay=follows_pay))
            # It only moves money between the two, so the total stays.
            cost, most = Cost(group["count"], employee, ZERO - employee), (most[0], most[0])
        item.largest = max(item.largest[0], most[0]), max(item.largest[1], most[1])
        for at in (at for at, day in enumerate(firsts) if group["starts_on"] <= day <= group["ends_on"]):
            item.months[at] += cost
            deposits[at].update(people=group["depositors"], cents=group["deposit_sum"])

    for (code, at), cents in contributions.unused_allowances(lines, firsts).items():
        adjustments[code].months[at] += Cost(0, from_cents(cents), from_cents(-cents))
    hsa = Item(DEPOSIT, HSA, "Employer's HSA deposits")
    hsa.months = [Cost(n, ZERO, paid) for n, paid in contributions.hsa_deposits(lines, plan_year, firsts, deposits)]

    items = [*plans.values(), hsa, *sorted(adjustments.values(), key=lambda each: each.name)]
    items = [each for each in items if each.year.enrollments and benefit in ("", each.benefit)]
    return YearOfCosts(firsts, items if sees_pay else [each.hiding_pay() for each in items])


def _groups(lines: QuerySet[CoverageLine]) -> Iterable[Mapping[str, Any]]:
    """A surcharge or a credit has no plan, and coverage that wholly waits for the insurer has nobody on it."""
    charged = lines.filter(Q(lives__gt=0) | Q(plan=None)).exclude(benefit__in=ACCOUNTS)
    return charged.values("benefit", "plan", "starts_on", "ends_on").annotate(
        count=Count("pk"),
        known=Count("employer_cents"),
        employee_sum=Sum("employee_cents"),
        employer_sum=Sum("employer_cents"),
        most_employee=Max(Abs("employee_cents")),
        most_employer=Max("employer_cents"),
        depositors=Count("pk", filter=Q(deposit_cents__gt=0)),
        deposit_sum=Sum("deposit_cents", default=0),
    )
