from enrollment.engine import EndStep, State
from enrollment.engine.markdown import paragraphs

from ..presenter import SHOP
from ..states import COMPLETED


class TerminateSessionStep(EndStep[State]):
    name = COMPLETED
    title = "Case closed"
    memory = "support-terminal"
    tier = "intake"

    def introduction(self) -> str:
        return paragraphs(
            "Your case is closed. For your records:", self.flow.summary(), f"Thank you for shopping at {SHOP}."
        )

    def question(self) -> str:
        return "This case is closed, and nothing more will change. For anything else, choose **Start again**."

    def facts(self) -> dict[str, object]:
        return {"case_closed": True}
