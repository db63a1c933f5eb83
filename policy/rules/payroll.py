"""What comes out of each paycheck.

Each pay date uses the lines as they were known on that date. A closed pay date therefore never changes,
and a backdated change shows up as arrears on the next one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules.codes import ACCOUNTS, POST_TAX, Benefit, Frequency, TaxTreatment
from policy.rules.lines import Line, line_on
from policy.rules.money import ZERO, to_cents

Calendars = Mapping[Frequency, Sequence[date]]


@dataclass(frozen=True)
class Booked:
    """A line, with the dates between which it was the known truth."""

    line: Line
    frequency: Frequency
    recorded_on: date
    replaced_on: date | None = None

    def is_known_on(self, day: date) -> bool:
        return self.recorded_on <= day and (self.replaced_on is None or day < self.replaced_on)


@dataclass(frozen=True)
class Deduction:
    pay_date: date
    #: None for arrears of premiums.
    benefit: Benefit | None
    tax_treatment: TaxTreatment
    #: Negative when arrears or an account pay money back.
    amount: Decimal
    annual_goal: Decimal | None = None


def deductions(
    booked: Sequence[Booked], calendars: Calendars, *, following: Calendars | None = None, through: date = date.max
) -> list[Deduction]:
    """One employee's deductions for one plan year's lines.

    `following` is the next year's calendars, where arrears that arise after the last pay date are settled.
    """
    found: list[Deduction] = []
    past: list[tuple[date, int]] = []
    settled: dict[TaxTreatment, Decimal] = defaultdict(Decimal)
    accounts = [_Account(benefit) for benefit in ACCOUNTS if any(each.line.benefit is benefit for each in booked)]
    news = sorted({day for each in booked for day in (each.recorded_on, each.replaced_on) if day})
    known: list[Line] = []

    for day, calendar in paydays(booked, calendars, following or {}):
        if day > through:
            break
        if has_news := bool(news and news[0] <= day):
            news = [later for later in news if later > day]
            known = [each.line for each in booked if each.is_known_on(day)]
            found += _arrears(day, known, past, settled)
        for line in known:
            if line.covers(day) and line.benefit not in ACCOUNTS:
                for treatment, amount in _premium(line, len(calendar)):
                    found.append(Deduction(day, line.benefit, treatment, amount))
                    settled[treatment] += amount
        for account in accounts:
            paid_back = account.learn(known) if has_news else ZERO
            if amount := account.take(day, calendar) - paid_back:
                goal = next((line.annual for line in account.lines if line.covers(day)), None)
                found.append(Deduction(day, account.benefit, TaxTreatment.PRE_TAX, amount, goal))
        past.append((day, len(calendar)))
    return found


def contributions(booked: Sequence[Booked], calendars: Calendars, benefit: Benefit) -> dict[date, Decimal]:
    """What each pay date of the year puts into one account, less whatever has been or will be paid back."""
    account = _Account(benefit)
    own = [each for each in booked if each.line.benefit is benefit]
    if not own:
        return {}
    for day, calendar in paydays(booked, calendars):
        account.learn([each.line for each in own if each.is_known_on(day)])
        account.take(day, calendar)
    account.learn([each.line for each in own if each.replaced_on is None])
    return account.taken


def paydays(booked: Sequence[Booked], *years: Calendars) -> Iterator[tuple[date, Sequence[date]]]:
    """The employee's pay dates, each with its calendar. Lines are booked again when the frequency changes."""
    since = sorted(((each.recorded_on, each.frequency) for each in booked), key=lambda each: each[0])
    for calendars in years:
        days = sorted((day, each) for each in {frequency for _, frequency in since} for day in calendars.get(each, ()))
        for day, frequency in days:
            if frequency is next((each for recorded, each in reversed(since) if recorded <= day), since[0][1]):
                yield day, calendars[frequency]


def _premium(line: Line, pay_dates: int) -> list[tuple[TaxTreatment, Decimal]]:
    whole = to_cents(line.monthly * 12 / pay_dates)
    post_tax = whole if line.benefit in POST_TAX else to_cents(line.partner_monthly * 12 / pay_dates)
    parts = [(TaxTreatment.PRE_TAX, whole - post_tax), (TaxTreatment.POST_TAX, post_tax)]
    return [(treatment, amount) for treatment, amount in parts if amount]


def _arrears(
    day: date, known: Sequence[Line], past: Sequence[tuple[date, int]], settled: dict[TaxTreatment, Decimal]
) -> Iterator[Deduction]:
    owed: dict[TaxTreatment, Decimal] = defaultdict(Decimal)
    for earlier, pay_dates in past:
        for line in known:
            if line.covers(earlier) and line.benefit not in ACCOUNTS:
                for treatment, amount in _premium(line, pay_dates):
                    owed[treatment] += amount
    for treatment in TaxTreatment:
        if difference := owed[treatment] - settled[treatment]:
            settled[treatment] += difference
            yield Deduction(day, None, treatment, difference)


class _Account:
    """Spreads what is left of an election over the pay dates left. The last one takes the difference."""

    def __init__(self, benefit: Benefit) -> None:
        self.benefit = benefit
        self.lines: list[Line] = []
        self.taken: dict[date, Decimal] = {}
        # The amount stays level for as long as the line and the calendar that it was worked out from.
        self.basis: tuple[Decimal, date, Sequence[date]] | None = None
        self.level = ZERO

    def learn(self, known: Sequence[Line]) -> Decimal:
        """Returns what to pay back: money taken for a date that is no longer covered, or beyond a lowered election."""
        lines = [line for line in known if line.benefit is self.benefit]
        if lines == self.lines:
            return ZERO
        self.lines = lines
        before, kept = sum(self.taken.values(), ZERO), ZERO
        for day, amount in self.taken.items():
            is_covered = any(line.covers(day) for line in lines)
            most = min(line.annual for line in lines if line.ends_on >= day) if is_covered else ZERO
            self.taken[day] = min(amount, max(most - kept, ZERO))
            kept += self.taken[day]
        if kept != before:
            self.basis = None
        return before - kept

    def take(self, day: date, calendar: Sequence[date]) -> Decimal:
        line = line_on(self.lines, self.benefit, day)
        if line is None:
            self.basis = None
            return ZERO
        days = [each for each in calendar if each <= line.hsa_until] if line.hsa_until else calendar
        so_far = sum(self.taken.values(), ZERO)
        if self.basis != (basis := (line.annual, line.starts_on, days)):
            self.basis = basis
            self.level = to_cents(max(line.annual - so_far, ZERO) / sum(each >= day for each in days))
        room = max(min(each.annual for each in self.lines if each.ends_on >= day) - so_far, ZERO)
        self.taken[day] = room if day == days[-1] else min(self.level, room)
        return self.taken[day]
