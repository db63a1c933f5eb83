"""What each medical plan would cost a household, and which one fits it by rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum, auto

from policy.rules.benefits import Plan
from policy.rules.case import Case
from policy.rules.codes import MEDICAL, Priority, Use
from policy.rules.elections import Choice, Elections, Preferences
from policy.rules.kinds.base import open_plans
from policy.rules.lines import Quote
from policy.rules.money import to_cents
from policy.rules.statement import price_option
from policy.rules.values import Frozen

NO_LIMIT = Decimal("Infinity")


class FitReason(StrEnum):
    HIGH_USE = auto()
    LOW_COST_OF_CARE = auto()
    HSA_SAVING = auto()
    CHEAPEST_WITH_OUT_OF_NETWORK = auto()
    CHEAPEST = auto()
    #: Some plan's terms are not on file, so care cannot be priced.
    LOWEST_PREMIUM = auto()


class Evaluation(Frozen):
    plan: str
    reason: FitReason
    #: The level of use that the comparison assumed, and the cheapest plan at that level.
    use: Use
    cheapest: str


@dataclass(frozen=True)
class Estimate:
    plan: Plan
    quote: Quote
    #: A year's, less the employer's HSA deposit and any allowance that pays toward them.
    net_premiums: Decimal
    #: The whole household's care in each kind of year.
    care: dict[Use, Decimal]

    @property
    def has_terms(self) -> bool:
        return self.plan.terms.deductible is not None and self.plan.terms.out_of_pocket is not None

    @property
    def out_of_pocket_maximum(self) -> Decimal:
        pair = self.plan.terms.out_of_pocket
        most = pair[bool(self.quote.line.people)] if pair else None
        return most if isinstance(most, Decimal) else NO_LIMIT

    def yearly_cost(self, use: Use) -> Decimal:
        return to_cents(self.net_premiums + self.share_of(self.care[use]))

    def share_of(self, care: Decimal) -> Decimal:
        """What the household pays of a year's bills."""
        terms = self.plan.terms
        deductible = min(care, terms.deductible[bool(self.quote.line.people)]) if terms.deductible else care
        share = deductible + (care - deductible) * (terms.coinsurance or 0) / 100
        return min(share, self.out_of_pocket_maximum)

    @property
    def worst_case(self) -> Decimal | None:
        """None when the plan has no out-of-pocket maximum."""
        most = self.out_of_pocket_maximum
        return to_cents(self.net_premiums + most) if most.is_finite() else None


def care_costs(case: Case) -> dict[Use, Decimal]:
    """One person's."""
    return {use: getattr(case.plan_year, f"care_cost_{use}") for use in Use}


def estimate(case: Case, elections: Elections) -> list[Estimate]:
    """A full year on each plan that is open to them, so that plans compare alike whenever cover starts."""
    medical, found = case.plan_year.by_code.get(MEDICAL), []
    for plan in open_plans(case, elections, medical) if medical else ():
        assert medical is not None
        choice = Choice(plan=plan.code)
        quote, on_it = price_option(case, elections, medical, choice), elections.choosing(MEDICAL, choice)
        credits = (
            each for each in case.plan_year.adjustments if MEDICAL in each.toward and case.holds(each.when, on_it)
        )
        premiums = max(
            quote.line.premium.employee + sum(each.rate * each.rates_per_year for each in credits), Decimal(0)
        )
        care = {use: cost * (1 + len(quote.line.people)) for use, cost in care_costs(case).items()}
        found.append(Estimate(plan, quote, premiums - quote.line.hsa_deposit, care))
    return found


def evaluate(estimates: Sequence[Estimate], preferences: Preferences) -> Evaluation:
    """The first rule that matches wins. Rules name traits, never plans, so they hold for plans that HR adds."""
    use, has_terms = preferences.use or Use.MODERATE, all(each.has_terms for each in estimates)
    by_cost = sorted(estimates, key=lambda each: each.yearly_cost(use) if has_terms else each.net_premiums)
    with_hsa = [each for each in by_cost if each.plan.hsa_eligible]
    with_out_of_network = [each for each in by_cost if each.plan.terms.out_of_network]

    if has_terms and (preferences.use is Use.HIGH or Priority.LOW_COST_OF_CARE in preferences.priorities):
        fit = min(by_cost, key=lambda each: each.out_of_pocket_maximum)
        reason = FitReason.HIGH_USE if preferences.use is Use.HIGH else FitReason.LOW_COST_OF_CARE
    elif Priority.HSA_SAVING in preferences.priorities and with_hsa:
        fit, reason = with_hsa[0], FitReason.HSA_SAVING
    elif has_terms and preferences.out_of_network and with_out_of_network:
        fit, reason = with_out_of_network[0], FitReason.CHEAPEST_WITH_OUT_OF_NETWORK
    else:
        fit, reason = by_cost[0], FitReason.CHEAPEST if has_terms else FitReason.LOWEST_PREMIUM
    return Evaluation(plan=fit.plan.code, reason=reason, use=use, cheapest=by_cost[0].plan.code)
