from typing import TYPE_CHECKING

from enrollment.engine import Go, LogicStep, Outcome, State, Stay, handles

from ..orders import Ticket
from ..shop import OpenTicket
from .base import ESCALATE, TRIAGE, Escalate, NoteTicket

if TYPE_CHECKING:
    from ..flow import SupportFlow


class EscalateState(State):
    ticket: Ticket | None = None


class EscalateStep(LogicStep[EscalateState]):
    name = ESCALATE
    flow: "SupportFlow"

    @handles(Escalate)
    def receive(self, call: Escalate) -> Outcome:
        self.save(ticket=Ticket(self.flow.shop.ticket_id(call.dispute.charge), call.dispute))
        return Stay()

    def run(self) -> Outcome:
        ticket = self.state.ticket
        assert ticket, "Go here with `hand=Escalate(...)`."
        return Go(TRIAGE, hand=NoteTicket(ticket=ticket), effects=(OpenTicket(ticket),))
