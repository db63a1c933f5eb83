"""Where an employee stands on a day. Their page, the chat, statements, HR's reminders and every email read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import cast

from policy.rules import eligibility
from policy.rules.case import History, Window
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNTS, ADJUSTMENT, Event
from policy.rules.dates import month_end
from policy.rules.elections import Employee
from policy.rules.eligibility import Request
from policy.rules.lines import Line
from policy.rules.money import ZERO
from policy.rules.payroll import Deduction
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement

AS_NEW_HIRE = Request(event=Event.NEW_HIRE)


class YearState(Enum):
    """How one plan year stands. A draft never changes it."""

    ENROLLED = auto()
    WAIVED = auto()
    DEFAULTED = auto()
    #: All that they have submitted waits for HR.
    WAITING = auto()
    #: They have left, are leaving, or are no longer eligible.
    ENDED = auto()
    #: They have submitted nothing, and still may.
    OPEN = auto()
    #: They have submitted nothing, and the deadline has passed.
    MISSED = auto()
    #: They have nothing, and have missed nothing: it has yet to open, or it is not for them.
    CLOSED = auto()


@dataclass(frozen=True)
class Ending:
    #: Otherwise they lost eligibility.
    is_leaving: bool
    #: The last day of employment, or the day on which eligibility was lost.
    event_date: date
    #: The last day of any coverage. None if it ended before any began.
    last_day: date | None
    #: False for someone who had waived everything, or whose coverage had already run out.
    costs_coverage: bool = True


@dataclass(frozen=True)
class Paycheck:
    pay_date: date
    deductions: tuple[Deduction, ...]

    @property
    def total(self) -> Decimal:
        return sum((each.amount for each in self.deductions), ZERO)

    @property
    def catch_up(self) -> Decimal:
        """The part of the total that settles earlier days' premiums. A refund is negative."""
        return sum((each.amount for each in self.deductions if each.benefit is None), ZERO)


@dataclass(frozen=True, kw_only=True)
class OnFile:
    """What counts today. `History` is what a change builds on, so it also has what waits for HR."""

    #: For last plan year and every later one. They stop where an ending stops them, even one that is still ahead.
    lines: tuple[Line, ...] = ()
    #: The plan years with a record in force, each with whether the default made all of them.
    by_default: tuple[tuple[int, bool], ...] = ()
    ending: Ending | None = None
    #: By record ID, the statements that have been revised since they were submitted.
    revised: Mapping[str, Statement] = field(default_factory=dict)
    #: Every deduction from today on, as things stand or as if a statement took effect. It may read the database.
    forecast: Callable[[Statement | None], Sequence[Deduction]] = lambda statement: ()


