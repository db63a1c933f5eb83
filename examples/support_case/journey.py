"""Connects the flow to the database and to both interpreters. CHAT_FLOWS names this class."""

from pathlib import Path

from django.db import IntegrityError

from enrollment.engine import Effect, Position, Reading
from enrollment.engine.flow import Json
from enrollment.journeys import Conflict, Journey, Moment
from enrollment.models import ChatSession

from . import demo_data, reader, store
from .flow import SupportFlow
from .guards import SupportGuards

SUPPORT = "support"


class SupportJourney(Journey[SupportFlow]):
    prompts = Path(__file__).parent / "prompts"
    demo_date = demo_data.DEMO_DATE
    guards = SupportGuards()

    def flow(
        self, session: ChatSession, position: Position | None, saved: dict[str, Json], moment: Moment
    ) -> SupportFlow:
        # The sample orders stand still in time. A real shop would use today's date.
        today = moment.scripted_date or self.demo_date
        return SupportFlow(store.Store(session, moment.now), today, moment.now, position, saved)

    def read(self, text: str, flow: SupportFlow) -> Reading:
        return reader.read(text, flow)

    def apply(self, effect: Effect, session: ChatSession, flow: SupportFlow) -> None:
        try:
            store.write(effect, session, flow.today, flow.now)
        except IntegrityError as error:
            raise Conflict from error

    def state_view(self, flow: SupportFlow) -> Json:
        return {
            "order": flow.order.number if flow.is_verified else None,
            "pending_refund": f"{flow.pending.total:.2f}" if flow.pending else None,
            "refunds": [{"id": refund.id, "amount": f"{refund.quote.total:.2f}"} for refund in flow.refunds],
            "tickets": [{"id": ticket.id, "charge": ticket.dispute.charge.id} for ticket in flow.tickets],
        }

    def load_demo(self) -> None:
        demo_data.load()
