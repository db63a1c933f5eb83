"""What is on file for one plan year, as a plan file."""

from decimal import Decimal
from enum import Enum
from typing import Any

import tomli_w

from policy import catalog as catalogs
from policy.models import Employer
from policy.plan_file.format import MOST_PROVIDERS, PARTS, AnswerEntry, EmployerDetails, PlanFile, ProviderEntry
from policy.rules.catalog import Catalog, PlanYear, YearSettings
from policy.rules.codes import ARREARS
from policy.setup.default_answers import DEFAULT_ANSWERS


def on_file(year: int) -> PlanFile | None:
    """A directory too large for a plan file is left out, as are the glossary answers that HR has not touched."""
    employer = Employer.load()
    catalog = catalogs.current(employer)
    if (plan_year := catalog.years.get(year)) is None:
        return None
    providers = [each for each in provider_entries(catalog, year) if each.plans]
    return of_year(plan_year).but(
        employer=employer_details(employer, catalog),
        providers=tuple(providers) if len(providers) <= MOST_PROVIDERS else (),
        answers=tuple(AnswerEntry.model_construct(**vars(x)) for x in catalog.glossary if x not in DEFAULT_ANSWERS),
    )


def of_year(plan_year: PlanYear) -> PlanFile:
    """With nothing but the plan year."""
    return PlanFile.model_construct(
        format=1,
        employer=EmployerDetails.model_construct(name=""),
        year=YearSettings(**{name: getattr(plan_year, name) for name in YearSettings.model_fields}),
        **{name: getattr(plan_year, name) for name in PARTS},
    )


def employer_details(employer: Employer, catalog: Catalog) -> EmployerDetails:
    columns: dict[str, Any] = {
        name: getattr(employer, name) or None for name in EmployerDetails.model_fields if hasattr(employer, name)
    }
    return EmployerDetails.model_construct(**columns, arrears_code=catalog.deduction_codes.get(ARREARS))


def provider_entries(catalog: Catalog, year: int) -> list[ProviderEntry]:
    return [
        ProviderEntry.model_construct(
            name=each.name, specialty=each.specialty, plans=tuple(sorted(code for y, code in each.plans if y == year))
        )
        for each in catalog.providers
    ]


def as_toml(plan_file: PlanFile) -> str:
    return tomli_w.dumps(as_tables(plan_file))


def as_tables(plan_file: PlanFile) -> dict[str, Any]:
    tables: dict[str, Any] = as_plain(plan_file.model_dump(exclude_defaults=True))
    return tables


def as_plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {as_plain(key): as_plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_plain(each) for each in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else value.normalize()
    return value.value if isinstance(value, Enum) else value
