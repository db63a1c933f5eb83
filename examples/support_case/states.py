"""The steps' names, and the states that the whole case is worked out from. Each is written only by its own step."""

from datetime import datetime

from enrollment.engine import State

from .orders import Complaint, Quote, Reason, Refund, Ticket, order_number
from .rules import Denial
from .tools import VerifyOrder

TRIAGE = "triage"
RETURNS = "returns"
ADJUDICATE = "adjudicate"
APPROVAL = "approval"
BILLING = "billing"
ESCALATE = "escalate"
COMPLETED = "completed"


class Claim(State):
    """What the customer has said of an order that is not verified yet."""

    number: str = ""
    email: str = ""
    zip_code: str = ""

    def plus(self, call: VerifyOrder) -> "Claim":
        """The number and its proof may come in separate messages, in either order."""
        number = order_number(call.order_number or "") or self.number
        if call.email or call.zip_code:
            return Claim(number=number, email=(call.email or "").casefold(), zip_code=(call.zip_code or "")[:5])
        return self.model_copy(update={"number": number})


class TriageState(State):
    #: The number of the verified order.
    order: str | None = None
    claim: Claim = Claim()
    refunds: tuple[Refund, ...] = ()
    tickets: tuple[Ticket, ...] = ()


class ReturnsState(State):
    #: Half of a request, until the other half comes.
    line_id: int | None = None
    reason: Reason | None = None
    last_denial: Denial | None = None


class ApprovalState(State):
    pending: Quote | None = None
    decided_at: datetime | None = None


class PartDispute(State):
    charge: str | None = None
    complaint: Complaint | None = None
    details: str = ""


class BillingState(State):
    dispute: PartDispute = PartDispute()
