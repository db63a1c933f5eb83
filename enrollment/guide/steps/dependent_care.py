from decimal import Decimal
from typing import Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, handles
from enrollment.guide.controls import YES_OR_NO, amount_fields
from enrollment.guide.presenter import accounts as present
from enrollment.guide.states import DependentCareState
from enrollment.guide.steps.base import BenefitChoiceStep
from enrollment.guide.tools.elections import DescribeCare, ElectDependentCare, WaiveDependentCare
from policy.rules import dependent_care, offers
from policy.rules.codes import DEPENDENT_CARE
from policy.rules.elections import CarePerson, Choice, Elections
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused


class DependentCareStep(BenefitChoiceStep[DependentCareState]):
    name = DependentCareState.step
    title = "Dependent care"
    memory = "dependent-care"

    def state_from(self, held: Elections) -> DependentCareState:
        return DependentCareState(annual=held.amount(DEPENDENT_CARE), facts=held.care_facts)

    def state_for_new_year(self, last_year: Elections) -> DependentCareState:
        return DependentCareState()

    def disclosure(self) -> str:
        return present.care_explanation(self.case, self.elections) if self.flow.decided_at(self.name) else ""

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
            *([Form(ElectDependentCare, amount_fields(self.elections.amount(DEPENDENT_CARE)))] if qualifies else []),
            Button("None", WaiveDependentCare(), style="quiet" if qualifies else "choice"),
            Form(DescribeCare, person, folded="Care is for someone who isn't on my plans"),
            Form(DescribeCare, caps, folded="My limit may be lower"),
        ]

    def facts(self) -> dict[str, Any]:
        qualifies = bool(dependent_care.qualifying_people(self.case, self.elections))
        return {"someone_qualifies": qualifies, "saved_yearly_amount": self.state.model_dump(mode="json")["annual"]}

    @handles(ElectDependentCare)
    def elect(self, call: ElectDependentCare) -> Outcome:
        offers.check_open(self.case, self.elections, self.benefit(DEPENDENT_CARE))
        annual = call.yearly(self.case, self.elections, DEPENDENT_CARE)
        return Go(self.name, present.care_room(self.case, self.elections)) if annual is None else self._set(annual)

    @handles(WaiveDependentCare)
    def waive(self, call: WaiveDependentCare) -> Outcome:
        return self._set(ZERO)

    def _set(self, annual: Decimal) -> Outcome:
        benefit = self.benefit(DEPENDENT_CARE)
        if annual:
            offers.take(self.case, self.elections, benefit, Choice(amount=annual))
        self.save(annual=annual)
        return self.onward(present.saved(self.case, self.elections, DEPENDENT_CARE, benefit.name))

    @handles(DescribeCare)
    def describe_care(self, call: DescribeCare) -> Outcome:
        offers.check_open(self.case, self.elections, self.benefit(DEPENDENT_CARE))
        if call.birth_date and call.birth_date > self.case.today:
            raise Refused(Reason.BORN_IN_FUTURE, name=call.name or "that person", born=call.birth_date)
        if call.spouse_earnings is not None and call.spouse_earnings < 0:
            raise Refused(Reason.NEGATIVE_EARNINGS, amount=call.spouse_earnings)
        facts = self.state.facts.but(**call.model_dump(exclude_none=True, exclude={"name", "birth_date", "needs_care"}))
        if call.birth_date or call.needs_care:
            name = call.name or "your dependent"
            person = CarePerson.named(name, birth_date=call.birth_date, needs_care=bool(call.needs_care))
            facts = facts.but(people=(*(each for each in facts.people if each.id != person.id), person))
        self.save(facts=facts)
        return self.onward(f"Noted. {present.care_room(self.case, self.elections)}")
