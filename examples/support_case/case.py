"""What more than one step needs to know. It imports no step, so every step can import it."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime
from typing import cast

from enrollment.engine import Flow, Position
from enrollment.engine.flow import Json

from .orders import Charge, Line, Order, Quote, Refund, Ticket, charge_id
from .shop import MakeRefund, OpenTicket, Shop
from .states import APPROVAL, BILLING, RETURNS, TRIAGE, ApprovalState, BillingState, ReturnsState, TriageState
from .tools import DisputeRequest, Request, ReturnRequest


class SupportCase(Flow):
    def __init__(
        self, shop: Shop, today: date, now: datetime, position: Position | None, saved: Mapping[str, Json]
    ) -> None:
        super().__init__(position, saved)
        self.shop, self.today, self.now = shop, today, now

    # The steps' states

    @property
    def triage(self) -> TriageState:
        return cast(TriageState, self.steps[TRIAGE].state)

    @property
    def returns(self) -> ReturnsState:
        return cast(ReturnsState, self.steps[RETURNS].state)

    @property
    def approval(self) -> ApprovalState:
        return cast(ApprovalState, self.steps[APPROVAL].state)

    @property
    def billing(self) -> BillingState:
        return cast(BillingState, self.steps[BILLING].state)

    # The order

    @property
    def is_verified(self) -> bool:
        number = self.triage.order
        return number is not None and self.shop.order(number) is not None

    @property
    def order(self) -> Order:
        """The verified order, as it will be once this turn is stored. No step can reach any other."""
        order = self.shop.order(self.triage.order or "")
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
        if not self.is_verified or not self.triage.claim.number:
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
        return self.approval.pending

    @property
    def returning(self) -> Line | None:
        line_id = self.returns.line_id or (self.pending.line.id if self.pending else None)
        return self.order.line(line_id) if self.is_verified else None

    @property
    def disputing(self) -> Charge | None:
        return self.order.charge(self.billing.dispute.charge) if self.is_verified else None

    @property
    def refunds(self) -> tuple[Refund, ...]:
        return self.triage.refunds

    @property
    def tickets(self) -> tuple[Ticket, ...]:
        return self.triage.tickets

    @property
    def has_outcome(self) -> bool:
        return bool(self.refunds or self.tickets or self.returns.last_denial)
