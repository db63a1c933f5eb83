"""Rows that every installation starts with. HR may edit or delete them, so they are installed only once."""

from typing import Any

from django.db import transaction

from policy import catalog, models
from policy.audit import history
from policy.setup.default_answers import DEFAULT_ANSWERS

# For 2026, then 2027. docs/rules.md gives the authorities.
CEILING_YEARS = (2026, 2027)
CEILINGS = {
    "hsa_limit_single": (4400, 4500),
    "hsa_limit_family": (8750, 9000),
    "hsa_catch_up": (1000, 1000),
    "hdhp_deductible_single": (1700, 1750),
    "hdhp_deductible_family": (3400, 3500),
    "hdhp_out_of_pocket_single": (8500, 8700),
    "hdhp_out_of_pocket_family": (17000, 17400),
    "healthcare_fsa_limit": (3400, 3500),
    "dependent_care_limit": (7500, 7500),
    "dependent_care_separate_limit": (3750, 3750),
}
DEDUCTION_CODES = {
    "medical": "MED",
    "dental": "DEN",
    "vision": "VIS",
    "hsa": "HSA",
    "healthcare_fsa": "FSA",
    "limited_fsa": "LFSA",
    "dependent_care": "DCFSA",
    "life": "LIFE",
    "short_term_disability": "STD",
    "long_term_disability": "LTD",
    "arrears": "ARREARS",
}


@transaction.atomic
def install(**signal: Any) -> None:
    if models.Employer.objects.exists():
        return
    cause = history.Cause("Installed")
    history.create(
        [
            models.LegalCeilings(year=year, **{name: figures[column] for name, figures in CEILINGS.items()})
            for column, year in enumerate(CEILING_YEARS)
        ],
        cause,
    )
    history.create(
        [models.DeductionCode(benefit=benefit, code=code) for benefit, code in DEDUCTION_CODES.items()], cause
    )
    history.create(
        [
            models.Answer(topic=each.topic, question=each.question, phrases="\n".join(each.phrases), text=each.text)
            for each in DEFAULT_ANSWERS
        ],
        cause,
    )
    catalog.mark_edited()
