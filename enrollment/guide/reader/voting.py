"""Votes for picks, and what the readers of names, amounts and bare answers share."""

from collections.abc import Sequence

from enrollment.guide.reader.amounts import takes_quantity
from enrollment.guide.reader.benefit_names import open_plans
from enrollment.guide.reader.context import ReadingContext
from enrollment.guide.reader.picks import OneOf, Pick
from enrollment.interpreters.grammar import Clause


def cast(
    context: ReadingContext,
    picks: Sequence[Pick],
    clause: Clause,
    *,
    sure: bool,
    bare: bool = False,
    implied: bool = False,
) -> None:
    """Several picks are alternatives."""
    benefits = tuple(dict.fromkeys(each.benefit for each in picks))
    slot = benefits[0] if len(benefits) == 1 else benefits
    value = picks[0] if len(picks) == 1 else OneOf(tuple(picks))
    refuses = all(each.is_waiver for each in picks)
    context.ballot.cast(slot, value, clause, sure=sure, refuses=refuses, bare=bare, implied=implied)


def pick_of_plan(code: str, plan: str, context: ReadingContext) -> Pick:
    """An amount of coverage is chosen by its size, unless only one is on sale."""
    rule = context.plan_year.by_code[code].amount
    named = plan if len(open_plans(code, context)) > 1 or not takes_quantity(code, None, context) else None
    if rule and not rule.step and len(rule.choices) + len(rule.multiples) == 1:
        return Pick(code, named, next(iter(rule.multiples), None), next(iter(rule.choices), None))
    return Pick(code, named)


def ways_to_take(code: str, context: ReadingContext) -> list[Pick]:
    return [pick_of_plan(code, plan.code, context) for plan in open_plans(code, context)] or [Pick(code)]
