"""Choosing a medical plan: the household's needs, the plan that fits them, and the choice."""

from typing import Any

from enrollment.engine import Button, Control, Field, Form, Go, LogicStep, Outcome, derived, handles
from enrollment.engine.markdown import paragraphs
from enrollment.guide import controls
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import consent, phrases
from enrollment.guide.presenter import medical as present
from enrollment.guide.states import MedicalPlanState, PlanEvaluationState, PreferencesState
from enrollment.guide.steps.base import BenefitChoiceStep, BenefitsStep
from enrollment.guide.tools.elections import ChooseMedicalPlan, WaiveMedical
from enrollment.guide.tools.household import SkipPreferences, StatePreferences
from policy.rules import default_election, hsa, offers
from policy.rules.codes import MEDICAL, WAIVED, Priority, Use
from policy.rules.consent import special_enrollment_notice
from policy.rules.elections import WAIVER, Choice, Elections, Preferences
from policy.rules.money import dollars


class PreferencesStep(BenefitsStep[PreferencesState]):
    name = PreferencesState.step
    title = "Your needs"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"

    @derived
    def applies(self) -> bool:
        """Only if there are plans to compare, by more than their premiums."""
        medical = next((each for each in self.flow.open_benefits() if each.code == MEDICAL), None)
        plans = self.flow.plans_of(medical) if medical else []
        return len(plans) > 1 and all(plan.terms.deductible and plan.terms.out_of_pocket for plan in plans)

    def is_ready(self) -> bool:
        return self.flow.has_case

    def is_complete(self) -> bool:
        """It only guides the choice of a plan, so it is passed over once one is chosen."""
        return self.state.preferences is not None or MEDICAL in self.elections.choices or self.case.held is not None

    def _priorities(self) -> list[Priority]:
        plans = [each.plan for each in self.flow.estimates()]
        has_hsa = hsa.is_offered(self.case, self.elections) and any(plan.hsa_eligible for plan in plans)
        return [each for each in Priority if has_hsa or each is not Priority.HSA_SAVING]

    def _network_differs(self) -> bool:
        return len({each.plan.terms.out_of_network for each in self.flow.estimates()}) > 1

    def question(self) -> str:
        return "How much care do you expect, and what matters most? Keep it broad: no conditions or medicines."

    def example(self) -> str:
        return "You could write: “moderate use, and a low paycheck cost”, or “skip”."

    def answer(self) -> str:
        if self.state.preferences is None:
            return ""
        return phrases.capitalized(present.preferences(self.state.preferences) or "skipped")

    def controls(self) -> list[Control]:
        given = self.flow.preferences
        network = "" if given.out_of_network is None else str(given.out_of_network).lower()
        priorities = tuple((each.value, each.label) for each in self._priorities())
        fields = (
            Field("use", "Expected use of care", "radio", tuple(Use.choices()), given.use or ""),
            *[Field("out_of_network", "Going out of network matters", "radio", controls.YES_OR_NO, network)]
            * self._network_differs(),
            Field("priorities", "What matters most", "checkboxes", priorities, given.priorities),
        )
        return [
            Form(StatePreferences, fields, submit="Show the plans"),
            Button("Skip", SkipPreferences(), style="quiet"),
        ]

    def facts(self) -> dict[str, Any]:
        return {"preferences": self.flow.preferences.model_dump(mode="json")}

    @handles(StatePreferences)
    def state_preferences(self, call: StatePreferences) -> Outcome:
        self.save(preferences=Preferences(**self.flow.preferences.model_dump() | call.model_dump(exclude_none=True)))
        noted = present.preferences(self.flow.preferences) or "no preference"
        return Go(self.flow.next_step(after=self), f"Noted: {noted}.")

    @handles(SkipPreferences)
    def skip(self, call: SkipPreferences) -> Outcome:
        self.save(preferences=self.flow.preferences)
        return Go(self.flow.next_step(after=self), "No problem.")


