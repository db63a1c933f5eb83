"""Everything that the rules need to know about one employee's request."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property

from policy.rules.catalog import PlanYear
from policy.rules.elections import Elections, Employee
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents
from policy.rules.terms import Benefit, Event, Period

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


@dataclass(frozen=True, kw_only=True)
class Holding:
    """What an employee has for one plan year, counting records that still wait for HR."""

    #: None when there is no record, or when cover has been ended since.
    elections: Elections | None = None
    starts_on: date | None = None
    lines: tuple[Line, ...] = ()
    #: What each account has taken on pay dates that are closed.
    taken: Mapping[Benefit, Decimal] = field(default_factory=dict)
    #: What each account takes from a paycheck now.
    per_paycheck: Mapping[Benefit, Decimal] = field(default_factory=dict)
    awaits_hr: bool = False


@dataclass(frozen=True, kw_only=True)
class History:
    years: Mapping[int, Holding] = field(default_factory=dict)
    approvals: tuple[Approval, ...] = ()

    def of(self, year: int) -> Holding:
        return self.years.get(year) or Holding()


@dataclass(frozen=True, kw_only=True)
class Case:
    terms: PlanYear
    employee: Employee
    today: date
    window: Window
    history: History = History()

    @property
    def starts_on(self) -> date:
        return self.window.starts_on

    @cached_property
    def holding(self) -> Holding:
        return self.history.of(self.terms.year)

    @cached_property
    def held(self) -> Elections | None:
        """The elections that a change starts from, less any child who will have aged out by then."""
        held = self.holding.elections
        if held is None:
            return None
        covered = (person for line in self.holding.lines for person in line.people)
        gone = {person.name for person in covered if person.last_day and person.last_day < self.starts_on}
        return held.but(people=tuple(person for person in held.people or () if person.name not in gone))

    @cached_property
    def pay_dates(self) -> tuple[date, ...]:
        return self.terms.pay_dates.get(self.employee.pay_frequency, ())

    @cached_property
    def pay_dates_left(self) -> int:
        first = max(self.starts_on, self.today)
        return sum(day >= first for day in self.pay_dates)

    def taken(self, account: Benefit) -> Decimal:
        """What the account will have taken by the time this change starts."""
        taken = self.holding.taken.get(account, ZERO)
        if self.held is None or not self.held.takes(account):
            return taken
        first = max(self.today, self.holding.starts_on or self.today)
        between = sum(first <= day < self.starts_on for day in self.pay_dates)
        still_to_come = between * self.holding.per_paycheck.get(account, ZERO)
        return min(taken + still_to_come, max(taken, self.held.amount(account)))

    def premium_per_paycheck(self, monthly: Decimal) -> Decimal:
        """Premiums use the whole year's pay dates, so they are not squeezed into a short year."""
        return to_cents(monthly * 12 / len(self.pay_dates))

    def account_per_paycheck(self, account: Benefit, annual: Decimal) -> Decimal:
        if not self.pay_dates_left:
            return ZERO
        return to_cents(max(annual - self.taken(account), ZERO) / self.pay_dates_left)

    def yearly(self, account: Benefit, amount: Decimal, per: Period) -> Decimal:
        """The election that this much each period comes to: what is already taken, and the periods left."""
        if per is Period.YEAR or not amount:
            return amount
        first = max(self.starts_on, self.today)
        if per is Period.PAYCHECK:
            periods = self.pay_dates_left
        elif per in TIMES_A_MONTH:
            periods = (13 - first.month) * TIMES_A_MONTH[per]
        else:
            periods = ((self.terms.ends_on - first).days + 1) // DAYS_IN[per]
        return self.taken(account) + amount * max(periods, 1)
