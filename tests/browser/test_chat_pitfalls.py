"""What goes wrong between a browser and a chat, and must lose nothing."""

import threading

import pytest
from django.conf import settings as django_settings
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from enrollment.guide.guards import BenefitsGuards
from enrollment.guide.tools.household import StateReason
from enrollment.interpreters.model import prose
from enrollment.models import ChatSession, Message, Record, StepState
from policy.models import Employee, Plan
from tests.browser.chat_page import ChatPage
from tests.model_server import call, model_server, say

TURNS = "**/turn/"


def said():
    return list(Message.objects.filter(role="user").values_list("text", flat=True))


def retry(chat):
    chat.click("Try again", chat.notice)
    expect(chat.notice).to_be_empty()


def test_enter_twice_is_one_message_and_one_model_call_and_the_wait_is_shown(open_chat, page, settings):
    chat, release = open_chat(), threading.Event()
    with model_server(settings) as server:
        server.script(lambda request: release.wait(10) and call(StateReason(event="open_enrollment")))
        chat.type("I'm here for open enrollment")
        chat.input.press("Enter")
        expect(page.get_by_role("status")).to_have_text("A reply is on its way.")
        expect(page.locator("#waiting")).to_be_visible()
        chat.answered(release.set)
    expect(page.locator("#waiting")).to_be_hidden()
    assert (said(), len(server.requests)) == (["I'm here for open enrollment"], 1)


def test_a_double_click_and_a_retry_after_a_lost_reply_make_one_record(open_chat, page, console_errors):
    chat = open_chat("review")
    page.route(TURNS, lambda route: (route.fetch(), route.abort()), times=1)
    chat.controls.get_by_role("button", name="Submit my enrollment").dblclick()
    expect(chat.notice).to_contain_text("couldn't reach the server")
    retry(chat)
    expect(chat.reply).to_contain_text(Record.objects.get().public_id)
    assert said().count("Submit my enrollment") == 1
    console_errors.clear()


def test_a_stale_tab_catches_up_and_says_so(open_chat, context, console_errors):
    stale = open_chat("medical_plan")
    ChatPage(context.new_page()).click("Standard PPO")
    stale.say("I'll take the EPO")
    expect(stale.notice).to_contain_text("had moved on")
    expect(stale.panel).to_contain_text("Standard PPO")
    expect(stale.said.last).to_contain_text("Standard PPO")
    expect(stale.input).to_have_value("I'll take the EPO")
    stale.answered(lambda: stale.input.press("Enter"))
    expect(stale.panel).to_contain_text("Value EPO")
    assert "409" in console_errors.pop()


def test_a_turn_that_dies_while_writing_leaves_nothing_and_the_chat_goes_on(open_chat, monkeypatch, console_errors):
    chat = open_chat()
    with monkeypatch.context() as patch:
        patch.setattr(Message.objects, "bulk_create", lambda rows: 1 / 0)
        chat.type("open enrollment")
        expect(chat.notice).to_contain_text("couldn't answer")
    assert (ChatSession.objects.get().version, StepState.objects.count()) == (0, 0)
    retry(chat)
    assert ChatSession.objects.get().step == "household"
    assert "500" in console_errors.pop()


def test_errors_and_a_dropped_network_are_shown_and_the_text_is_kept(open_chat, page, console_errors):
    chat = open_chat()
    failures = {
        "couldn't reach the server": lambda route: route.abort(),
        "couldn't answer": lambda route: route.fulfill(status=413, body="<h1>Proxy</h1>"),
        "Back in a minute.": lambda route: route.fulfill(
            status=503, content_type="text/plain", body="Back in a minute."
        ),
        "server couldn't answer": lambda route: route.fulfill(status=200, body="<h1>Proxy</h1>"),
    }
    for shown, failure in failures.items():
        page.route(TURNS, failure, times=1)
        chat.type("open enrollment")
        expect(page.get_by_role("alert")).to_contain_text(shown)
        expect(chat.input).to_have_value("open enrollment")
        expect(page.locator("body")).not_to_contain_text("Proxy")
    retry(chat)
    expect(chat.input).to_have_value("")
    assert said() == ["open enrollment"]
    console_errors.clear()


