"""A coverage line is one benefit, for some people, at one price, between two dates."""

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from policy.rules.elections import Frozen, Person, tier_of
from policy.rules.money import ZERO
from policy.rules.terms import Benefit, Relationship, Tier


class Covered(Person):
    #: The day on which a child ages out, if that falls within the plan year.
    last_day: date | None = None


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


def line_on(lines: Iterable[Line], benefit: Benefit, day: date) -> Line | None:
    return next((line for line in lines if line.benefit is benefit and line.covers(day)), None)
