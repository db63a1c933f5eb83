"""The registry of steps, and what the engine asks of a flow."""

from typing import Any

from enrollment.engine import Go, Outcome, Reply, Step
from enrollment.engine.repairs import Repairs

from . import presenter
from .case import SupportCase
from .states import APPROVAL, COMPLETED, TRIAGE
from .steps.adjudicate import AdjudicateStep
from .steps.approval import ApprovalStep
from .steps.billing import BillingStep
from .steps.escalate import EscalateStep
from .steps.help import Help
from .steps.returns import ReturnsStep
from .steps.terminate import TerminateSessionStep
from .steps.triage import TriageStep


class SupportFlow(SupportCase):
    step_classes = (
        TriageStep,
        ReturnsStep,
        AdjudicateStep,
        ApprovalStep,
        BillingStep,
        EscalateStep,
        TerminateSessionStep,
    )
    shared = (Repairs, Help)
    summarised = {TriageStep.memory: (8, 4)}

    def greeting(self) -> str:
        return f"Hi, this is {presenter.SHOP} support. I can help you return an item or dispute a charge."

    def summary(self) -> str:
        recap = presenter.recap(self.refunds, self.tickets, self.returns.last_denial)
        return recap or "Nothing has been returned or disputed in this case."

    def farewell(self) -> str:
        return (
            "I haven't made this refund. It will wait here for your answer." if self.pending else "Come back any time."
        )

    def welcome_back(self) -> str:
        return "Welcome back. You were away for a while, so here is where we were."

    def ask_person(self, question: str) -> Outcome:
        return Reply(f"I can't pass a message on from here. To reach a person, write to {presenter.CONTACT}.")

    def detour(self) -> Outcome | None:
        if self.is_verified or self.position.step in (TRIAGE, COMPLETED):
            return None
        self.discard([ApprovalStep.name])
        return Go(TRIAGE, "I can't find that order any more.")

    def previous_step(self) -> Step[Any] | None:
        if self.position.step == TRIAGE:
            return None
        return self[ReturnsStep] if self.position.step == APPROVAL else self[TriageStep]
