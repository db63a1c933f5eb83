"""The fictional shop's orders."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.db import transaction

from .models import Charge, Line, Order
from .orders import Category

DEMO_DATE = date(2027, 7, 15)

# Number, email, ZIP, delivery, shipping, card.
ORDERS = [
    ("NW-100412", "dana.whitfield@example.com", "97214", date(2027, 7, 3), "14.95", "Visa", "4021"),
    ("NW-100517", "marcus@example.com", "98109", date(2027, 6, 25), "0", "Mastercard", "7788"),
    ("NW-100236", "priya@example.com", "80302", date(2027, 2, 9), "9.95", "Visa", "1190"),
    ("NW-100604", "tomas@example.com", "60614", date(2027, 7, 9), "6.50", "Amex", "3005"),
    ("NW-100559", "aisha@example.com", "30307", None, "12", "Visa", "6642"),
]
LINES: list[tuple[str, str, Category, int, dict[str, Any]]] = [
    ("NW-100412", "Rain jacket", Category.APPAREL, 289, {"also_called": "coat raincoat shell"}),
    ("NW-100412", "Merino base layer", Category.APPAREL, 68, {"also_called": "baselayer thermal", "quantity": 2}),
    ("NW-100517", "GPS watch", Category.ELECTRONICS, 429, {"also_called": "smartwatch", "opened": True}),
    ("NW-100236", "Down parka", Category.APPAREL, 349, {"also_called": "coat jacket"}),
    ("NW-100604", "Insulated bottle", Category.GEAR, 24, {"also_called": "flask thermos", "quantity": 2}),
    ("NW-100604", "Wool beanie", Category.APPAREL, 12, {"also_called": "hat", "final_sale": True}),
    ("NW-100559", "Sleeping bag", Category.GEAR, 199, {}),
]
CHARGES = [
    ("NW-100412", "CH-88301", "439.95"),
    ("NW-100517", "CH-88422", "429"),
    ("NW-100517", "CH-88423", "429"),
    ("NW-100236", "CH-81104", "358.95"),
    ("NW-100604", "CH-89330", "66.50"),
    ("NW-100559", "CH-89012", "211"),
]


@transaction.atomic
def load() -> None:
    if Order.objects.exists():
        return
    Order.objects.bulk_create(
        Order(
            number=number,
            email=email,
            zip_code=zip_code,
            delivered_on=delivered_on,
            shipping=Decimal(shipping),
            card_brand=brand,
            card_ending=ending,
        )
        for number, email, zip_code, delivered_on, shipping, brand, ending in ORDERS
    )
    Line.objects.bulk_create(
        Line(order_id=order, name=name, category=category, unit_price=price, **rest)
        for order, name, category, price, rest in LINES
    )
    Charge.objects.bulk_create(
        Charge(order_id=order, id=charge, amount=Decimal(amount)) for order, charge, amount in CHARGES
    )
