"""The registry of steps, and what more than one of them needs to know."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from enrollment.engine import Flow, Go, Outcome, Position, Reply, Step
from enrollment.engine.flow import Json
from enrollment.engine.repairs import Repairs

from . import presenter
from .orders import Charge, Line, Order, Quote, Refund, Ticket, charge_id
from .shop import MakeRefund, OpenTicket, Shop
from .steps.adjudicate import AdjudicateStep
from .steps.approval import ApprovalStep
from .steps.base import APPROVAL, COMPLETED, TRIAGE, NoteRefund
from .steps.billing import BillingStep
from .steps.escalate import EscalateStep
from .steps.help import Help
from .steps.returns import ReturnsStep
from .steps.terminate import TerminateSessionStep
from .steps.triage import TriageStep
from .tools import DisputeRequest, Request, ReturnRequest


class SupportFlow(Flow):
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

    def __init__(
        self, shop: Shop, today: date, now: datetime, position: Position | None, saved: Mapping[str, Json]
    ) -> None:
        super().__init__(position, saved)
        self.shop, self.today, self.now = shop, today, now

    # The order

    @property
    def is_verified(self) -> bool:
        number = self[TriageStep].state.order
        return number is not None and self.shop.order(number) is not None

    @property
    def order(self) -> Order:
        """The verified order, as it will be once this turn is stored. No step can reach any other."""
        order = self.shop.order(self[TriageStep].state.order or "")
        assert order, "Check `is_verified` first."
        for effect in self.effects:
            if isinstance(effect, MakeRefund) and (quote := effect.refund.quote).order == order.number:
                returned = order.returned | {quote.line.id: effect.refund.id}
                order = replace(
                    order, returned=returned, shipping_refunded=order.shipping_refunded or quote.shipping > 0
                )
            elif isinstance(effect, OpenTicket):
                order = replace(order, disputed=order.disputed | {effect.ticket.dispute.charge.id: effect.ticket.id})
        return order

    def knows_order_for(self, request: Request) -> bool:
        """While a second order waits to be verified, only what names a part of the first is about the first."""
        if not self.is_verified or not self[TriageStep].state.claim.number:
            return self.is_verified
        if isinstance(request, DisputeRequest):
            return self.order.charge(charge_id(request.charge or "")) is not None
        return isinstance(request, ReturnRequest) and bool(self.order.lines_named(request.item or ""))

    def line_meant(self, item: str | None) -> Line | None:
        """The one line that has this name. With no name: the one being returned, or the order's only line."""
        if not self.is_verified:
            return None
        lines = self.order.lines_named(item) if item else [self.returning] if self.returning else self.order.lines
        return lines[0] if len(lines) == 1 else None

    # What is under way, and what is done

    @property
    def pending(self) -> Quote | None:
        return self[ApprovalStep].state.pending

    @property
    def returning(self) -> Line | None:
        line_id = self[ReturnsStep].state.line_id or (self.pending.line.id if self.pending else None)
        return self.order.line(line_id) if self.is_verified else None

    @property
    def disputing(self) -> Charge | None:
        return self.order.charge(self[BillingStep].state.dispute.charge) if self.is_verified else None

    @property
    def refunds(self) -> tuple[Refund, ...]:
        return self[TriageStep].state.refunds

    @property
    def tickets(self) -> tuple[Ticket, ...]:
        return self[TriageStep].state.tickets

    @property
    def has_outcome(self) -> bool:
        return bool(self.refunds or self.tickets or self[ReturnsStep].state.last_denial)

    def refund(self, quote: Quote) -> Outcome:
        refund = Refund(self.shop.refund_id(quote.line), quote)
        return Go(TRIAGE, hand=NoteRefund(refund=refund), effects=(MakeRefund(refund),))

    # What the engine asks of a flow

    def greeting(self) -> str:
        return f"Hi, this is {presenter.SHOP} support. I can help you return an item or dispute a charge."

    def summary(self) -> str:
        recap = presenter.recap(self.refunds, self.tickets, self[ReturnsStep].state.last_denial)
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
