from playwright.sync_api import expect

from enrollment.guide.tools.elections import WaiveEverything
from enrollment.models import NoticeReceipt
from policy.rules.consent import STANDARD_AGREEMENT
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width
from tests.chat import Chat
from tests.consent.papers import publish


def test_on_a_phone_a_notice_is_acknowledged_and_the_statement_has_the_agreed_words(
    demo, page, sign_in, check_accessibility
):
    publish("Privacy notice")
    Chat().send(WaiveEverything())
    sign_in()
    page.set_viewport_size(PHONE)
    chat = ChatPage(page)
    submit = chat.controls.get_by_role("button", name="Submit")

    expect(submit).to_have_count(0)
    link = chat.controls.get_by_role("link", name="Privacy notice")
    assert page.request.get(link.get_attribute("href")).headers["content-type"] == "application/pdf"
    chat.click("I have read “Privacy notice”")
    expect(chat.group("What you agree to")).to_contain_text(STANDARD_AGREEMENT)
    expect(submit).to_be_in_viewport(ratio=1)
    check_accessibility(page)
    chat.click("Costs too much")
    chat.click("Submit")
    page.get_by_role("link", name="View or print your confirmation").click()

    expect(page.locator("blockquote")).to_have_text(STANDARD_AGREEMENT)
    expect(page.get_by_text("Privacy notice, version 1")).to_be_visible()
    expect(page.get_by_text("Reason: Costs too much")).to_be_visible()
    assert NoticeReceipt.objects.get().opened_at
    assert fits_the_width(page)
    check_accessibility(page)
