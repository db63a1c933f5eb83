"""A read-only view of a conversation's saved state. Its keys are the public ones that replay_scenario prints."""

from decimal import Decimal
from typing import Any

from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.plan_evaluation import PlanEvaluationStep
from policy.rules.codes import HEALTH_ACCOUNTS, WAIVED, Benefit
from policy.rules.elections import Elections, Share, tier_of


def state_view(flow: BenefitsFlow) -> dict[str, Any]:
    elections, record = flow.elections, flow.record
    statement = flow.statement() if flow.rows() else None
    request = flow[EligibilityStep].state.request if flow.has_case or record else None
    evaluation = flow[PlanEvaluationStep].state.evaluation
    tier = tier_of(elections.covered(Benefit.MEDICAL)) if record or flow.knows_household else flow.chosen_tier
    account, annual = _health_account(elections)
    people = [
        person.model_dump(mode="json", include={"name", "relationship", "birth_date"})
        for person in elections.people or ()
    ]
    return {
        "event": request.event.value if request else None,
        "coverage_tier": tier.value if tier and elections.people is not None else None,
        "dependents": people or None,
        "recommended_plan": evaluation.plan if evaluation else None,
        "medical_plan": elections.medical,
        "account_type": account,
        "account_annual": _money(annual),
        "limited_fsa_annual": _money(elections.limited_fsa),
        "dental": elections.dental,
        "vision": elections.vision,
        "life_multiple": elections.life,
        "short_term_disability": elections.short_term_disability,
        "long_term_disability": elections.long_term_disability,
        "beneficiaries": [*map(_share, elections.beneficiaries)] or None,
        "contingent_beneficiaries": [*map(_share, elections.contingent_beneficiaries)] or None,
        "dependent_care_annual": _money(elections.dependent_care),
        "per_paycheck_total": _money(statement.total if statement else None),
        "per_paycheck_now": _money(statement.total_now if statement else None),
        "pending": [item.value for item in statement.pending] if statement else [],
        "record": record
        and {
            "id": record.id,
            "status": record.statement.status,
            "effective_date": record.statement.starts_on.isoformat(),
        },
    }


def _health_account(elections: Elections) -> tuple[str | None, Decimal | None]:
    for account in HEALTH_ACCOUNTS:
        if elections.takes(account):
            return account.value, elections.amount(account)
    return (None, None) if elections.hsa is None else (WAIVED, elections.hsa)


def _money(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:.2f}"


def _share(share: Share) -> dict[str, Any]:
    percent = int(share.percent) if share.percent == int(share.percent) else float(share.percent)
    return {"name": share.name, "relationship": share.relationship, "percent": percent}
