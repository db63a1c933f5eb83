from typing import TYPE_CHECKING, Any

from enrollment.engine import Button, Control, Field, Form, Go, Outcome, State, Tool, handles
from enrollment.engine.markdown import bullets, paragraphs
from enrollment.guide.presenter import medical as present
from enrollment.guide.steps.base import BenefitsStep
from enrollment.guide.steps.household_controls import YES_OR_NO
from policy.rules.codes import Prescriptions, Priority, Use
from policy.rules.elections import Preferences

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class StatePreferences(Tool):
    """The employee describes their needs in broad terms. Leave out whatever they did not mention."""

    use: Use | None = None
    prescriptions: Prescriptions | None = None
    out_of_network: bool | None = None
    priorities: list[Priority] | None = None

    def describe(self, flow: "BenefitsFlow") -> str:
        return f"My needs: {present.preferences(Preferences(**self.model_dump(exclude_none=True))) or 'no preference'}"


class SkipPreferences(Tool):
    """The employee would rather go straight to the plans."""

    def describe(self, flow: "BenefitsFlow") -> str:
        return "Skip to the plans"


class PreferencesState(State):
    preferences: Preferences | None = None


class PreferencesStep(BenefitsStep[PreferencesState]):
    name = "preferences"
    title = "Your needs"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"

    @property
    def preferences(self) -> Preferences:
        return self.state.preferences or Preferences()

    def is_ready(self) -> bool:
        return self.flow.has_case

    def is_complete(self) -> bool:
        """It only guides the choice of a plan, so it is passed over once one is chosen."""
        return self.state.preferences is not None or self.elections.medical is not None or self.case.held is not None

    def introduction(self) -> str:
        points = [
            "Do you expect **low, moderate or high** use of care?",
            "How often do you fill prescriptions?",
            "Does going out of network matter?",
            "What matters most: a low paycheck cost, low costs when getting care, or saving in an HSA?",
        ]
        return paragraphs("A few things help me find a plan that fits:", bullets(points))

    def question(self) -> str:
        return (
            "Tell me about your needs in broad terms, with no conditions or medicine names, or **skip** to the plans."
        )

    def answer(self) -> str:
        if self.state.preferences is None:
            return ""
        text = present.preferences(self.preferences) or "skipped"
        return text[0].upper() + text[1:]

    def controls(self) -> list[Control]:
        given = self.preferences
        network = "" if given.out_of_network is None else str(given.out_of_network).lower()
        fields = (
            Field("use", "Expected use of care", "radio", tuple(Use.choices()), given.use or ""),
            Field("prescriptions", "Prescriptions", "radio", tuple(Prescriptions.choices()), given.prescriptions or ""),
            Field("out_of_network", "Going out of network matters", "radio", YES_OR_NO, network),
            Field("priorities", "What matters most", "checkboxes", tuple(Priority.choices()), given.priorities),
        )
        return [
            Form(StatePreferences, fields, submit="Show the plans"),
            Button("Skip", SkipPreferences(), style="quiet"),
        ]

    def facts(self) -> dict[str, Any]:
        return {"preferences": self.preferences.model_dump(mode="json")}

    @handles(StatePreferences)
    def state_preferences(self, call: StatePreferences) -> Outcome:
        self.save(preferences=Preferences(**self.preferences.model_dump() | call.model_dump(exclude_none=True)))
        return Go(
            self.flow.next_step(after=self), f"Noted: {present.preferences(self.preferences) or 'no preference'}."
        )

    @handles(SkipPreferences)
    def skip(self, call: SkipPreferences) -> Outcome:
        self.save(preferences=self.preferences)
        return Go(self.flow.next_step(after=self), "No problem.")
