"""What the steps share: the calls that they hand one another, and when a request has to wait."""

from enrollment.engine import Go, Handover, Outcome, Step, Tool
from enrollment.engine.steps import StateT

from ..case import SupportCase
from ..orders import Dispute, Line, Quote, Reason, Refund, Ticket
from ..rules import Denial
from ..shop import MakeRefund
from ..states import BILLING, TRIAGE
from ..tools import Request, ReturnRequest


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


def make_refund(case: SupportCase, quote: Quote) -> Outcome:
    refund = Refund(case.shop.refund_id(quote.line), quote)
    return Go(TRIAGE, hand=NoteRefund(refund=refund), effects=(MakeRefund(refund),))


class SupportStep(Step[StateT]):
    flow: SupportCase

    def postpones(self, call: Tool) -> str:
        """The engine keeps a postponed request, and makes it in the turn that clears the way."""
        if not isinstance(call, Request):
            return ""
        if not self.flow.knows_order_for(call):
            return "I'll get to that as soon as I've found your order."
        return "One thing at a time: I'll get to the rest right after this." if self._must_queue(call) else ""

    def _must_queue(self, request: Request) -> bool:
        flow = self.flow
        if not isinstance(request, ReturnRequest):
            return bool(flow.pending or (request.also and (flow.returning or flow.disputing)))
        if flow.returning:
            return bool(request.also) and flow.line_meant(request.item) != flow.returning
        return bool(request.also) and flow.position.step == BILLING

    def drop_queue(self) -> None:
        """Someone who walks away from one request must not be surprised by the next being made."""
        self.flow.position.deferred = []
