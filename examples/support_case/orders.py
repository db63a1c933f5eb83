"""What the steps know of an order, as frozen values."""

import re
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from enum import StrEnum, auto


class Category(StrEnum):
    APPAREL = auto()
    FOOTWEAR = auto()
    GEAR = auto()
    ELECTRONICS = auto()


class Reason(StrEnum):
    DOES_NOT_FIT = auto()
    DAMAGED = auto()
    WRONG_ITEM = auto()
    NOT_AS_DESCRIBED = auto()
    NOT_NEEDED = auto()
    OTHER = auto()


class Complaint(StrEnum):
    DUPLICATE = auto()
    WRONG_AMOUNT = auto()
    NOT_RECOGNIZED = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Line:
    id: int
    name: str
    category: Category
    unit_price: Decimal
    quantity: int = 1
    opened: bool = False
    final_sale: bool = False
    also_called: str = ""

    @property
    def words(self) -> list[str]:
        return stems(f"{self.name} {self.also_called}")


@dataclass(frozen=True)
class Charge:
    id: str
    amount: Decimal


@dataclass(frozen=True)
class Quote:
    """What returning one line would pay back."""

    order: str
    card: str
    line: Line
    reason: Reason
    price: Decimal
    fee: Decimal
    shipping: Decimal

    @property
    def total(self) -> Decimal:
        return self.price - self.fee + self.shipping


@dataclass(frozen=True)
class Refund:
    id: str
    quote: Quote


@dataclass(frozen=True)
class Dispute:
    charge: Charge
    complaint: Complaint
    #: The customer's own words. Two disputes are the same without them.
    details: str = field(default="", compare=False)


@dataclass(frozen=True)
class Ticket:
    id: str
    dispute: Dispute


@dataclass(frozen=True, kw_only=True)
class Order:
    number: str
    email: str
    zip_code: str
    delivered_on: date | None
    shipping: Decimal
    card: str
    lines: tuple[Line, ...]
    charges: tuple[Charge, ...]
    #: From every case, not only this one: refund IDs by line, and ticket IDs by charge.
    returned: dict[int, str]
    disputed: dict[str, str]
    shipping_refunded: bool

    def line(self, line_id: int | None) -> Line | None:
        return next((line for line in self.lines if line.id == line_id), None)

    def charge(self, charge_id: str | None) -> Charge | None:
        return next((charge for charge in self.charges if charge.id == charge_id), None)

    def lines_named(self, item: str) -> list[Line]:
        """The best matches. The last word has to be one of the line's, since "rain boots" are no rain jacket."""
        words = stems(item)
        shared = {line: len(set(words) & set(line.words)) for line in self.lines if words and words[-1] in line.words}
        exact = [line for line in shared if stems(line.name) == words]
        return exact or [line for line, count in shared.items() if count == max(shared.values())]


def stems(text: str) -> list[str]:
    """Words in a form that is the same for a singular and its plural."""
    return [re.sub(r"(?<=\w\w)(es|s|e)$", "", word) for word in re.findall(r"\w+", text.casefold())]


def code(text: str, prefix: str, digits: int) -> str | None:
    """Gives "nw 100412" and "#100412" both as NW-100412. None if the text has another shape."""
    match = re.fullmatch(rf"#?(?:{prefix})?[-#\s]*([0-9]{{{digits}}})", text, re.IGNORECASE)
    return f"{prefix}-{match[1]}" if match else None


def order_number(text: str) -> str | None:
    return code(text, "NW", 6)


def charge_id(text: str) -> str | None:
    return code(text, "CH", 5)
