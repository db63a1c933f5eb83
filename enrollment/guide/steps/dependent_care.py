from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, State, Tool, handles
from enrollment.engine.markdown import listing
from enrollment.engine.tools import Number, ShortText
from enrollment.guide.presenter import accounts as present
from enrollment.guide.steps.amounts import AmountTool, amount_fields
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.household_controls import YES_OR_NO
from policy.rules import accounts, dependent_care
from policy.rules.codes import Benefit
from policy.rules.dates import long_date
from policy.rules.elections import CareFacts, Elections
from policy.rules.money import ZERO, dollars
from policy.rules.refusals import Reason, Refused

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow

ACCOUNT = Benefit.DEPENDENT_CARE


class ElectDependentCare(AmountTool):
    """The employee has decided how much to set aside for dependent care. Never use it for medical or dental costs.

    Give the amount and period as they said them, or `maximum` for the most allowed.
    """

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"{ACCOUNT.label}: {self.describe_amount()}"


class WaiveDependentCare(Tool):
    """The employee has decided against a dependent-care FSA."""

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"No {ACCOUNT.phrase}"


class DescribeCare(Tool):
    """The employee names someone outside the household who needs care, or gives a fact that caps the account.

    `needs_care` is for someone who cannot care for themself. `spouse_earnings` is for the year.
    """

    name: ShortText | None = None
    birth_date: date | None = None
    needs_care: bool | None = None
    spouse_earnings: Number | None = None
    files_separately: bool | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        parts = [
            self.name,
            f"born {long_date(self.birth_date)}" if self.birth_date else "",
            "can't care for themself" if self.needs_care else "",
            f"my spouse earns {dollars(self.spouse_earnings)}" if self.spouse_earnings is not None else "",
            "we file separately" if self.files_separately else "",
        ]
        return f"For dependent care: {listing(filter(None, parts)) or 'nothing to report'}"


class DependentCareState(State):
    annual: Decimal | None = None
    facts: CareFacts = CareFacts()


class DependentCareStep(ElectionStep[DependentCareState]):
    name = "dependent_care"
    title = "Dependent care"
    memory = "dependent-care"
    benefits = (ACCOUNT,)

    def state_from(self, held: Elections) -> DependentCareState:
        return DependentCareState(annual=held.dependent_care, facts=held.care_facts)

    def state_for_new_year(self, last_year: Elections) -> DependentCareState:
        return DependentCareState()

    def add_to(self, elections: Elections) -> Elections:
        elections, annual = elections.but(care_facts=self.state.facts), self.state.annual
        if annual is None or not self.flow.still_holds(self, accounts.check, self.case, elections, ACCOUNT, annual):
            return elections
        return elections.but(dependent_care=annual)

    def disclosure(self) -> str:
        return present.care_explanation(self.case)

    def question(self) -> str:
        return "How much would you like to set aside for dependent care for the year? “None” is fine too."

    def example(self) -> str:
        return "You can give an amount for the year, a month or a paycheck."

    def controls(self) -> list[Control]:
        qualifies = bool(dependent_care.qualifying_people(self.case, self.elections))
        person = (
            Field("name", "Full name", required=True),
            Field("birth_date", "Birth date", "date", required=True),
            Field("needs_care", "Unable to care for themself?", "select", YES_OR_NO),
        )
        caps = (
            Field("spouse_earnings", "My spouse's earnings for the year", "money"),
            Field("files_separately", "Married, filing separately?", "select", YES_OR_NO),
        )
        return [
            *([Form(ElectDependentCare, amount_fields(self.elections.dependent_care))] if qualifies else []),
            Button("None", WaiveDependentCare(), style="quiet" if qualifies else "choice"),
            Form(DescribeCare, person, folded="Care is for someone who isn't on my plans"),
            Form(DescribeCare, caps, folded="My limit may be lower"),
        ]

    def facts(self) -> dict[str, Any]:
        qualifies = bool(dependent_care.qualifying_people(self.case, self.elections))
        return {"someone_qualifies": qualifies, "saved_yearly_amount": self.state.model_dump(mode="json")["annual"]}

    @handles(ElectDependentCare)
    def elect(self, call: ElectDependentCare) -> Outcome:
        annual = call.yearly(self.case, self.elections, ACCOUNT)
        return Go(self.name, present.care_room(self.case, self.elections)) if annual is None else self._set(annual)

    @handles(WaiveDependentCare)
    def waive(self, call: WaiveDependentCare) -> Outcome:
        return self._set(ZERO)

    def _set(self, annual: Decimal) -> Outcome:
        accounts.check(self.case, self.elections, ACCOUNT, annual)
        self.save(annual=annual)
        return self.onward(present.saved(self.case, self.elections, ACCOUNT))

    @handles(DescribeCare)
    def describe_care(self, call: DescribeCare) -> Outcome:
        if call.birth_date and call.birth_date > self.case.today:
            raise Refused(Reason.BORN_IN_FUTURE, name=call.name or "that person", born=call.birth_date)
        if call.spouse_earnings is not None and call.spouse_earnings < 0:
            raise Refused(Reason.NEGATIVE_EARNINGS, amount=call.spouse_earnings)
        self.save(facts=self.state.facts.model_copy(update=call.model_dump(exclude_none=True)))
        return self.onward(f"Noted. {present.care_room(self.case, self.elections)}")
