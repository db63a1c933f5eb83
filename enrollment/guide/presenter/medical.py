from collections.abc import Sequence
from decimal import Decimal

from enrollment.engine.markdown import bullets, escape, listing, paragraphs, table
from enrollment.guide.presenter import plans
from policy.rules import providers
from policy.rules.benefits import Plan
from policy.rules.case import Case
from policy.rules.catalog import Catalog, Provider
from policy.rules.codes import MEDICAL, Use
from policy.rules.elections import Elections, Preferences
from policy.rules.money import round_dollars
from policy.rules.plan_fit import Estimate, Evaluation, FitReason, care_costs

FIT_REASONS = {
    FitReason.HIGH_USE: "you expect a lot of care, and it has the lowest out-of-pocket maximum",
    FitReason.LOW_COST_OF_CARE: (
        "low costs when getting care matter to you, and it has the lowest out-of-pocket maximum"
    ),
    FitReason.HSA_SAVING: "saving in an HSA matters to you, and it is the cheapest HSA-eligible plan",
    FitReason.CHEAPEST_WITH_OUT_OF_NETWORK: "it has the lowest estimated cost in a {use} year among the plans "
    "that cover care out of network",
    FitReason.CHEAPEST: "it has the lowest estimated cost in a {use} year",
    FitReason.LOWEST_PREMIUM: "it has the lowest premiums, and not every plan's costs for care are on file",
}


def preferences(given: Preferences) -> str:
    """Plain text, as it holds nothing that anyone typed."""
    network = "going out of network matters" if given.out_of_network else "staying in network is fine"
    parts = [
        f"{given.use.phrase} use of care" if given.use else "",
        f"prescriptions {given.prescriptions.phrase}" if given.prescriptions else "",
        network if given.out_of_network is not None else "",
        f"priority on {listing(each.phrase for each in given.priorities)}" if given.priorities else "",
    ]
    return "; ".join(filter(None, parts))


def plan_table(case: Case, elections: Elections, estimates: Sequence[Estimate], evaluation: Evaluation) -> str:
    medical, year = case.plan_year.by_code[MEDICAL], case.plan_year.year
    is_shared = estimates[0].quote.line.people and any(each.has_terms for each in estimates)
    shared = ", with one deductible and maximum for you all" if is_shared else ""
    return paragraphs(
        fit(estimates, evaluation) if len(estimates) > 1 else "",
        f"The {year} medical {'plans' if len(estimates) > 1 else 'plan'}{shared}:",
        plans.side_by_side(case, elections, medical, [(each.plan, each.quote) for each in estimates], brief=True),
        plans.left_out(case, elections, medical),
        plans.adjustments_with(case, elections, medical),
    )


def fit(estimates: Sequence[Estimate], evaluation: Evaluation) -> str:
    by_code = {each.plan.code: each for each in estimates}
    best, cheapest, use = by_code[evaluation.plan], by_code[evaluation.cheapest], evaluation.use
    text = f"**Best fit by our rules: {escape(best.plan.name)}**, because "
    text += FIT_REASONS[evaluation.reason].format(use=use.phrase) + "."
    if all(each.has_terms for each in estimates) and cheapest.yearly_cost(use) < best.yearly_cost(use):
        text += (
            f" It is not the cheapest, though: in a {use.phrase} year I estimate {round_dollars(best.yearly_cost(use))}"
            f" with it, and {round_dollars(cheapest.yearly_cost(use))} with the {escape(cheapest.plan.name)}."
        )
    return text


def yearly_costs(case: Case, estimates: Sequence[Estimate]) -> str:
    if not all(each.has_terms for each in estimates):
        return "I can't estimate that, because not every plan's deductible and out-of-pocket maximum are on file."
    rows = [[f"{use.label} year", *(round_dollars(each.yearly_cost(use)) for each in estimates)] for use in Use]
    rows.append(["Worst case", *(worst_case(each.worst_case) for each in estimates)])
    return paragraphs(
        table(["Estimated cost", *(escape(each.plan.name) for each in estimates)], rows), assumptions(case)
    )


def worst_case(cost: Decimal | None) -> str:
    return "No limit" if cost is None else round_dollars(cost)


def assumptions(case: Case) -> str:
    care = listing(f"{round_dollars(cost)} in a {use.phrase} year" for use, cost in care_costs(case).items())
    return (
        "Each estimate is a full year of premiums, plus your share of in-network care, less any employer HSA deposit "
        "or allowance. "
        f"It assumes care for each covered person of {care}. The worst case reaches the out-of-pocket maximum. "
        "Copays and tax savings are left out."
    )


def provider_status(catalog: Catalog, provider: Provider, year: int, asked_about: Sequence[Plan]) -> str:
    status = {True: "in network", False: "out of network", None: "unknown, as the directory doesn't list this plan"}
    specialty = f" ({escape(provider.specialty)})" if provider.specialty else ""
    return paragraphs(
        f"The directory shows **{escape(provider.name)}**{specialty} as:",
        bullets(
            f"{escape(p.name)}: **{status[providers.in_network(catalog, provider, year, p.code)]}**"
            for p in asked_about
        ),
        "Networks change, so check with the provider before a visit.",
    )


def provider_unknown(name: str) -> str:
    return (
        f"I can't find “{escape(name)}” in our provider directory, so I can't say either way. "
        "Please ask their office or the insurer which plans they take."
    )
