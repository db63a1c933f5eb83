"""The only module that reads or writes the shop's tables during a turn."""

import secrets
from datetime import date, datetime

from django.db.models import Count, Max, Q

from enrollment.engine import Effect
from enrollment.models import ChatSession

from . import models
from .orders import Category, Charge, Line, Order
from .rules import GUESS_WINDOW
from .shop import CountGuess, Guesses, MakeRefund, OpenTicket


class Store:
    """The `Shop` for one turn. Orders and IDs stay the same throughout, since the guards rehearse calls."""

    def __init__(self, session: ChatSession, now: datetime) -> None:
        self.session, self.now = session, now
        self._orders: dict[str, Order | None] = {}
        self._ids: dict[Line | Charge, str] = {}

    def order(self, number: str) -> Order | None:
        if number not in self._orders:
            row = models.Order.objects.filter(number=number).first()
            self._orders[number] = _order(row) if row else None
        return self._orders[number]

    def guesses(self, number: str) -> Guesses:
        at_order, in_session = Q(order_number=number), Q(session_key=self.session.key)
        wrong = Q(was_right=False, made_at__gt=self.now - GUESS_WINDOW)
        found = models.Guess.objects.filter(at_order | in_session).aggregate(
            latest=Max("serial", filter=at_order, default=0),
            at_order=Count("pk", filter=wrong & at_order),
            in_session=Count("pk", filter=wrong & in_session),
        )
        return Guesses(found["latest"], max(found["at_order"], found["in_session"]))

    def refund_id(self, line: Line) -> str:
        return self._ids.setdefault(line, _unused_id(models.Refund, "RMA", 6))

    def ticket_id(self, charge: Charge) -> str:
        return self._ids.setdefault(charge, _unused_id(models.Ticket, "ESC", 5))


def write(effect: Effect, session: ChatSession, today: date, now: datetime) -> None:
    """Raises IntegrityError if another session got there first."""
    match effect:
        case MakeRefund(refund):
            quote = refund.quote
            models.Refund.objects.create(
                id=refund.id,
                order_id=quote.order,
                line_id=quote.line.id,
                reason=quote.reason,
                fee=quote.fee,
                shipping=quote.shipping,
                amount=quote.total,
                made_on=today,
                session=session,
            )
        case OpenTicket(ticket):
            dispute = ticket.dispute
            models.Ticket.objects.create(
                id=ticket.id,
                charge_id=dispute.charge.id,
                complaint=dispute.complaint,
                details=dispute.details,
                opened_on=today,
                session=session,
            )
        case CountGuess(order, serial, was_right):
            models.Guess.objects.create(
                order_number=order, serial=serial, was_right=was_right, session_key=session.key, made_at=now
            )
            models.Guess.objects.filter(made_at__lte=now - GUESS_WINDOW).delete()


def _order(row: models.Order) -> Order:
    lines, charges = row.lines.select_related("refund"), row.charges.select_related("ticket")
    refunds = [line.refund for line in lines if hasattr(line, "refund")]
    return Order(
        number=row.number,
        email=row.email,
        zip_code=row.zip_code,
        delivered_on=row.delivered_on,
        shipping=row.shipping,
        card=f"{row.card_brand} ending in {row.card_ending}",
        lines=tuple(map(_line, lines)),
        charges=tuple(Charge(charge.id, charge.amount) for charge in charges),
        returned={refund.line_id: refund.id for refund in refunds},
        disputed={charge.id: charge.ticket.id for charge in charges if hasattr(charge, "ticket")},
        shipping_refunded=any(refund.shipping for refund in refunds),
    )


def _line(row: models.Line) -> Line:
    category = Category(row.category)
    return Line(row.pk, row.name, category, row.unit_price, row.quantity, row.opened, row.final_sale, row.also_called)


def _unused_id(model: type[models.Refund | models.Ticket], prefix: str, digits: int) -> str:
    """Drawn before the write, so that the reply can name it. The primary key settles a race for one."""
    for _ in range(100):
        drawn = f"{prefix}-{secrets.randbelow(10**digits):0{digits}}"
        if not model.objects.filter(pk=drawn).exists():
            return drawn
    raise RuntimeError(f"{prefix} numbers of {digits} digits are nearly all used.")
