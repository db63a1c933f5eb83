from enrollment.engine import Go, LogicStep, Outcome, State, Stay, handles

from ..case import SupportCase
from ..orders import Ticket
from ..shop import OpenTicket
from ..states import ESCALATE, TRIAGE
from .base import Escalate, NoteTicket


class EscalateState(State):
    ticket: Ticket | None = None


class EscalateStep(LogicStep[EscalateState]):
    name = ESCALATE
    flow: SupportCase

    @handles(Escalate)
    def receive(self, call: Escalate) -> Outcome:
        self.save(ticket=Ticket(self.flow.shop.ticket_id(call.dispute.charge), call.dispute))
        return Stay()

    def run(self) -> Outcome:
        ticket = self.state.ticket
        assert ticket, "Go here with `hand=Escalate(...)`."
        return Go(TRIAGE, hand=NoteTicket(ticket=ticket), effects=(OpenTicket(ticket),))
