"""Which plan a run of words means: by its name, or by a trait such as "the cheaper one"."""

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal

from enrollment.interpreters.grammar import Clause, Cue, Term
from policy.rules.catalog import Plan
from policy.rules.codes import HEALTH_PLANS, Benefit, Tier

from .scene import Scene
from .tags import Word

_LOWEST: dict[str, Callable[[Plan, Tier], Decimal]] = {
    "cheapest": lambda plan, tier: plan.rates[tier],
    "dearest": lambda plan, tier: -plan.rates[tier],
    "richest": lambda plan, tier: -plan.annual_maximum,
    "low_deductible": Plan.deductible,
    "low_maximum": Plan.out_of_pocket_maximum,
}
_BENEFIT_OF_TRAIT = dict.fromkeys(("recommended", "hsa", "low_deductible", "low_maximum"), Benefit.MEDICAL) | {
    "orthodontia": Benefit.DENTAL
}


def plan_runs(clause: Clause) -> list[list[Term]]:
    """Neighbouring words that describe one plan, as in "the cheap high-deductible plan"."""
    runs: list[list[Term]] = []
    for term in clause.find(Word.PLAN, Word.TRAIT):
        if term.used:
            continue
        if runs and clause.before(term) is runs[-1][-1] and _could_be_one_plan(runs[-1][-1], term):
            runs[-1].append(term)
        else:
            runs.append([term])
    return runs


def named_plans(term: Term, scene: Scene) -> list[Plan]:
    keys = term.values(Word.PLAN)
    return [plan for plan in scene.terms.plans if f"{plan.benefit}:{plan.code}" in keys] if keys else []


def is_distinctive(run: Sequence[Term]) -> bool:
    """Whether it could mean nothing but a plan, wherever it is said."""
    return any(
        (Word.PLAN in term and Word.EVERYDAY not in term) or term[Word.TRAIT] == "hsa" or Benefit.DENTAL in term.text
        for term in run
    )


def candidates(run: Sequence[Term], scene: Scene, benefits: Collection[Benefit]) -> list[Plan]:
    """The plans of these benefits that fit every word of the run."""
    plans = [plan for plan in scene.terms.plans if plan.benefit in benefits]
    for term in run:
        if Word.PLAN in term:
            plans = [plan for plan in named_plans(term, scene) if plan in plans]
    if any(not plan.retired for plan in plans):
        plans = [plan for plan in plans if not plan.retired]
    for term in run:
        if Word.PLAN not in term:
            plans = [plan for plan in plans if Benefit.DENTAL not in term.text or plan.benefit is Benefit.DENTAL]
            plans = _with_trait(plans, term[Word.TRAIT], scene)
    return plans


def priced_at(price: Decimal, scene: Scene) -> list[Plan]:
    """ "The $220 one", by the paycheck or by the month."""
    case, tier = scene.case, scene.tier
    if case is None or tier is None:
        return []
    plans = [plan for benefit in scene.open if benefit in HEALTH_PLANS for plan in scene.terms.offered(benefit)]
    return [plan for plan in plans if price in (plan.rates[tier], case.premium_per_paycheck(plan.rates[tier]))]


def adjacent_topics(run: Sequence[Term], clause: Clause) -> list[Term]:
    """The benefits named right beside a plan: "premium dental", or "dental: premium"."""
    following, before = clause.after(run[-1]), clause.before(run[0])
    if Word.COVERAGE in following:
        following = clause.after(following)
    while before.text in (":", "to", "the") or (Cue.FILLER in before and Word.BENEFIT not in before):
        before = clause.before(before)
    return [term for term in (following, before) if term[Word.BENEFIT] in HEALTH_PLANS and not term.used]


def _could_be_one_plan(first: Term, second: Term) -> bool:
    if Word.PLAN in first and Word.PLAN in second:
        kinds = [{key.partition(":")[0] for key in term.values(Word.PLAN)} for term in (first, second)]
        return kinds[0] == kinds[1] or bool(set(first.values(Word.PLAN)) & set(second.values(Word.PLAN)))
    return True


def _with_trait(plans: list[Plan], trait: str, scene: Scene) -> list[Plan]:
    if trait in _BENEFIT_OF_TRAIT:
        plans = [plan for plan in plans if plan.benefit is _BENEFIT_OF_TRAIT[trait]]
    else:
        # A comparison belongs to the benefit that has plans to compare.
        plans = [plan for plan in plans if len(scene.terms.offered(plan.benefit)) > 1]
    if trait in _LOWEST:
        scores = [_LOWEST[trait](plan, scene.tier or Tier.EMPLOYEE_ONLY) for plan in plans]
        return [plan for plan, score in zip(plans, scores, strict=True) if score == min(scores)]
    if trait.isdigit():
        return plans[int(trait) - 1 : int(trait) or None]
    if trait == "middle":
        return plans[1:-1]
    if trait == "network_only":
        return [plan for plan in plans if plan.benefit is Benefit.MEDICAL and not plan.out_of_network]
    if trait == "recommended":
        return [plan for plan in plans if plan.code == scene.recommended]
    if trait == "hsa":
        return [plan for plan in plans if plan.hsa_eligible]
    return [plan for plan in plans if plan.orthodontia_percent] if trait == "orthodontia" else plans
