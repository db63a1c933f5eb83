from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from examples.support_case.orders import Category, Line, Order, Quote, Reason
from examples.support_case.rules import Denial, Ground, adjudicate, needs_approval, proves

DELIVERED = date(2027, 7, 1)
ORDER = Order(
    number="NW-000001",
    email="kim@example.com",
    zip_code="02134",
    delivered_on=DELIVERED,
    shipping=Decimal("10.00"),
    card="Visa ending in 0000",
    lines=(),
    charges=(),
    returned={},
    disputed={},
    shipping_refunded=False,
)


def decide(price="100", category=Category.GEAR, reason=Reason.NOT_NEEDED, *, days=0, order=ORDER, **line):
    thing = Line(1, "Thing", category, Decimal(price), **line)
    return adjudicate(order, thing, reason, DELIVERED + timedelta(days))


@pytest.mark.parametrize(
    ("category", "days"),
    [(Category.APPAREL, 60), (Category.FOOTWEAR, 60), (Category.GEAR, 45), (Category.ELECTRONICS, 30)],
)
def test_a_window_runs_from_delivery_through_its_last_day(category, days):
    assert decide(category=category, days=-1).ground is Ground.NOT_DELIVERED
    assert isinstance(decide(category=category, days=0), Quote)
    assert isinstance(decide(category=category, days=days), Quote)
    assert decide(category=category, days=days + 1).ground is Ground.PAST_WINDOW


@pytest.mark.parametrize("reason", Reason)
@pytest.mark.parametrize(
    ("facts", "ground"),
    [
        ({"final_sale": True}, Ground.FINAL_SALE),
        ({"order": replace(ORDER, delivered_on=None)}, Ground.NOT_DELIVERED),
        ({"order": replace(ORDER, returned={1: "RMA-000001"})}, Ground.ALREADY_RETURNED),
    ],
)
def test_no_reason_overrides_a_denial(facts, ground, reason):
    denial = decide(reason=reason, **facts)
    assert isinstance(denial, Denial)
    assert denial.ground is ground


@pytest.mark.parametrize(
    ("price", "quantity", "reason", "total", "asks"),
    [
        ("250.00", 1, Reason.NOT_NEEDED, "250.00", False),
        ("250.01", 1, Reason.NOT_NEEDED, "250.01", True),
        ("125.00", 2, Reason.NOT_NEEDED, "250.00", False),
        ("125.01", 2, Reason.NOT_NEEDED, "250.02", True),
        ("240.00", 1, Reason.DAMAGED, "250.00", False),
        ("240.01", 1, Reason.DAMAGED, "250.01", True),
    ],
)
def test_a_refund_over_250_dollars_needs_approval(price, quantity, reason, total, asks):
    quote = decide(price, reason=reason, quantity=quantity)
    assert (quote.total, needs_approval(quote)) == (Decimal(total), asks)


@pytest.mark.parametrize(
    ("category", "opened", "price", "fee"),
    [
        (Category.ELECTRONICS, True, "20.00", "3.00"),
        (Category.ELECTRONICS, True, "10.30", "1.55"),
        (Category.ELECTRONICS, False, "20.00", "0"),
        (Category.GEAR, True, "20.00", "0"),
    ],
)
def test_opened_electronics_carry_a_fee_and_any_fee_needs_approval(category, opened, price, fee):
    quote = decide(price, category, opened=opened)
    assert (quote.fee, quote.total) == (Decimal(fee), Decimal(price) - Decimal(fee))
    assert needs_approval(quote) is (fee != "0")


@pytest.mark.parametrize("reason", Reason)
def test_shipping_is_refunded_once_and_only_for_a_damaged_or_wrong_item(reason):
    assert decide(reason=reason).shipping == (10 if reason in ("damaged", "wrong_item") else 0)
    assert decide(reason=reason, order=replace(ORDER, shipping_refunded=True)).shipping == 0


@pytest.mark.parametrize(
    ("email", "zip_code", "is_proof"),
    [
        ("KIM@example.com", "", True),
        ("", "02134", True),
        ("kim@example.com", "02134", True),
        ("kim@example.com", "02135", False),
        ("tim@example.com", "02134", False),
        ("", "", False),
    ],
)
def test_every_proof_that_is_given_must_be_right(email, zip_code, is_proof):
    assert proves(ORDER, email, zip_code) is is_proof
