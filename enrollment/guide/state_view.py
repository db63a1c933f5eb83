"""A read-only view of a conversation's saved state. Its keys are the public ones that replay_scenario prints."""

from decimal import Decimal
from typing import Any

from enrollment.guide.draft import Draft
from enrollment.guide.states import EligibilityState, HouseholdState, PlanEvaluationState
from policy.plan_file.quotes import lines_of
from policy.rules import codes
from policy.rules.codes import WAIVED
from policy.rules.elections import WAIVER, Choice, Share, shape_of
from policy.rules.rates import tier_index


def state_view(flow: Draft) -> dict[str, Any]:
    elections, record = flow.elections, flow.record
    statement = flow.statement() if flow.rows() else None
    request = flow.state(EligibilityState).request if flow.has_case or record else None
    evaluation = flow.state(PlanEvaluationState).evaluation
    if evaluation and flow.has_case:
        evaluation = flow.evaluation()
    people = [
        {"name": person.name, **person.model_dump(mode="json", include={"relationship", "birth_date"})}
        for person in elections.people or ()
    ]
    medical, dental, vision, life, short_term, long_term, care = (
        _answer(flow, code)
        for code in (
            *(*codes.HEALTH_PLANS, codes.LIFE),
            *(codes.SHORT_TERM_DISABILITY, codes.LONG_TERM_DISABILITY, codes.DEPENDENT_CARE),
        )
    )
    accounts = {code: _answer(flow, code) for code in codes.HEALTH_ACCOUNTS}
    is_settled = None not in accounts.values() and medical is not None
    taken = next((code for code, choice in accounts.items() if choice), None)
    return {
        "event": request.event.value if request else None,
        "coverage_tier": _tier(flow),
        "dependents": people or None,
        "recommended_plan": evaluation.plan if evaluation else None,
        "medical_plan": _plan(medical),
        "account_type": taken or (WAIVED if is_settled else None),
        "account_annual": _money(elections.amount(taken or codes.HSA) if taken or is_settled else None),
        "limited_fsa_annual": _money(
            elections.amount(codes.LIMITED_FSA) if is_settled or elections.takes(codes.LIMITED_FSA) else None
        ),
        "dental": _plan(dental),
        "vision": _plan(vision),
        "life_multiple": None if life is None or life.amount else _number(life.multiple),
        "short_term_disability": None if short_term is None else bool(short_term),
        "long_term_disability": None if long_term is None else bool(long_term),
        "beneficiaries": [*map(_share, elections.beneficiaries)] or None,
        "contingent_beneficiaries": [*map(_share, elections.contingent_beneficiaries)] or None,
        "dependent_care_annual": _money(None if care is None else care.amount),
        "per_paycheck_total": _money(statement.total if statement else None),
        "per_paycheck_now": _money(statement.total_now if statement else None),
        "pending": [item.value for item in statement.pending] if statement else [],
        "lines": lines_of(statement) if statement else None,
        "record": record
        and {
            "id": record.id,
            "status": record.statement.status,
            "effective_date": record.statement.starts_on.isoformat(),
        },
    }


def _answer(flow: Draft, code: str) -> Choice | None:
    """A benefit that the employer does not have counts as waived, once there is a case."""
    is_absent = flow.record or (flow.has_case and code not in flow.case.plan_year.by_code)
    return flow.elections.choices.get(code, WAIVER if is_absent else None)


def _tier(flow: Draft) -> str | None:
    """The medical plan's own tier, or else the usual one for the household."""
    elections = flow.elections
    if elections.people is None:
        return None
    if flow.record and (quote := flow.record.statement.quote(codes.MEDICAL)):
        return quote.line.tier.code
    if not flow.record and not flow.knows_household:
        return (flow.state(HouseholdState).tier or shape_of(elections.people)).value
    medical = flow.case.plan_year.by_code.get(codes.MEDICAL) if flow.has_case else None
    if medical is None:
        return shape_of(elections.people).value
    tiers = flow.case.plan_year.tiers_of(medical)
    return tiers[tier_index(tiers, flow.case.covered(elections, medical))].code


def _plan(choice: Choice | None) -> str | None:
    return None if choice is None else choice.plan or WAIVED


def _money(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:.2f}"


def _number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _share(share: Share) -> dict[str, Any]:
    return {"name": share.name, "relationship": share.relationship, "percent": _number(share.percent)}
