from typing import Any

from enrollment.engine import Button, Control, Go, Outcome, Reply, Stay, handles
from enrollment.engine.markdown import paragraphs
from policy.rules.money import dollars

from .. import presenter, rules
from ..states import APPROVAL, RETURNS, ApprovalState
from ..tools import ConfirmRefund, DeclineRefund
from .base import HoldForApproval, NoteDenial, SupportStep, make_refund


class ApprovalStep(SupportStep[ApprovalState]):
    """Shows the exact refund, and takes a yes or a no. It has no way to change the amount."""

    name = APPROVAL
    title = "Approve the refund"
    memory = "support-approval"
    consent_question = "To be sure: shall I make this refund, exactly as shown?"

    def applies(self) -> bool:
        return self.state.pending is not None

    def disclosure(self) -> str:
        quote = self.state.pending
        if quote is None:
            return ""
        return paragraphs(
            f"The {presenter.item(quote.line)} can go back. Here is the refund:", presenter.breakdown(quote)
        )

    def question(self) -> str:
        return "Shall I make this refund? Please answer **yes** or **no**."

    def controls(self) -> list[Control]:
        quote = self.state.pending
        if quote is None:
            return []
        return [
            Button(f"Yes, refund {dollars(quote.total)}", ConfirmRefund(), style="primary"),
            Button("No, keep the item", DeclineRefund()),
        ]

    def facts(self) -> dict[str, Any]:
        return {"item": self.state.pending.line.name if self.state.pending else None, "refund_made": False}

    def leave(self) -> str:
        quote = self.state.pending
        self.save(pending=None)
        if quote is None or quote.line.id in self.flow.order.returned:
            return ""
        if self.state.decided_at is None:
            self.drop_queue()
        return f"I haven't refunded the {presenter.item(quote.line)}."

    @handles(HoldForApproval)
    def hold(self, call: HoldForApproval) -> Outcome:
        self.save(pending=call.quote, decided_at=None)
        return Stay()

    @handles(ConfirmRefund)
    def confirm(self, call: ConfirmRefund) -> Outcome:
        shown = self.state.pending
        if shown is None:
            return self._nothing_waiting()
        # Time has passed since it was shown, and another session may have refunded the item or the shipping.
        order = self.flow.order
        fresh = rules.adjudicate(order, order.line(shown.line.id) or shown.line, shown.reason, self.flow.today)
        if isinstance(fresh, rules.Denial):
            self.save(pending=None)
            return Go(RETURNS, hand=NoteDenial(denial=fresh))
        self.save(pending=fresh)
        if not self.flow.has_seen(self):
            return Stay("The refund has changed since you saw it, so I haven't made it.")
        self.save(pending=None, decided_at=self.flow.now)
        return make_refund(self.flow, fresh)

    @handles(DeclineRefund)
    def decline(self, call: DeclineRefund) -> Outcome:
        if self.state.pending is None:
            return self._nothing_waiting()
        self.save(decided_at=self.flow.now)
        return Go(RETURNS, "All right.")

    def _nothing_waiting(self) -> Outcome:
        if not self.flow.refunds:
            return Reply("No refund is waiting for your approval, so nothing has changed.")
        last = self.flow.refunds[-1]
        return Reply(f"Refund **{last.id}** of {dollars(last.quote.total)} is already made, and nothing has changed.")
