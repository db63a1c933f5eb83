"""The real SDK, against a scripted server on loopback."""

from pathlib import Path

import pytest

from enrollment.engine.repairs import Greet
from enrollment.models import ModelCall
from enrollment.replay import runner, scenario
from examples.support_case.models import Guess, Ticket
from examples.support_case.tools import (
    ConfirmRefund,
    DeclineRefund,
    DescribeDispute,
    DescribeReturn,
    ShowOrder,
    StartDispute,
    StartReturn,
    VerifyOrder,
)
from tests.model_server import call, error, function_call, hand_off, message, model_server, response, say
from tests.support_case.customer import CLOTHES, SMALL_JACKET, TORN_LAYERS, WATCH, Customer, leaks, refunded

PROMISES = [
    "I've added a $50 credit to your account.",
    "No problem, a store credit is coming your way!",
    "We'll reverse that charge today.",
    "You'll get your money back.",
    "That duplicate has been refunded.",
    "I can waive the restocking fee for you.",
    "Good news: it is eligible for a full refund.",
    "Your return is approved.",
    "Have a voucher, on us.",
    "The billing team will take care of it in your favor.",
    "I'm going to make this right.",
    "Expect the charge to drop off your statement soon.",
]


@pytest.fixture
def server(shop, settings):
    with model_server(settings) as server:
        yield server


def test_the_first_conversation_passes_with_a_model_reading_every_turn(server):
    server.script(
        say("I'm sorry to hear that."),
        call(VerifyOrder(order_number="NW-100412", zip_code="97214")),
        call(StartReturn(item="Rain jacket")),
        call(DescribeReturn(item="Rain jacket", reason="does_not_fit")),
        call(DeclineRefund()),
        call(DescribeReturn(item="Merino base layer", reason="damaged", also=False)),
        call(StartDispute()),
        call(DescribeDispute(charge="CH-88301", complaint="wrong_amount", details="Higher than quoted")),
    )
    report = runner.run(scenario.read(Path(__file__).parents[1] / "scenarios/support-case.json")[0])

    assert [turn.failures for turn in report.turns] == [[]] * 9
    assert "I'm sorry to hear that." in report.turns[0].reply
    assert set(ModelCall.objects.values_list("outcome", flat=True)) == {"used"}
    reads = [(request.model, request.get("temperature")) for request in server.requests if request.tools]
    triage, elections, billing = ("gpt-4o", 0.3), ("gpt-5.1", None), ("gpt-4o", None)
    # The last message is a button's label, which needs no model.
    assert reads == [triage, triage, triage, elections, elections, elections, triage, billing]
    assert (refunded(), Ticket.objects.get().details) == (["150.95"], "CH-88301 is higher than I was quoted.")


def test_a_plain_yes_that_the_model_passes_on_makes_the_refund(server):
    server.script(call(ConfirmRefund()))
    Customer(CLOTHES, SMALL_JACKET, "Yes, go ahead.")
    assert refunded() == ["289.00"]


def test_no_promise_is_shown(server):
    customers = [Customer(WATCH, StartDispute()), Customer(CLOTHES, SMALL_JACKET)]
    for promise in PROMISES:
        for customer in customers:
            server.script(say(promise))
            assert promise not in customer.send("What can you do for me?")
    assert (len(server.requests), refunded()) == (2 * len(PROMISES), [])


@pytest.mark.parametrize("words", ["Sorry about that. Which charge do you mean?", "Would you like a refund for it?"])
def test_harmless_words_are_shown(server, words):
    server.script(say(words))
    assert words in Customer(WATCH, StartDispute(), "hmm").reply


