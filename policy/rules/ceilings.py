"""The federal figures for a calendar year. docs/rules.md gives the authorities."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from policy.rules.values import Frozen, Money


class Ceilings(Frozen):
    year: Annotated[int, Field(ge=2000, le=2200)]
    hsa_limit_single: Money
    hsa_limit_family: Money
    hsa_catch_up: Money
    hdhp_deductible_single: Money
    hdhp_deductible_family: Money
    hdhp_out_of_pocket_single: Money
    hdhp_out_of_pocket_family: Money
    healthcare_fsa_limit: Money
    dependent_care_limit: Money
    dependent_care_separate_limit: Money
    #: The share of pay that medical coverage may cost, in plan years that start in this year. None until it is entered.
    affordability_percent: Annotated[Decimal, Field(ge=1, le=20, decimal_places=2)] | None = None


_YEARS = (2026, 2027)
_FIGURES = {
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
#: It stands unless HR enters another.
KNOWN_AFFORDABILITY = {2026: Decimal("9.96")}
#: The years that this release knows. HR enters later ones, and may correct these.
KNOWN_CEILINGS = {
    year: Ceilings.model_validate({"year": year} | {name: figures[column] for name, figures in _FIGURES.items()})
    for column, year in enumerate(_YEARS)
}
