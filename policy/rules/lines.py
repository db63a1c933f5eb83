"""A coverage line is one benefit, for some people, at one price, between two dates.

It freezes all that payroll and the roster need, so an edit to the catalog reaches it only through `revising`.
"""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache

from policy.rules.codes import ACCOUNT, ADJUSTMENT, Basis, Ends, Insured, TaxTreatment
from policy.rules.dates import DAY, age_on
from policy.rules.elections import Person
from policy.rules.identity import Correction
from policy.rules.leave import Leave
from policy.rules.money import ZERO, to_cents
from policy.rules.rates import (
    CHARGED_AS_ADULT,
    MOST_CHILDREN_CHARGED,
    STANDARD_TIERS,
    Rate,
    Shares,
    Tier,
    tier_index,
)
from policy.rules.values import Frozen, Stored

WHOLE = Decimal(100)
#: Far finer than any rate. Rounding to it clears the last digit that a division leaves, which could tip a half cent.
EXACT = Decimal("1e-10")
#: A line that names no dependent is the same for many employees. This many are kept, with what is worked out from them.
MOST_SHARED = 1000


class Covered(Person):
    #: The day on which a child ages out, if that falls within the plan year.
    last_day: date | None = None
    #: The age that a rate by member charges them at.
    age: int = 0

    def is_covered_on(self, day: date) -> bool:
        return self.birth_date <= day <= (self.last_day or day)


class LookBack(Frozen):
    """Coverage that began before it was asked for. What the request added to those days' premiums is post-tax."""

    asked_on: date
    #: The yearly pre-tax premium that had been elected in time.
    pre_tax: Decimal = ZERO


#: What an old system took for an account: a day in each calendar year, with that year's part.
PaidBefore = tuple[tuple[date, Decimal], ...]


