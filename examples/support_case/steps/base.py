"""What the steps share: their names, the calls that they hand one another, and when a request has to wait."""

from typing import TYPE_CHECKING

from enrollment.engine import Handover, Step, Tool
from enrollment.engine.steps import StateT

from ..orders import Dispute, Line, Quote, Reason, Refund, Ticket
from ..rules import Denial
from ..tools import Request, ReturnRequest

if TYPE_CHECKING:
    from ..flow import SupportFlow

TRIAGE = "triage"
RETURNS = "returns"
ADJUDICATE = "adjudicate"
APPROVAL = "approval"
BILLING = "billing"
ESCALATE = "escalate"
COMPLETED = "completed"


class Adjudicate(Handover):
    line: Line
    reason: Reason


class NoteDenial(Handover):
    denial: Denial


class HoldForApproval(Handover):
    quote: Quote


class NoteRefund(Handover):
    refund: Refund


class Escalate(Handover):
    dispute: Dispute


class NoteTicket(Handover):
    ticket: Ticket


class SupportStep(Step[StateT]):
    flow: "SupportFlow"

    def postpones(self, call: Tool) -> str:
        """The engine keeps a postponed request, and makes it in the turn that clears the way."""
        if not isinstance(call, Request):
            return ""
        if not self.flow.knows_order_for(call):
            return "I'll get to that as soon as I've found your order."
        if isinstance(call, ReturnRequest):
            is_same = self.flow.returning is not None and self.flow.line_meant(call.item) == self.flow.returning
            waits = call.also and not is_same and (self.flow.returning or self.flow.position.step == BILLING)
        else:
            waits = self.flow.pending or (call.also and (self.flow.returning or self.flow.disputing))
        return "One thing at a time: I'll get to the rest right after this." if waits else ""
