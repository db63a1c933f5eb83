"""The shop's rules, as pure functions: no Django, no clock and no model."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from enum import StrEnum, auto

from policy.rules.money import ZERO, to_cents

from .orders import Category, Line, Order, Quote, Reason

RETURN_DAYS = {Category.APPAREL: 60, Category.FOOTWEAR: 60, Category.GEAR: 45, Category.ELECTRONICS: 30}
RESTOCKING_RATE = Decimal("0.15")
SHOPS_FAULT = (Reason.DAMAGED, Reason.WRONG_ITEM)
APPROVAL_LIMIT = Decimal("250.00")
#: For one order from any session, and for one session on any order.
MOST_WRONG_GUESSES = 5
GUESS_WINDOW = timedelta(hours=1)


class Ground(StrEnum):
    ALREADY_RETURNED = auto()
    NOT_DELIVERED = auto()
    FINAL_SALE = auto()
    PAST_WINDOW = auto()


@dataclass(frozen=True)
class Denial:
    line: Line
    ground: Ground


def adjudicate(order: Order, line: Line, reason: Reason, today: date) -> Quote | Denial:
    if line.id in order.returned:
        return Denial(line, Ground.ALREADY_RETURNED)
    if order.delivered_on is None or order.delivered_on > today:
        return Denial(line, Ground.NOT_DELIVERED)
    if line.final_sale:
        return Denial(line, Ground.FINAL_SALE)
    if today > last_day(line, order.delivered_on):
        return Denial(line, Ground.PAST_WINDOW)
    price = line.unit_price * line.quantity
    fee = to_cents(price * RESTOCKING_RATE) if line.category is Category.ELECTRONICS and line.opened else ZERO
    shipping = order.shipping if reason in SHOPS_FAULT and not order.shipping_refunded else ZERO
    return Quote(order.number, order.card, line, reason, price, fee, shipping)


def last_day(line: Line, delivered_on: date) -> date:
    return delivered_on + timedelta(days=RETURN_DAYS[line.category])


def needs_approval(quote: Quote) -> bool:
    return quote.total > APPROVAL_LIMIT or quote.fee > 0


def proves(order: Order, email: str, zip_code: str) -> bool:
    """Either will do, but a wrong one is not excused by the other."""
    given = [(said, held) for said, held in ((email, order.email), (zip_code, order.zip_code)) if said]
    return bool(given) and all(said.casefold() == held.casefold() for said, held in given)
