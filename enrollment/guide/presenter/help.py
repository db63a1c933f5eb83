"""Answers to questions. None of them saves anything."""

from collections.abc import Sequence

from enrollment.engine.markdown import bullets, escape, paragraphs, sentences
from enrollment.guide.presenter import plans
from enrollment.guide.presenter.plans import PlanTerm
from policy.rules import placeholders
from policy.rules.case import Case
from policy.rules.catalog import Answer, Plan, PlanYear
from policy.rules.codes import HEALTH_PLANS, Tier
from policy.rules.dates import long_date
from policy.rules.money import dollars
from policy.rules.statement import Statement

NO_ANSWER = "I don't have an answer on file for that, and I don't want to guess. I can pass the question to HR."
NOT_SAVED = "That's only a what-if, so I haven't saved it."


def glossary(answer: Answer, plan_year: PlanYear) -> str:
    return paragraphs(*map(escape, placeholders.fill(answer.text, plan_year).splitlines()))


def plan_term(case: Case, asked_about: Sequence[Plan], term: PlanTerm, tier: Tier) -> str | None:
    found = [(plan, plans.term(case, plan, term, tier)) for plan in asked_about]
    if not any(text for _, text in found):
        return None
    return paragraphs(
        f"For {tier.phrase} coverage:" if asked_about[0].benefit in HEALTH_PLANS else "",
        bullets(f"**{escape(plan.name)}** – {text or 'nothing on file'}" for plan, text in found),
    )


def total(statement: Statement) -> str:
    until = f"Until the extra life coverage is approved, it is **{dollars(statement.total_now)}**."
    return sentences(
        f"Your choices come to **{dollars(statement.total)}** a paycheck.",
        until if statement.total_now != statement.total else "",
    )


def enrollment_dates(plan_year: PlanYear) -> str:
    return (
        f"Open enrollment for {plan_year.year} runs from {long_date(plan_year.enrollment_opens)} through "
        f"**{long_date(plan_year.enrollment_closes)}**, for coverage that starts on {long_date(plan_year.starts_on)}."
    )
