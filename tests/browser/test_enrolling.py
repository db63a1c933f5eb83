from decimal import Decimal

from playwright.sync_api import expect

from enrollment.models import Record
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width
from tests.chat import family_turns


def assert_reference_record():
    statement = Record.objects.get().statement
    assert (statement.total, statement.total_now) == (Decimal("566.03"), Decimal("562.91"))


def test_typing_the_22_turns(open_chat, page, check_accessibility):
    chat = open_chat()
    for turn in family_turns():
        chat.say(turn.say)
        expect(chat.input).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text(Record.objects.get().public_id)
    expect(chat.panel).not_to_contain_text("Not submitted yet")
    assert_reference_record()
    # The whole conversation is on the page by now, so this covers every reply at desktop width.
    check_accessibility(page)


def test_the_confirmation_on_a_phone_and_in_print(open_chat, page, check_accessibility):
    page.set_viewport_size(PHONE)
    chat = open_chat("review")
    chat.click("Submit my enrollment")
    check_accessibility(page)

    page.get_by_role("link", name="View or print your confirmation").click()
    expect(page.get_by_role("row", name="Total as elected")).to_contain_text("$566.03")
    check_accessibility(page)
    assert fits_the_width(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)


def test_clicking_alone_without_javascript(demo, sign_in, browser, context, live_server):
    sign_in()
    options = {"base_url": live_server.url, "storage_state": context.storage_state()}
    with browser.new_context(java_script_enabled=False, **options) as plain:
        chat = ChatPage(plain.new_page())
        chat.click_to_the_review()
        expect(chat.reply).to_be_in_viewport()
        chat.click("Submit my enrollment")
    assert_reference_record()
