"""Placeholders in HR's glossary, so that an answer never holds a figure that the catalog owns."""

import re
from collections.abc import Callable

from policy.rules.catalog import PlanYear
from policy.rules.dates import long_date
from policy.rules.money import plain, round_dollars
from policy.rules.terms import Use

PLACEHOLDER = re.compile(r"\{(\w+)\}")

FIGURES: dict[str, Callable[[PlanYear], object]] = {
    "year": lambda terms: terms.year,
    "coverage_starts": lambda terms: long_date(terms.starts_on),
    "coverage_ends": lambda terms: long_date(terms.ends_on),
    "enrollment_opens": lambda terms: long_date(terms.enrollment_opens),
    "enrollment_closes": lambda terms: long_date(terms.enrollment_closes),
    "minimum_hours": lambda terms: plain(terms.minimum_hours),
    "new_hire_days": lambda terms: terms.new_hire_days,
    "life_event_days": lambda terms: terms.life_event_days,
    "medicaid_days": lambda terms: terms.medicaid_days,
    "child_age_limit": lambda terms: terms.child_age_limit,
    "hsa_limit_single": lambda terms: round_dollars(terms.hsa_limit_single),
    "hsa_limit_family": lambda terms: round_dollars(terms.hsa_limit_family),
    "hsa_catch_up": lambda terms: round_dollars(terms.hsa_catch_up),
    "healthcare_fsa_limit": lambda terms: round_dollars(terms.healthcare_fsa_limit),
    "dependent_care_limit": lambda terms: round_dollars(terms.dependent_care_limit),
    "dependent_care_separate_limit": lambda terms: round_dollars(terms.dependent_care_separate_limit),
    "life_max_multiple": lambda terms: terms.life_max_multiple,
    "life_guaranteed_multiple": lambda terms: terms.life_guaranteed_multiple,
    "care_cost_low": lambda terms: round_dollars(terms.care_costs[Use.LOW]),
    "care_cost_moderate": lambda terms: round_dollars(terms.care_costs[Use.MODERATE]),
    "care_cost_high": lambda terms: round_dollars(terms.care_costs[Use.HIGH]),
}


def unknown_placeholders(text: str) -> list[str]:
    return [name for name in PLACEHOLDER.findall(text) if name not in FIGURES]


def fill(text: str, terms: PlanYear) -> str:
    return PLACEHOLDER.sub(lambda match: str(FIGURES[match[1]](terms)) if match[1] in FIGURES else match[0], text)
