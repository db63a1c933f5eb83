"""A coverage line is one benefit, for some people, at one price, between two dates."""

from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal

from policy.rules.codes import Benefit, Relationship, Tier
from policy.rules.dates import DAY
from policy.rules.elections import Frozen, Person, tier_of
from policy.rules.money import ZERO


class Covered(Person):
    #: The day on which a child ages out, if that falls within the plan year.
    last_day: date | None = None

    def is_covered_on(self, day: date) -> bool:
        return self.birth_date <= day <= (self.last_day or day)


class Line(Frozen):
    benefit: Benefit
    starts_on: date
    ends_on: date
    plan_code: str = ""
    plan_name: str = ""
    people: tuple[Covered, ...] = ()
    #: Every tier's monthly rate when the line was elected, so that a later drop in tier keeps those prices.
    rates: dict[Tier, Decimal] = {}
    #: The employer's full-year HSA deposit for each tier. Empty unless the line lets the employee have an HSA.
    hsa_deposits: dict[Tier, Decimal] = {}
    #: On a medical or HSA line: the last day on which HSA money may go in, if Medicare starts within the plan year.
    hsa_until: date | None = None
    #: An account's election for the whole plan year.
    annual: Decimal = ZERO
    requested_cover: Decimal = ZERO
    cover_in_force: Decimal = ZERO
    rate_per_thousand: Decimal = ZERO

    @property
    def tier(self) -> Tier:
        return tier_of(self.people)

    @property
    def monthly(self) -> Decimal:
        """The premium for the cover in force."""
        if self.benefit is Benefit.LIFE:
            return self.cover_in_force / 1000 * self.rate_per_thousand
        return self.rates.get(self.tier, ZERO)

    @property
    def monthly_as_elected(self) -> Decimal:
        return self.requested_cover / 1000 * self.rate_per_thousand if self.benefit is Benefit.LIFE else self.monthly

    @property
    def partner_monthly(self) -> Decimal:
        """What a domestic partner adds to the premium. It is post-tax unless they are a tax dependent."""
        rest = [p for p in self.people if p.relationship is not Relationship.DOMESTIC_PARTNER or p.tax_dependent]
        return ZERO if len(rest) == len(self.people) else max(self.monthly - self.rates[tier_of(rest)], ZERO)

    def covers(self, day: date) -> bool:
        return self.starts_on <= day <= self.ends_on

    def but(self, **changes: object) -> "Line":
        return self.model_copy(update=changes)

    def within(self, first: date = date.min, last: date = date.max) -> list["Line"]:
        """The part of the line between these days, if there is one."""
        first, last = max(first, self.starts_on), min(last, self.ends_on)
        if (first, last) == (self.starts_on, self.ends_on):
            return [self]
        return [self.but(starts_on=first, ends_on=last)] if first <= last else []

    def pieces(self) -> Iterator["Line"]:
        """Split wherever a child is born or ages out, and where Medicare ends the employer's HSA deposit."""
        last_days = [*(person.last_day for person in self.people), self.hsa_until]
        changes = {person.birth_date for person in self.people} | {day + DAY for day in last_days if day}
        firsts = [self.starts_on, *sorted(day for day in changes if self.starts_on < day <= self.ends_on)]
        for first, following in zip(firsts, [*firsts[1:], self.ends_on + DAY], strict=True):
            yield self.but(
                starts_on=first,
                ends_on=following - DAY,
                people=tuple(person for person in self.people if person.is_covered_on(first)),
                hsa_deposits=self.hsa_deposits if first <= (self.hsa_until or first) else {},
            )


def line_on(lines: Iterable[Line], benefit: Benefit, day: date) -> Line | None:
    return next((line for line in lines if line.benefit is benefit and line.covers(day)), None)
