from datetime import date, timedelta

import pytest

from enrollment.engine.repairs import GoBack, Revisit
from examples.support_case.models import Refund
from examples.support_case.tools import CloseCase, ConfirmRefund, DeclineRefund, StartDispute
from tests.support_case.customer import CLOTHES, SMALL_JACKET, TORN_JACKET, TORN_LAYERS, WATCH, Customer, refunded


@pytest.fixture
def held(shop):
    """At the approval of $289.00."""
    return Customer(CLOTHES, SMALL_JACKET)


def test_a_repeated_confirmation_makes_one_refund_and_says_so(held):
    held.send(ConfirmRefund())
    for again in (ConfirmRefund(), "Yes, go ahead."):
        assert f"**{Refund.objects.get().id}** of $289.00 is already made" in held.send(again)
    assert refunded() == ["289.00"]


@pytest.mark.parametrize("leaving", [DeclineRefund(), GoBack(), WATCH, Revisit(step="billing")])
def test_a_refund_that_was_left_cannot_be_confirmed(held, leaving):
    assert "I haven't refunded the rain jacket" in held.send(leaving)
    assert "No refund is waiting" in held.send(Revisit(step="approval"), ConfirmRefund())
    assert refunded() == []


def test_a_new_reason_is_priced_and_shown_again(held):
    assert "$303.95" in held.send("Actually it arrived torn")
    assert (held.state["pending_refund"], refunded()) == ("303.95", [])


def test_the_case_neither_closes_nor_moves_on_while_a_refund_waits(held):
    held.send(CloseCase(), StartDispute())
    assert held.step == "approval"
    held.send(ConfirmRefund())
    assert (held.step, refunded()) == ("billing", ["289.00"])


def test_a_yes_that_wakes_the_session_only_shows_the_refund_again(held):
    held.session.last_active_at -= timedelta(hours=1)
    assert "$289.00" in held.send("yes")
    assert refunded() == []


def test_the_window_is_checked_again_on_confirming(held):
    assert "60 days" in held.send(ConfirmRefund(), today=date(2027, 9, 2))
    assert (held.step, refunded()) == ("returns", [])


def test_an_item_that_another_case_has_since_returned_is_not_refunded_twice(held):
    Customer(CLOTHES, SMALL_JACKET, ConfirmRefund())
    assert "already returned" in held.send(ConfirmRefund())
    assert refunded() == ["289.00"]


def test_a_refund_that_has_changed_is_shown_before_it_is_made(shop):
    customer = Customer(CLOTHES, TORN_JACKET)
    Customer(CLOTHES, TORN_LAYERS)
    assert "has changed" in customer.send(ConfirmRefund())
    assert "$289.00" in customer.reply
    assert refunded() == ["150.95"]
    customer.send(ConfirmRefund())
    assert refunded() == ["150.95", "289.00"]
