import re
from datetime import date
from decimal import Decimal

import pytest

from enrollment.engine.repairs import Accept, GoBack, Undo
from examples.support_case.models import Refund
from examples.support_case.tools import CloseCase, ConfirmRefund, DeclineRefund, DescribeReturn, StartReturn
from tests.support_case.customer import (
    BOTTLES,
    CLOTHES,
    IN_TRANSIT,
    PARKA,
    SMALL_JACKET,
    TORN_LAYERS,
    Customer,
    refunded,
)

pytestmark = pytest.mark.usefixtures("shop")
BOTH = "Return the jacket and the base layers, they're damaged."


def test_a_small_refund_is_stored_at_once_under_the_id_in_the_reply():
    customer = Customer(CLOTHES, TORN_LAYERS)
    refund = Refund.objects.get()
    assert re.fullmatch(r"RMA-\d{6}", refund.id)
    assert refund.id in customer.reply
    assert (refund.line.name, refund.amount, refund.shipping) == (
        "Merino base layer",
        Decimal("150.95"),
        Decimal("14.95"),
    )
    assert (refund.reason, refund.session, customer.step) == ("damaged", customer.session, "triage")


def test_the_reason_may_come_before_the_item():
    Customer(CLOTHES, StartReturn(reason="wrong_item"), DescribeReturn(item="thermals"))
    assert refunded() == ["150.95"]


@pytest.mark.parametrize(
    ("order", "item", "cause"),
    [
        (PARKA, "parka", "last day was April 10, 2027"),
        (BOTTLES, "hat", "final sale"),
        (IN_TRANSIT, None, "not delivered"),
    ],
)
def test_a_denial_gives_its_cause_loops_back_and_counts_as_an_outcome(order, item, cause):
    customer = Customer(order, StartReturn(item=item, reason="damaged"))
    assert cause in customer.reply
    assert (customer.step, refunded()) == ("returns", [])
    assert "Return not accepted" in customer.send(CloseCase())
    assert customer.step == "completed"


def test_an_item_returned_in_one_case_cannot_be_returned_in_another():
    Customer(CLOTHES, TORN_LAYERS)
    assert f"already returned and refunded, as **{Refund.objects.get().id}**" in Customer(CLOTHES, TORN_LAYERS).reply
    assert refunded() == ["150.95"]


@pytest.mark.parametrize("item", ["tent", "rain boots", "watch"])
def test_an_item_that_is_not_on_the_order_is_named_and_changes_nothing(item):
    customer = Customer(CLOTHES, f"Return the {item}, it's damaged")
    assert f"“{item}” is not on order NW-100412" in customer.reply
    assert (customer.flow.returning, refunded()) == (None, [])


def test_part_of_a_line_is_not_returned_and_the_whole_is_offered():
    customer = Customer(BOTTLES, "Return one of the bottles, it leaks")
    assert "whole quantity" in customer.reply
    assert refunded() == []
    customer.send(Accept())
    assert refunded() == ["54.50"]


def test_two_items_are_taken_in_turn_and_the_shipping_is_refunded_once():
    customer = Customer(CLOTHES, BOTH)
    assert refunded() == []
    customer.send(ConfirmRefund())
    assert refunded() == ["136.00", "303.95"]


def test_declining_the_first_of_two_items_leaves_the_shipping_for_the_second():
    Customer(CLOTHES, BOTH, DeclineRefund())
    assert refunded() == ["150.95"]


@pytest.mark.parametrize("retreat", [Undo(), GoBack(), "never mind"])
def test_backing_out_of_the_first_item_does_not_refund_the_second(retreat):
    customer = Customer(CLOTHES, BOTH, retreat, "hello")
    assert (customer.state["pending_refund"], refunded()) == (None, [])


def test_half_a_request_is_forgotten_on_leaving():
    customer = Customer(CLOTHES, StartReturn(item="base layers"), GoBack(), StartReturn(reason="damaged"))
    assert "Which item" in customer.reply
    assert refunded() == []


def test_a_refund_cannot_be_undone():
    customer = Customer(CLOTHES, TORN_LAYERS, Undo())
    assert [refund["amount"] for refund in customer.state["refunds"]] == refunded() == ["150.95"]


def test_the_shop_keeps_its_own_date_unless_a_scenario_gives_one(set_date):
    set_date("2030-01-01")
    Customer(CLOTHES, TORN_LAYERS)
    assert Refund.objects.get().made_on == date(2027, 7, 15)
    assert "60 days" in Customer(CLOTHES).send(SMALL_JACKET, today=date(2027, 9, 2))
