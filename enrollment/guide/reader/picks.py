"""A choice for one benefit, and the tool calls that make it."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from enrollment.engine import Tool
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.everyday import Word
from enrollment.guide.tools import elections as tools
from enrollment.guide.tools.questions import LookUp
from enrollment.interpreters.grammar import Clause
from policy.rules.codes import ACCOUNTS, AMOUNT, DEPENDENT_CARE, HEALTH_ACCOUNTS, LIFE, MEDICAL, WAIVED, Period


class Pick(NamedTuple):
    """With only its benefit, the employee wants it and has not said how much."""

    benefit: str
    #: A plan's code, or `WAIVED`.
    plan: str | None = None
    multiple: Decimal | None = None
    amount: Decimal | None = None
    per: Period | None = None
    maximum: bool | None = None


def cast(
    picks: list[Pick], said: Clause, context: ReadingContext, *, unless_voted: bool = False, **marks: bool
) -> None:
    """Several picks are alternatives."""
    key = frozenset(each.benefit for each in picks)
    if not (unless_voted and any(vote.slot == key for vote in context.ballot.votes)):
        is_bare = not said.has(Word.BENEFIT, Word.PLAN, Word.MULTIPLE)
        refuses = all(each.plan == WAIVED for each in picks)
        context.ballot.cast(key, tuple(picks), said, refuses=refuses, bare=is_bare, **marks)


def last_priced(context: ReadingContext) -> Pick | None:
    """The one plan or amount that the last question was about."""
    call, codes = context.flow.last_call, context.last_turn.benefits or context.asked[:1]
    if not isinstance(call, LookUp) or len(codes) != 1 or len(call.plans or ()) > 1:
        return None
    pick = Pick(codes[0], next(iter(call.plans or ()), None), call.multiple, call.amount, call.per)
    return pick if pick.plan or pick.multiple or pick.amount else None


def ways_to_take(codes: list[str], context: ReadingContext) -> list[Pick]:
    return [
        pick_of(code, plan, context) for code in codes for plan in [each.code for each in context.plans(code)] or [""]
    ]


def pick_of(code: str, plan: str, context: ReadingContext) -> Pick:
    """An amount of coverage is chosen by its size, unless only one is on sale."""
    rule = context.offered[code].amount if code in context.offered else None
    named = plan if plan and (len(context.plans(code)) > 1 or not is_sized(code, context)) else None
    if rule and not rule.step and len(rule.choices) + len(rule.multiples) == 1:
        return Pick(code, named, next(iter(rule.multiples), None), next(iter(rule.choices), None))
    return Pick(code, named)


def is_sized(code: str, context: ReadingContext) -> bool:
    return code in ACCOUNTS or (context.offered[code].kind == AMOUNT if code in context.offered else code == LIFE)


def to_calls(picks: Sequence[Pick], year: int | None) -> list[Tool]:
    """In the order of the steps, since the medical plan decides which account is open."""
    own = {each.benefit: _own_call(each, year) for each in picks}
    general = [
        tools.BenefitChoice(benefit=each.benefit, plan=each.plan, multiple=each.multiple, amount=each.amount)
        for each in picks
        if not own[each.benefit]
    ]
    together = tools.ElectBenefits(choices=general, plan_year=year) if general else None
    return list(filter(None, [*map(own.get, (MEDICAL, *HEALTH_ACCOUNTS)), together, own.get(DEPENDENT_CARE)]))


def _own_call(pick: Pick, year: int | None) -> Tool | None:
    fields: dict[str, Any] = {"plan_year": year} | (
        {"account": pick.benefit} if pick.benefit in HEALTH_ACCOUNTS else {}
    )
    amount = fields | {"amount": pick.amount, "per": pick.per, "maximum": pick.maximum}
    is_waiver = pick.plan == WAIVED
    if pick.benefit == MEDICAL:
        return (
            tools.WaiveMedical(**fields) if is_waiver else tools.ChooseMedicalPlan(plan=pick.plan or MEDICAL, **fields)
        )
    if pick.benefit == DEPENDENT_CARE:
        return tools.WaiveDependentCare(**fields) if is_waiver else tools.ElectDependentCare(**amount)
    if pick.benefit in HEALTH_ACCOUNTS:
        return tools.WaiveAccount(**fields) if is_waiver else tools.ElectAccount(**amount)
    return None
