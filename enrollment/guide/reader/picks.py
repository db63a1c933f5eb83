"""What was said of one benefit, and the tool calls that say it."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from enrollment.engine import Tool
from enrollment.guide.tools.elections import (
    BenefitChoice,
    ChooseMedicalPlan,
    ElectAccount,
    ElectBenefits,
    ElectDependentCare,
    WaiveAccount,
    WaiveDependentCare,
    WaiveMedical,
)
from policy.rules.codes import DEPENDENT_CARE, HEALTH_ACCOUNTS, MEDICAL, WAIVED, Period

_FIRST = (MEDICAL, *HEALTH_ACCOUNTS)


@dataclass(frozen=True)
class Pick:
    """With only its benefit, the employee wants it and has not said which plan or how much."""

    benefit: str
    #: A plan's code, or `WAIVED`.
    plan: str | None = None
    multiple: Decimal | None = None
    amount: Decimal | None = None
    per: Period | None = None
    maximum: bool | None = None

    @property
    def is_bare(self) -> bool:
        return self == Pick(self.benefit)

    @property
    def is_waiver(self) -> bool:
        return self.plan == WAIVED


@dataclass(frozen=True)
class OneOf:
    """Words that fit several picks. With none, the benefit is to stay as it is."""

    picks: tuple[Pick, ...] = ()


def to_calls(picks: Sequence[Pick], year: int | None) -> list[Tool]:
    """In the order of the steps, since the medical plan decides which account is open."""
    general = [
        BenefitChoice(benefit=each.benefit, plan=each.plan, multiple=each.multiple, amount=each.amount)
        for each in picks
        if each.benefit not in (*_FIRST, DEPENDENT_CARE)
    ]
    return [
        *(_own_call(each, year) for code in _FIRST for each in picks if each.benefit == code),
        *([ElectBenefits(choices=general, plan_year=year)] if general else []),
        *(_own_call(each, year) for each in picks if each.benefit == DEPENDENT_CARE),
    ]


def _own_call(pick: Pick, year: int | None) -> Tool:
    fields: dict[str, Any] = {"plan_year": year}
    if pick.benefit == MEDICAL:
        return WaiveMedical(**fields) if pick.is_waiver else ChooseMedicalPlan(plan=pick.plan or MEDICAL, **fields)
    amount: dict[str, Any] = {"amount": pick.amount, "per": pick.per, "maximum": pick.maximum}
    if pick.benefit == DEPENDENT_CARE:
        return WaiveDependentCare(**fields) if pick.is_waiver else ElectDependentCare(**fields, **amount)
    fields["account"] = pick.benefit
    return WaiveAccount(**fields) if pick.is_waiver else ElectAccount(**fields, **amount)
