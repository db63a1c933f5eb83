"""What comes out of each paycheck.

Each pay date uses the lines as they were known on that date. A closed pay date therefore never changes,
and a backdated change shows up as arrears on the next one.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents
from policy.rules.terms import ACCOUNTS, POST_TAX, Benefit, Frequency, TaxTreatment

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
    #: None for arrears, which are negative when money is owed back.
    benefit: Benefit | None
    tax_treatment: TaxTreatment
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
    accounts = _Accounts()
    known_before: list[Line] = []

    for day, calendar in _paydays(booked, calendars, following or {}):
        if day > through:
            break
        known = [each.line for each in booked if each.is_known_on(day)]
        if known != known_before:
            found += _arrears(day, known, past, settled)
            known_before = known
        for line in known:
            if line.covers(day) and line.benefit in ACCOUNTS:
                found += accounts.take(day, line, calendar)
            elif line.covers(day):
                for treatment, amount in _premium(line, len(calendar)):
                    found.append(Deduction(day, line.benefit, treatment, amount))
                    settled[treatment] += amount
        past.append((day, len(calendar)))
    return found


def _paydays(booked: Sequence[Booked], *years: Calendars) -> Iterator[tuple[date, Sequence[date]]]:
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


class _Accounts:
    """Spreads what is left of each election over the pay dates left. The last one takes the difference."""

    def __init__(self) -> None:
        self.taken: dict[Benefit, Decimal] = defaultdict(Decimal)
        self.spread: dict[Benefit, tuple[tuple[Decimal, date, int], Decimal]] = {}

    def take(self, day: date, line: Line, calendar: Sequence[date]) -> list[Deduction]:
        account = line.benefit
        left = max(line.annual - self.taken[account], ZERO)
        basis = (line.annual, line.starts_on, len(calendar))
        if account not in self.spread or self.spread[account][0] != basis:
            self.spread[account] = basis, to_cents(left / sum(later >= day for later in calendar))
        amount = left if day == calendar[-1] else min(self.spread[account][1], left)
        self.taken[account] += amount
        return [Deduction(day, account, TaxTreatment.PRE_TAX, amount, line.annual)] if amount else []