@pytest.mark.parametrize("token_too", [False, True])
def test_a_lapsed_sign_in_goes_to_a_whole_page_and_back(open_chat, page, context, console_errors, token_too):
    chat = open_chat("health_account")
    chat.controls.get_by_label("Amount").first.fill("750")
    Session.objects.all().delete()
    if token_too:
        context.clear_cookies()
    chat.type("what is an HSA?")
    page.wait_for_url("**/sign-in/?next=/chat/")
    expect(page.get_by_role("log")).to_have_count(0)

    page.get_by_role("button", name="Alex Rivera").click()
    expect(chat.input).to_have_value("what is an HSA?")
    expect(chat.controls.get_by_label("Amount").first).to_have_value("750")
    assert "HSA" not in page.evaluate("JSON.stringify({...sessionStorage})")
    if token_too:
        assert "403" in console_errors.pop()


def test_the_tab_recovers_when_a_new_sign_in_changes_the_token(open_chat, page, context, console_errors):
    def token():
        return next(each["value"] for each in context.cookies() if each["name"] == django_settings.CSRF_COOKIE_NAME)

    chat, before = open_chat(), token()
    other = context.new_page()
    other.goto("/sign-in/")
    other.get_by_role("button", name="Alex Rivera").click()
    other.wait_for_url("**/benefits/")
    assert token() != before

    chat.say("open enrollment")
    assert said() == ["open enrollment"]
    assert "403" in console_errors.pop()


def test_markup_from_a_user_from_hr_or_from_a_model_is_shown_as_text(demo, open_chat, page, settings, monkeypatch):
    markup = "<script>x</script> ![](/x.png) a|b *c*"
    Employee.objects.filter(employee_id="E-1042").update(first_name=markup)
    plan = Plan.objects.get(code="EPO_VALUE")
    plan.name = plan.terms["prescriptions"] = markup
    plan.save()
    chat = open_chat("medical_plan")
    expect(chat.replies.first).to_contain_text(markup)
    expect(chat.reply.get_by_role("columnheader")).to_have_text(
        ["Family", "HSA Advantage HDHP", markup, "Standard PPO"]
    )
    chat.reply.get_by_text("More terms").click()
    page.get_by_text("What could a whole year cost").click()
    expect(chat.reply.get_by_role("row", name="Prescriptions").get_by_role("cell").nth(1)).to_have_text(markup)
    expect(page.locator(".costs").get_by_role("rowheader").nth(1)).to_have_text(markup)

    # The guards on a model's prose would drop this first. The page must be safe without them.
    monkeypatch.setattr(prose, "is_harmless", lambda *arguments, **options: True)
    monkeypatch.setattr(BenefitsGuards, "has_own_reply", lambda *arguments: False)
    with model_server(settings) as server:
        server.script(say("<script>y</script> ![](/y.png) or [here](/y)"))
        chat.say("<img src=/z.png> *hmm*")
    expect(chat.said.last).to_have_text("<img src=/z.png> *hmm*")
    expect(chat.reply).to_contain_text("<script>y</script> ![](/y.png) or [here](/y)")
    chat.click("a|b")
    expect(chat.panel).to_contain_text(markup)
    expect(page.locator("#scroller, #panel").locator("script, img, a, em")).to_have_count(0)


def test_the_back_button_after_signing_out_shows_no_elections(open_chat, page):
    chat = open_chat("medical_plan")
    chat.click("Standard PPO")
    with page.expect_navigation():
        page.get_by_role("button", name="Sign out").click()
    page.go_back()
    page.wait_for_url("**/sign-in/**")
    expect(page.locator("body")).not_to_contain_text("Standard PPO")
    assert "PPO" not in page.evaluate("JSON.stringify([{...localStorage}, {...sessionStorage}])")
