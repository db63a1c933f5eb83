"""What an employee can say about their household."""

from datetime import date
from typing import TYPE_CHECKING, Literal

from enrollment.engine import Tool
from enrollment.engine.markdown import listing
from enrollment.engine.tools import Arguments, ShortText
from policy.rules.codes import Relationship, Tier
from policy.rules.dates import long_date

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow

TIER_LABELS = {
    Tier.EMPLOYEE_ONLY: "Just me",
    Tier.EMPLOYEE_SPOUSE: "Me and my spouse or partner",
    Tier.EMPLOYEE_CHILDREN: "Me and my children",
    Tier.FAMILY: "My whole family",
}


class ChooseTier(Tool):
    """The employee says who needs coverage, without names. `children` is how many, only if they said."""

    tier: Tier
    children: int | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return TIER_LABELS[self.tier]


class PersonDetails(Arguments):
    """Only what the employee said. Never work out a birth date from an age."""

    name: ShortText | None = None
    relationship: Relationship | None = None
    birth_date: date | None = None
    disabled: bool | None = None
    tax_dependent: bool | None = None

    def describe(self) -> str:
        born = f"born {long_date(self.birth_date)}" if self.birth_date else ""
        disabled, tax_dependent = self.disabled and "disabled", self.tax_dependent and "my tax dependent"
        parts = [self.name, self.relationship and self.relationship.phrase, born, disabled, tax_dependent]
        return ", ".join(part for part in parts if part)


class AddPeople(Tool):
    """The employee names dependents, or gives or corrects a detail of one. Those already saved stay."""

    people: list[PersonDetails]
    spouse_has_other_cover: bool | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        text = "Add " + "; ".join(person.describe() for person in self.given())
        if self.spouse_has_other_cover is None:
            return text
        return f"{text}. {ReportOtherCover(has_other_cover=self.spouse_has_other_cover).describe(flow)}"

    def given(self) -> list[PersonDetails]:
        """A form sends the relationship of a row that was left blank."""
        return [person for person in self.people if person.name or person.birth_date] or self.people


class RemovePeople(Tool):
    """The employee takes people out of the household, and so off every plan."""

    names: list[ShortText]

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"Remove {listing(self.names)}"


class ReportOtherCover(Tool):
    """The employee says whether their spouse or partner can get other coverage. Null means that they don't know."""

    has_other_cover: bool | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        if self.has_other_cover is None:
            return "I'm not sure about other coverage"
        return f"My spouse or partner has {'' if self.has_other_cover else 'no '}other coverage"


class ConfirmHousehold(Tool):
    """The employee says that there is nobody else to add."""

    def describe(self, flow: "BenefitsFlow") -> str:
        return "That's everyone"


class CoverPeople(Tool):
    """The employee wants only some of the household on one plan. `names` are who is on it with them."""

    benefit: Literal["medical", "dental", "vision"]
    names: list[ShortText] | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"{self.benefit.capitalize()} for {listing(['me', *self.names]) if self.names else 'me only'}"
