"""What a plan file holds."""

from functools import cached_property
from typing import Annotated, Literal
from zoneinfo import available_timezones

from pydantic import ConfigDict, Field, StringConstraints, field_validator

from policy.rules import placeholders
from policy.rules.benefits import Adjustment, Benefit
from policy.rules.catalog import Carrier, Catalog, EmployeeClass, Fact, PlanYear, YearSettings
from policy.rules.ceilings import KNOWN_CEILINGS, Ceilings
from policy.rules.rates import Tier
from policy.rules.timing import Schedule, StartRule
from policy.rules.values import Frozen, Label, Paragraph, Sentence, Slug

MOST_PROVIDERS = 5000
LongName = Annotated[Sentence, StringConstraints(min_length=1, max_length=120)]
#: The lists that a plan year and a file have in common.
PARTS = ("carriers", "ceilings", "classes", "facts", "start_rules", "schedules", "tiers", "benefits", "adjustments")


class EmployerDetails(Frozen):
    """A key that is left out keeps what is on file."""

    name: LongName
    time_zone: str | None = None
    tax_id: Label | None = None
    hr_email: Annotated[str, StringConstraints(pattern=r"^([^@\s\x00]+@[^@\s\x00]+)?$", max_length=254)] | None = None
    hr_phone: Annotated[Sentence, StringConstraints(max_length=40)] | None = None
    #: The deduction code for premiums owed from earlier paychecks.
    arrears_code: Annotated[Label, StringConstraints(min_length=1)] | None = None

    @field_validator("time_zone")
    @classmethod
    def is_a_zone(cls, name: str) -> str:
        if name not in available_timezones():
            raise ValueError(f"“{name}” is not a time zone; write one such as “America/Chicago”")
        return name


class ProviderEntry(Frozen):
    name: LongName
    specialty: Annotated[Sentence, StringConstraints(max_length=80)] = ""
    #: The codes of this year's medical plans whose network has them.
    plans: tuple[Slug, ...] = ()


class AnswerEntry(Frozen):
    topic: Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]+$", max_length=60)]
    question: Annotated[Sentence, StringConstraints(min_length=1)]
    benefit: Annotated[Sentence, StringConstraints(max_length=40)] = ""
    phrases: tuple[Sentence, ...]
    text: Paragraph

    @field_validator("text")
    @classmethod
    def has_known_placeholders(cls, text: str) -> str:
        if unknown := placeholders.unknown_placeholders(text):
            raise ValueError(f"there is no placeholder called {{{unknown[0]}}}")
        return text


class PlanFile(Frozen):
    model_config = ConfigDict(validate_by_name=True)

    format: Literal[1]
    employer: EmployerDetails
    carriers: Annotated[tuple[Carrier, ...], Field(alias="carrier", max_length=100)] = ()
    year: YearSettings
    ceilings: Annotated[tuple[Ceilings, ...], Field(max_length=50)] = ()
    classes: Annotated[tuple[EmployeeClass, ...], Field(alias="class", max_length=100)] = ()
    facts: Annotated[tuple[Fact, ...], Field(alias="fact", max_length=30)] = ()
    start_rules: Annotated[tuple[StartRule, ...], Field(alias="start", max_length=50)] = ()
    schedules: Annotated[tuple[Schedule, ...], Field(alias="schedule", max_length=30)] = ()
    tiers: Annotated[
        dict[Slug, Annotated[tuple[Tier, ...], Field(min_length=1, max_length=30)]], Field(max_length=30)
    ] = {}
    benefits: Annotated[tuple[Benefit, ...], Field(alias="benefit", max_length=100)] = ()
    adjustments: Annotated[tuple[Adjustment, ...], Field(alias="adjustment", max_length=50)] = ()
    providers: Annotated[tuple[ProviderEntry, ...], Field(alias="provider", max_length=MOST_PROVIDERS)] = ()
    answers: Annotated[tuple[AnswerEntry, ...], Field(alias="answer", max_length=1000)] = ()

    @cached_property
    def plan_year(self) -> PlanYear:
        parts = {name: getattr(self, name) for name in PARTS} | {
            "schedules": tuple(each.at_its_shortest(self.year.starts_on) for each in self.schedules),
            "ceilings": tuple(each for each in self.ceilings if each != KNOWN_CEILINGS.get(each.year)),
        }
        return PlanYear(**dict(self.year), **parts)

    def catalog(self) -> Catalog:
        """Enough to price people with no database."""
        return Catalog(employer=self.employer.name, years={self.plan_year.year: self.plan_year})
