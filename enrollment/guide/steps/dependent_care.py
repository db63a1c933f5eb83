from decimal import Decimal
from typing import Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, handles
from enrollment.guide import people as known
from enrollment.guide.controls import YES_OR_NO, amount_fields, name_fields
from enrollment.guide.presenter import accounts as present
from enrollment.guide.states import DependentCareState
from enrollment.guide.steps.base import BenefitChoiceStep
from enrollment.guide.tools.elections import DescribeCare, ElectDependentCare, WaiveDependentCare
from policy.rules import dependent_care, household, offers
from policy.rules.codes import DEPENDENT_CARE, SpouseWork
from policy.rules.elections import WAIVER, CareFacts, CarePerson, Choice, Elections
from policy.rules.identity import ids_of
from policy.rules.kinds import account
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused

UNNAMED = "your dependent"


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
        return present.ask_care_amount(self.elections)

    def example(self) -> str:
        return "You can give an amount for the year, a month or a paycheck."

    def controls(self) -> list[Control]:
        case, elections, facts = self.case, self.elections, self.state.facts
        qualifies, benefit = bool(dependent_care.qualifying_people(case, elections)), self.benefit(DEPENDENT_CARE)
        needs_care = Field("needs_care", "Unable to care for themself?", "select", YES_OR_NO)
        person = (*name_fields("", "", None, required=True), needs_care)
        removals = tuple(
            Button(f"Remove {self.flow.name_of(each.id)}", DescribeCare(name=each.id, remove=True), style="quiet")
            for each in facts.people
        )
        spouse = (
            Field("spouse_work", "My spouse", "select", tuple(SpouseWork.choices()), facts.spouse_work or ""),
            _money("spouse_contributes", "Their own account, a year", facts.spouse_contributes or None),
            _money("spouse_earnings", "My spouse's earnings for the year, if they are low", facts.spouse_earnings),
            Field("files_separately", "Filing separately?", "select", YES_OR_NO, "true" * facts.files_separately),
        )
        is_asked = qualifies and dependent_care.assumes_spouse_works(elections)
        # One Save makes its calls in this order, and the facts decide what may be elected.
        controls: list[Control] = [
            Form(DescribeCare, person, folded="Care is for someone who isn't on my plans", buttons=removals),
            Form(DescribeCare, spouse[:2] if is_asked else spouse, folded="" if is_asked else "If you are married"),
            *[Form(DescribeCare, spouse[2:], folded="My limit may be lower")] * is_asked,
        ]
        if qualifies and self.flow.may_change(benefit):
            controls.append(Form(ElectDependentCare, amount_fields(elections.amount(DEPENDENT_CARE))))
        if offers.may_choose(case, benefit, WAIVER):
            controls.append(Button("None", WaiveDependentCare(), style="quiet" if qualifies else "choice"))
        return controls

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
        return self.onward(self.saved(present.saved(self.case, self.elections, DEPENDENT_CARE, benefit.name)))

    @handles(DescribeCare)
    def describe_care(self, call: DescribeCare) -> Outcome:
        offers.check_open(self.case, self.elections, self.benefit(DEPENDENT_CARE))
        if call.birth_date and call.birth_date > self.case.today:
            raise Refused(Reason.BORN_IN_FUTURE, name=call.name or "that person", born=call.birth_date)
        if call.spouse_earnings is not None and call.spouse_earnings < 0:
            raise Refused(Reason.NEGATIVE_EARNINGS, amount=call.spouse_earnings)
        if (call.spouse_contributes or 0) < 0:
            limit = account.most(self.case, self.elections, DEPENDENT_CARE)
            raise Refused(Reason.NEGATIVE_AMOUNT, amount=call.spouse_contributes, limit=limit)
        about_spouse = call.model_dump(exclude_none=True, include=set(CareFacts.model_fields))
        if self.state.facts.spouse_work is SpouseWork.STAYS_HOME and (call.spouse_earnings or call.spouse_contributes):
            about_spouse.setdefault("spouse_work", SpouseWork.WORKS)
        self.save(facts=self.state.facts.but(people=self._people_after(call), **about_spouse))
        if self.flow.problem(self.name) and self.flow.current is not self:
            return self.onward("Noted.")  # the step reopens, and says why
        return self.onward(f"Noted. {present.care_room(self.case, self.elections)}")

    def _people_after(self, call: DescribeCare) -> tuple[CarePerson, ...]:
        """Someone is added beside the others, unless their whole name is there, or their name and birth date."""
        people = self.state.facts.people
        if call.remove:
            gone = known.find(call.name or UNNAMED, people, Reason.NOT_NAMED)
            return tuple(each for each in people if each != gone)
        if not (call.birth_date or call.needs_care is not None):
            return people
        new = CarePerson.named(
            call.name or UNNAMED,
            call.last_name,
            taken=ids_of(people),
            birth_date=call.birth_date,
            needs_care=bool(call.needs_care),
        )
        same = [each for each in known.referred_to(new.name, people) if call.birth_date in (None, each.birth_date)]
        same = same or [each for each in people if each.name == new.name and call.name and " " in new.name]
        if len(same) != 1:
            return (*people, new)[: household.MOST_PEOPLE]
        needs_care = same[0].needs_care if call.needs_care is None else call.needs_care
        edited = same[0].but(needs_care=needs_care, birth_date=call.birth_date or same[0].birth_date)
        return tuple(edited if each in same else each for each in people)


def _money(name: str, label: str, amount: Decimal | None) -> Field:
    return Field(name, label, "money", value="" if amount is None else f"{amount:.2f}")
