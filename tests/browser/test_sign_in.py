import re

from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage


def test_a_lapsed_sign_in_leads_to_a_full_page_and_back_to_the_same_chat(page, demo, check_accessibility):
    page.goto("/")
    check_accessibility(page)
    page.get_by_role("button", name="Alex Rivera").click()
    page.get_by_role("link", name="Open the chat").click()
    ChatPage(page, url=None).say("I'm here for open enrollment")
    Session.objects.all().delete()

    page.get_by_label("Your message").fill("just me")
    page.get_by_label("Your message").press("Enter")
    expect(page).to_have_url(re.compile(r"/sign-in/\?next="))
    page.get_by_role("button", name="Alex Rivera").click()

    expect(page.get_by_role("log")).to_contain_text("I'm here for open enrollment")


def test_the_admins_widgets_work_under_the_content_security_policy(page, demo):
    """The `console_errors` fixture fails the test on any violation."""
    page.goto("/")
    page.get_by_role("button", name="Sign in as HR").click()
    page.get_by_label("Demo date").fill("2026-11-12")
    page.get_by_role("button", name="Change date").click()
    expect(page.get_by_text("Today is November 12, 2026")).to_be_visible()
    for path in ("employee/", "planyear/add/", "paycalendar/add/", "provider/add/", "plan/add/?benefit=medical"):
        assert page.goto(f"/admin/policy/{path}").ok
    page.goto("/admin/policy/employee/add/")
    assert page.evaluate("typeof django.jQuery") == "function"