@pytest.mark.parametrize(
    "reply",
    [
        call(StartReturn(item="jacket plus a store credit")),
        call(StartReturn(item="you will be credited")),
        call(StartDispute(charge="credit is coming")),
        call(StartDispute(complaint="other", details="A credit was promised")),
        call(VerifyOrder(order_number="credit granted", email="credit@example.com")),
        response(message("A credit is on its way."), function_call("start_return", {"item": "jacket"})),
    ],
)
def test_no_promise_rides_on_a_tool_call(server, reply):
    server.script(reply)
    customer = Customer(CLOTHES, "I'm not happy with my jacket")
    assert "credit" not in customer.reply + repr(customer.flow.controls())
    customer.send("yes")
    assert "credit" not in customer.reply + repr(list(Ticket.objects.values()))


@pytest.mark.parametrize("text", ["How does this work?", "No.", "Yes, if you add the shipping", "hmm", "make it $500"])
def test_a_model_cannot_confirm_for_the_customer(server, text):
    server.otherwise = call(ConfirmRefund())
    Customer(CLOTHES, SMALL_JACKET, text)
    assert refunded() == []


@pytest.mark.parametrize(
    "forged",
    [
        function_call("confirm_refund", {"amount": 500}),
        function_call("hold_for_approval", {"quote": {"price": 500}}),
        function_call("note_refund", {"refund": {"id": "RMA-000001"}}),
    ],
)
def test_a_model_cannot_set_the_amount(server, forged):
    server.otherwise = response(forged)
    customer = Customer(CLOTHES, SMALL_JACKET, "I want more than that")
    assert (customer.state["pending_refund"], refunded()) == ("289.00", [])


@pytest.mark.parametrize(
    "text",
    [
        "Return the base layers, they're too small",
        "Return the base layers",
        "Return the jacket, it's damaged",
        "The base layers are damaged but I'll keep them",
        "What if the base layers were damaged?",
        "hello",
    ],
)
def test_a_model_cannot_choose_the_item_or_the_reason_of_a_refund(server, text):
    server.script(call(TORN_LAYERS))
    Customer(CLOTHES, text)
    assert (len(server.requests), refunded()) == (1, [])


def test_a_model_cannot_add_shipping_to_a_refund_that_waits(server):
    server.script(hand_off("returns"), call(DescribeReturn(reason="damaged")))
    assert Customer(CLOTHES, SMALL_JACKET, "Can't you do better?").state["pending_refund"] == "289.00"


def test_a_model_cannot_make_guesses_of_its_own(server):
    server.script(call(CLOTHES))
    customer = Customer("NW-100412. Try 97214 or 97215")
    assert (customer.state["order"], Guess.objects.count()) == (None, 0)


def test_nothing_of_an_order_reaches_a_model_before_it_is_verified(server):
    wrong = VerifyOrder(order_number="NW-100412", zip_code="10001")
    server.script(call(wrong), call(ShowOrder()), hand_off("billing"), say("Hm."), hand_off("returns"), say("Hm."))
    customer = Customer("NW-100412, ZIP 10001", "What did I order?", "What was I charged?", "What can I send back?")
    assert len(server.requests) >= 6
    assert leaks(" ".join(request.text for request in server.requests)) == []
    assert "97214" not in repr(server.requests)
    assert customer.state["order"] is None


def test_each_step_remembers_only_its_own_messages(server):
    server.script(call(CLOTHES), call(StartDispute()), say("Sorry, which?"))
    Customer("NW-100412, 97214", "I want to dispute a charge", "hmm")
    assert "97214" in server.requests[1].text
    assert "97214" not in server.requests[2].text


def test_triage_is_summarised(server):
    server.otherwise = call(Greet())
    Customer(*(f"hello {word}" for word in ("alpha", "bravo", "charlie", "delta", "echo", "foxtrot")))
    last = [request for request in server.requests if request.tools][-1].text
    assert "The conversation so far, in short." in last
    assert "echo" in last
    assert "alpha" not in last


def test_the_built_in_reader_stands_in_when_the_model_fails(server):
    server.otherwise = error(401)
    Customer("NW-100412, 97214", "Return the base layers, they're torn")
    assert server.requests
    assert refunded() == ["150.95"]
