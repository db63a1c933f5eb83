"""What HR has decided, frozen at one version."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from typing import Annotated

from pydantic import Field, field_validator

from policy.rules.benefits import AccountLimits, Adjustment, Benefit, Plan
from policy.rules.ceilings import KNOWN_AFFORDABILITY, KNOWN_CEILINGS, Ceilings
from policy.rules.codes import (
    ARREARS,
    HEALTH_ACCOUNTS,
    HSA,
    LIMITED_FSA,
    MEDICAL,
    DefaultElection,
    EventStart,
    Relationship,
)
from policy.rules.dates import DAY, add_months, birthday, month_end
from policy.rules.elections import Employee, HsaFacts, Person
from policy.rules.lines import Line
from policy.rules.rates import STANDARD_TIERS, Tier
from policy.rules.timing import USUAL_START, Schedule, StartRule
from policy.rules.values import Day, Frozen, Hours, Label, Money, Name, Sentence, Slug


class EmployeeClass(Frozen):
    code: Slug
    name: Name
    eligible: bool = True


class Fact(Frozen):
    code: Slug
    name: Name
    #: With one, the employee is asked. Without, HR sets it.
    question: Sentence = ""


class Carrier(Frozen):
    code: Slug
    name: Name
    tax_id: Label = ""
    group_number: Label = ""


class YearSettings(Frozen):
    """A plan file's `[year]`."""

    starts_on: Day
    enrollment_opens: Day
    enrollment_closes: Day
    default_election: DefaultElection = DefaultElection.KEEP
    minimum_hours: Hours = Decimal(30)
    new_hire_days: Annotated[int, Field(ge=0, le=365)] = 30
    life_event_days: Annotated[int, Field(ge=30, le=365)] = 30
    medicaid_days: Annotated[int, Field(ge=60, le=365)] = 60
    life_event_start: EventStart = EventStart.FIRST_OF_NEXT_MONTH
    child_age_limit: Annotated[int, Field(ge=26, le=40)] = 26
    keeps_disabled_children: bool = False
    # A year's care for one person, for estimates.
    care_cost_low: Money = Decimal(500)
    care_cost_moderate: Money = Decimal(3000)
    care_cost_high: Money = Decimal(15000)

    @field_validator("starts_on")
    @classmethod
    def is_the_first(cls, day: date) -> date:
        if day.day != 1:
            raise ValueError("a plan year starts on the 1st of a month")
        return day


