import re
from typing import Any

from enrollment.engine import Ask, Button, Control, Field, Form, Go, Outcome, Refuse, Reply, Stay, handles
from enrollment.engine.markdown import sentences

from .. import presenter, rules
from ..orders import order_number
from ..shop import CountGuess
from ..states import BILLING, COMPLETED, RETURNS, TRIAGE, Claim, TriageState
from ..tools import (
    CloseCase,
    ConsiderReturn,
    DescribeDispute,
    DescribeReturn,
    DropRequest,
    StartDispute,
    StartReturn,
    VerifyOrder,
)
from .base import NoteRefund, NoteTicket, SupportStep


class TriageStep(SupportStep[TriageState]):
    """Verifies the order, routes each request to its step, and closes the case."""

    name = TRIAGE
    title = "Your order"
    memory = "support-triage"
    clears_memory = False
    tier = "intake"
    temperature = 0.3

    def question(self) -> str:
        claim = self.state.claim
        if claim.number:
            return f"What's the email address or ZIP code on order {claim.number}?"
        if claim.email or claim.zip_code:
            return "What's the order number?"
        if not self.flow.is_verified:
            return "What's your **order number**, and the **email address or ZIP code** on the order?"
        if self.flow.has_outcome:
            return "What else can I help with? If there's nothing, say “that's all”."
        return "Would you like to **return an item** or **dispute a charge**?"

    def example(self) -> str:
        return "" if self.flow.is_verified else "An order number is NW and six digits, such as NW-123456."

    def controls(self) -> list[Control]:
        number = Field("order_number", "Order number", value=self.state.claim.number, required=True)
        fields = (number, Field("zip_code", "ZIP code"), Field("email", "Or email address"))
        if not self.flow.is_verified:
            return [Form(VerifyOrder, fields, "Find my order")]
        if self.state.claim.number:
            stay = Button(f"Stay with order {self.state.order}", DropRequest(), style="quiet")
            return [Form(VerifyOrder, fields, "Find my order"), stay]
        return [
            Button("Return an item", StartReturn()),
            Button("Dispute a charge", StartDispute()),
            *([Button("That's all", CloseCase(), style="quiet")] if self.flow.has_outcome else []),
            Form(VerifyOrder, fields, "Find my order", folded="It's about another order"),
        ]

    def facts(self) -> dict[str, Any]:
        if not self.flow.is_verified:
            return {"order_verified": False}
        order = self.flow.order
        return {
            "order_verified": True,
            "items": [line.name for line in order.lines],
            "charges": [charge.id for charge in order.charges],
        }

    def leave(self) -> None:
        if self.state.claim != Claim():
            self._drop_waiting()

    # Verifying

    @handles(VerifyOrder)
    def verify(self, call: VerifyOrder) -> Outcome:
        if call.order_number and not order_number(call.order_number):
            return Refuse("That isn't one of our order numbers. They are NW and six digits, such as NW-123456.")
        claim = self.state.claim.plus(call)
        if claim.number == self.state.order and self.flow.is_verified:
            self.save(claim=Claim())
            return Stay(f"I have order {claim.number} open.")
        if self.flow.current is not self:
            return Go(self.name, hand=call)
        if problem := _malformed_proof(call):
            self.save(claim=Claim(number=claim.number))
            return Refuse(problem)
        if claim.number and (claim.email or claim.zip_code):
            return self._check(claim)
        self.save(claim=claim)
        return Stay("Thanks.")

    def _check(self, claim: Claim) -> Outcome:
        if any(isinstance(effect, CountGuess) for effect in self.flow.effects):
            return Refuse("I can check only one order per message.")
        self.save(claim=Claim(number=claim.number))
        guesses = self.flow.shop.guesses(claim.number)
        if guesses.wrong >= rules.MOST_WRONG_GUESSES:
            return Reply(
                f"There have been too many wrong tries, so I can't check order {claim.number} now. "
                f"Please try again in an hour, or write to {presenter.CONTACT}.",
                final=True,
            )
        order = self.flow.shop.order(claim.number)
        is_right = order is not None and rules.proves(order, claim.email, claim.zip_code)
        counted = (CountGuess(claim.number, guesses.latest + 1, is_right),)
        if not is_right:
            # An unknown order gets the same words as a wrong ZIP, so they do not tell which orders exist.
            proof = " and ".join(filter(None, [claim.email and "email address", claim.zip_code and "ZIP code"]))
            text = f"I couldn't find an order {claim.number} with that {proof}. Please check the number too."
            return Refuse(text, effects=counted)
        self.save(order=claim.number, claim=Claim())
        return Stay(presenter.order_found(self.flow.order), counted)

    # Routing

    @handles(StartReturn)
    def start_return(self, call: StartReturn) -> Outcome:
        return Go(RETURNS, hand=DescribeReturn(**call.model_dump()))

    @handles(ConsiderReturn)
    def consider_return(self, call: ConsiderReturn) -> Outcome:
        request = DescribeReturn(**call.model_dump())
        if any(isinstance(later, StartReturn) for later in self.flow.revive(self.flow.position.deferred)):
            return Stay()  # They have made up their mind since.
        line = self.flow.line_meant(call.item)
        if call.item and not line:
            return Go(RETURNS, hand=request)  # which says that the order has no such item
        what = f"the {presenter.item(line)}" if line else "an item"
        why = call.reason and f"({presenter.REASONS[call.reason]})"
        return Ask(f"{sentences(f'Would you like to return {what}', why)}?", (request,))

    @handles(StartDispute)
    def start_dispute(self, call: StartDispute) -> Outcome:
        return Go(BILLING, hand=DescribeDispute(**call.model_dump()))

    @handles(DropRequest)
    def drop_request(self, call: DropRequest) -> Outcome:
        had_request = self.flow.current is not self or self.flow.position.deferred or self.state.claim != Claim()
        self._drop_waiting()
        if not had_request and (self.state.refunds or self.state.tickets):
            return Reply(
                f"I can't reverse a refund or a ticket once it's made. For that, write to {presenter.CONTACT}."
            )
        return Go(self.name, "All right, I've left that alone.")

    def _drop_waiting(self) -> None:
        self.drop_queue()
        self.save(claim=Claim())

    # Outcomes

    @handles(NoteRefund)
    def note_refund(self, call: NoteRefund) -> Outcome:
        self.save(refunds=(*self.state.refunds, call.refund))
        return Stay(presenter.refund_made(call.refund))

    @handles(NoteTicket)
    def note_ticket(self, call: NoteTicket) -> Outcome:
        self.save(tickets=(*self.state.tickets, call.ticket))
        return Stay(presenter.ticket_opened(call.ticket))

    @handles(CloseCase)
    def close(self, call: CloseCase) -> Outcome:
        if self.flow.pending:
            return Refuse("Before I close the case, this refund needs your yes or no.")
        if not self.flow.has_outcome:
            return Reply(
                "Nothing has been returned or disputed, so there is no case to close. "
                "You can leave it here, or tell me what you need.",
                final=True,
            )
        return Go(COMPLETED)


def _malformed_proof(call: VerifyOrder) -> str:
    """A slip of this kind is not counted as a guess."""
    if call.zip_code and not re.fullmatch(r"[0-9]{5}(-[0-9]{4})?", call.zip_code):
        return "That isn't a ZIP code. It should have five digits."
    if call.email and not re.fullmatch(r"[^@\s]+@[^@\s]+", call.email):
        return "That isn't an email address. It should look like name@example.com."
    return ""
