"""What coverage costs on each pay date. What payroll has taken of that is kept by `enrollment.payroll`."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import groupby, pairwise
from typing import NamedTuple

from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, HEALTHCARE_FSA, LIMITED_FSA, TaxTreatment
from policy.rules.dates import DAY
from policy.rules.leave import Leave
from policy.rules.lines import Line, line_on
from policy.rules.money import ZERO, to_cents

HEALTHCARE_FSAS = (HEALTHCARE_FSA, LIMITED_FSA)


@dataclass(frozen=True)
class Booked:
    """A line, with the dates between which it was the known truth."""

    line: Line
    #: The key of the employee's pay schedule.
    schedule: str
    recorded_on: date
    replaced_on: date | None = None

    def is_known_on(self, day: date) -> bool:
        return self.recorded_on <= day and (self.replaced_on is None or day < self.replaced_on)


@dataclass(frozen=True)
class Deduction:
    """As a paycheck shows it."""

    pay_date: date
    #: None for arrears of premiums.
    benefit: str | None
    tax_treatment: TaxTreatment
    #: Negative when arrears or an account pay money back, and for a credit.
    amount: Decimal
    annual_goal: Decimal | None = None
    is_cash: bool = False


class Charge(NamedTuple):
    benefit: str
    tax_treatment: TaxTreatment
    #: A credit that is paid as taxable cash. It is pay, so it belongs in the earnings file and not with deductions.
    is_cash: bool = False


#: A credit is negative.
Amounts = dict[Charge, Decimal]


class Costs:
    """One employee's plan year, as it was known on one day."""

    def __init__(self, booked: Sequence[Booked], plan_year: PlanYear, known_on: date, since: date = date.min) -> None:
        """Before `since`, HR settled by hand whatever fitted no pay date."""
        booked = [
            replace(each, replaced_on=None) if each.replaced_on and each.replaced_on > known_on else each
            for each in booked
            if each.recorded_on <= known_on
        ]
        self.plan_year = plan_year
        self.lines = [each.line for each in booked if each.replaced_on is None]
        self.leaves = self.lines[0].leaves if self.lines else ()
        self.cutover = (self.lines and self.lines[0].cutover) or date.min
        dated = list(paydays(booked, plan_year))
        self.days = [day for day, _ in dated]
        #: Each run of pay dates that cost the same, with what one of them costs.
        self.stretches = list(self._stretches(dated))
        extras = list(self._between_calendars(dated))
        self.accounts: dict[Charge, _Account] = {}
        for code in ACCOUNTS:
            if own := [each for each in booked if each.line.benefit == code]:
                charge = Charge(code, TaxTreatment.PRE_TAX)
                self.accounts[charge] = account = _Account(own, dated, plan_year)
                if (last := line_on(account.lines, code, plan_year.ends_on)) and (short := account.shortfall(last)):
                    alike = (
                        each for each in own if (each.line.annual, each.line.ends_on) == (last.annual, last.ends_on)
                    )
                    extras.append((max([min(each.recorded_on for each in alike), *self.days[-1:]]), charge, short))
        #: What fits no pay date, with the day from which it is owed.
        self.extras = [each for each in extras if each[0] >= since]

    def _stretches(self, dated: Sequence[tuple[date, Sequence[date]]]) -> Iterator[tuple[list[date], Amounts]]:
        lines, nearest = [line for line in self.lines if not line.is_account], self.plan_year.nearest_day
        turns = {day for line in lines for day in (line.starts_on, line.ends_on + DAY)}
        ordered = sorted({self.cutover, *turns, *(line.look_back.asked_on for line in lines if line.look_back)})
        for (_, count), alike in groupby(dated, lambda each: (bisect_right(ordered, nearest(each[0])), len(each[1]))):
            days = [day for day, _ in alike]
            yield days, self._on(nearest(days[0]), count)

    def _on(self, day: date, pay_dates: int) -> Amounts:
        return {} if day < self.cutover else premiums_on(self.lines, day, pay_dates)

    def _between_calendars(
        self, dated: Sequence[tuple[date, Sequence[date]]]
    ) -> Iterator[tuple[date, Charge, Decimal]]:
        """Two calendars seldom meet exactly, so a change of schedule skips a part of the year or charges it twice."""
        for (before, old), (day, new) in pairwise(dated):
            if old is not new:
                skipped = Decimal(new.index(day)) / len(new) - Decimal(old.index(before) + 1) / len(old)
                for charge, yearly in self._on(self.plan_year.nearest_day(day), 1).items():
                    yield day, charge, to_cents(yearly * skipped)

    def premiums(self, first: date, last: date) -> Amounts:
        """Those of the pay dates between these days."""
        found: Amounts = defaultdict(Decimal)
        for days, amounts in self.stretches:
            if (count := bisect_right(days, last) - bisect_left(days, first)) > 0:
                for charge, amount in amounts.items():
                    found[charge] += amount * count
        return found

    def scheduled(self, first: date, last: date) -> Amounts:
        """The premiums, and what goes into each account."""
        found = self.premiums(first, last)
        days = self.days[bisect_left(self.days, first) : bisect_right(self.days, last)]
        for charge, account in self.accounts.items():
            found[charge] = sum(map(account.taken.__getitem__, days), ZERO)
        return found

    def before(self, day: date) -> Amounts:
        """All that is owed apart from this day's and later days' usual deductions."""
        found = self.scheduled(date.min, day - DAY)
        for charge, account in self.accounts.items():
            found[charge] += sum(account.paid_before.values())
        for owed_from, charge, amount in self.extras:
            if owed_from <= day:
                found[charge] += amount
        return found

    @property
    def most_on_one_date(self) -> Decimal:
        """No pay date costs more."""
        premiums = (sum(max(each, ZERO) for each in amounts.values()) for _, amounts in self.stretches)
        accounts = (max(each.taken.values(), default=ZERO) for each in self.accounts.values())
        return max(premiums, default=ZERO) + sum(accounts, ZERO)

    def plans_on(self, day: date) -> dict[str, str]:
        """The code of each benefit's plan on that day, or of the last that it had."""
        begun = (line for line in self.lines if line.starts_on <= self.plan_year.nearest_day(day))
        return {line.benefit: line.plan_code for line in sorted(begun, key=lambda line: line.starts_on)}

    def goal(self, charge: Charge, day: date) -> Decimal | None:
        """The election that an account is funding on one of the year's pay dates."""
        account = self.accounts.get(charge)
        line = account.line_on(day) if account and day in account.taken else None
        if account is None or line is None:
            return None
        return line.annual - (account.forgone if account.missed and min(account.missed) < day else ZERO)


