"""What the steps may ask of the shop, and the effects by which they change it. store.py does both with the ORM."""

from dataclasses import dataclass
from typing import Protocol

from enrollment.engine import Effect

from .orders import Charge, Line, Order, Refund, Ticket


@dataclass(frozen=True)
class Guesses:
    #: The serial number of the latest try at this order, right or wrong.
    latest: int
    #: Recent wrong ones, at this order or from this session, whichever is more.
    wrong: int


class Shop(Protocol):
    def order(self, number: str) -> Order | None: ...

    def guesses(self, number: str) -> Guesses: ...

    def refund_id(self, line: Line) -> str: ...

    def ticket_id(self, charge: Charge) -> str: ...


@dataclass(frozen=True)
class CountGuess(Effect):
    final = False

    order: str
    serial: int
    was_right: bool


@dataclass(frozen=True)
class MakeRefund(Effect):
    refund: Refund


@dataclass(frozen=True)
class OpenTicket(Effect):
    ticket: Ticket
