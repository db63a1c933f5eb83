"""The calls that choose, waive and submit."""

from datetime import date
from typing import Literal

from enrollment.engine import Tool
from enrollment.engine.markdown import listing
from enrollment.engine.tools import Arguments, Number, ShortText
from enrollment.guide.draft import Draft
from enrollment.guide.presenter.review import has_cover
from enrollment.guide.states import ReviewState
from enrollment.guide.tools.base import AmountTool, YearTool
from policy.rules.codes import DEPENDENT_CARE, MEDICAL, WAIVED, FsaLeftover, HsaBar, SpouseWork, mid_sentence
from policy.rules.dates import long_date
from policy.rules.money import dollars, plain, round_dollars

HealthAccount = Literal["hsa", "healthcare_fsa", "limited_fsa"]


class ChooseMedicalPlan(YearTool):
    """The employee has decided on a medical plan. `plan` is its code."""

    plan: ShortText

    def describe(self, flow: Draft) -> str:
        return self.for_year(f"Choose the {flow.plan_name(MEDICAL, self.plan, self.plan_year)}")


class WaiveMedical(YearTool):
    """The employee has decided to take no medical plan."""

    def describe(self, flow: Draft) -> str:
        return self.for_year("Waive medical coverage")


class ElectAccount(AmountTool):
    """The employee has decided how much to put in an HSA or a healthcare FSA.

    Give the amount and period as they said them, or `maximum` for the most allowed. Leave `account` out unless named.
    """

    account: HealthAccount | None = None

    def describe(self, flow: Draft) -> str:
        return f"{_account_name(flow, self.account)}: {self.describe_amount()}"


class WaiveAccount(YearTool):
    """The employee has decided to put nothing in an HSA or a healthcare FSA. Leave `account` out unless named."""

    account: HealthAccount | None = None

    def describe(self, flow: Draft) -> str:
        return self.for_year(f"{_account_name(flow, self.account)}: nothing")


def _account_name(flow: Draft, named: HealthAccount | None) -> str:
    main = flow.main_account()
    return flow.benefit_name(named) if named else main.name if main else "HSA or FSA"


class ReportHsaFacts(Tool):
    """The employee says that something which rules out an HSA is true of them, or is not after all.

    `medicare_from` is when they start or apply for Medicare or Social Security, and `part_a_from` is the date on their
    card. `spouse_contributes` is a spouse's own HSA money for the year. `fsa_leftover` is about last year's general
    FSA. Only the form sets `is_everything`, which takes back whatever is not given.
    """

    true_of_them: list[HsaBar] | None = None
    not_true_of_them: list[HsaBar] | None = None
    medicare_from: date | None = None
    part_a_from: date | None = None
    spouse_contributes: Number | None = None
    fsa_leftover: FsaLeftover | None = None
    is_everything: bool | None = None

    def describe(self, flow: Draft) -> str:
        parts = [
            *(bar.phrase for bar in self.true_of_them or ()),
            *(f"not {bar.phrase}" for bar in self.not_true_of_them or ()),
            f"Medicare from {long_date(self.medicare_from)}" if self.medicare_from else "",
            f"Part A from {long_date(self.part_a_from)}" if self.part_a_from else "",
            f"my spouse puts in {dollars(self.spouse_contributes)}" if self.spouse_contributes else "",
            f"of last year's FSA, {self.fsa_leftover.phrase}" if self.fsa_leftover else "",
        ]
        return f"For the HSA: {listing(filter(None, parts)) or 'nothing to report'}"


class BenefitChoice(Arguments):
    """`benefit` is a code. `plan` is a plan's code, or "waived" to decline the benefit.

    `multiple` is of salary and `amount` is dollars of coverage; 0 declines. With none of them, they simply want it.
    """

    benefit: ShortText
    plan: ShortText | None = None
    multiple: Number | None = None
    amount: Number | None = None

    @property
    def is_waiver(self) -> bool:
        return self.plan == WAIVED or 0 in (self.multiple, self.amount)

    def describe(self, flow: Draft, year: int | None) -> str:
        name = mid_sentence(flow.benefit_name(self.benefit, year))
        if self.is_waiver:
            return f"no {name}"
        plan = flow.plan_name(self.benefit, self.plan, year) if self.plan else name
        name = plan if name.casefold() in plan.casefold() else f"{plan} for {name}"
        if self.multiple is not None:
            return f"{name} at {plain(self.multiple)}× salary"
        return name if self.amount is None else f"{round_dollars(self.amount)} of {name}"


