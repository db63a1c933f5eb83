"""What an employee can say about why they came, and about themself and their household."""

from datetime import date
from typing import Literal

from enrollment.engine import Tool
from enrollment.engine.markdown import listing
from enrollment.engine.tools import ShortText
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import medical
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.tools.base import YearTool
from policy.rules.codes import Event, HouseholdShape, Prescriptions, Priority, Relationship, Use
from policy.rules.dates import long_date
from policy.rules.elections import Person, Preferences

SHAPE_LABELS = {
    HouseholdShape.EMPLOYEE_ONLY: "Just me",
    HouseholdShape.EMPLOYEE_SPOUSE: "Me and my spouse or partner",
    HouseholdShape.EMPLOYEE_CHILDREN: "Me and my children",
    HouseholdShape.FAMILY: "My whole family",
}


class StateReason(Tool):
    """The employee says what brings them. Give a life event's date, an employee ID or a plan year only if stated.

    `people` and `includes_me` are whom a life event happened to, as far as they said: they are added or removed
    with it. `instead` is only for taking back the reason that they gave before.
    """

    event: Event | None = None
    event_date: date | None = None
    employee_id: ShortText | None = None
    plan_year: int | None = None
    people: list[PersonDetails] | None = None
    includes_me: bool | None = None
    instead: bool | None = None

    def describe(self, flow: Draft) -> str:
        label = self.event.label if self.event else "I had a life event"
        if self.event_date:
            label = f"{label} on {long_date(self.event_date)}"
        elif self.plan_year:
            label = f"{label} for {self.plan_year}"
        whom = ["me"] * bool(self.includes_me) + [each.describe() for each in self.people or ()]
        return f"{label} ({'; '.join(whom)})" if any(whom) else label


class NameEventPeople(Tool):
    """The employee answers the question of whom their life event is about. Leave `names` out for nobody."""

    names: list[ShortText] | None = None
    includes_me: bool | None = None

    def describe(self, flow: Draft) -> str:
        names = ["Me"] * bool(self.includes_me) + [flow.name_of(each) for each in self.names or ()]
        return listing(names) or "Nobody on my plans"


class ChooseTier(YearTool):
    """The employee says who needs coverage, without names. `children` (how many) and `partner` only if they said."""

    tier: HouseholdShape
    children: int | None = None
    partner: Literal[Relationship.SPOUSE, Relationship.DOMESTIC_PARTNER] | None = None

    def describe(self, flow: Draft) -> str:
        left_out = [each.name for each in flow.state(HouseholdState).people if not self.keeps(each)]
        return self.for_year(SHAPE_LABELS[self.tier] + (f", without {listing(left_out)}" if left_out else ""))

    def keeps(self, person: Person) -> bool:
        return self.tier.has_children if person.is_child else self.tier.has_partner


class AddPeople(YearTool):
    """The employee names new dependents, or gives a detail that one still lacks. It never changes anyone saved."""

    people: list[PersonDetails]
    spouse_has_other_cover: bool | None = None

    def describe(self, flow: Draft) -> str:
        described = "; ".join(person.describe() for person in self.given())
        text = self.for_year(f"Add {described}") if described else "That is their whole name"
        if self.spouse_has_other_cover is None:
            return text
        return f"{text}. {ReportOtherCover(has_other_cover=self.spouse_has_other_cover).describe(flow)}"

    def given(self) -> list[PersonDetails]:
        """A form sends the relationship of a row that was left blank."""
        return [person for person in self.people if person.name or person.birth_date] or self.people


class RemovePeople(YearTool):
    """The employee takes people out of the household, and so off every plan. Give IDs, or else names."""

    names: list[ShortText]

    def describe(self, flow: Draft) -> str:
        return self.for_year(f"Remove {listing(map(flow.name_of, self.names))}")


class ReportOtherCover(Tool):
    """The employee mentions whether their spouse or partner can get other coverage. Null means that they don't know."""

    has_other_cover: bool | None = None

    def describe(self, flow: Draft) -> str:
        if self.has_other_cover is None:
            return "I'm not sure about other coverage"
        return f"My spouse or partner has {'' if self.has_other_cover else 'no '}other coverage"


class ConfirmHousehold(Tool):
    """The employee says that there is nobody else to add."""

    def describe(self, flow: Draft) -> str:
        return "That's everyone"


class CoverPeople(YearTool):
    """The employee wants only some of the household on one benefit. `names` are the IDs of those on it too."""

    benefit: ShortText
    names: list[ShortText] | None = None

    def describe(self, flow: Draft) -> str:
        who = listing(["me", *map(flow.name_of, self.names)]) if self.names else "me only"
        return self.for_year(f"{flow.benefit_name(self.benefit, self.plan_year)} for {who}")


class AnswerQuestion(Tool):
    """The employee answers one of their employer's yes-or-no questions. `fact` is its code."""

    fact: ShortText
    answer: bool

    def describe(self, flow: Draft) -> str:
        facts = flow.plan_year.facts if flow.plan_year else ()
        name = next((each.name for each in facts if each.code == self.fact), "That question")
        return f"{name}: {'yes' if self.answer else 'no'}"


class StatePreferences(Tool):
    """The employee describes their needs in broad terms. Leave out whatever they did not mention."""

    use: Use | None = None
    prescriptions: Prescriptions | None = None
    out_of_network: bool | None = None
    priorities: list[Priority] | None = None

    def describe(self, flow: Draft) -> str:
        return f"My needs: {medical.preferences(Preferences(**self.model_dump(exclude_none=True))) or 'no preference'}"


class SkipPreferences(Tool):
    """The employee would rather go straight to the plans."""

    def describe(self, flow: Draft) -> str:
        return "Skip to the plans"
