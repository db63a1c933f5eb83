"""The calls that correct one person, or say more about one. `who` is that person's ID, or else their name."""

from datetime import date

from enrollment.engine import Tool
from enrollment.engine.markdown import listing
from enrollment.engine.tools import ShortText
from enrollment.guide.draft import Draft
from enrollment.guide.states import PersonDetails, PersonFields
from enrollment.guide.tools.base import YearTool
from policy.rules.codes import mid_sentence
from policy.rules.dates import long_date


class EditPerson(YearTool, PersonFields):
    """The employee corrects a dependent who is already saved. `who` is their ID. Give only what changes.

    A `name` of one word changes only the first name, unless `name_is_whole`.
    """

    who: ShortText

    @property
    def details(self) -> PersonDetails:
        return PersonDetails(**self.model_dump(exclude={"who", "plan_year"}))

    def describe(self, flow: Draft) -> str:
        return self.for_year(": ".join(filter(None, [f"Edit {flow.name_of(self.who)}", self.details.describe()])))


class AnswerAboutPerson(Tool):
    """The employee answers the open yes-or-no question about one person in the household."""

    answer: bool

    def describe(self, flow: Draft) -> str:
        return "Yes" if self.answer else "No"


class JoinPlans(Tool):
    """The employee says which of their plans a dependent is on, by benefit code, or that it is `every_plan`.

    With no `who`, it is about those who have just been added.
    """

    who: ShortText | None = None
    benefits: list[ShortText] | None = None
    every_plan: bool | None = None

    def describe(self, flow: Draft) -> str:
        plans = listing(mid_sentence(flow.benefit_name(code)) for code in self.benefits or ()) or "none of my plans"
        return f"Put {flow.name_of(self.who) if self.who else 'them'} on {'all my plans' if self.every_plan else plans}"


class EditBeneficiary(Tool):
    """The employee corrects a beneficiary who is already saved. `who` is their ID. Give only what changes."""

    who: ShortText
    name: ShortText | None = None
    last_name: ShortText | None = None
    relationship: ShortText | None = None
    birth_date: date | None = None

    def describe(self, flow: Draft) -> str:
        name = " ".join(filter(None, [self.name, self.last_name]))
        born = f"born {long_date(self.birth_date)}" if self.birth_date else ""
        parts = ", ".join(filter(None, [name, self.relationship, born]))
        return ": ".join(filter(None, [f"Edit the beneficiary {flow.name_of(self.who)}", parts]))


class RemoveBeneficiary(Tool):
    """The employee no longer wants someone as a beneficiary. `who` is their ID. They stay on any plan."""

    who: ShortText

    def describe(self, flow: Draft) -> str:
        return f"Remove {flow.name_of(self.who)} as a beneficiary"
