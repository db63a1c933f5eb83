"""Placeholders in HR's glossary, so that an answer never holds a figure that the catalog owns."""

import re
from collections.abc import Callable

from policy.rules.catalog import PlanYear
from policy.rules.codes import Use
from policy.rules.dates import long_date
from policy.rules.money import plain, round_dollars

PLACEHOLDER = re.compile(r"\{(\w+)\}")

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
    "child_age_limit": lambda plan_year: plan_year.child_age_limit,
    "hsa_limit_single": lambda plan_year: round_dollars(plan_year.hsa_limit_single),
    "hsa_limit_family": lambda plan_year: round_dollars(plan_year.hsa_limit_family),
    "hsa_catch_up": lambda plan_year: round_dollars(plan_year.hsa_catch_up),
    "healthcare_fsa_limit": lambda plan_year: round_dollars(plan_year.healthcare_fsa_limit),
    "dependent_care_limit": lambda plan_year: round_dollars(plan_year.dependent_care_limit),
    "dependent_care_separate_limit": lambda plan_year: round_dollars(plan_year.dependent_care_separate_limit),
    "life_max_multiple": lambda plan_year: plan_year.life_max_multiple,
    "life_guaranteed_multiple": lambda plan_year: plan_year.life_guaranteed_multiple,
    "care_cost_low": lambda plan_year: round_dollars(plan_year.care_costs[Use.LOW]),
    "care_cost_moderate": lambda plan_year: round_dollars(plan_year.care_costs[Use.MODERATE]),
    "care_cost_high": lambda plan_year: round_dollars(plan_year.care_costs[Use.HIGH]),
}


def unknown_placeholders(text: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(text) if name not in FIGURES]


def fill(text: str, plan_year: PlanYear) -> str:
    return PLACEHOLDER.sub(lambda match: str(FIGURES[match[1]](plan_year)) if match[1] in FIGURES else match[0], text)
