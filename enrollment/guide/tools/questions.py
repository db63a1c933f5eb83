"""Questions that can be asked at any step. None of them saves anything."""

from typing import Literal

from pydantic import Field

from enrollment.answers.topics import topics_of
from enrollment.engine.markdown import listing
from enrollment.engine.tools import Aside, Number, ShortText
from enrollment.guide.draft import Draft
from enrollment.guide.presenter.plans import PlanTerm
from enrollment.guide.tools.base import AmountTool, YearTool
from policy.rules.codes import HouseholdShape, Period, mid_sentence

Account = Literal["hsa", "healthcare_fsa", "limited_fsa", "dependent_care"]


class YearQuestion(YearTool):
    aside = True


class ListBenefits(YearQuestion):
    """List the benefits that this employee can have."""

    def describe(self, flow: Draft) -> str:
        return self.for_year("List my benefits")


class ComparePlans(YearQuestion):
    """Show what one benefit offers and costs, or say that it is not offered. `benefit` and `plans` are codes.

    Leave `plans` out for all. Give `tier` only if the employee names one.
    """

    benefit: ShortText
    plans: list[ShortText] | None = None
    tier: HouseholdShape | None = None

    def describe(self, flow: Draft) -> str:
        return self.for_year(f"Show the {mid_sentence(flow.benefit_name(self.benefit, self.plan_year))} options")


class AskPlanTerm(YearQuestion):
    """Give one term of a plan. `benefit` and `plans` are codes; leave `plans` out for all.

    Give `tier` only if the employee names one.
    """

    benefit: ShortText
    term: PlanTerm
    plans: list[ShortText] | None = None
    tier: HouseholdShape | None = None


class FindProvider(YearQuestion):
    """Look a doctor or a facility up in the directory. `plan` is a code; leave it out for every plan."""

    name: ShortText
    plan: ShortText | None = None

    def describe(self, flow: Draft) -> str:
        return f"Look up {self.name}"


class ExplainFit(Aside):
    """Say which medical plan is the rule-based fit, and why."""


class ShowYearlyCosts(YearQuestion):
    """Estimate each medical plan's cost in a low, a moderate, a high and a worst-case year."""


class AskAccountLimit(YearQuestion):
    """Give the employee's own limit for an account, and the employer's HSA deposit."""

    account: Account


class PriceAccount(AmountTool):
    """Price a what-if amount for an account, without saving it."""

    aside = True
    account: Account


class PriceCover(YearQuestion):
    """Price a what-if amount of coverage, such as life insurance, without saving it. `benefit` is its code.

    Leave `multiple` (of salary) and `amount` out for every option.
    """

    benefit: ShortText
    multiple: Number | None = None
    amount: Number | None = None


class AskTotal(YearQuestion):
    """Give the paycheck total of the choices so far."""


class AskDeadline(YearQuestion):
    """Give the deadline and the day coverage starts."""


class LookUp(YearQuestion):
    """Answer a glossary topic. Give the rest only if the employee names it; `benefits` and `plans` are codes."""

    topic: ShortText | None = None
    question: str | None = None
    benefits: list[ShortText] | None = None
    plans: list[ShortText] | None = None
    tier: HouseholdShape | None = None
    amount: Number | None = None
    per: Period | None = None
    multiple: Number | None = None
    maximum: bool | None = None

    def describe(self, flow: Draft) -> str:
        topic = topics_of(flow.context.catalog).get(self.topic or "")
        if topic is None:
            return "Look that up"
        names = listing(mid_sentence(flow.benefit_name(code, self.plan_year)) for code in self.benefits or ())
        return topic.of_benefit.replace("{it}", names) if topic.of_benefit and names else topic.question


class AskQuestion(Aside):
    """Any question that no other tool fits, in the employee's own words. The app looks for the answer."""

    #: It may hold health words, so it is never stored.
    text: str | None = Field(None, exclude=True)
