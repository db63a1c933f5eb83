"""One employee's money. Coverage lines say what is owed, stored totals what was paid, and a paycheck closes the gap.

A pay date uses only what was known on it, so one that nobody exported comes out the same whenever it is worked out.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple, TypeVar

from enrollment.payroll.entries import Entry, Item, Part, Settled, Total, deductions, in_file_order
from enrollment.payroll.leave import held_back
from enrollment.payroll.limits import Facts, Limits
from policy.rules import payroll
from policy.rules.catalog import Catalog
from policy.rules.codes import ACCOUNTS, TaxTreatment
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.money import ZERO, down_to_cents
from policy.rules.payroll import Booked, Charge, Costs, Deduction
from policy.rules.timing import MOVED_AT_MOST

NO_CAP = Decimal("Infinity")
Value = TypeVar("Value")


class _Known(NamedTuple):
    #: By plan year.
    costs: dict[int, Costs]
    limits: Limits
    #: What an old system took for accounts.
    paid_before: list[Total]


@dataclass
class Book:
    catalog: Catalog
    born: date
    #: Each plan year's lines, replaced ones included.
    booked: Mapping[int, Sequence[Booked]]
    #: An estimate of one paycheck before deductions, from each of these days on.
    gross_pay: Sequence[tuple[date, Decimal]]
    #: By plan year, from each of these days on.
    facts: Mapping[int, Sequence[tuple[date, Facts]]] = field(default_factory=dict)
    settlements: Sequence[Settled] = ()
    #: What each open run that has been exported takes, which may be nothing.
    exported: Mapping[date, list[Entry]] = field(default_factory=dict)
    #: Earlier pay dates belong to a release that stored no runs, and had neither the cap nor the check on limits.
    since: date = date.min
    #: Plan years before this one are over, and nothing is owed for them.
    first_open_year: int = 0

    # Where the book stands. It moves forward as paychecks are paid.
    through: date = date.min
    totals: dict[tuple[Item, int], Total] = field(default_factory=dict)
    last_paycheck: list[Entry] = field(default_factory=list)

    _known: dict[tuple[int, int], _Known] = field(default_factory=dict, init=False)

    # Dates

    @cached_property
    def paydays(self) -> list[date]:
        """Another year's lines give the schedule when a year's own do not."""
        keys = {each.schedule for own in self.booked.values() for each in own}
        found: set[date] = set()
        for year, plan_year in self.catalog.years.items():
            if len(keys) == 1:
                found.update(plan_year.dates_of(*keys))
                continue
            own = self.booked.get(year, [])
            others = (each for other, lines in self.booked.items() if other != year for each in lines)
            between = [each for each in others if not any(line.is_known_on(each.recorded_on) for line in own)]
            found.update(day for day, _ in payroll.paydays([*between, *own], plan_year))
        return sorted(found)

    @cached_property
    def cutover(self) -> date:
        """Earlier pay dates belong to the system that their elections were imported from."""
        current = (each.line for own in self.booked.values() for each in own if each.replaced_on is None)
        return max((line.cutover for line in current if line.cutover), default=date.min)

    @cached_property
    def _imported_on(self) -> date:
        imported = (each.recorded_on for own in self.booked.values() for each in own if each.line.cutover)
        return max(self.cutover, min(imported, default=date.min))

    def worked_out_on(self, export_days: Mapping[date, date], pay_date: date) -> date:
        """The day whose coverage a pay date went by. An old system is taken to have known all that was imported."""
        return max(min(pay_date, export_days.get(pay_date, pay_date)), self._imported_on)

    def days_ahead(self, last: date = date.max) -> list[date]:
        """A run that was exported before a change of schedule is paid too."""
        days = {*self.paydays, *(day for day, entries in self.exported.items() if entries)}
        return sorted(day for day in days if self.through < day <= last)

    @cached_property
    def _news(self) -> list[date]:
        lines = (each for own in self.booked.values() for each in own)
        return sorted({day for each in lines for day in (each.recorded_on, each.replaced_on) if day})

    def _known_on(self, day: date) -> _Known:
        unsettled = (year for year in sorted(self.booked) if year >= self.first_open_year)
        begun = [year for year in unsettled if self.catalog.years[year].starts_on - MOVED_AT_MOST <= day]
        if (key := (bisect_right(self._news, day), len(begun))) not in self._known:
            costs = {year: Costs(self.booked[year], self.catalog.years[year], day, self.since) for year in begun}
            lines = [each.line for own in self.booked.values() for each in own if each.is_known_on(day)]
            facts = {year: _as_on(self.facts.get(year) or [(day, Facts())], day) for year in begun}
            self._known[key] = _Known(costs, Limits(self.catalog, self.born, lines, facts), self._paid_before(lines))
        return self._known[key]

    def _paid_before(self, lines: Iterable[Line]) -> list[Total]:
        """Each of an account's lines repeats it."""
        parts = {(line.benefit, day): amount for line in lines for day, amount in line.paid_before}
        return [
            Total(Item(self.catalog.year_of(day), Charge(code, TaxTreatment.PRE_TAX)), day.year, amount, ZERO)
            for (code, day), amount in parts.items()
        ]

    # Balances

    def totals_on(self, day: date) -> list[Total]:
        settled = (each.total for each in self.settlements if each.recorded_on <= day)
        return [*self._known_on(day).paid_before, *self.totals.values(), *settled]

    def balance(self, day: date) -> dict[Item, Decimal]:
        """What is owed from before this day, once the book has reached it. Negative when the employer owes it."""
        costs, start = self._known_on(day).costs, max(day, self.through + DAY)
        owed: dict[Item, Decimal] = defaultdict(Decimal)
        forgiven: dict[Item, Decimal] = defaultdict(Decimal)
        for year, own in costs.items():
            owed.update((Item(year, charge), amount) for charge, amount in own.before(start).items())
        for total in (each for each in self.totals_on(day) if each.item.plan_year in costs):
            owed[total.item] -= total.paid
            forgiven[total.item] += total.forgiven
        # What was forgiven was never paid, so it is not paid back if the cost is undone later.
        left = {item: amount - min(forgiven[item], max(amount, ZERO)) for item, amount in owed.items() if amount}
        return {item: amount for item, amount in left.items() if amount}

    def room(self, item: Item, day: date, taking: Iterable[Entry] = ()) -> Decimal:
        """What an account's limit leaves. Payroll already has the runs exported for later dates, so they count."""
        later = ((on, each) for on, own in self.exported.items() if on > day for each in own if each.amount > 0)
        coming = (*later, *((day, each) for each in taking))
        totals = self.totals_on(day) + [_total(each, on) for on, each in coming if each.item.charge.benefit in ACCOUNTS]
        return self._known_on(day).limits.room(item, day, totals)

    def cap(self, day: date) -> Decimal:
        if day < self.since:
            return NO_CAP
        return down_to_cents(_as_on(self.gross_pay, day) * self.catalog.deduction_cap / 100)

    # Paychecks

    def work_out(self, day: date) -> list[Entry]:
        """What the next pay date should take, whatever has been exported for it."""
        known = self._known_on(day)
        is_unpaid = any(leave.is_unpaid_on(day) for costs in known.costs.values() for leave in costs.leaves)
        if is_unpaid or day not in self.paydays:
            return []
        found: list[Entry] = []
        left = self.cap(day)
        for entry in sorted(self._wanted(day, known), key=_priority):
            item, amount = entry.item, entry.amount
            if amount > 0 and item.charge.benefit in ACCOUNTS and day >= self.since:
                amount = min(amount, self.room(item, day, found))
                # Until the year's last pay date, a new calendar year may yet make room for the rest.
                if amount < entry.amount and day >= max(known.costs[item.plan_year].days, default=day):
                    room = known.limits.room(item, day, [*self.totals_on(day), *(_total(e, day) for e in found)])
                    if entry.amount > room:
                        found.append(Entry(item, Part.LAPSED, entry.amount - room))
            if not item.charge.is_cash:
                amount = min(amount, left)
                left -= amount
            if amount:
                found.append(entry._replace(amount=amount))
        return found

    def _wanted(self, day: date, known: _Known) -> Iterator[Entry]:
        balance = self.balance(day)
        for year, costs in known.costs.items():
            if day < self.since and not self._was_settled_on(year, day):
                continue
            current = costs.scheduled(day, day)
            owed = {item.charge: amount for item, amount in balance.items() if item.plan_year == year}
            held = held_back(costs, day, self.paydays, self.settlements) if costs.leaves else {}
            plans = costs.plans_on(day)
            for charge in current | owed | held:
                item, now, rest = Item(year, charge), current.get(charge, ZERO), owed.get(charge, ZERO)
                if charge.benefit in ACCOUNTS:
                    yield Entry(item, Part.CURRENT, now + rest, "", costs.goal(charge, day))
                    continue
                plan = plans.get(charge.benefit, "")
                yield Entry(item, Part.CURRENT, now, plan)
                if rest := rest - min(held.get(charge, ZERO), max(rest, ZERO)):
                    yield Entry(item, Part.ARREARS, rest, plan)

    def _was_settled_on(self, year: int, day: date) -> bool:
        """The release that stored no runs settled a plan year on its own pay dates and the next year's."""
        years = (self.catalog.years[each] for each in (year, year + 1) if each in self.catalog.years)
        return any(day in days for each in years for days in each.pay_dates.values())

    def pay(self, day: date) -> list[Entry]:
        """Move the book past its next pay date, and return what that takes."""
        entries = self.exported[day] if day in self.exported else self.work_out(day)
        self._add(_total(each, day) for each in entries)
        self.through, self.last_paycheck = day, entries
        return entries

    def forecast(self, today: date) -> Iterator[Deduction]:
        """Every deduction from today on. It moves the book to its end."""
        for day in self.reach(today).days_ahead():
            yield from deductions(day, self.pay(day))

    def _add(self, totals: Iterable[Total]) -> None:
        for new in totals:
            if old := self.totals.get(key := (new.item, new.year)):
                new = Total(*key, old.paid + new.paid, old.forgiven + new.forgiven)
            self.totals[key] = new

    def reach(self, day: date) -> "Book":
        """Move the book past every pay date before this day."""
        days = self.days_ahead(day - DAY)
        while days:
            if skipped := self._skip(days):
                del days[:skipped]
            else:
                self.pay(days.pop(0))
        return self

    def _skip(self, days: list[date]) -> int:
        """Pay dates that take just what they cost are added up at once. Returns how many of these there were."""
        if len(days) < 2 or days[0] in self.exported:
            return 0
        first = days[0]
        turns = [*self._news, *self.exported, *(each[0] for each in (*self.settlements, *self.gross_pay))]
        turns += (plan_year.starts_on - MOVED_AT_MOST for plan_year in self.catalog.years.values())
        until = min([date(first.year + 1, 1, 1), *(day for day in turns if day > first)])
        days = list(takewhile(lambda day: day < until, days))
        costs = self._known_on(first).costs
        running = {year: own for year, own in costs.items() if own.days and own.days[-1] >= first}
        if (
            len(days) < 2
            or any(own.leaves or own.extras for own in costs.values())
            or sum(own.most_on_one_date for own in running.values()) > self.cap(first)
            or self.balance(first)
        ):
            return 0
        taking: list[Entry] = []
        for year, own in running.items():
            if [day for day in own.days if first <= day <= days[-1]] != days:
                return 0
            for charge, amount in own.scheduled(first, days[-1]).items():
                if charge.benefit in ACCOUNTS and amount > self.room(Item(year, charge), days[-1], taking):
                    return 0
                taking.append(Entry(Item(year, charge), Part.CURRENT, amount))
        self._add(_total(each, first) for each in taking if each.amount)
        self.through, self.last_paycheck = days[-1], []
        for year, own in running.items():
            plans = own.plans_on(self.through)
            self.last_paycheck += (
                Entry(Item(year, charge), Part.CURRENT, amount, plans[charge.benefit], own.goal(charge, self.through))
                for charge, amount in own.scheduled(self.through, self.through).items()
                if amount
            )
        return len(days)


def _total(entry: Entry, day: date) -> Total:
    amounts = (ZERO, entry.amount) if entry.part is Part.LAPSED else (entry.amount, ZERO)
    return Total(entry.item, day.year, *amounts)


def _priority(entry: Entry) -> tuple[object, ...]:
    """What is paid back makes room under the cap. Then come current premiums, arrears, and accounts."""
    item = entry.item
    kind = item.charge.benefit in ACCOUNTS, entry.part is Part.ARREARS
    return entry.amount > 0, kind, item.plan_year, in_file_order(item.charge)


def _as_on(history: Sequence[tuple[date, Value]], day: date) -> Value:
    """The first also stands for the time before it."""
    return next((value for since, value in reversed(history) if since <= day), history[0][1])
