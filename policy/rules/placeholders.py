"""Placeholders in HR's glossary, so that an answer never holds a figure that the catalog owns."""

import re
from collections.abc import Callable
from decimal import Decimal

from policy.rules.catalog import PlanYear
from policy.rules.codes import DEPENDENT_CARE, HEALTHCARE_FSA, HSA, LIFE, LIMITED_FSA, MEDICAL
from policy.rules.dates import long_date
from policy.rules.money import plain, round_dollars

PLACEHOLDER = re.compile(r"\{(\w+)\}")


def _limit(name: str, *codes: str) -> Callable[[PlanYear], str | None]:
    def figure(plan_year: PlanYear) -> str | None:
        benefit = next((plan_year.by_code[code] for code in codes if code in plan_year.by_code), None)
        if benefit is None:
            return None
        return round_dollars(plan_year.limit(name, getattr(benefit.limits, name, benefit.most)))

    return figure


def _life_multiple(plan_year: PlanYear, *, guaranteed: bool) -> str | None:
    life = plan_year.by_code.get(LIFE)
    if life is None or life.amount is None or not life.current_plans:
        return None
    multiple: Decimal | None = max(life.amount.multiples, default=life.amount.most_multiple)
    if guaranteed and life.guaranteed:
        is_all = life.guaranteed.amount is None and life.guaranteed.later is None
        multiple = life.guaranteed.multiple if is_all else None
    return None if multiple is None else plain(multiple)


#: Each gives None where the plan year has no such figure.
FIGURES: dict[str, Callable[[PlanYear], object]] = {
    "year": lambda plan_year: plan_year.year,
    "coverage_starts": lambda plan_year: long_date(plan_year.starts_on),
    "coverage_ends": lambda plan_year: long_date(plan_year.ends_on),
    "enrollment_opens": lambda plan_year: long_date(plan_year.enrollment_opens),
    "enrollment_closes": lambda plan_year: long_date(plan_year.enrollment_closes),
    "minimum_hours": lambda plan_year: plain(plan_year.minimum_hours),
    "new_hire_days": lambda plan_year: plan_year.new_hire_days,
    "life_event_days": lambda plan_year: plan_year.life_event_days,
    "medicaid_days": lambda plan_year: plan_year.medicaid_days,
    "child_age_limit": lambda plan_year: plan_year.age_limit(plan_year.by_code.get(MEDICAL)),
    "hsa_limit_single": _limit("hsa_limit_single", HSA),
    "hsa_limit_family": _limit("hsa_limit_family", HSA),
    "hsa_catch_up": _limit("hsa_catch_up", HSA),
    "healthcare_fsa_limit": _limit("healthcare_fsa_limit", HEALTHCARE_FSA, LIMITED_FSA),
    "dependent_care_limit": _limit("dependent_care_limit", DEPENDENT_CARE),
    "dependent_care_separate_limit": _limit("dependent_care_separate_limit", DEPENDENT_CARE),
    "life_max_multiple": lambda plan_year: _life_multiple(plan_year, guaranteed=False),
    "life_guaranteed_multiple": lambda plan_year: _life_multiple(plan_year, guaranteed=True),
    "care_cost_low": lambda plan_year: round_dollars(plan_year.care_cost_low),
    "care_cost_moderate": lambda plan_year: round_dollars(plan_year.care_cost_moderate),
    "care_cost_high": lambda plan_year: round_dollars(plan_year.care_cost_high),
}


def unknown_placeholders(text: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(text) if name not in FIGURES]


def fill(text: str, plan_year: PlanYear) -> str:
    """A sentence that needs a figure which this plan year lacks is left out."""
    figures = {name: FIGURES[name](plan_year) for name in PLACEHOLDER.findall(text) if name in FIGURES}
    sentences = re.split(r"(?<=[.!?])(?= )|(?=\n)", text)
    kept = (each for each in sentences if all(figures.get(name, "") is not None for name in PLACEHOLDER.findall(each)))
    return PLACEHOLDER.sub(lambda match: str(figures.get(match[1], match[0])), "".join(kept)).strip()
