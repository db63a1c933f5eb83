"""Tiers, and the rows of a rate sheet."""

from bisect import bisect_right
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, NamedTuple

from pydantic import Discriminator, Field, Tag

from policy.rules.codes import Basis, HouseholdShape
from policy.rules.conditions import ALWAYS, Condition
from policy.rules.elections import Person
from policy.rules.values import Age, Frozen, Name, Slug

#: A rate by member charges only this many children under that age (45 CFR 147.102(c)(1)).
MOST_CHILDREN_CHARGED, CHARGED_AS_ADULT = 3, 21
Count = Annotated[int, Field(ge=0, le=20)]


class Tier(Frozen):
    code: Slug
    name: Name
    dependents: Count | None = None
    children: Count | None = None
    partner: bool | None = None

    def fits(self, *, partner: bool, children: int) -> bool:
        return (
            self.dependents in (None, partner + children)
            and self.children in (None, children)
            and self.partner in (None, partner)
        )


STANDARD_TIERS = tuple(
    Tier(code=shape.value, name=shape.label, partner=shape.has_partner, children=None if shape.has_children else 0)
    for shape in HouseholdShape
)
_STANDARD_INDEX = {(shape.has_partner, shape.has_children): index for index, shape in enumerate(HouseholdShape)}


def tier_index(tiers: Sequence[Tier], people: Sequence[Person]) -> int:
    children = len([person for person in people if person.is_child]) if people else 0
    partner = len(people) > children
    if tiers is STANDARD_TIERS:
        return _STANDARD_INDEX[partner, children > 0]
    return next(index for index, tier in enumerate(tiers) if tier.fits(partner=partner, children=children))


_LISTS = frozenset({list, tuple})


def _depth(figure: Any) -> str:
    if type(figure) not in _LISTS:
        return "(number)"
    return "(list)" if _LISTS.isdisjoint(map(type, figure)) else "(table)"


Number = Annotated[Decimal, Field(ge=0, le=1_000_000, decimal_places=6)]
#: One number, a list by tier, a list by age, or a list by age of lists by tier.
Figure = Annotated[
    Annotated[Number, Tag("(number)")]
    | Annotated[tuple[Number, ...], Tag("(list)")]
    | Annotated[tuple[tuple[Number, ...], ...], Tag("(table)")],
    Discriminator(_depth),
]
FIGURES = ("employee", "employer", "total", "employer_percent")


class Shares(NamedTuple):
    employee: Decimal
    #: None when the rate sheet does not say.
    employer: Decimal | None

    @property
    def whole(self) -> Decimal | None:
        return None if self.employer is None else self.employee + self.employer


class Rate(Frozen):
    when: Condition = ALWAYS
    basis: Basis = Basis.FLAT
    #: Where each band starts.
    ages: tuple[Age, ...] = ()
    employee: Figure | None = None
    employer: Figure | None = None
    total: Figure | None = None
    #: By member, it is a pair: for the employee, then for dependents.
    employer_percent: Figure | None = None

    def is_by_age(self, name: str) -> bool:
        figure = getattr(self, name)
        is_pair = self.basis is Basis.MEMBER and name == "employer_percent"
        return bool(self.ages) and isinstance(figure, tuple) and len(figure) == len(self.ages) and not is_pair

    def at_age(self, age: int) -> "Rate":
        """One band of the row, which then has no ages."""
        if not self.ages:
            return self
        band = max(bisect_right(self.ages, age) - 1, 0)
        return self.but(ages=(), **{name: getattr(self, name)[band] for name in FIGURES if self.is_by_age(name)})

    def shares(self, column: int) -> Shares:
        """For a row with no ages. `column` is the tier or, by member, 0 for the employee and 1 for a dependent."""
        figures: tuple[Any, ...] = self.employee, self.employer, self.total, self.employer_percent
        employee, employer, total, percent = [each[column] if type(each) is tuple else each for each in figures]
        if percent is not None:
            employer = total * percent / 100
        if employee is None:
            employee = total - employer
        return Shares(employee, employer if total is None else total - employee)
