"""What HR has decided, frozen at one version."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from policy.rules.codes import Benefit, Frequency, Tier, Use
from policy.rules.dates import birthday, month_end
from policy.rules.elections import Person
from policy.rules.money import ZERO


@dataclass(frozen=True, kw_only=True)
class Plan:
    """Terms that do not apply to the plan's benefit are zero or blank."""

    id: int = 0
    benefit: Benefit
    code: str
    name: str
    #: Other names that employees use for it.
    aliases: tuple[str, ...] = ()
    #: The employee's share per month.
    rates: Mapping[Tier, Decimal]
    summary: str = ""
    document_url: str = ""
    retired: bool = False

    deductible_single: Decimal = ZERO
    deductible_family: Decimal = ZERO
    out_of_pocket_single: Decimal = ZERO
    out_of_pocket_family: Decimal = ZERO
    coinsurance_percent: Decimal = ZERO
    prescriptions: str = ""
    out_of_network: bool = False
    hsa_eligible: bool = False
    hsa_deposit_single: Decimal = ZERO
    hsa_deposit_family: Decimal = ZERO

    annual_maximum: Decimal = ZERO
    orthodontia_percent: Decimal = ZERO
    orthodontia_maximum: Decimal = ZERO

    def deductible(self, tier: Tier) -> Decimal:
        return self.deductible_single if tier is Tier.EMPLOYEE_ONLY else self.deductible_family

    def out_of_pocket_maximum(self, tier: Tier) -> Decimal:
        return self.out_of_pocket_single if tier is Tier.EMPLOYEE_ONLY else self.out_of_pocket_family

    def hsa_deposit(self, tier: Tier) -> Decimal:
        if not self.hsa_eligible:
            return ZERO
        return self.hsa_deposit_single if tier is Tier.EMPLOYEE_ONLY else self.hsa_deposit_family


@dataclass(frozen=True, kw_only=True)
class PlanYear:
    """A calendar year's plans and limits."""

    id: int = 0
    year: int
    enrollment_opens: date
    enrollment_closes: date
    minimum_hours: Decimal
    new_hire_days: int
    life_event_days: int
    medicaid_days: int
    child_age_limit: int
    keeps_disabled_children: bool

    hsa_limit_single: Decimal
    hsa_limit_family: Decimal
    hsa_catch_up: Decimal
    healthcare_fsa_limit: Decimal
    dependent_care_limit: Decimal
    dependent_care_separate_limit: Decimal

    life_max_multiple: int
    life_guaranteed_multiple: int
    life_rate_per_thousand: Decimal

    #: A year's care for one person, for estimates.
    care_costs: Mapping[Use, Decimal]
    plans: tuple[Plan, ...]
    pay_dates: Mapping[Frequency, tuple[date, ...]]

    @property
    def starts_on(self) -> date:
        return date(self.year, 1, 1)

    @property
    def ends_on(self) -> date:
        return date(self.year, 12, 31)

    def is_open(self, today: date) -> bool:
        return self.enrollment_opens <= today <= self.enrollment_closes

    def ages_out_on(self, person: Person) -> date | None:
        """The birthday on which a child reaches the age limit, in whatever year that is."""
        stays = not person.is_child or (person.disabled and self.keeps_disabled_children)
        return None if stays else birthday(person.birth_date, self.child_age_limit)

    def last_day_for(self, person: Person) -> date | None:
        """The end of that birthday's month, if it comes by the end of this plan year."""
        day = self.ages_out_on(person)
        return month_end(day) if day and day <= self.ends_on else None

    def offered(self, benefit: Benefit) -> list[Plan]:
        return [plan for plan in self.plans if plan.benefit is benefit and not plan.retired]

    def plan(self, benefit: Benefit, code: str | None) -> Plan | None:
        """The plan with this code, even if it is retired."""
        return next((plan for plan in self.plans if plan.benefit is benefit and plan.code == code), None)


@dataclass(frozen=True, kw_only=True)
class Provider:
    name: str
    specialty: str = ""
    #: The IDs of the plans whose network includes this provider.
    plan_ids: frozenset[int] = frozenset()


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A glossary entry, or a question and its answer. `text` may hold the placeholders of `answers.FIGURES`."""

    topic: str
    question: str
    phrases: tuple[str, ...]
    text: str


@dataclass(frozen=True, kw_only=True, eq=False)
class Catalog:
    """It hashes by identity, so anything derived from one version can be cached against it."""

    version: str = ""
    employer: str = ""
    hr_email: str = ""
    hr_phone: str = ""
    years: Mapping[int, PlanYear] = field(default_factory=dict)
    providers: tuple[Provider, ...] = ()
    answers: tuple[Answer, ...] = ()

    def year_or_nearest(self, year: int, today: date) -> PlanYear | None:
        return self.years.get(year) or self.year_of_interest(today)

    def year_of_interest(self, today: date) -> PlanYear | None:
        """The year to talk about before the employee has said why they came."""
        years = [self.years[year] for year in sorted(self.years)]
        open_now = (year for year in years if year.is_open(today))
        current_or_next = (year for year in years if year.ends_on >= today)
        return next(open_now, None) or next(current_or_next, None) or next(reversed(years), None)
