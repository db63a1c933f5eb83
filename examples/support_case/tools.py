"""All that a customer can ask for, by button, by form or in words. A model reads the docstrings.

No tool has a field for an amount or a verdict, so no model can set one.
"""

from typing import Protocol

from enrollment.engine import Aside, Flow, Tool
from enrollment.engine.markdown import sentences
from enrollment.engine.tools import ShortText

from .orders import Complaint, Line, Reason, charge_id
from .presenter import COMPLAINTS, REASONS, item_name


class FindsLines(Protocol):
    def line_meant(self, item: str | None) -> Line | None: ...


class VerifyOrder(Tool):
    """The customer gives an order number, or the email address or ZIP code on the order. Copy them exactly."""

    order_number: ShortText | None = None
    email: ShortText | None = None
    zip_code: ShortText | None = None

    def describe(self, flow: Flow) -> str:
        parts = (("Order", self.order_number), ("email", self.email), ("ZIP", self.zip_code))
        return ", ".join(f"{label} {value}" for label, value in parts if value) or "Find my order"


class Request(Tool):
    #: It waits for the return or dispute that is under way, and does not replace it.
    also: bool | None = None


class ReturnRequest(Request):
    item: ShortText | None = None
    reason: Reason | None = None
    quantity: int | None = None

    def describe(self, flow: FindsLines) -> str:
        line = flow.line_meant(self.item)
        what = f"the {item_name(line)}" if line and (self.item or self.reason) else "an item"
        return sentences(f"Return {what}", self.reason and f"({REASONS[self.reason]})")


class DisputeRequest(Request):
    charge: ShortText | None = None
    complaint: Complaint | None = None
    details: str | None = None

    def describe(self, flow: Flow) -> str:
        what = charge_id(self.charge or "") or "a charge"
        return sentences(f"Dispute {what}", self.complaint and f"({COMPLAINTS[self.complaint]})")


class StartReturn(ReturnRequest):
    """The customer asks to return something. Pass on the item, reason and quantity only if they gave them.

    Set `also` when it comes on top of another return or dispute.
    """


class ConsiderReturn(ReturnRequest):
    """The customer complains of an item, or wonders about returning it, but has not asked to. They will be asked."""


class DescribeReturn(ReturnRequest):
    """The customer says which item to return, or why, or both. Give only what they said.

    Set `also` when it comes on top of another return.
    """


class StartDispute(DisputeRequest):
    """The customer objects to a charge. Pass on its ID and the complaint only if they gave them.

    `details` is their own words. Set `also` when it comes on top of another return or dispute.
    """


class DescribeDispute(DisputeRequest):
    """The customer says which charge they dispute (give its ID), or why, or both. `details` is their own words.

    Set `also` when it comes on top of another dispute.
    """


class ConfirmRefund(Tool):
    """The customer plainly approves the refund as it was shown, with no change and no condition."""

    binding = True

    def describe(self, flow: Flow) -> str:
        return "Yes, make the refund"


class DeclineRefund(Tool):
    """The customer does not want the refund that was shown."""

    def describe(self, flow: Flow) -> str:
        return "No, keep the item"


class DropRequest(Tool):
    """The customer no longer wants the return or dispute that they began."""

    def describe(self, flow: Flow) -> str:
        return "Never mind"


class CloseCase(Tool):
    """The customer has nothing more to ask."""

    def describe(self, flow: Flow) -> str:
        return "That's all"


class ShowOrder(Aside):
    """The customer asks what is on the order, where it is, or what was charged."""


class ExplainPolicy(Aside):
    """The customer asks about return windows, fees, shipping refunds, exchanges or credits."""
