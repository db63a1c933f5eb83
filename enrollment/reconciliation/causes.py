"""The likely cause of each difference, from the employee's job and coverage."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from enrollment.models import CoverageLine
from enrollment.payroll.runs import BATCH
from enrollment.reconciliation.differences import Difference, Kind
from enrollment.reconciliation.subjects import Bill, Subject
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules.codes import ARREARS, PEOPLE, Basis, mid_sentence
from policy.rules.dates import DAY, long_date
from policy.rules.lines import Line
from policy.rules.money import to_cents
from policy.rules.rates import Rate

ROUNDING = Decimal("0.02")
#: How long payroll or a carrier may plausibly lag behind a change.
RECENT = 92 * DAY


def explain(differences: Sequence[Difference], subject: Subject, in_file: Collection[str]) -> None:
    """`in_file` holds the IDs of the employees whom the file has at all."""
    for start in range(0, len(differences), BATCH):
        batch = differences[start : start + BATCH]
        employees = Employee.objects.in_bulk([each.employee_id for each in batch], field_name="employee_id")
        lines = defaultdict(list)
        for row in CoverageLine.objects.filter(employee__in=employees.values()).order_by("starts_on", "id"):
            lines[row.employee_id, row.benefit].append(row)
        for each in batch:
            if not each.is_on_file:
                each.cause = "More than one employee fits" if each.doubt else "Not among your employees"
                continue
            employee = employees[each.employee_id]
            own = [row for code in each.benefits for row in lines[employee.pk, code]]
            each.pk, each.cause = employee.pk, _Case(each, subject, employee, own).cause(each.employee_id in in_file)


@dataclass
class _Case:
    found: Difference
    subject: Subject
    employee: Employee
    #: Of the benefit, replaced ones included.
    booked: list[CoverageLine]

    def __post_init__(self) -> None:
        self.day, self.charged = self.subject.day, self.subject.wording.charged
        self.lines = [row.line for row in self.booked if row.replaced_on is None]
        self.now = next((line for line in self.lines if line.covers(self.day)), None)
        self.before = [line for line in self.lines if line.ends_on < self.day]

    def cause(self, is_in_file: bool) -> str:
        if self.found.kind is Kind.EXTRA:
            return self._extra()
        return self._missing(is_in_file) if self.found.kind is Kind.MISSING else self._amount()

    def _on(self, day: date) -> str:
        return f"{day:%B} {day.day}" if day.year == self.day.year else long_date(day)

    def _extra(self) -> str:
        left, now = self.employee.termination_date, self.now
        if (self.found.theirs or 0) < 0:
            return "A refund or a credit that is not in your figures"
        if left and left < self.day and not now:
            return f"{'Died' if self.employee.deceased else 'Left'} on {self._on(left)}, still {self.charged}"
        if now:
            return self._extra_though_covered(now)
        if later := [line for line in self.lines if line.starts_on > self.day]:
            return f"Coverage starts on {self._on(later[0].starts_on)}, {self.charged} early"
        if self.before:
            return f"Coverage ended on {self._on(self.before[-1].ends_on)}, still {self.charged}"
        if self.booked:
            return f"The election was withdrawn, but is still {self.charged}"
        return "No arrears are due" if self.found.benefits == (ARREARS,) else f"Not enrolled, but {self.charged}"

    def _extra_though_covered(self, now: Line) -> str:
        if now.amount and not now.amount_in_force:
            return f"Waits for the insurer's approval, but is already {self.charged}"
        if isinstance(self.subject, Bill):
            return f"On {now.plan_name}, which is not this carrier's"
        if any(leave.is_unpaid_on(self.day) for leave in now.leaves):
            return "On unpaid leave, still deducted"
        if not (now.premium.employee or now.annual):
            return "It costs the employee nothing, but is deducted"
        return "Covered, but your pay run has nothing to take on this date"

    def _missing(self, is_in_file: bool) -> str:
        left, now = self.employee.termination_date, self.now
        if self.found.benefits == (ARREARS,):
            return "The one-time catch-up or refund was not entered"
        if left and left < self.day and now:
            return f"Left on {self._on(left)}, but is covered until {self._on(now.ends_on)}"
        is_new = now and not any(line.ends_on + DAY == now.starts_on for line in self.before)
        if now and is_new and self.day - now.starts_on <= RECENT:
            return f"Covered since {self._on(now.starts_on)}, not yet {self.charged}"
        return f"Enrolled, but not {self.charged}" if is_in_file else f"Not in the {self.subject.wording.file} at all"

    def _amount(self) -> str:
        ours, theirs = self.found.ours or Decimal(0), self.found.theirs or Decimal(0)
        if self.found.is_blank:
            return "The row has no amount"
        if self.found.at_stake <= ROUNDING:
            return "Rounded differently"
        if theirs == -ours:
            return "The sign is reversed"
        if len(self.found.rows) > 1 and theirs == ours * len(self.found.rows):
            return f"{self.charged.capitalize()} {'twice' if theirs == ours * 2 else f'{len(self.found.rows)} times'}"
        for line, cause in self._mistakes() if len(self.found.benefits) == 1 and self.booked else ():
            price = self.subject.price(line, self.booked[-1].schedule)
            if price is not None and abs(price - theirs) <= ROUNDING:
                return cause
        if len(self.found.benefits) > 1:
            return "The file has one figure for these, so it does not show which is off"
        if not isinstance(self.subject, Bill) and self.now:
            if abs(theirs - to_cents((self.now.annual or self.now.premium.employee) / 12)) <= ROUNDING:
                return "A whole month's amount, taken from one paycheck"
            if self.now.is_account:
                return "Another yearly election, or another number of paychecks"
        return "It fits no other plan or tier, so check the rate"

    def _mistakes(self) -> Iterator[tuple[Line, str]]:
        """The coverage that their figure might be the price of, the likeliest first."""
        now = self.now
        for line in self.before[-1:]:
            yield line, f"Still at the amount from before {self._on(line.ends_on + DAY)}"
        for line in (each for each in self.lines if each.starts_on > self.day):
            yield line, f"Already at the amount that starts on {self._on(line.starts_on)}"
        for row in (each for each in reversed(self.booked) if each.replaced_on and each.line.covers(self.day)):
            yield row.line, f"Still at the amount from before the change of {self._on(row.replaced_on or self.day)}"
        if now is None:
            return
        if now.amount > now.amount_in_force:
            yield now.but(amount_in_force=now.amount), "It includes coverage that the insurer has yet to approve"
        for person in now.people if now.kind == PEOPLE else ():
            yield now.but(people=tuple(e for e in now.people if e != person)), f"The price without {person.name}"
        if now.kind == PEOPLE and now.rate and now.rate.basis is not Basis.MEMBER:
            for index, tier in enumerate(now.tiers):
                rate = Rate(basis=now.rate.basis, **now.rate.shares(index)._asdict())
                yield (
                    now.but(rate=rate),
                    f"At the rate for {mid_sentence(tier.name)}, not {mid_sentence(now.tier.name)}",
                )
        plan_year = catalogs.current().year_on(self.day)
        benefit = plan_year.by_code.get(now.benefit) if plan_year else None
        for plan in (each for each in benefit.plans if each.code != now.plan_code) if benefit else ():
            for rate in (each for each in plan.rates if not each.ages):
                yield now.but(rate=rate), f"At the rate for {plan.name}, not {now.plan_name}"