class Line(Stored):
    #: The benefit's code, or the adjustment's.
    benefit: str
    name: str
    kind: str
    tax: TaxTreatment
    starts_on: date
    ends_on: date
    ends: Ends = Ends.END_OF_MONTH
    plan_code: str = ""
    plan_name: str = ""
    carrier: str = ""
    insures: Insured = Insured.EMPLOYEE
    #: Those on the plan with the employee, or those insured in the employee's place.
    people: tuple[Covered, ...] = ()
    #: The employee has died, so only `people` are on the plan.
    survivors_only: bool = False
    has_beneficiaries: bool = False
    group_term_life: bool = False

    #: The row that applied when it was elected, for every tier, so that a later drop in tier keeps those prices.
    rate: Rate | None = None
    rates_per_year: int = 12
    tiers: tuple[Tier, ...] = STANDARD_TIERS
    #: The employee's, for a rate by member.
    age: int = 0
    look_back: LookBack | None = None
    #: The employee's leaves in the plan year, which decide the dates that it is deducted on.
    leaves: tuple[Leave, ...] = ()

    #: If the employee's plan year was imported: earlier pay dates belong to the old system.
    cutover: date | None = None
    paid_before: PaidBefore = ()
    #: When imported cover began for each person, by ID, if that was before the plan year. The employee's ID is blank.
    began: tuple[tuple[str, date], ...] = ()

    #: The employer's full-year HSA deposit for each tier. Empty unless the line lets the employee have an HSA.
    hsa_deposits: tuple[Decimal, ...] = ()
    #: On a medical or HSA line: the last day on which HSA money may go in, if Medicare starts within the plan year.
    hsa_until: date | None = None
    #: An account's election for the whole plan year.
    annual: Decimal = ZERO

    #: The cover elected, and the part that needs no more evidence. Both are before any reduction for age.
    amount: Decimal = ZERO
    amount_in_force: Decimal = ZERO
    reduced_to: Decimal = WHOLE
    #: Whether the benefit has other plans, so that an amount alone does not say what was chosen.
    names_plan: bool = False
    #: The yearly pay that the rate is charged on, and the percentage of it that disability pays.
    covered_pay: Decimal = ZERO
    percent: Decimal = ZERO

    #: An adjustment is a credit or a surcharge. A credit with nothing to pay `toward` is cash.
    is_credit: bool = False
    toward: tuple[str, ...] = ()
    notice: str = ""

    def __hash__(self) -> int:
        """Of the parts in which two employees' lines usually differ. Pydantic's takes ten times as long."""
        figures = self.amount, self.annual, self.covered_pay, self.paid_before, self.began
        return hash((self.benefit, self.plan_code, self.starts_on, figures, *[each.id for each in self.people]))

    @property
    def is_account(self) -> bool:
        return self.kind == ACCOUNT

    @property
    def is_cash(self) -> bool:
        return self.is_credit and not self.toward

    @cached_property
    def tier(self) -> Tier:
        return self.tiers[tier_index(self.tiers, self.people)]

    @property
    def members(self) -> set[str | None]:
        """The IDs of those covered, with None for the employee. Nobody is, while all of it waits for the insurer."""
        if self.kind == ADJUSTMENT or (self.amount and not self.amount_in_force):
            return set()
        has_employee = self.insures is Insured.EMPLOYEE and not self.survivors_only
        return {*(person.id for person in self.people), *([None] if has_employee else [])}

    @cached_property
    def hsa_deposit(self) -> Decimal:
        return self.hsa_deposits[tier_index(self.tiers, self.people)] if self.hsa_deposits else ZERO

    @property
    def cover(self) -> Decimal:
        return self.amount * self.reduced_to / WHOLE

    @property
    def cover_in_force(self) -> Decimal:
        return self.amount_in_force * self.reduced_to / WHOLE

    @property
    def monthly_premium(self) -> Shares:
        """As a carrier bills it, in cents. The employer's share is what the employee's leaves of the whole."""
        employee, whole = to_cents(self.premium.employee / 12), self.premium.whole
        return Shares(employee, None if whole is None else to_cents(whole / 12) - employee)

    # Other premiums are for a year, and are not rounded.

    @cached_property
    def premium(self) -> Shares:
        """For the cover in force."""
        return self._premium(self.people, self.cover_in_force)

    @property
    def premium_as_elected(self) -> Shares:
        return self._premium(self.people, self.cover)

    @property
    def partner_premium(self) -> Decimal:
        """What a domestic partner or a grown child who is not a tax dependent adds to a premium. It is post-tax."""
        if self.tax is TaxTreatment.POST_TAX or all(self.starts_on < person.taxed_from for person in self.people):
            return ZERO
        without = ZERO if self.insures is Insured.PARTNER else self.premium_without_the_taxed.employee
        return max(self.premium.employee - without, ZERO)

    @property
    def premium_without_the_taxed(self) -> Shares:
        return self._premium([each for each in self.people if self.starts_on < each.taxed_from], self.cover_in_force)

    def _premium(self, people: Sequence[Covered], cover: Decimal) -> Shares:
        if self.rate is None:
            return Shares(ZERO, None)
        if self.rate.basis is Basis.MEMBER:
            members = [(self.age, 0), *((person.age, 1) for person in _charged(people))]
            parts = [self.rate.at_age(age).shares(column) for age, column in members]
            employee = sum((each.employee for each in parts), ZERO)
            employer = None if parts[0].employer is None else sum((each.employer or ZERO for each in parts), ZERO)
        else:
            employee, employer = self.rate.shares(tier_index(self.tiers, people))
        units = self._units(self.rate.basis, cover) * self.rates_per_year
        if not cover and self.amount:
            # Nothing is charged while all of it waits for evidence, even at a flat rate.
            units = ZERO
        return Shares(
            (employee * units).quantize(EXACT), None if employer is None else (employer * units).quantize(EXACT)
        )

    def _units(self, basis: Basis, cover: Decimal) -> Decimal:
        if basis is Basis.PER_1000:
            return cover / 1000
        if basis is Basis.PER_100_OF_PAY:
            return self.covered_pay / 12 / 100
        if basis is Basis.PER_10_OF_BENEFIT:
            return self.covered_pay * self.percent / WHOLE / 52 / 10
        return Decimal(1)

    def corrected(self, corrections: Sequence[Correction]) -> "Line":
        """A right birth date also moves the day a child ages out, and the age that a rate by member goes by."""
        if not (corrections and self.people):
            return self
        by_member, people = self.rate is not None and self.rate.basis is Basis.MEMBER, []
        for was in self.people:
            person = was.corrected(corrections)
            if person.birth_date != was.birth_date:
                last_day = next(each for each in corrections if each.id == was.id).last_days.get(self.benefit)
                older = age_on(person.birth_date, self.starts_on) - age_on(was.birth_date, self.starts_on)
                person = person.but(
                    last_day=last_day if last_day and last_day <= self.ends_on else None,
                    age=max(was.age + older, 0) if by_member else 0,
                )
            people.append(person)
        return self if tuple(people) == self.people else self.but(people=tuple(people))

    # Dates

    def covers(self, day: date) -> bool:
        return self.starts_on <= day <= self.ends_on

    def began_on(self, person_id: str = "") -> date:
        """The start that a carrier knows. Ask the first of a person's unbroken lines."""
        return next((day for who, day in self.began if who == person_id), self.starts_on)

    def was_paid_elsewhere(self, pay_date: date) -> bool:
        return self.cutover is not None and pay_date < self.cutover

    def within(self, first: date = date.min, last: date = date.max) -> list["Line"]:
        """The part of the line between these days, if there is one."""
        if first <= self.starts_on <= self.ends_on <= last:
            return [self]
        first, last = max(first, self.starts_on), min(last, self.ends_on)
        return [self.but(starts_on=first, ends_on=last)] if first <= last else []

    def pieces(self) -> list["Line"]:
        """Split wherever a child is born, ages out or is first taxed, and where Medicare ends the HSA deposit."""
        first, last = self.starts_on, self.ends_on
        for person in self.people:
            if person.last_day or person.birth_date > first or first < person.taxed_from <= last:
                return list(self._split())
        if self.hsa_until:
            return list(self._split())
        return [self] if self.people or self.insures is Insured.EMPLOYEE else []

    def _split(self) -> Iterator["Line"]:
        last_days = [*(person.last_day for person in self.people), self.hsa_until]
        changes = {day for person in self.people for day in (person.birth_date, person.taxed_from)}
        changes |= {day + DAY for day in last_days if day}
        firsts = [self.starts_on, *sorted(day for day in changes if self.starts_on < day <= self.ends_on)]
        for first, following in zip(firsts, [*firsts[1:], self.ends_on + DAY], strict=True):
            people = tuple(person for person in self.people if person.is_covered_on(first))
            if people or self.insures is Insured.EMPLOYEE:
                deposits = self.hsa_deposits if first <= (self.hsa_until or first) else ()
                if len(firsts) == 1 and (people, deposits) == (self.people, self.hsa_deposits):
                    yield self
                else:
                    yield self.but(starts_on=first, ends_on=following - DAY, people=people, hsa_deposits=deposits)


