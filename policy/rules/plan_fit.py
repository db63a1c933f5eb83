"""What each medical plan would cost a household, and which one fits it by rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto

from policy.rules import hsa
from policy.rules.case import Case
from policy.rules.catalog import Plan
from policy.rules.codes import Benefit, Priority, Use
from policy.rules.elections import Elections, Frozen, Preferences, tier_of
from policy.rules.money import ZERO, to_cents


class FitReason(StrEnum):
    HIGH_USE = auto()
    LOW_COST_OF_CARE = auto()
    HSA_SAVING = auto()
    CHEAPEST_WITH_OUT_OF_NETWORK = auto()
    CHEAPEST = auto()


class Evaluation(Frozen):
    plan: str
    reason: FitReason
    #: The level of use that the comparison assumed, and the cheapest plan at that level.
    use: Use
    cheapest: str


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    premiums: Decimal
    employer_deposit: Decimal
    deductible: Decimal
    out_of_pocket_maximum: Decimal
    #: The whole household's care in each kind of year.
    care: dict[Use, Decimal]

    def yearly_cost(self, use: Use) -> Decimal:
        care = self.care[use]
        share = min(care, self.deductible) + max(care - self.deductible, ZERO) * self.plan.coinsurance_percent / 100
        return to_cents(self.premiums + min(share, self.out_of_pocket_maximum) - self.employer_deposit)

    @property
    def worst_case(self) -> Decimal:
        return self.premiums + self.out_of_pocket_maximum - self.employer_deposit


def estimate(case: Case, elections: Elections) -> list[Estimate]:
    """A full year on each offered plan, so that plans compare alike whenever cover starts."""
    people = elections.covered(Benefit.MEDICAL)
    tier = tier_of(people)
    care = {use: cost * (1 + len(people)) for use, cost in case.plan_year.care_costs.items()}
    has_deposit = not hsa.bars(case, elections.hsa_facts)
    return [
        Estimate(
            plan=plan,
            premiums=plan.rates[tier] * 12,
            employer_deposit=plan.hsa_deposit(tier) * has_deposit,
            deductible=plan.deductible(tier),
            out_of_pocket_maximum=plan.out_of_pocket_maximum(tier),
            care=care,
        )
        for plan in case.plan_year.offered(Benefit.MEDICAL)
    ]


def evaluate(estimates: Sequence[Estimate], preferences: Preferences) -> Evaluation:
    """The first rule that matches wins. Rules name traits, never plans, so they hold for plans that HR adds."""
    use = preferences.use or Use.MODERATE
    by_cost = sorted(estimates, key=lambda each: each.yearly_cost(use))
    with_hsa = [each for each in by_cost if each.plan.hsa_eligible]
    with_out_of_network = [each for each in by_cost if each.plan.out_of_network]

    if preferences.use is Use.HIGH or Priority.LOW_COST_OF_CARE in preferences.priorities:
        fit = min(by_cost, key=lambda each: each.out_of_pocket_maximum)
        reason = FitReason.HIGH_USE if preferences.use is Use.HIGH else FitReason.LOW_COST_OF_CARE
    elif Priority.HSA_SAVING in preferences.priorities and with_hsa:
        fit, reason = with_hsa[0], FitReason.HSA_SAVING
    elif preferences.out_of_network and with_out_of_network:
        fit, reason = with_out_of_network[0], FitReason.CHEAPEST_WITH_OUT_OF_NETWORK
    else:
        fit, reason = by_cost[0], FitReason.CHEAPEST
    return Evaluation(plan=fit.plan.code, reason=reason, use=use, cheapest=by_cost[0].plan.code)
