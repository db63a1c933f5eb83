"""What typed words come to, judged by what they would store. The phrases are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enrollment.engine import Turn
from examples.support_case.reader import read
from examples.support_case.reader.vocabulary import SHOP_ENGLISH
from examples.support_case.tools import StartDispute, StartReturn
from tests.support_case.customer import CLOTHES, SMALL_JACKET, TORN_LAYERS, WATCH, Customer

pytestmark = pytest.mark.usefixtures("shop")


def outcomes(customer, texts):
    """For each text alone: the step that it leads to, then the refunds and tickets that it would make."""
    start, found = customer.flow, {}
    for text in texts:
        flow = start.fork()
        Turn(flow).take(read(text, flow))
        made = [f"{each.quote.total} {each.quote.reason}" for each in flow.refunds[len(start.refunds) :]]
        made += [f"{each.dispute.charge.id} {each.dispute.complaint}" for each in flow.tickets]
        found[text] = ", ".join(made) or ("asks" if flow.position.proposal else flow.position.step)
    return found


def check(customer, expected):
    assert outcomes(customer, expected) == expected


def test_plain_requests():
    expected = {
        "refund the thermals - ripped seam": "150.95 damaged",
        "I'd like to send back the two base layers because you sent me the wrong size": "150.95 wrong_item",
        "return the base layers, I ordered the wrong size": "136.00 does_not_fit",
        "pls retrun teh base layers thier to small": "136.00 does_not_fit",
        "Could you refund the merino layers? I changed my mind": "136.00 not_needed",
        "The jacket is great but I want to send the base layers back, they don't fit": "136.00 does_not_fit",
        "keep the jacket and return the layers, wrong item": "150.95 wrong_item",
        "return the jacket, no wait, the base layers. too small": "136.00 does_not_fit",
        "There's a charge I don't recognize": "CH-88301 not_recognized",
        "you charged me $439.95 but it should be $400": "CH-88301 wrong_amount",
        "the charge is fine, I just want to return the jacket": "returns",
        "billing": "billing",
    }
    check(Customer(CLOTHES), expected)


def test_shipping_is_not_refunded_for_damage_that_is_denied_or_is_something_elses():
    expected = {
        "return the base layers, they're not damaged, just too small": "136.00 does_not_fit",
        "return the base layers, nothing is broken, I just hate them": "136.00 not_needed",
        "return the base layers, they're damaged, sorry I mean too small": "136.00 does_not_fit",
        "the jacket is damaged and the base layers are too small. return the base layers": "136.00 does_not_fit",
        "return the base layers because the jacket is torn": "returns",
        "return the base layers, the box was crushed": "returns",
    }
    check(Customer(CLOTHES), expected)


def test_what_is_less_than_a_plain_request_refunds_nothing():
    expected = {
        "my base layers came with holes in them": "asks",
        "Return the base layers? They're too small": "asks",
        "maybe I'll return the base layers, they're too small": "asks",
        "my friend said I should return the base layers because they're too small": "asks",
        "I already returned the base layers, they were too small": "asks",
        "return the base layers tomorrow, too small": "asks",
        "I'd like a refund on shipping, the base layers came late": "asks",
        "return policy for base layers that are too small": "asks",
        "return everything, it's all too small": "asks",
        "what if the base layers are damaged?": "triage",
        "return the base layers if shipping is free, they're too small": "triage",
        "I don't want to return the base layers, they're too small": "triage",
        "return the base layers, too small. Actually never mind": "triage",
        "return the base layers, too small. Actually, keep the base layers": "triage",
        "I want to exchange the base layers, they're too small": "triage",
        "I don't want to dispute the charge, even though it's too high": "triage",
    }
    check(Customer(CLOTHES), expected)


def test_answers_to_why():
    expected = {
        "they shrank": "136.00 does_not_fit",
        "a seam came apart": "150.95 damaged",
        "nothing like the photos": "136.00 not_as_described",
        "I tore them": "136.00 other",
        "the color makes me look ill": "asks",
        "is it better if they're damaged?": "asks",
        "I don't know": "returns",
        "actually I'll keep them": "triage",
    }
    check(Customer(CLOTHES, StartReturn(item="base layers")), expected)


def test_only_a_plain_yes_approves():
    yes = ["yes", "ok", "I approve", "confirm", "Yes please, return the jacket", "yes, refund $289.00"]
    no = ["no", "No, not now.", "I'll keep it", "don't", "cancel", "I changed my mind", "no, that's all"]
    no += ["let's wait on that", "hold off for now", "not yet"]
    neither = ["yes?", "yes, refund $500", "yes but add a credit", "yes if you include shipping", "let me think"]
    neither += ["yes, dispute it", "yes and the base layers too", "thanks", "that's all", "is that the most I get?"]
    expected = dict.fromkeys(yes, "289.00 does_not_fit") | dict.fromkeys(no, "returns")
    expected |= dict.fromkeys(neither, "approval") | {"my wife says yes": "asks"}
    check(Customer(CLOTHES, SMALL_JACKET), expected)


def test_answers_to_an_offer_to_return():
    expected = {
        "yes please": "150.95 damaged",
        "yes, return them": "150.95 damaged",
        "return them, but they're just too big": "136.00 does_not_fit",
        "no": "triage",
        "nothing else": "triage",
        "I'm all set": "triage",
        "I changed my mind": "triage",
        "return the jacket": "returns",
    }
    check(Customer(CLOTHES, "The base layers are torn"), expected)


def test_answers_to_which_charge():
    expected = {
        "ch 88423 is a duplicate": "CH-88423 duplicate",
        "88422, I never authorized it": "CH-88422 not_recognized",
        "the last one is too high": "CH-88423 wrong_amount",
        "I don't recognize either": "CH-88422 not_recognized, CH-88423 not_recognized",
        "CH-88422 is fine but CH-88423 is a duplicate": "billing",
        "the $429 one is a duplicate": "billing",
        "is CH-88423 a duplicate?": "asks",
        "CH-88423, the cashier rang it up funny": "CH-88423 other",
        "just give me a credit": "billing",
        "forget it": "triage",
    }
    check(Customer(WATCH, StartDispute()), expected)


def test_ways_to_finish():
    done = ["that's it, thanks", "no", "nothing else", "I'm all set", "bye"]
    not_done = ["yes", "that's wrong", "I'm not done", "is that all?", "thanks"]
    check(Customer(CLOTHES, TORN_LAYERS), dict.fromkeys(done, "completed") | dict.fromkeys(not_done, "triage"))


def test_no_text_breaks_a_turn():
    customers = [(), (CLOTHES,), (CLOTHES, StartReturn()), (CLOTHES, SMALL_JACKET), (WATCH, StartDispute())]
    flows = [Customer(*calls).flow for calls in customers]
    known = sorted(" ".join(phrase) for phrase in SHOP_ENGLISH.senses)
    common = ["return", "the", "jacket", "no", "yes", ",", ".", "?", "NW-100412", "CH-1", "97214", "2", "x" * 300]
    words = st.sampled_from(known) | st.sampled_from(common) | st.text(max_size=6)

    @settings(max_examples=60)
    @given(st.lists(words, max_size=9).map(" ".join))
    def reads(text):
        for flow in (each.fork() for each in flows):
            assert Turn(flow).take(read(text, flow)).reply

    reads()
