from typing import TYPE_CHECKING

from enrollment.engine import Go, LogicStep, Outcome, State, derived
from enrollment.guide.steps.preferences import PreferencesStep
from policy.rules import plan_fit
from policy.rules.plan_fit import Evaluation

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class PlanEvaluationState(State):
    evaluation: Evaluation | None = None


class PlanEvaluationStep(LogicStep[PlanEvaluationState]):
    name = "plan_evaluation"
    flow: "BenefitsFlow"

    @derived
    def evaluate(self) -> Evaluation:
        return plan_fit.evaluate(self.flow.estimates(), self.flow[PreferencesStep].preferences)

    def is_complete(self) -> bool:
        """It runs again whenever the household, the preferences or HR's plans would change the result."""
        return self.state.evaluation == self.evaluate()

    def run(self) -> Outcome:
        self.save(evaluation=self.evaluate())
        return Go(self.flow.first_open_step())
