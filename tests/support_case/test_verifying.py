from datetime import timedelta

import pytest
from django.db.models import F

from enrollment import turns
from enrollment.engine import Reading, Turn
from enrollment.engine.repairs import Accept, Revisit, ShowSummary, StartOver, Undo
from examples.support_case.models import Guess, Order
from examples.support_case.rules import GUESS_WINDOW, MOST_WRONG_GUESSES
from examples.support_case.tools import (
    ConfirmRefund,
    ConsiderReturn,
    DescribeDispute,
    DescribeReturn,
    ShowOrder,
    StartDispute,
    VerifyOrder,
)
from tests.support_case.customer import CLOTHES, SMALL_JACKET, TORN_LAYERS, WATCH, Customer, leaks, refunded

pytestmark = pytest.mark.usefixtures("shop")


def wrong_guesses(count, number="NW-100412"):
    return [VerifyOrder(order_number=number, zip_code=f"1000{n}") for n in range(count)]


@pytest.mark.parametrize(
    "messages",
    [
        ["nw100412 Dana.Whitfield@example.com."],
        ["order #100412", "97214-1234"],
        ["my zip is 97214", "NW 100412"],
        ["NW-100412, 97215", "sorry, 97214"],
    ],
)
def test_the_number_and_its_proof_may_come_in_any_form_and_order(messages):
    customer = Customer(*messages)
    assert customer.state["order"] == "NW-100412"
    assert "removed" not in customer.result.said


def test_an_unknown_order_and_a_wrong_zip_cannot_be_told_apart():
    wrong, unknown = Customer("NW-100412 10001"), Customer("NW-999999 10001")
    assert "couldn't find an order NW-100412 with that ZIP code" in wrong.reply
    assert wrong.reply.replace("100412", "999999") == unknown.reply
    assert wrong.state["order"] is unknown.state["order"] is None


def test_another_orders_email_proves_nothing():
    customer = Customer("NW-100412 marcus@example.com")
    assert "with that email address" in customer.reply
    assert customer.state["order"] is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (VerifyOrder(order_number="NW-12", zip_code="97214"), "six digits"),
        (VerifyOrder(order_number="NW-100412", zip_code="972"), "five digits"),
        (VerifyOrder(order_number="NW-100412", email="dana"), "isn't an email address"),
    ],
)
def test_a_slip_of_form_is_named_and_is_not_a_guess(call, cause):
    assert cause in Customer(call).reply
    assert not Guess.objects.exists()


def test_nothing_is_shown_or_done_before_the_order_is_verified():
    customer = Customer(*wrong_guesses(1))
    attempts = [ShowOrder(), ShowSummary(), TORN_LAYERS, ConsiderReturn(item="jacket"), DescribeReturn(item="jacket")]
    attempts += [StartDispute(), DescribeDispute(), ConfirmRefund(), Revisit(step="billing"), Revisit(step="returns")]
    for call in attempts:
        assert leaks(customer.send(call) + customer.result.said + repr(customer.flow.controls())) == []
    assert (customer.step, refunded()) == ("triage", [])


def test_a_request_made_before_verifying_is_passed_on_in_the_turn_that_verifies():
    customer = Customer("I need to return a jacket", "it's too big", CLOTHES)
    assert "Would you like to return the rain jacket (doesn't fit)?" in customer.reply
    assert Customer(SMALL_JACKET, CLOTHES).state["pending_refund"] == "289.00"


def test_a_request_that_is_taken_back_before_verifying_is_not_made():
    Customer(TORN_LAYERS, "never mind", CLOTHES)
    assert refunded() == []


def test_the_last_try_that_is_allowed_may_be_right():
    assert Customer(*wrong_guesses(MOST_WRONG_GUESSES - 1), CLOTHES).state["order"] == "NW-100412"


@pytest.mark.parametrize("escape", [[], [Undo()], [StartOver(), Accept()]])
def test_after_too_many_wrong_guesses_even_the_right_one_is_refused(escape):
    customer = Customer(*wrong_guesses(MOST_WRONG_GUESSES), *escape, CLOTHES)
    assert "too many wrong tries" in customer.reply
    assert customer.state["order"] is None


def test_new_sessions_do_not_reset_an_orders_count_and_other_orders_stay_open():
    for guess in wrong_guesses(MOST_WRONG_GUESSES):
        Customer(guess)
    assert "too many wrong tries" in Customer(CLOTHES).reply
    assert Customer(WATCH).state["order"] == "NW-100517"


def test_one_session_cannot_try_a_zip_on_order_after_order():
    sweep = [VerifyOrder(order_number=f"NW-10040{n}", zip_code="97214") for n in range(MOST_WRONG_GUESSES)]
    assert "too many wrong tries" in Customer(*sweep, CLOTHES).reply


def test_one_message_is_one_guess():
    flow = turns.load(Customer().session)
    turn = Turn(flow).take(Reading(calls=(*wrong_guesses(3), CLOTHES)))
    assert (flow.is_verified, len(turn.effects)) == (False, 1)


def test_the_refusal_lapses_and_old_guesses_are_not_kept():
    Customer(*wrong_guesses(MOST_WRONG_GUESSES))
    Guess.objects.update(made_at=F("made_at") - GUESS_WINDOW + timedelta(minutes=1))
    assert Customer(CLOTHES).state["order"] is None
    Guess.objects.update(made_at=F("made_at") - timedelta(minutes=1))
    assert Customer(CLOTHES).state["order"] == "NW-100412"
    assert Guess.objects.count() == 1


def test_a_request_about_a_second_order_waits_for_that_order():
    customer = Customer(WATCH, "On order NW-100412, return it, it's damaged")
    assert (customer.state["order"], customer.state["pending_refund"]) == ("NW-100517", None)
    customer.send("97214", "the base layers")
    assert refunded() == ["150.95"]


def test_failing_to_verify_a_second_order_leaves_the_first_open():
    Customer(CLOTHES, *wrong_guesses(1, "NW-100517"), TORN_LAYERS)
    assert refunded() == ["150.95"]


def test_a_case_survives_its_order_being_deleted():
    customer = Customer(CLOTHES, SMALL_JACKET)
    Order.objects.filter(number="NW-100412").delete()
    assert customer.flow.controls()
    assert "can't find that order" in customer.send("yes")
    assert (customer.step, refunded()) == ("triage", [])