def contributions(booked: Sequence[Booked], plan_year: PlanYear, code: str) -> dict[date, Decimal]:
    """What each pay date of the year owes one account, less whatever a later change undid."""
    own = [each for each in booked if each.line.benefit == code]
    if not own:
        return {}
    account = _Account(own, list(paydays(booked, plan_year)), plan_year)
    return account.paid_before | {day: amount for day, amount in account.taken.items() if amount}


def paydays(booked: Sequence[Booked], *years: PlanYear) -> Iterator[tuple[date, Sequence[date]]]:
    """The employee's pay dates, each with its calendar. Lines are booked again when the schedule changes."""
    since = sorted(((each.recorded_on, each.schedule) for each in booked), key=lambda each: each[0])
    keys = {key for _, key in since}
    for plan_year in years:
        for day, key in sorted((day, each) for each in keys for day in plan_year.dates_of(each)):
            if len(keys) == 1 or key == next((each for on, each in reversed(since) if on <= day), since[0][1]):
                yield day, plan_year.dates_of(key)


def premiums_on(lines: Sequence[Line], day: date, pay_dates: int) -> Amounts:
    """For one of a year's `pay_dates`."""
    lines = [line for line in lines if not line.is_account and line.covers(day)]
    found: Amounts = {}
    for line in (each for each in lines if not each.toward):
        whole = to_cents(line.premium.employee / pay_dates)
        if line.is_cash:
            found[Charge(line.benefit, line.tax, is_cash=True)] = -whole
            continue
        pre_tax = whole - to_cents(line.partner_premium / pay_dates) if line.tax is TaxTreatment.PRE_TAX else ZERO
        if line.look_back and day < line.look_back.asked_on:
            pre_tax = min(pre_tax, to_cents(line.look_back.pre_tax / pay_dates))
        found[Charge(line.benefit, TaxTreatment.PRE_TAX)] = pre_tax
        found[Charge(line.benefit, TaxTreatment.POST_TAX)] = whole - pre_tax
    # An allowance is netted off the deductions that it pays toward, in the order that it lists them.
    for allowance in (each for each in lines if each.toward):
        left = to_cents(allowance.premium.employee / pay_dates)
        for charge in (Charge(code, treatment) for code in allowance.toward for treatment in TaxTreatment):
            if paid := min(left, found.get(charge, ZERO)):
                found[charge] -= paid
                left -= paid
    return {charge: amount for charge, amount in found.items() if amount}


