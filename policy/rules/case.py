"""Everything that the rules need to know about one employee's request."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from policy.rules import payroll
from policy.rules.benefits import Benefit
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, HEALTH_PLANS, HSA, Event, Period
from policy.rules.conditions import Condition
from policy.rules.dates import DAY
from policy.rules.elections import WAIVER, Choice, Elections, Employee, Person
from policy.rules.identity import ids_of
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents
from policy.rules.payroll import Booked

TIMES_A_MONTH = {Period.MONTH: 1, Period.HALF_MONTH: 2}
DAYS_IN = {Period.TWO_WEEKS: 14, Period.WEEK: 7}


@dataclass(frozen=True, kw_only=True)
class Window:
    """Permission to enroll or to change."""

    year: int
    event: Event
    event_date: date | None = None
    #: A benefit with a longer wait starts later: see `Case.start_of`.
    starts_on: date
    #: None when there is none, as for reporting that someone is no longer eligible.
    deadline: date | None = None
    #: Whether any election may change. Otherwise the change must fit the event.
    unrestricted: bool = False
    needs_approval: bool = False
    #: Accounts never look back, even where coverage does.
    accounts_from: date | None = None
    #: The day of the request, if what it adds to earlier days' premiums cannot be pre-tax.
    post_tax_before: date | None = None

    # For a life event

    #: The IDs of the dependents whom it happened to. None until they have been named.
    people: tuple[str, ...] | None = None
    includes_employee: bool = True
    #: The codes of the benefits whose election may change. None for all.
    benefits: frozenset[str] | None = None
    #: It is past its deadline, so it can only remove those who are no longer eligible.
    is_late: bool = False
    #: When whatever does not look back starts. It may be after the plan year.
    looks_forward_to: date | None = None
    health_looks_back: bool = False
    #: The first day without someone who has died, or who lost eligibility in an earlier plan year.
    removed_from: date | None = None


@dataclass(frozen=True, kw_only=True)
class Approval:
    """An amount of cover that the insurer has approved."""

    benefit: str
    starts_on: date
    amount: Decimal
    #: The spouse or partner whom it is for. None for the employee, or for their children.
    partner: Person | None = None
    #: It lapses with the employee's coverage, so it does not follow them into a rehire.
    last_day: date | None = None

    def applies_to(self, line: Line) -> bool:
        has_lapsed = self.last_day is not None and self.last_day < line.starts_on
        return self.benefit == line.benefit and not has_lapsed and is_same_partner(self.partner, partner_on(line))


def partner_on(line: Line) -> Person | None:
    return next((person for person in line.people if not person.is_child), None)


def is_same_partner(one: Person | None, other: Person | None) -> bool:
    return (one and one.id) == (other and other.id)


@dataclass(frozen=True, kw_only=True)
class Holding:
    """What an employee has for one plan year, counting records that still wait for HR."""

    #: None when there is no record, or when cover has been ended since.
    elections: Elections | None = None
    #: The latest day on which any of its records starts.
    starts_on: date | None = None
    lines: tuple[Line, ...] = ()
    #: Every account line that payroll has ever been given, replaced ones included.
    booked: tuple[Booked, ...] = ()
    awaits_hr: bool = False
    #: None when there is no record.
    plan_year: PlanYear | None = None
    #: The employee's details as each record had them.
    elected_as: tuple[Employee, ...] = ()

    @property
    def cutover(self) -> date:
        """Earlier pay dates belong to the system that these elections were imported from."""
        return (self.lines and self.lines[0].cutover) or date.min

    def contributions(self, code: str, employee: Employee, today: date) -> dict[date, Decimal]:
        """What payroll puts into an account on each date, if HR approves today whatever waits."""
        if self.plan_year is None:
            return {}
        schedule = self.plan_year.schedule_key(employee)
        booked = [
            *(replace(each, replaced_on=min(each.replaced_on or today, today)) for each in self.booked),
            *(Booked(line, schedule, today) for line in self.lines if line.is_account),
        ]
        return payroll.contributions(booked, self.plan_year, code)


NO_HOLDING = Holding()


@dataclass(frozen=True, kw_only=True)
class SharedUse:
    """What one employee takes, in a plan year, of the limits that spouses share."""

    employee: Employee
    hsa: Decimal = ZERO
    has_family_plan: bool = False
    dependent_care: Decimal = ZERO


@dataclass(frozen=True, kw_only=True)
class History:
    years: Mapping[int, Holding] = field(default_factory=dict)
    approvals: tuple[Approval, ...] = ()
    #: Every dependent whom a record has ever named, by ID, as last given.
    people: Mapping[str, Person] = field(default_factory=dict)
    #: By plan year, for a co-worker who names this employee as their spouse. Its figures are never shown.
    spouse_uses: Mapping[int, SharedUse] = field(default_factory=dict)

    def of(self, year: int) -> Holding:
        return self.years.get(year, NO_HOLDING)


@dataclass(frozen=True, kw_only=True)
class Case:
    plan_year: PlanYear
    employee: Employee
    today: date
    window: Window
    history: History = History()
    #: Benefits that HR starts again as they are, because their record began too late.
    brought_forward: frozenset[str] = frozenset()
    #: Only when HR asks for new prices. By code: the employee as they were when that line was priced.
    priced_for: Mapping[str, Employee] = field(default_factory=dict)
    _starts: dict[str, date] = field(default_factory=dict, init=False, compare=False)
    _contributions: dict[str, dict[date, Decimal]] = field(default_factory=dict, init=False, compare=False)

    def __hash__(self) -> int:
        return hash((self.employee.employee_id, self.today))

    # When

    @property
    def starts_on(self) -> date:
        return self.window.starts_on

    def start_of(self, code: str) -> date:
        """When a change to this benefit starts. It is after the plan year for someone whose wait outlasts it."""
        if code not in self._starts:
            first = (code in ACCOUNTS and self.window.accounts_from) or self.starts_on
            asked = min(self.asked_from(code), self.plan_year.ends_on)
            may_wait = self.employee.hire_date + self.plan_year.longest_wait > first
            waited = self.plan_year.cover_starts(self.employee, code) if may_wait else first
            self._starts[code] = max(first, asked, waited)
        return self._starts[code]

    def asked_from(self, code: str) -> date:
        """The first day that the occasion gives for this benefit, in whatever year that is."""
        forward = self.window.looks_forward_to
        if forward is None or (self.window.health_looks_back and code in HEALTH_PLANS):
            return self.starts_on
        return max(min(forward, self.today + DAY) if code == HSA else forward, self.starts_on)

    @cached_property
    def settled_on(self) -> date:
        """When this change and every earlier record have all started. A backdated change starts before it."""
        if self.brought_forward:
            return self.starts_on
        return max(self.starts_on, (self.holding.elections and self.holding.starts_on) or self.starts_on)

    # What they hold

    @cached_property
    def holding(self) -> Holding:
        return self.history.of(self.plan_year.year)

    @property
    def neighbors(self) -> list[Holding]:
        """The plan years before and after this one."""
        return [self.history.of(self.plan_year.year + step) for step in (-1, 1)]

    @cached_property
    def held(self) -> Elections | None:
        """The elections that a change starts from, less what will have ended by itself by then."""
        held, plan_year = self.holding.elections, self.plan_year
        if held is None:
            return None
        # A benefit that HR has added since was neither taken nor left unanswered.
        choices = {benefit.code: held.choice(benefit.code) for benefit in plan_year.benefits}
        if HSA in choices and (plan_year.hsa_last_day(held.hsa_facts) or date.max) < self.starts_on:
            choices[HSA] = WAIVER
        people = (each for each in held.people or () if not plan_year.has_outgrown(each, self.starts_on))
        return held.but(people=tuple(people), choices=choices)

    def held_choice(self, code: str) -> Choice:
        return self.held.choice(code) if self.held else WAIVER

    def as_priced(self, code: str) -> "Case":
        """The case to judge the held elections by. Unless HR reprices, a change in the employee moves no price."""
        return replace(self, employee=self.priced_for[code]) if code in self.priced_for else self

    def held_line(self, code: str) -> Line | None:
        """The line that goes on if this benefit is left alone."""
        lines = (line for line in self.holding.lines if line.benefit == code and line.ends_on >= self.settled_on)
        return min(lines, key=lambda line: line.starts_on, default=None)

    # Conditions, and who is on what

    def holds(self, condition: Condition, elections: Elections) -> bool:
        """A benefit that is still unanswered is neither taken nor waived."""
        if condition.is_empty:
            return True
        takes, waives, with_partner = condition.takes, condition.waives, condition.covers_partner
        return (
            condition.fits(self.employee, elections.facts)
            and (takes is None or elections.takes(takes))
            and (waives is None or (waives in elections.choices and not elections.takes(waives)))
            and (with_partner is None or self._covers_partner(elections, with_partner))
        )

    def _covers_partner(self, elections: Elections, code: str) -> bool:
        people = self.covered(elections, self.plan_year.by_code[code]) if elections.takes(code) else ()
        return any(not person.is_child for person in people)

    def allows(self, condition: Condition, elections: Elections, *, is_held: bool) -> bool:
        """As `holds`, but what someone has is not taken away in mid-year by a change that is about something else."""
        if condition.is_empty or self.holds(condition, elections):
            return True
        held = self.held
        return is_held and held is not None and not self.window.unrestricted and not self.holds(condition, held)

    def coverable(self, elections: Elections, benefit: Benefit) -> tuple[Person, ...]:
        """Who in the household may be on this benefit."""
        if not (elections.people and benefit.dependents):
            return ()
        return tuple(each for each in elections.people if self._may_cover(each, elections, benefit))

    def _may_cover(self, person: Person, elections: Elections, benefit: Benefit) -> bool:
        condition = benefit.dependents.get(person.relationship)
        if condition is None:
            return False
        if (last_day := self.plan_year.last_day_for(person, benefit)) and last_day < self.start_of(benefit.code):
            return False
        if condition.is_empty:
            return True
        line = self.held_line(benefit.code) if self.held else None
        is_held = line is not None and person.id in ids_of(line.people)
        return self.allows(condition, elections, is_held=is_held)

    def covered(self, elections: Elections, benefit: Benefit) -> tuple[Person, ...]:
        """Who would be on this benefit, if it is taken."""
        coverable, listed = self.coverable(elections, benefit), elections.covers.get(benefit.code)
        return coverable if listed is None else tuple(each for each in coverable if each.id in listed)

    def on_file(self, person_id: str) -> Person | None:
        return (self.held and self.held.person(person_id)) or self.history.people.get(person_id)

    # Paychecks

    @cached_property
    def pay_dates(self) -> tuple[date, ...]:
        return self.plan_year.dates_of(self.plan_year.schedule_key(self.employee))

    def per_paycheck(self, yearly: Decimal) -> Decimal:
        """Premiums use the whole year's pay dates, so they are not squeezed into a short year."""
        return to_cents(yearly / len(self.pay_dates))

    def dates_left(self, code: str | None = None, until: date | None = None) -> list[date]:
        """The pay dates that this change reaches. Those before today are closed, even to a backdated change."""
        start = self.start_of(code) if code else self.starts_on
        if start > self.plan_year.ends_on:
            return []
        # A pay date that was moved to before the plan year counts as its first day.
        first = self.today if start <= self.plan_year.starts_on else max(self.today, start)
        first = max(first, self.holding.cutover)
        days = self.pay_dates
        return list(days[bisect_left(days, first) : bisect_right(days, until or date.max)])

    def contributions(self, code: str) -> dict[date, Decimal]:
        """What payroll puts into an account on each date without this change."""
        if code not in self._contributions:
            self._contributions[code] = self.holding.contributions(code, self.employee, self.today)
        return self._contributions[code]

    def taken_by_date(self, code: str) -> dict[date, Decimal]:
        """What the account will have taken by the time this change reaches payroll."""
        start, nearest = self.start_of(code), self.plan_year.nearest_day
        days = self.contributions(code).items()
        return {day: amount for day, amount in days if day < self.today or nearest(day) < start}

    def taken(self, code: str) -> Decimal:
        return sum(self.taken_by_date(code).values(), ZERO)

    def next_contribution(self, code: str) -> Decimal:
        """What an account that is left alone takes from a paycheck."""
        first = max(self.settled_on, self.today, self.holding.cutover)
        return next((amount for day, amount in self.contributions(code).items() if day >= first), ZERO)

    def account_per_paycheck(self, code: str, annual: Decimal, until: date | None = None) -> Decimal:
        """`until` is the account's last day, if that is before the year ends."""
        left = len(self.dates_left(code, until))
        return to_cents(max(annual - self.taken(code), ZERO) / left) if left else ZERO

    def yearly(self, code: str, amount: Decimal, per: Period, until: date | None = None) -> Decimal:
        """The election that this much each period comes to: what is already taken, and the periods left."""
        if per is Period.YEAR or not amount:
            return amount
        first, last = max(self.start_of(code), self.today), until or self.plan_year.ends_on
        if per is Period.PAYCHECK:
            periods = len(self.dates_left(code, until))
        elif per in TIMES_A_MONTH:
            periods = ((last.year - first.year) * 12 + last.month - first.month + 1) * TIMES_A_MONTH[per]
        else:
            periods = ((last - first).days + 1) // DAYS_IN[per]
        return self.taken(code) + amount * max(periods, 1)
