"""An employer's limits and HSA-eligible plans, held against the year's legal ceilings."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from policy.models import LegalCeilings, Plan, PlanYear
from policy.rules.money import round_dollars

#: A plan year and the ceilings give these the same names.
LIMITS = (
    "hsa_limit_single",
    "hsa_limit_family",
    "hsa_catch_up",
    "healthcare_fsa_limit",
    "dependent_care_limit",
    "dependent_care_separate_limit",
)


@dataclass(frozen=True)
class Breach:
    """Either side can be the one being edited, so a breach names the field on both."""

    field: str
    ceiling_field: str
    amount: Decimal
    bound: Decimal

    @property
    def allowed(self) -> str:
        return f"{'at most' if self.amount > self.bound else 'at least'} {round_dollars(self.bound)}"


def on_file(year: int) -> LegalCeilings | None:
    return LegalCeilings.objects.filter(year=year).first()


def of_limits(plan_year: PlanYear, ceilings: LegalCeilings) -> Iterator[Breach]:
    for name in LIMITS:
        amount, bound = getattr(plan_year, name), getattr(ceilings, name)
        if amount > bound:
            yield Breach(name, name, amount, bound)


def of_plan(plan: Plan, ceilings: LegalCeilings) -> Iterator[Breach]:
    if not plan.hsa_eligible:
        return
    for name in ("deductible_single", "deductible_family", "out_of_pocket_single", "out_of_pocket_family"):
        amount, bound = getattr(plan, name), getattr(ceilings, f"hdhp_{name}")
        if amount < bound if name.startswith("deductible") else amount > bound:
            yield Breach(name, f"hdhp_{name}", amount, bound)