class ElectBenefits(YearTool):
    """The employee has decided on any benefits but medical and the accounts. Leave out what they did not decide."""

    choices: list[BenefitChoice]

    def describe(self, flow: Draft) -> str:
        text = listing(each.describe(flow, self.plan_year) for each in self.choices) or "nothing chosen"
        return self.for_year(text[0].upper() + text[1:])


class ShareGiven(Arguments):
    """A person, an estate or a trust. Those with no `percent` share what is left equally.

    `name` is as the employee gave it, or the ID of someone in the facts. Leave `id` and `last_name` to the form.
    """

    id: ShortText | None = None
    name: ShortText
    last_name: ShortText | None = None
    birth_date: date | None = None
    relationship: ShortText | None = None
    percent: Number | None = None

    @property
    def whole_name(self) -> str:
        return " ".join(filter(None, [self.name, self.last_name]))

    def describe(self, flow: Draft) -> str:
        name = self.whole_name if flow.name_of(self.name) == self.name else flow.name_of(self.name)
        return name if self.percent is None else f"{name} {plain(self.percent)}%"


class NameBeneficiaries(Tool):
    """The employee gives the whole split of their life benefit, which replaces any earlier one.

    Set `add_to_refused` when these only add to the split that was just refused. `contingent` is for backups.
    """

    shares: list[ShareGiven] | None = None
    contingent: bool | None = None
    add_to_refused: bool | None = None

    def describe(self, flow: Draft) -> str:
        parts = (each.describe(flow) for each in self.shares or ())
        label = "Contingent beneficiaries" if self.contingent else "Beneficiaries"
        return f"{'Add to that split' if self.add_to_refused else label}: {listing(parts) or 'none'}"


class ElectDependentCare(AmountTool):
    """The employee has decided how much to set aside for dependent care. Never use it for medical or dental costs.

    Give the amount and period as they said them, or `maximum` for the most allowed.
    """

    def describe(self, flow: Draft) -> str:
        return f"{flow.benefit_name(DEPENDENT_CARE)}: {self.describe_amount()}"


class WaiveDependentCare(YearTool):
    """The employee has decided against a dependent-care FSA."""

    def describe(self, flow: Draft) -> str:
        return self.for_year(f"No {mid_sentence(flow.benefit_name(DEPENDENT_CARE))}")


class DescribeCare(Tool):
    """The employee names someone outside the household who needs care, or gives a fact that caps the account.

    `needs_care` is for someone who cannot care for themself, and `remove` takes the person named off the list.
    `spouse_earnings` and `spouse_contributes`, to an account of the spouse's own, are for the year.
    """

    name: ShortText | None = None
    last_name: ShortText | None = None
    remove: bool | None = None
    birth_date: date | None = None
    needs_care: bool | None = None
    spouse_earnings: Number | None = None
    files_separately: bool | None = None
    spouse_work: SpouseWork | None = None
    spouse_contributes: Number | None = None

    def describe(self, flow: Draft) -> str:
        parts = [
            " ".join(
                filter(None, ["remove" * bool(self.remove), self.name and flow.name_of(self.name), self.last_name])
            ),
            f"my spouse {self.spouse_work.phrase}" if self.spouse_work else "",
            f"my spouse puts in {dollars(self.spouse_contributes)}" if self.spouse_contributes else "",
            f"born {long_date(self.birth_date)}" if self.birth_date else "",
            "can't care for themself" if self.needs_care else "",
            f"my spouse earns {dollars(self.spouse_earnings)}" if self.spouse_earnings is not None else "",
            "we file separately" if self.files_separately else "",
        ]
        return f"For dependent care: {listing(filter(None, parts)) or 'nothing to report'}"


class KeepTheRest(Tool):
    """The employee wants to keep their remaining answers as they are, and carry on."""

    def describe(self, flow: Draft) -> str:
        return "Keep the rest as it is"


class SameAsLastYear(Tool):
    """The employee wants last year's elections again for the new plan year."""

    def describe(self, flow: Draft) -> str:
        return "Same as last year"


class WaiveEverything(Tool):
    """The employee has decided to take no benefits at all. They still see a review before it is submitted."""


class DiscardDraft(Tool):
    """The employee wants to drop the answers or the change that they have not submitted. It ends no coverage."""

    def describe(self, flow: Draft) -> str:
        return "Discard my draft"


class MakeChange(Tool):
    """The employee has just submitted, and wants to change something."""

    def describe(self, flow: Draft) -> str:
        return "Make a change"


class Submit(Tool):
    """The employee plainly tells you to submit the enrollment as it was shown, with no change and no condition."""

    binding = True

    def describe(self, flow: Draft) -> str:
        is_waiver = flow.has_case and flow.current.name == ReviewState.step and not has_cover(flow.statement())
        return "Submit with no coverage" if is_waiver else "Submit my enrollment"