@dataclass(frozen=True, kw_only=True)
class Standing:
    catalog: Catalog
    employee: Employee
    today: date
    history: History = field(default_factory=History)
    on_file: OnFile = OnFile()

    # What they have

    @cached_property
    def years(self) -> list[int]:
        """The plan years worth showing: those that are running or open, or else the next one."""
        live = [each.year for each in self.catalog.live_years(self.today)]
        held = [year for year in self.history.years if year >= self.catalog.year_of(self.today)]
        nearest = self.catalog.year_of_interest(self.today)
        found = sorted({*live, *held, *(window.year for window in self.openings)})
        return found or ([nearest.year] if nearest else [])

    def lines_of(self, year: int) -> list[Line]:
        return [line for line in self.on_file.lines if self.catalog.year_of(line.starts_on) == year]

    @property
    def in_force(self) -> list[Line]:
        return [line for line in self.on_file.lines if line.covers(self.today)]

    @property
    def coming(self) -> list[Line]:
        return [line for line in self.on_file.lines if line.starts_on > self.today]

    @property
    def ending(self) -> Ending | None:
        return self.on_file.ending

    def has_coverage(self, year: int) -> bool:
        return any(line.kind != ADJUSTMENT for line in self.lines_of(year))

    def state_of(self, year: int) -> YearState:
        holding, by_default = self.history.of(year), dict(self.on_file.by_default).get(year)
        if self.ending and holding.plan_year and not (self.opening_for(year) and holding.elections is None):
            return YearState.ENDED
        if holding.elections is None:
            if self.opening_for(year):
                return YearState.OPEN
            return YearState.MISSED if self.missed_deadline(year) else YearState.CLOSED
        if by_default is None:
            return YearState.WAITING
        if by_default:
            return YearState.DEFAULTED
        return YearState.ENROLLED if self.has_coverage(year) else YearState.WAIVED

    # What is pending

    def awaits_hr(self, year: int) -> bool:
        return self.history.of(year).awaits_hr

    def awaits_insurer(self, line: Line) -> bool:
        """An approval that starts on a later day is no longer a wait."""
        approved = (each.amount for each in self.history.approvals if each.applies_to(line))
        return line.amount > max([line.amount_in_force, *approved])

    # What they may do

    def decide(self, request: Request) -> Window | Refused:
        try:
            return eligibility.decide(self.catalog, self.employee, request, self.today, self.history)
        except Refused as refused:
            return refused

    @cached_property
    def refusal(self) -> Refused | None:
        """Why they can enroll in nothing, whatever the occasion."""
        found = self.decide(Request(event=Event.NO_EVENT))
        return found if isinstance(found, Refused) and found.reason in eligibility.ABOUT_THE_EMPLOYEE else None

    @cached_property
    def openings(self) -> list[Window]:
        """For each plan year in which they may choose freely today, the window that stays open longest."""
        years = (each.year for each in self.catalog.live_years(self.today))
        requests = [AS_NEW_HIRE, *(Request(event=Event.OPEN_ENROLLMENT, plan_year=year) for year in years)]
        found: dict[int, Window] = {}
        for window in (each for each in map(self.decide, requests) if isinstance(each, Window)):
            found[window.year] = max(found.get(window.year, window), window, key=lambda each: each.deadline or date.max)
        return [found[year] for year in sorted(found)]

    def opening_for(self, year: int) -> Window | None:
        return next((window for window in self.openings if window.year == year), None)

    def misses_year(self, year: int) -> Refused | None:
        """Why their own dates leave them no day of coverage in this plan year."""
        plan_year, employee, left = self.catalog.years[year], self.employee, self.employee.termination_date
        start = max(eligibility.first_start(plan_year, employee), plan_year.starts_on)
        if start > plan_year.ends_on:
            return Refused(Reason.HIRED_AFTER_YEAR, hired=employee.hire_date, start=start, year=year)
        if left and month_end(left) < start:
            return Refused(Reason.LEAVING_BEFORE_START, left=left, start=start)
        return None

    def why_closed(self, year: int) -> Refused | None:
        """Why they cannot choose freely for this plan year. A deadline is named only if it was theirs to meet."""
        plan_year, employee = self.catalog.years[year], self.employee
        if self.opening_for(year):
            return None
        if refused := self.refusal or eligibility.why_excluded(plan_year, employee):
            return refused
        if refused := self.misses_year(year):
            return refused
        deadline = max(plan_year.enrollment_closes, eligibility.new_hire_deadline(plan_year, employee))
        if self.today > deadline:
            return Refused(Reason.WINDOW_CLOSED, year=year, deadline=deadline)
        event = Event.NEW_HIRE if self.today > plan_year.enrollment_closes else Event.OPEN_ENROLLMENT
        found = self.decide(Request(event=event, plan_year=year))
        return found if isinstance(found, Refused) else None

    def missed_deadline(self, year: int) -> date | None:
        """The last day on which they could have enrolled in this plan year, once it has passed."""
        refused = self.why_closed(year)
        return cast(date, refused.facts["deadline"]) if refused and refused.reason is Reason.WINDOW_CLOSED else None

    @property
    def next_enrollment(self) -> PlanYear | None:
        """The next open enrollment that has yet to begin, if they can expect to take part."""
        if self.refusal or self.employee.termination_date:
            return None
        return next((each for each in self.catalog.years.values() if each.enrollment_opens > self.today), None)

    @property
    def days_to_report(self) -> int:
        """For most life events."""
        return min(self.catalog.years[year].life_event_days for year in self.years)

    # What they pay

    def paychecks(self, statement: Statement | None = None) -> list[Paycheck]:
        """Those that they will get, as things stand or as if this statement took effect today."""
        found = self._pay_dates(statement) if statement else self._as_things_stand
        return [each for each in found if each.pay_date <= self.last_pay_date]

    @property
    def after_last_paycheck(self) -> Decimal:
        """What a leaver's last days of coverage cost beyond their last paycheck. A refund is negative."""
        later = (
            each for check in self._as_things_stand if check.pay_date > self.last_pay_date for each in check.deductions
        )
        # Savings that are never taken are not owed.
        return sum((each.amount for each in later if each.benefit not in ACCOUNTS or each.amount < 0), ZERO)

    @cached_property
    def last_pay_date(self) -> date:
        """A leaver's is the first on or after their last day of work."""
        if not (self.ending and self.ending.is_leaving):
            return date.max
        days = (day for each in self.catalog.years.values() for day in each.dates_of(each.schedule_key(self.employee)))
        return min((day for day in days if day >= self.ending.event_date), default=date.max)

    @cached_property
    def _as_things_stand(self) -> list[Paycheck]:
        return self._pay_dates(None)

    def _pay_dates(self, statement: Statement | None) -> list[Paycheck]:
        # A credit that is paid in cash is pay, and not a deduction.
        deductions = (each for each in self.on_file.forecast(statement) if not each.is_cash)
        return [Paycheck(day, tuple(own)) for day, own in groupby(deductions, lambda each: each.pay_date)]

    @property
    def next_paycheck(self) -> Paycheck | None:
        return next(iter(self.paychecks()), None)

    def first_paycheck(self, statement: Statement) -> Paycheck | None:
        """The first that this statement would reach."""
        plan_year = self.catalog.years[statement.plan_year]
        # A plan year's first pay date may have been moved to before its first day.
        first = min(plan_year.dates_of(plan_year.schedule_key(self.employee)), default=plan_year.starts_on)
        start = first if statement.starts_on <= plan_year.starts_on else statement.starts_on
        return next((each for each in self.paychecks(statement) if each.pay_date >= start), None)