class PlanYear(YearSettings):
    """Twelve months of one employer's benefits."""

    classes: tuple[EmployeeClass, ...] = ()
    facts: tuple[Fact, ...] = ()
    start_rules: tuple[StartRule, ...] = ()
    schedules: tuple[Schedule, ...] = ()
    tiers: dict[str, tuple[Tier, ...]] = {}
    benefits: tuple[Benefit, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    carriers: tuple[Carrier, ...] = ()
    #: Those that HR has entered or corrected.
    ceilings: tuple[Ceilings, ...] = ()

    # Dates

    @property
    def year(self) -> int:
        """It is named for the year in which it starts."""
        return self.starts_on.year

    @cached_property
    def ends_on(self) -> date:
        return add_months(self.starts_on, 12) - DAY

    @property
    def calendar_years(self) -> range:
        return range(self.starts_on.year, self.ends_on.year + 1)

    def nearest_day(self, day: date) -> date:
        return min(max(day, self.starts_on), self.ends_on)

    def is_open(self, today: date) -> bool:
        return self.enrollment_opens <= today <= self.enrollment_closes

    def cover_starts(self, employee: Employee, code: str) -> date:
        """When their wait for this benefit ends, in whatever year that is."""
        rules = (rule for rule in self.start_rules if rule.is_for(code) and rule.when.fits(employee))
        own = next(rules, USUAL_START).start(employee.hire_date)
        return max(own, self.cover_starts(employee, MEDICAL)) if code in (HSA, LIMITED_FSA) else own

    @cached_property
    def longest_wait(self) -> timedelta:
        """For any benefit, with the rest of the month in which it ends."""
        return (max((rule.waiting_days for rule in self.start_rules), default=0) + 31) * DAY

    def hsa_last_day(self, facts: HsaFacts) -> date | None:
        """The last day on which HSA money may go in, if Medicare starts by the end of this plan year."""
        if facts.medicare_from is None or facts.medicare_from > self.ends_on:
            return None
        return max(facts.medicare_from.replace(day=1), self.starts_on) - DAY

    # Pay

    @cached_property
    def pay_dates(self) -> dict[str, tuple[date, ...]]:
        """Each schedule's deduction dates, by its key."""
        return {each.key: tuple(sorted(each.dates)) or each.regular_dates(self.starts_on) for each in self.schedules}

    def schedule_key(self, employee: Employee) -> str:
        """For someone whom no schedule fits, it is the key that a plain one for their frequency would have."""
        own = (each for each in self.schedules if each.frequency is employee.pay_frequency and each.when.fits(employee))
        return next((each.key for each in own), employee.pay_frequency.value)

    def dates_of(self, key: str) -> tuple[date, ...]:
        """A key from another plan year, which this one lacks, gets the plain schedule of its frequency."""
        return self.pay_dates.get(key) or self.pay_dates.get(key.partition("-")[0], ())

    # Benefits

    @cached_property
    def by_code(self) -> dict[str, Benefit]:
        return {benefit.code: benefit for benefit in self.benefits}

    @cached_property
    def decision_order(self) -> tuple[Benefit, ...]:
        """The employer's order, except that a benefit waits for those that it depends on.

        The law decides the health accounts by the medical plan, and then in the order of `HEALTH_ACCOUNTS`, as far as
        the employer's own conditions allow.
        """
        waiting, ordered = dict(self.by_code), []
        while waiting:
            ready = [code for code, benefit in waiting.items() if benefit.depends_on.isdisjoint(waiting)]
            later_accounts = [code for code in HEALTH_ACCOUNTS if code in waiting][1:]
            preferred = [code for code in ready if code not in later_accounts]
            ordered.append(waiting.pop((preferred or ready or list(waiting))[0]))
        return tuple(ordered)

    @cached_property
    def plain_lines(self) -> dict[object, Line]:
        """Those that pricing has made so far."""
        return {}

    @cached_property
    def paid_to_beneficiaries(self) -> tuple[Benefit, ...]:
        return tuple(benefit for benefit in self.benefits if benefit.has_beneficiaries)

    @property
    def deducted(self) -> tuple[Benefit | Adjustment, ...]:
        """All that can be a row in the payroll file."""
        return (*self.benefits, *self.adjustments)

    def plan(self, benefit: str, code: str | None) -> Plan | None:
        """The plan with this code, even if it is retired."""
        return self.by_code[benefit].plan(code) if benefit in self.by_code else None

    def tiers_of(self, benefit: Benefit) -> tuple[Tier, ...]:
        return self.tiers[benefit.tiers] if benefit.tiers else STANDARD_TIERS

    def age_limit(self, benefit: Benefit | None = None) -> int:
        """A benefit's limit for children. With none given, the highest that any benefit has."""
        if benefit:
            return benefit.child_age_limit or self.child_age_limit
        return self._highest_age_limit

    @cached_property
    def _highest_age_limit(self) -> int:
        limits = (self.age_limit(each) for each in self.benefits if Relationship.CHILD in each.dependents)
        return max(limits, default=self.child_age_limit)

    def ages_out_on(self, person: Person, benefit: Benefit | None = None) -> date | None:
        """The birthday on which a child reaches the age limit, in whatever year that is."""
        stays = not person.is_child or (person.disabled and self.keeps_disabled_children)
        return None if stays else birthday(person.birth_date, self.age_limit(benefit))

    def last_day_for(self, person: Person, benefit: Benefit | None = None) -> date | None:
        """The end of that birthday's month, if it comes by the end of this plan year."""
        day = self.ages_out_on(person, benefit)
        return month_end(day) if day and day <= self.ends_on else None

    def has_outgrown(self, person: Person, day: date) -> bool:
        """Whether a child has left the household by then. One who is disabled stays in it, on a plan or not."""
        return not person.disabled and (self.last_day_for(person) or date.max) < day

    # The law's limits

    @cached_property
    def ceilings_on_file(self) -> dict[int, Ceilings]:
        return KNOWN_CEILINGS | {each.year: each for each in self.ceilings}

    @cached_property
    def affordability_percent(self) -> Decimal | None:
        """It can fall from year to year, so an earlier one never stands in."""
        entered = self.ceilings_on_file.get(self.year)
        return (entered and entered.affordability_percent) or KNOWN_AFFORDABILITY.get(self.year)

    @property
    def hsa_limits(self) -> AccountLimits:
        """The employer's own."""
        return self.by_code[HSA].limits if HSA in self.by_code else AccountLimits()

    def limit(self, name: str, own: Decimal | None = None, year: int | None = None) -> Decimal:
        """A ceiling by name, or the employer's own figure if that is lower.

        Until a year's ceilings are on file, the employer's figure is trusted. With none, the latest earlier year's
        ceiling stands in, which is safe because they do not fall.
        """
        year, on_file = year or self.year, self.ceilings_on_file
        if own is not None and year not in on_file:
            return own
        ceiling: Decimal = getattr(on_file[max((y for y in on_file if y <= year), default=min(on_file))], name)
        return ceiling if own is None else min(own, ceiling)


@dataclass(frozen=True, kw_only=True)
class Provider:
    name: str
    specialty: str = ""
    #: The plan year and the code of each medical plan whose network includes this provider.
    plans: frozenset[tuple[int, str]] = frozenset()


@dataclass(frozen=True, kw_only=True)
class GlossaryEntry:
    """A term or a question, and its answer. `text` may hold the names in `placeholders.FIGURES`."""

    topic: str
    question: str
    phrases: tuple[str, ...]
    text: str
    #: The code of the benefit that it is about, if it is about one.
    benefit: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Catalog:
    """It hashes by identity, so anything derived from one version can be cached against it."""

    version: str = ""
    employer: str = ""
    hr_email: str = ""
    hr_phone: str = ""
    #: HR's own wording of the salary-reduction agreement, if it has any.
    agreement: str = ""
    #: In order.
    years: Mapping[int, PlanYear] = field(default_factory=dict)
    #: The plan years that cannot be priced as they stand, because HR is part-way through a change.
    unready: frozenset[int] = frozenset()
    providers: tuple[Provider, ...] = ()
    glossary: tuple[GlossaryEntry, ...] = ()
    #: By the code of a benefit, of an adjustment, or "arrears".
    deduction_codes: Mapping[str, str] = field(default_factory=dict)
    eligibility_edited_on: date | None = None
    #: The percentage of gross pay that one paycheck's deductions may come to.
    deduction_cap: int = 50
    arrears_under_own_code: bool = False
    #: The primary keys of the rows behind it: by plan year, and by plan year, benefit code and plan code.
    year_ids: Mapping[int, int] = field(default_factory=dict)
    plan_ids: Mapping[tuple[int, str, str], int] = field(default_factory=dict)

    @cached_property
    def pay_dates(self) -> dict[date, list[Schedule]]:
        """Every pay date on file, in order, with the schedules that have it."""
        found: dict[date, list[Schedule]] = {}
        for plan_year in self.years.values():
            for schedule in plan_year.schedules:
                for day in plan_year.pay_dates[schedule.key]:
                    found.setdefault(day, []).append(schedule)
        return dict(sorted(found.items()))

    @cached_property
    def deducted(self) -> dict[str, str]:
        """The name of all that payroll can deduct for in any year, by code."""
        return {each.code: each.name for year in self.years.values() for each in year.deducted} | {ARREARS: "Arrears"}

    def name_of(self, deducted: str | None) -> str:
        return self.deducted.get(deducted or ARREARS, str(deducted))

    def year_of(self, day: date) -> int:
        """The name of the plan year that holds this day, on file or not. All of them start in one month."""
        month = next((each.starts_on.month for each in self.years.values()), 1)
        return day.year - (day.month < month)

    def year_on(self, day: date) -> PlanYear | None:
        return self.years.get(self.year_of(day))

    def year_of_interest(self, today: date) -> PlanYear | None:
        """The year to talk about before the employee has said why they came."""
        years = list(self.years.values())
        open_now = (year for year in years if year.is_open(today))
        current_or_next = (year for year in years if year.ends_on >= today)
        return next(open_now, None) or next(current_or_next, None) or next(reversed(years), None)

    def live_years(self, today: date) -> list[PlanYear]:
        """The plan year that is running, and any later one whose enrollment has opened."""
        years = self.years.values()
        return [each for each in years if min(each.starts_on, each.enrollment_opens) <= today <= each.ends_on]
