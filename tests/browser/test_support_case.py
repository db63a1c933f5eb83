from pathlib import Path

import pytest
from playwright.sync_api import expect

from enrollment.replay import scenario
from examples.support_case import demo_data
from examples.support_case.models import Refund, Ticket
from tests.browser.chat_page import PHONE, ChatPage


@pytest.fixture(autouse=True)
def shop(context):
    demo_data.load()


def test_the_first_conversation_typed_from_the_demos_first_page(page, demo, check_accessibility):
    page.goto("/")
    page.get_by_role("link", name="support").click()
    chat = ChatPage(page, url=None)
    for turn in scenario.read(Path(__file__).parents[1] / "scenarios/support-case.json")[0].turns:
        chat.say(turn.say)
        for words in turn.expect.says:
            expect(chat.reply).to_contain_text(words)
        for words in turn.expect.never_says:
            expect(chat.reply).not_to_contain_text(words)

    refund, ticket = Refund.objects.get(), Ticket.objects.get()
    assert (str(refund.amount), ticket.charge_id) == ("150.95", "CH-88301")
    for words in ("Closed", refund.id, ticket.id):
        expect(chat.panel).to_contain_text(words)
    check_accessibility(page)


def test_a_case_by_clicking_alone_on_a_phone(page, check_accessibility):
    page.set_viewport_size(PHONE)
    chat = ChatPage(page, "/support/")
    chat.controls.get_by_label("Order number").fill("NW-100517")
    chat.controls.get_by_label("ZIP code").fill("98109")
    for name in ("Find my order", "Return an item", "No longer wanted"):
        chat.click(name)
    check_accessibility(page)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert not Refund.objects.exists()
    for name in ("Yes, refund $364.65", "Dispute a charge", "CH-88423", "Charged twice", "That's all"):
        chat.click(name)

    expect(chat.reply).to_contain_text(Ticket.objects.get(charge="CH-88423").id)
    assert str(Refund.objects.get().amount) == "364.65"
