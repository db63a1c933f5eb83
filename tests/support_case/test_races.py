"""Two sessions that have both read the shop before either writes."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from enrollment import turns
from enrollment.engine import Turn
from examples.support_case import demo_data, store
from examples.support_case.models import Guess, Refund, Ticket
from examples.support_case.tools import ConfirmRefund, StartDispute, VerifyOrder
from tests.support_case.customer import BOTTLES, CLOTHES, TORN_JACKET, TORN_LAYERS, Customer, refunded


@pytest.fixture
def race(transactional_db, monkeypatch):
    """Send each customer's message from a thread of its own. Returns the one who was overtaken."""
    demo_data.load()
    take, both_have_read = Turn.take, threading.Barrier(2, timeout=20)

    def take_and_wait(*args, **options):
        turn = take(*args, **options)
        both_have_read.wait()
        return turn

    def send(customer, message):
        try:
            customer.send(message)
        finally:
            connection.close()

    def run(messages):
        with monkeypatch.context() as patch, ThreadPoolExecutor(2) as pool:
            patch.setattr(Turn, "take", take_and_wait)
            list(pool.map(send, messages, messages.values()))
        [overtaken] = [customer for customer in messages if customer.result.status is turns.Status.STALE]
        return overtaken

    return run


def test_an_item_is_refunded_once(race):
    overtaken = race({Customer(CLOTHES): TORN_LAYERS, Customer(CLOTHES): TORN_LAYERS})
    assert (refunded(), overtaken.state["refunds"]) == (["150.95"], [])
    assert "already returned" in overtaken.send(TORN_LAYERS)


def test_shipping_is_refunded_once(race):
    race({Customer(CLOTHES, TORN_JACKET): ConfirmRefund(), Customer(CLOTHES): TORN_LAYERS})
    assert refunded() in (["150.95"], ["303.95"])


def test_a_charge_gets_one_ticket(race):
    dispute = StartDispute(complaint="wrong_amount")
    race({Customer(CLOTHES): dispute, Customer(CLOTHES): dispute})
    assert Ticket.objects.count() == 1


def test_guesses_at_one_order_are_taken_one_at_a_time(race):
    overtaken = race({Customer(): CLOTHES, Customer(): VerifyOrder(order_number="NW-100412", zip_code="10001")})
    assert (Guess.objects.count(), overtaken.state["order"]) == (1, None)


def test_an_id_that_is_taken_is_drawn_again(shop, monkeypatch):
    draws = iter([7, 7, 8])
    monkeypatch.setattr(store.secrets, "randbelow", lambda _: next(draws))
    Customer(CLOTHES, TORN_LAYERS)
    Customer(BOTTLES, "Return the bottles, they leak")
    assert sorted(Refund.objects.values_list("id", flat=True)) == ["RMA-000007", "RMA-000008"]
