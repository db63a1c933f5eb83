"""What comes out of each paycheck.

Each pay date uses the lines as they were known on that date. A closed pay date therefore never changes,
and a backdated change shows up as arrears on the next one.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from policy.rules.catalog import PlanYear
from policy.rules.codes import ACCOUNTS, TaxTreatment
from policy.rules.lines import Line, line_on
from policy.rules.money import ZERO, to_cents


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
    pay_date: date
    #: None for arrears of premiums.
    benefit: str | None
    tax_treatment: TaxTreatment
    #: Negative when arrears or an account pay money back, and for a credit.
    amount: Decimal
    annual_goal: Decimal | None = None
    #: A credit that is paid as taxable cash. It is pay, so it belongs in the earnings file and not with deductions.
    is_cash: bool = False


class Charge(NamedTuple):
    benefit: str | None
    tax_treatment: TaxTreatment
    is_cash: bool = False

    @property
    def as_arrears(self) -> "Charge":
        return self if self.is_cash else Charge(None, self.tax_treatment)


def deductions(
    booked: Sequence[Booked], plan_year: PlanYear, *, following: PlanYear | None = None, through: date = date.max
) -> list[Deduction]:
    """One employee's deductions for one plan year's lines.

    Arrears that arise after its last pay date are settled in the `following` plan year.
    """
    found: list[Deduction] = []
    past: list[tuple[date, int]] = []
    settled: dict[Charge, Decimal] = defaultdict(Decimal)
    accounts = [_Account(code, plan_year) for code in ACCOUNTS if any(each.line.benefit == code for each in booked)]
    news = sorted({day for each in booked for day in (each.recorded_on, each.replaced_on) if day})
    premiums = _Premiums([])
    for year in filter(None, (plan_year, following)):
        for day, calendar in paydays(booked, year):
            if day > through:
                break
            paid_back: dict[str, Decimal] = {}
            if news and news[0] <= day:
                news = [later for later in news if later > day]
                known = [each.line for each in booked if each.is_known_on(day)]
                premiums = _Premiums(known)
                found += _arrears(day, premiums, past, settled)
                paid_back = {account.code: account.learn(known) for account in accounts}
            if year is plan_year:
                past.append((plan_year.nearest_day(day), len(calendar)))
                for charge, amount in premiums.on(*past[-1]).items():
                    found.append(Deduction(day, charge.benefit, charge.tax_treatment, amount, None, charge.is_cash))
                    settled[charge.as_arrears] += amount
            for account in accounts:
                taken = account.take(day, calendar) if year is plan_year else ZERO
                if amount := taken - paid_back.get(account.code, ZERO):
                    line = account.line_on(day) if year is plan_year else None
                    goal = line.annual if line else None
                    found.append(Deduction(day, account.code, TaxTreatment.PRE_TAX, amount, goal))
    return found


def contributions(booked: Sequence[Booked], plan_year: PlanYear, code: str) -> dict[date, Decimal]:
    """What each pay date of the year puts into one account, less whatever has been or will be paid back."""
    account = _Account(code, plan_year)
    own = [each for each in booked if each.line.benefit == code]
    if not own:
        return {}
    for day, calendar in paydays(booked, plan_year):
        account.learn([each.line for each in own if each.is_known_on(day)])
        account.take(day, calendar)
    account.learn([each.line for each in own if each.replaced_on is None])
    return account.taken


def paydays(booked: Sequence[Booked], *years: PlanYear) -> Iterator[tuple[date, Sequence[date]]]:
    """The employee's pay dates, each with its calendar. Lines are booked again when the schedule changes."""
    since = sorted(((each.recorded_on, each.schedule) for each in booked), key=lambda each: each[0])
    keys = {key for _, key in since}
    for plan_year in years:
        for day, key in sorted((day, each) for each in keys for day in plan_year.dates_of(each)):
            if len(keys) == 1 or key == next((each for on, each in reversed(since) if on <= day), since[0][1]):
                yield day, plan_year.dates_of(key)


class _Premiums:
    """What some lines charge on a day. Most days are alike, so each different answer is worked out once."""

    def __init__(self, known: Sequence[Line]) -> None:
        self.lines = [line for line in known if not line.is_account]
        self.answers: dict[object, dict[Charge, Decimal]] = {}

    def on(self, day: date, pay_dates: int) -> dict[Charge, Decimal]:
        lines = [line for line in self.lines if line.covers(day)]
        key = (pay_dates, *((id(line), line.look_back and day < line.look_back.asked_on) for line in lines))
        if key not in self.answers:
            self.answers[key] = _charges(lines, day, pay_dates)
        return self.answers[key]


def _charges(lines: Sequence[Line], day: date, pay_dates: int) -> dict[Charge, Decimal]:
    found: dict[Charge, Decimal] = {}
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


def _arrears(
    day: date, premiums: _Premiums, past: Sequence[tuple[date, int]], settled: dict[Charge, Decimal]
) -> Iterator[Deduction]:
    owed: dict[Charge, Decimal] = defaultdict(Decimal)
    for earlier, pay_dates in past:
        for charge, amount in premiums.on(earlier, pay_dates).items():
            owed[charge.as_arrears] += amount
    for charge in dict.fromkeys([*(Charge(None, treatment) for treatment in TaxTreatment), *owed, *settled]):
        if difference := owed[charge] - settled[charge]:
            settled[charge] += difference
            yield Deduction(day, charge.benefit, charge.tax_treatment, difference, None, charge.is_cash)


class _Account:
    """Spreads what is left of an election over the pay dates left. The last one takes the difference."""

    def __init__(self, code: str, plan_year: PlanYear) -> None:
        self.code = code
        self.plan_year = plan_year
        self.lines: list[Line] = []
        self.taken: dict[date, Decimal] = {}
        # The amount stays level for as long as the line and the calendar that it was worked out from.
        self.basis: tuple[Decimal, date, Sequence[date]] | None = None
        self.level = ZERO

    def line_on(self, pay_date: date) -> Line | None:
        return line_on(self.lines, self.code, self.plan_year.nearest_day(pay_date))

    def _goal(self, line: Line) -> Decimal:
        """A later line that lowers the election caps what an earlier one takes."""
        return min(each.annual for each in self.lines if each.ends_on >= line.ends_on)

    def learn(self, known: Sequence[Line]) -> Decimal:
        """Returns what to pay back: money taken for a date that is no longer covered, or beyond a lowered election."""
        lines = [line for line in known if line.benefit == self.code]
        if lines == self.lines:
            return ZERO
        self.lines = lines
        before, kept = sum(self.taken.values(), ZERO), ZERO
        for day, amount in self.taken.items():
            most = self._goal(line) if (line := self.line_on(day)) else ZERO
            self.taken[day] = min(amount, max(most - kept, ZERO))
            kept += self.taken[day]
        if kept != before:
            self.basis = None
        return before - kept

    def take(self, day: date, calendar: Sequence[date]) -> Decimal:
        line = self.line_on(day)
        if line is None:
            self.basis = None
            return ZERO
        days = [each for each in calendar if each <= line.hsa_until] if line.hsa_until else calendar
        so_far = sum(self.taken.values(), ZERO)
        if self.basis != (basis := (line.annual, line.starts_on, days)):
            self.basis = basis
            self.level = to_cents(max(line.annual - so_far, ZERO) / sum(each >= day for each in days))
        room = max(self._goal(line) - so_far, ZERO)
        self.taken[day] = room if day == days[-1] else min(self.level, room)
        return self.taken[day]