class PlanEvaluationStep(LogicStep[PlanEvaluationState]):
    name = PlanEvaluationState.step
    flow: Draft

    def applies(self) -> bool:
        return any(each.code == MEDICAL for each in self.flow.open_benefits())

    def is_complete(self) -> bool:
        """Until a plan is chosen, it runs again whenever an answer or HR's plans would change the result."""
        flow, stored = self.flow, self.state.evaluation
        # For someone with a record it is not due at all, or it would divert them from the step that they open.
        is_chosen = MEDICAL in flow.elections.choices and (stored is not None or flow.case.held is not None)
        return is_chosen or stored == flow.evaluation()

    def run(self) -> Outcome:
        self.save(evaluation=self.flow.evaluation())
        return Go(self.flow.first_open_step())


class MedicalPlanStep(BenefitChoiceStep[MedicalPlanState]):
    name = MedicalPlanState.step
    title = "Medical"
    memory = "medical"

    def state_from(self, held: Elections) -> MedicalPlanState:
        return MedicalPlanState(selected_plan=held.choice(MEDICAL).plan or WAIVED)

    def state_for_new_year(self, last_year: Elections) -> MedicalPlanState:
        medical = self.case.plan_year.by_code.get(MEDICAL)
        if medical is None or MEDICAL not in last_year.choices:
            return MedicalPlanState()
        choice = default_election.carried_over(self.case, last_year, medical, last_year.choice(MEDICAL))
        return MedicalPlanState(selected_plan=choice.plan or WAIVED)

    @derived
    def disclosure(self) -> str:
        evaluation = self.flow.knows_household and self.applies() and self.flow.evaluation()
        return present.plan_table(self.case, self.elections, self.flow.estimates(), evaluation) if evaluation else ""

    def _may_waive(self) -> bool:
        return not self.benefit(MEDICAL).automatic and self._permits(WAIVER)

    def _permits(self, choice: Choice) -> bool:
        return self.case.window.unrestricted or self.flow.permits(self.elections.choosing(MEDICAL, choice))

    def question(self) -> str:
        if len(self.flow.estimates()) == 1:
            return "Would you like this medical plan?"
        return "Which medical plan would you like?"

    def example(self) -> str:
        return "You can name a plan, have me compare plans, or ask whether a doctor is in network."

    def controls(self) -> list[Control]:
        estimates = self.flow.estimates()
        buttons = [
            Button(
                each.plan.name,
                ChooseMedicalPlan(plan=each.plan.code),
                f"{dollars(each.quote.per_paycheck)} a paycheck"
                + (" · best fit" if each is estimates[0] and len(estimates) > 1 else ""),
            )
            for each in estimates
            if self._permits(Choice(plan=each.plan.code))
        ]
        buttons += [Button("Waive medical", WaiveMedical(), style="quiet")] * self._may_waive()
        return [*buttons, *controls.who_is_covered(self.flow, self.benefit(MEDICAL))]

    def facts(self) -> dict[str, Any]:
        return {
            "on_offer": self.on_offer(),
            "recommended_plan": self.flow.recommended_plan(),
            "selected_plan": self.state.selected_plan,
        }

    @handles(ChooseMedicalPlan)
    def choose(self, call: ChooseMedicalPlan) -> Outcome:
        medical = self.benefit(MEDICAL)
        self.save(selected_plan=offers.take(self.case, self.elections, medical, Choice(plan=call.plan)).plan)
        return self.onward(self.saved(self.read_back(medical)))

    @handles(WaiveMedical)
    def waive(self, call: WaiveMedical) -> Outcome:
        offers.waive(self.case, self.elections, self.benefit(MEDICAL))
        self.save(selected_plan=WAIVED)
        waived = self.saved("You're **waiving medical coverage**. Joining later would take a life event.")
        notice = special_enrollment_notice(self.flow.context.catalog, self.case)
        return self.onward(paragraphs(waived, consent.folded_under(consent.WAIVER_NOTICE, notice)))
