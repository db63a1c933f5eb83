import re

import pytest

from examples.support_case.models import Ticket
from examples.support_case.tools import CloseCase, StartDispute
from tests.support_case.customer import CLOTHES, TORN_LAYERS, WATCH, Customer, refunded

pytestmark = pytest.mark.usefixtures("shop")
DUPLICATE = StartDispute(charge="CH-88423", complaint="duplicate")


def test_a_dispute_becomes_a_ticket_with_the_customers_words_and_no_refund():
    customer = Customer(WATCH, "I was charged twice!")
    assert customer.step == "billing"
    customer.send("the second one")
    ticket = Ticket.objects.get()
    assert re.fullmatch(r"ESC-\d{5}", ticket.id)
    assert ticket.id in customer.reply
    assert (ticket.charge_id, ticket.complaint, ticket.details) == ("CH-88423", "duplicate", "I was charged twice!")
    assert (customer.step, refunded()) == ("triage", [])


@pytest.mark.parametrize("charge", ["CH-12345", "CH-88301"])
def test_a_charge_that_is_not_on_the_order_is_named_and_opens_nothing(charge):
    assert f"{charge} is not on order NW-100517" in Customer(WATCH, f"{charge} is too high").reply
    assert not Ticket.objects.exists()


def test_a_charge_has_one_ticket_whichever_case_asks():
    Customer(WATCH, DUPLICATE)
    assert f"already with our billing team, as ticket **{Ticket.objects.get().id}**" in Customer(WATCH, DUPLICATE).reply


def test_a_return_and_a_dispute_in_one_message_are_both_made():
    Customer(CLOTHES, "Return the base layers, they're too small, and dispute the charge, it's too high")
    assert (refunded(), Ticket.objects.get().complaint) == (["136.00"], "wrong_amount")


def test_a_case_closes_only_on_an_outcome_and_then_changes_no_more():
    customer = Customer(CLOTHES, CloseCase())
    assert customer.step == "triage"
    assert "no case to close" in customer.reply
    assert Ticket.objects.count() == 0
    customer.send(StartDispute(complaint="other"), CloseCase())
    assert Ticket.objects.get().id in customer.reply
    assert "closed" in customer.send(TORN_LAYERS)
    assert (customer.step, refunded()) == ("completed", [])
