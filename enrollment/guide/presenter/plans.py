"""Plan terms, one at a time or side by side."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from enum import StrEnum, auto

from enrollment.engine.markdown import escape, table
from enrollment.guide.presenter import phrases
from policy.rules.case import Case
from policy.rules.catalog import Plan
from policy.rules.codes import Benefit, Tier
from policy.rules.money import dollars, plain, round_dollars
from policy.rules.statement import Quote


class PlanTerm(StrEnum):
    COST = auto()
    DEDUCTIBLE = auto()
    OUT_OF_POCKET_MAXIMUM = auto()
    COINSURANCE = auto()
    PRESCRIPTIONS = auto()
    NETWORK = auto()
    HSA = auto()
    ANNUAL_MAXIMUM = auto()
    ORTHODONTIA = auto()
    SUMMARY = auto()
    DOCUMENT = auto()


def orthodontia(plan: Plan) -> str:
    if not plan.orthodontia_percent:
        return "Not covered"
    lifetime = f", up to {round_dollars(plan.orthodontia_maximum)} for life" if plan.orthodontia_maximum else ""
    return f"{plain(plan.orthodontia_percent)}%{lifetime}"


def _deposit(plan: Plan, tier: Tier) -> str:
    return f"{round_dollars(plan.hsa_deposit(tier))} a year" if plan.hsa_deposit(tier) else "None"


Row = tuple[PlanTerm, str, Callable[[Plan, Tier], str]]
ROWS: dict[Benefit, tuple[Row, ...]] = {
    Benefit.MEDICAL: (
        (PlanTerm.DEDUCTIBLE, "Deductible", lambda plan, tier: round_dollars(plan.deductible(tier))),
        (
            PlanTerm.OUT_OF_POCKET_MAXIMUM,
            "Out-of-pocket maximum",
            lambda plan, tier: round_dollars(plan.out_of_pocket_maximum(tier)),
        ),
        (PlanTerm.COINSURANCE, "Coinsurance", lambda plan, _: f"{plain(plan.coinsurance_percent)}%"),
        (PlanTerm.PRESCRIPTIONS, "Prescriptions", lambda plan, _: escape(plan.prescriptions) or "Not listed"),
        (
            PlanTerm.NETWORK,
            "Network",
            lambda plan, _: "In and out of network" if plan.out_of_network else "In network only",
        ),
        (PlanTerm.HSA, "HSA-eligible", lambda plan, _: "Yes" if plan.hsa_eligible else "No"),
        (PlanTerm.HSA, "Employer's HSA deposit", _deposit),
    ),
    Benefit.DENTAL: (
        (PlanTerm.ANNUAL_MAXIMUM, "Pays up to", lambda plan, _: f"{round_dollars(plan.annual_maximum)} a year"),
        (PlanTerm.ORTHODONTIA, "Orthodontia", lambda plan, _: orthodontia(plan)),
    ),
}


def cost(case: Case, monthly: Decimal) -> str:
    return phrases.year_and_paycheck(monthly * 12, case.premium_per_paycheck(monthly))


def chosen(case: Case, quote: Quote) -> str:
    line = quote.line
    tier = f" ({line.tier.phrase})" if line.benefit in (Benefit.MEDICAL, Benefit.DENTAL, Benefit.VISION) else ""
    return f"**{escape(line.plan_name)}**{tier}: {cost(case, line.monthly)}"


def side_by_side(case: Case, plans: Sequence[Plan], tier: Tier) -> str:
    rows = [
        ["Per paycheck", *(f"**{dollars(case.premium_per_paycheck(plan.rates[tier]))}**" for plan in plans)],
        ["Per year", *(round_dollars(plan.rates[tier] * 12) for plan in plans)],
        *([label, *(value(plan, tier) for plan in plans)] for _, label, value in ROWS.get(plans[0].benefit, ())),
    ]
    if any(plan.summary for plan in plans):
        rows.append(["Terms", *(escape(plan.summary) or "–" for plan in plans)])
    return table([tier.label, *(escape(plan.name) for plan in plans)], rows)


def term(case: Case, plan: Plan, wanted: PlanTerm, tier: Tier) -> str | None:
    """One term of one plan, or None when the catalog holds no such thing for it."""
    if wanted is PlanTerm.COST:
        monthly = plan.rates[tier]
        paycheck = dollars(case.premium_per_paycheck(monthly))
        return f"{paycheck} a paycheck ({dollars(monthly)} a month, {dollars(monthly * 12)} a year)"
    if wanted is PlanTerm.DOCUMENT:
        return f"the official document is at {escape(plan.document_url)}" if plan.document_url else None
    found = [(label, value) for kind, label, value in ROWS.get(plan.benefit, ()) if kind is wanted]
    return "; ".join(f"{label}: {value(plan, tier)}" for label, value in found) or escape(plan.summary) or None