class _Account:
    """Spreads what is left of an election over the pay dates left. The last one takes the difference."""

    def __init__(
        self, booked: Sequence[Booked], dated: Sequence[tuple[date, Sequence[date]]], plan_year: PlanYear
    ) -> None:
        self.code, self.plan_year = booked[0].line.benefit, plan_year
        self.lines: list[Line] = []
        self.taken: dict[date, Decimal] = {}
        #: What an old system took. It counts in the total, and no later change pays it back.
        self.paid_before: dict[date, Decimal] = {}
        self.total = ZERO
        #: What each pay date that a leave missed would have taken.
        self.missed: dict[date, Decimal] = {}
        #: The part of that by which a prorated FSA's election falls.
        self.forgone = ZERO
        # The amount stays level for as long as the line and the calendar that it was worked out from.
        self.basis: tuple[Decimal, date, Sequence[date]] | None = None
        self.level = ZERO
        news = sorted({day for each in booked for day in (each.recorded_on, each.replaced_on) if day})
        for day, calendar in dated:
            if news and news[0] <= day:
                news = [later for later in news if later > day]
                self._learn([each.line for each in booked if each.is_known_on(day)])
            self.taken[day] = self._take(day, calendar)
            self.total += self.taken[day]
        if news:
            self._learn([each.line for each in booked if each.replaced_on is None])

    def line_on(self, pay_date: date) -> Line | None:
        return line_on(self.lines, self.code, self.plan_year.nearest_day(pay_date))

    def _goal(self, line: Line) -> Decimal:
        """A later line that lowers the election caps what an earlier one takes."""
        return min(each.annual for each in self.lines if each.ends_on >= line.ends_on) - self.forgone

    def _learn(self, lines: list[Line]) -> None:
        """Money is no longer owed for a date that is no longer covered, or beyond a lowered election."""
        if lines == self.lines:
            return
        self.lines, self.paid_before = lines, dict(lines[0].paid_before if lines else ())
        kept = sum(self.paid_before.values(), ZERO)
        self._prorate()
        for day, amount in self.taken.items():
            most = self._goal(line) if (line := self.line_on(day)) else ZERO
            self.taken[day] = min(amount, max(most - kept, ZERO))
            kept += self.taken[day]
        if kept != self.total:
            self.total, self.basis = kept, None

    def _leave_on(self, day: date) -> Leave | None:
        """One that keeps this pay date from putting anything in."""
        leaves = (each for each in self.lines[0].leaves if each.covers(day)) if self.lines else ()
        return next((each for each in leaves if not each.is_paid or self.code in each.dropped), None)

    def _prorate(self) -> None:
        """The employee may choose to as late as their return."""
        prorated = (day for day in self.missed if (leave := self._leave_on(day)) and leave.prorates_fsa)
        forgone = sum(map(self.missed.__getitem__, prorated), ZERO) if self.code in HEALTHCARE_FSAS else ZERO
        if forgone != self.forgone:
            self.forgone, self.basis = forgone, None

    def _take(self, day: date, calendar: Sequence[date]) -> Decimal:
        if self.lines and self.lines[0].was_paid_elsewhere(day):
            return ZERO
        line = self.line_on(day)
        leave = self._leave_on(day) if self.lines and self.lines[0].leaves else None
        if leave and line is None and self.code in leave.dropped:
            # Dropped cover has no line for these days, so the one that it stopped with, or resumes with, serves.
            line = self.line_on(leave.starts_on - DAY) or (self.line_on(leave.ends_on + DAY) if leave.ends_on else None)
        if line is None:
            self.basis = None
            return ZERO
        days = [each for each in calendar if each <= line.hsa_until] if line.hsa_until else calendar
        if leave:
            earlier = sum(
                (each for on, each in self.missed.items() if not leave.prorates_fsa and leave.covers(on)), ZERO
            )
            self.missed[day], self.basis = self._spread(line.annual - earlier, day, days), None
            self._prorate()
            return ZERO
        if self.basis != (basis := (line.annual, line.starts_on, days)):
            self.basis, self.level = basis, self._spread(line.annual, day, days)
        room = max(self._goal(line) - self.total, ZERO)
        return room if day == days[-1] else min(self.level, room)

    def _spread(self, annual: Decimal, day: date, days: Sequence[date]) -> Decimal:
        return to_cents(max(annual - self.forgone - self.total, ZERO) / max(len(days) - bisect_left(days, day), 1))

    def shortfall(self, line: Line) -> Decimal:
        """What no pay date was left for, of an election that runs to the end of the year."""
        # A healthcare FSA pays out its whole election from the first day. The other accounts only hold what went in.
        last = max(self.taken, default=self.plan_year.ends_on)
        if line.was_paid_elsewhere(last):
            return ZERO
        if self.code not in HEALTHCARE_FSAS and any(leave.is_unpaid_on(last) for leave in line.leaves):
            return ZERO
        return max(self._goal(line) - self.total, ZERO)
