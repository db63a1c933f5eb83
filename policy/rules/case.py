"""Everything that the rules need to know about one employee's request."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from policy.rules import payroll
from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, Benefit, Event, Period
from policy.rules.elections import Elections, Employee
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
    starts_on: date
    deadline: date | None = None
    #: Whether any election may change. Otherwise the change must fit the event.
    unrestricted: bool = False
    needs_approval: bool = False


@dataclass(frozen=True)
class Approval:
    """Life cover that the insurer has approved."""

    starts_on: date
    cover: Decimal
    #: It lapses with the employee's coverage, so it does not follow them into a rehire.
    last_day: date | None = None

    def applies_from(self, day: date) -> bool:
        return self.last_day is None or day <= self.last_day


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


@dataclass(frozen=True, kw_only=True)
class History:
    years: Mapping[int, Holding] = field(default_factory=dict)
    approvals: tuple[Approval, ...] = ()

    def of(self, year: int) -> Holding:
        return self.years.get(year) or Holding()


@dataclass(frozen=True, kw_only=True)
class Case:
    plan_year: PlanYear
    employee: Employee
    today: date
    window: Window
    history: History = History()
    #: Benefits that HR starts again as they are, because their record began too late.
    brought_forward: frozenset[Benefit] = frozenset()

    @property
    def starts_on(self) -> date:
        return self.window.starts_on

    @cached_property
    def holding(self) -> Holding:
        return self.history.of(self.plan_year.year)

    @cached_property
    def settled_on(self) -> date:
        """When this change and every earlier record have all started. A backdated change starts before it."""
        if self.brought_forward:
            return self.starts_on
        return max(self.starts_on, (self.holding.elections and self.holding.starts_on) or self.starts_on)

    @cached_property
    def held(self) -> Elections | None:
        """The elections that a change starts from, less what will have ended by itself by then."""
        held = self.holding.elections
        if held is None:
            return None
        last_days = {person.name: self.plan_year.last_day_for(person) for person in held.people or ()}
        gone = {name for name, last_day in last_days.items() if last_day and last_day < self.starts_on}
        if (hsa_until := held.hsa_facts.last_day(self.plan_year.year)) and hsa_until < self.starts_on:
            held = held.but(hsa=ZERO)
        return held.but(people=tuple(person for person in held.people or () if person.name not in gone))

    @cached_property
    def pay_dates(self) -> tuple[date, ...]:
        return self.plan_year.pay_dates.get(self.employee.pay_frequency, ())

    @property
    def first_open_day(self) -> date:
        """Pay dates before today are closed, so a backdated change reaches only the later ones."""
        return max(self.starts_on, self.today)

    @cached_property
    def pay_dates_left(self) -> int:
        return self.pay_dates_until(None)

    def pay_dates_until(self, last_day: date | None) -> int:
        return sum(self.first_open_day <= day <= (last_day or day) for day in self.pay_dates)

    @cached_property
    def contributions(self) -> dict[Benefit, dict[date, Decimal]]:
        """What payroll puts into each account on each date without this change, if HR approves today what waits."""
        today, holding = self.today, self.holding
        booked = [
            *(replace(each, replaced_on=min(each.replaced_on or today, today)) for each in holding.booked),
            *(Booked(line, self.employee.pay_frequency, today) for line in holding.lines if line.benefit in ACCOUNTS),
        ]
        return {account: payroll.contributions(booked, self.plan_year.pay_dates, account) for account in ACCOUNTS}

    def taken(self, account: Benefit, before: date | None = None) -> Decimal:
        """What the account will have taken by the time this change reaches payroll."""
        before = before or self.first_open_day
        return sum((amount for day, amount in self.contributions[account].items() if day < before), ZERO)

    def next_contribution(self, account: Benefit) -> Decimal:
        """What an account that is left alone takes from a paycheck."""
        first = max(self.settled_on, self.today)
        return next((amount for day, amount in self.contributions[account].items() if day >= first), ZERO)

    def premium_per_paycheck(self, monthly: Decimal) -> Decimal:
        """Premiums use the whole year's pay dates, so they are not squeezed into a short year."""
        return to_cents(monthly * 12 / len(self.pay_dates))

    def account_per_paycheck(self, account: Benefit, annual: Decimal, until: date | None = None) -> Decimal:
        """`until` is the account's last day, from `accounts.last_day`."""
        left = self.pay_dates_until(until)
        return to_cents(max(annual - self.taken(account), ZERO) / left) if left else ZERO

    def yearly(self, account: Benefit, amount: Decimal, per: Period, until: date | None = None) -> Decimal:
        """The election that this much each period comes to: what is already taken, and the periods left."""
        if per is Period.YEAR or not amount:
            return amount
        first, last = self.first_open_day, until or self.plan_year.ends_on
        if per is Period.PAYCHECK:
            periods = self.pay_dates_until(until)
        elif per in TIMES_A_MONTH:
            periods = ((last.year - first.year) * 12 + last.month - first.month + 1) * TIMES_A_MONTH[per]
        else:
            periods = ((last - first).days + 1) // DAYS_IN[per]
        return self.taken(account) + amount * max(periods, 1)