def _charged(people: Sequence[Covered]) -> list[Covered]:
    young = sorted((p for p in people if p.is_child and p.age < CHARGED_AS_ADULT), key=lambda p: p.birth_date)
    return [person for person in people if person not in young[MOST_CHILDREN_CHARGED:]]


class Quote(Frozen):
    """A line, priced for one ordinary deduction date. A credit is negative."""

    line: Line
    per_paycheck: Decimal
    #: Without cover that waits for evidence of insurability.
    per_paycheck_now: Decimal
    #: The employer's part of the cover in force. None when it is unknown, or does not apply.
    employer_per_paycheck: Decimal | None = None
    needs_evidence: bool = False


line_from_json = lru_cache(MOST_SHARED)(Line.model_validate_json)
quote_from_json = lru_cache(MOST_SHARED)(Quote.model_validate_json)


def line_on(lines: Iterable[Line], benefit: str, day: date) -> Line | None:
    return next((line for line in lines if line.benefit == benefit and line.covers(day)), None)


def joined(lines: list[Line]) -> list[Line]:
    """Neighbors that differ only in their dates become one line."""
    joined = lines[:1]
    for line in lines[1:]:
        last = joined[-1]
        stretched = line.but(starts_on=last.starts_on)
        is_alike = last.but(ends_on=line.ends_on, people=line.people) == stretched
        if is_alike and set(last.people) == set(line.people) and last.ends_on + DAY == line.starts_on:
            joined[-1] = stretched
        else:
            joined.append(line)
    return joined
