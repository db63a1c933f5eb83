import re
from base64 import b32decode

from django.contrib.sessions.models import Session
from django_otp.oath import totp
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


def test_hr_sets_up_a_second_factor_and_uses_a_recovery_code(page, hr_user, settings, check_accessibility):
    def with_password():
        page.get_by_label("Username").fill(hr_user.username)
        page.get_by_label("Password").fill("a long phrase")
        page.get_by_role("button", name="Log in").click()

    def enter(code):
        check_accessibility(page)
        page.get_by_label("Code", exact=True).fill(code)
        page.get_by_role("button", name="Continue").click()

    hr_user.set_password("a long phrase")
    hr_user.save()
    page.goto("/admin/")
    settings.DEMO = False
    with_password()
    enter(f"{totp(b32decode(page.locator('#key').inner_text().replace(' ', ''))):06}")
    recovery_code = page.locator(".codes li").first.inner_text()
    page.get_by_role("link", name="I have saved them").click()
    page.get_by_role("button", name="Log out").click()
    with_password()
    enter(recovery_code)
    expect(page.get_by_text("9 recovery codes left")).to_be_visible()
