"""The ballot's result as tool calls, in the order that the steps need them."""

from collections.abc import Hashable, Mapping
from decimal import Decimal
from typing import Any, cast

from enrollment.engine import Tool
from enrollment.guide.steps.ancillary import ElectAncillary
from enrollment.guide.steps.beneficiaries import NameBeneficiaries, ShareGiven
from enrollment.guide.steps.dependent_care import ElectDependentCare, WaiveDependentCare
from enrollment.guide.steps.health_account import ElectAccount, WaiveAccount
from enrollment.guide.steps.medical_plan import ChooseMedicalPlan, WaiveMedical
from policy.rules.codes import DISABILITY, HEALTH_ACCOUNTS, WAIVED, Benefit

from .answers import LONGEST_NAME, Answer, Cover, Heir, Multiple, Slot, Sum

_ANCILLARY = (Benefit.DENTAL, Benefit.VISION, Benefit.LIFE, *DISABILITY)


def to_calls(values: Mapping[Hashable, object]) -> list[Tool]:
    """Facts and people come first, since they decide what may be elected."""
    chosen = {slot: value for slot, value in values.items() if value not in (Answer.UNSPECIFIED, Answer.KEPT)}
    calls = [value for value in chosen.values() if isinstance(value, Tool)]
    calls += [
        call_for(benefit, chosen[benefit]) for benefit in (Benefit.MEDICAL, *HEALTH_ACCOUNTS) if benefit in chosen
    ]
    if fields := {name: answer for b in _ANCILLARY if b in chosen for name, answer in _field(b, chosen[b]).items()}:
        calls.append(ElectAncillary(**fields))
    for slot in (Slot.BENEFICIARIES, Slot.CONTINGENTS):
        if slot in chosen:
            split = cast(tuple[tuple[Heir, Decimal], ...], chosen[slot])
            shares = [
                ShareGiven(name=h.name[:LONGEST_NAME], relationship=h.relationship or None, percent=p) for h, p in split
            ]
            calls.append(NameBeneficiaries(shares=shares, contingent=slot is Slot.CONTINGENTS or None))
    if Benefit.DEPENDENT_CARE in chosen:
        calls.append(call_for(Benefit.DEPENDENT_CARE, chosen[Benefit.DEPENDENT_CARE]))
    return calls


def call_for(benefit: Benefit, value: object) -> Tool:
    if benefit is Benefit.MEDICAL:
        return WaiveMedical() if value is Answer.WAIVED else ChooseMedicalPlan(plan=str(value))
    if benefit in _ANCILLARY:
        return ElectAncillary(**_field(benefit, value))
    account: dict[str, Any] = {} if benefit is Benefit.DEPENDENT_CARE else {"account": benefit.value}
    if not isinstance(value, Sum):
        return WaiveAccount(**account) if account else WaiveDependentCare()
    amount: dict[str, Any] = {"maximum": True} if value.amount is None else {"amount": value.amount, "per": value.per}
    return ElectAccount(**account, **amount) if account else ElectDependentCare(**amount)


def _field(benefit: Benefit, value: object) -> dict[str, Any]:
    if isinstance(value, Cover):
        return {"life_amount": value.dollars}
    if benefit is Benefit.LIFE:
        return {"life_multiple": value.times if isinstance(value, Multiple) else 0}
    if benefit in DISABILITY:
        return {benefit.value: value is Answer.TAKEN}
    return {benefit.value: WAIVED if value is Answer.WAIVED else value}
