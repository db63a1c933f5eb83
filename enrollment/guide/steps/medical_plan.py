from typing import TYPE_CHECKING, Any

from enrollment.engine import Button, Control, Outcome, State, Tool, derived, handles
from enrollment.engine.tools import ShortText
from enrollment.guide.presenter import medical as present
from enrollment.guide.steps import household_controls
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.plan_evaluation import PlanEvaluationStep
from policy.rules import plans
from policy.rules.codes import WAIVED, Benefit
from policy.rules.elections import Elections, tier_of
from policy.rules.money import dollars

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class ChooseMedicalPlan(Tool):
    """The employee has decided on a medical plan. `plan` is its code."""

    plan: ShortText

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"Choose the {flow.plan_name(Benefit.MEDICAL, self.plan)}"


class WaiveMedical(Tool):
    """The employee has decided to take no medical plan."""

    def describe(self, flow: "BenefitsFlow") -> str:
        return "Waive medical coverage"


class MedicalPlanState(State):
    selected_plan: str | None = None


class MedicalPlanStep(ElectionStep[MedicalPlanState]):
    name = "medical_plan"
    title = "Medical"
    memory = "medical"
    benefits = (Benefit.MEDICAL,)

    def state_from(self, held: Elections) -> MedicalPlanState:
        return MedicalPlanState(selected_plan=held.medical)

    def add_to(self, elections: Elections) -> Elections:
        code = self.state.selected_plan
        holds = code in (None, WAIVED) or self.flow.still_holds(self, plans.choose, self.case, Benefit.MEDICAL, code)
        return elections.but(medical=code) if holds else elections

    @derived
    def disclosure(self) -> str:
        tier = tier_of(self.elections.covered(Benefit.MEDICAL))
        return present.plan_table(self.case, self.flow.estimates(), tier, self.flow[PlanEvaluationStep].evaluate())

    def question(self) -> str:
        return (
            "Which medical plan would you like? I can also compare plans or look up a doctor, or you can waive medical."
        )

    def controls(self) -> list[Control]:
        tier = tier_of(self.elections.covered(Benefit.MEDICAL))
        fit = self.flow[PlanEvaluationStep].evaluate().plan
        buttons = [
            Button(
                plan.name,
                ChooseMedicalPlan(plan=plan.code),
                f"{dollars(self.case.premium_per_paycheck(plan.rates[tier]))} a paycheck"
                + (" · best fit" if plan.code == fit else ""),
            )
            for plan in self.case.plan_year.offered(Benefit.MEDICAL)
        ]
        waive = Button("Waive medical", WaiveMedical(), style="quiet")
        return [*buttons, waive, *household_controls.who_is_covered(self.elections, Benefit.MEDICAL)]

    def facts(self) -> dict[str, Any]:
        return {
            "plans": self.flow.plan_facts(Benefit.MEDICAL),
            "recommended_plan": self.flow[PlanEvaluationStep].evaluate().plan,
            "selected_plan": self.elections.medical,
        }

    @handles(ChooseMedicalPlan)
    def choose(self, call: ChooseMedicalPlan) -> Outcome:
        self.save(selected_plan=plans.choose(self.case, Benefit.MEDICAL, call.plan).code)
        return self.onward(f"Saved. {self.flow.price_of(Benefit.MEDICAL)}")

    @handles(WaiveMedical)
    def waive(self, call: WaiveMedical) -> Outcome:
        self.save(selected_plan=WAIVED)
        return self.onward("Saved: you're **waiving medical coverage**. Joining later would take a life event.")
