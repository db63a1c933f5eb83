"""The buttons and links that an ordinary enrollment never shows."""

import re

import pytest
from django.template.loader import render_to_string
from playwright.sync_api import expect

from benefits_site.sign_in import codes
from enrollment.models import ProofFile, ProofSettings
from policy.models import Employee, Plan
from tests.browser.chat_page import ChatPage
from tests.browser.walk import Walk, both_widths
from tests.chat import FAMILY, SINGLE, Chat
from tests.consent.papers import publish
from tests.edits import pressing
from tests.proof.files import photo
from tests.site.test_single_sign_on import issuer, sign_in_as  # noqa: F401

ERROR_PAGES = {
    "403.html": "Go to the first page",
    "403_csrf.html": "Continue",
    "500.html": "Try again",
    "site/unavailable.html": "Try again",
}


@pytest.fixture
def walk(page, size, check_accessibility):
    return Walk(page, size, check_accessibility)


def heading(page):
    return page.get_by_role("heading", level=1)


@both_widths
def test_each_error_page_leads_back(page, walk, alex, sign_in, settings):
    settings.DEMO = False
    sign_in()
    for template, label in ERROR_PAGES.items():
        drawn = {"body": render_to_string(template), "content_type": "text/html"}
        page.route("**/benefits/", lambda route, _, drawn=drawn: route.fulfill(**drawn), times=1)
        page.goto("/benefits/")
        walk.press(label)
        expect(heading(page)).to_have_text("Your benefits")


@both_widths
def test_the_other_ways_in(page, walk, alex, hr_user, settings, sign_in_as, console_errors):  # noqa: F811
    page.goto("/")
    walk.press("Alex Rivera")
    page.get_by_label("Demo date").fill("2026-11-19")
    page.get_by_role("button", name="Change date").click()
    expect(page.get_by_text("November 20, 2026").first).to_be_visible()
    expect(page.get_by_label("Demo")).to_contain_text(["Today is November 19, 2026"])
    page.get_by_role("link", name="Skip to the content").press("Enter")
    assert page.url.endswith("#main")
    # A phone has room only for the second.
    page.get_by_role("link", name=re.compile("Switch person|Benefits Guide")).first.click()
    walk.press("Sign in as a broker")
    expect(heading(page).last).to_have_text("Reports")

    # The provider's page links to a style sheet on another host.
    page.route(re.compile("^https://"), lambda route: route.fulfill(content_type="text/css", body=""))
    page.goto("/sign-in/?email")
    walk.press("Sign in with your company account")
    page.locator("button[value=alex]").click()
    expect(page.get_by_text("Hi Alex")).to_be_visible()

    Employee.objects.filter(pk=alex.pk).update(email="")
    [(_, code)] = codes.issue([alex.pk], hr_user)
    page.context.clear_cookies()
    page.goto(f"/sign-in/code/?code={code}")
    walk.look("Sign in with a code")
    walk.press("Continue to your benefits")
    expect(page.get_by_text("Hi Alex")).to_be_visible()

    settings.DEMO = False
    page.goto("/sign-in/link/?token=spent")
    walk.press("Continue as Alex Rivera")
    expect(heading(page)).to_have_text("Your benefits")
    page.goto("/nowhere/")
    walk.press("Go to the first page")
    expect(heading(page)).to_have_text("Your benefits")
    console_errors[:] = [each for each in console_errors if "410" not in each and "404" not in each]


@both_widths
def test_documents_and_a_revised_statement(page, walk, alex, sign_in, hr_client):
    ProofSettings.objects.create(pk=1, relationships=["spouse"])
    publish("Benefits handbook", required=False)
    record = Chat().submit(*FAMILY)
    rates = {f"rates-0-employee-{band}-0": 2 for band in range(12)}
    preview = pressing.shown(hr_client, pressing.pages.edit(hr_client, Plan.objects.get(code="life"), **rates))
    pressing.press(hr_client, preview, "confirm")
    sign_in()

    page.goto("/benefits/")
    with page.expect_response(lambda each: each.headers.get("content-type") == "application/pdf"):
        walk.press("Benefits handbook")
    page.goto("/benefits/")
    walk.press(record.public_id)
    walk.press("the original")
    expect(page.get_by_role("row", name="Total as elected")).to_contain_text("$566.03")
    walk.press("the revised statement")
    expect(page.get_by_role("row", name="Total as elected")).not_to_contain_text("$566.03")

    walk.press("Back to your benefits")
    walk.press("Upload it")
    page.get_by_label("Photo or PDF").set_input_files(
        {"name": "a.png", "mimeType": "image/png", "buffer": photo("PNG")}
    )
    walk.press("Upload")
    walk.look("Documents for HR")
    with page.expect_download() as download:
        walk.press("PNG")
    assert download.value.path().read_bytes() == photo("PNG")
    walk.press("Remove")
    expect(page.get_by_text("Needed", exact=True)).to_be_visible()
    assert not ProofFile.objects.exists()
    walk.press("Open the chat")
    expect(page.get_by_label("Your message")).to_be_visible()


@both_widths
def test_an_offered_question_and_a_plans_own_document(page, walk, demo, sign_in):
    address = "https://localhost/ppo.pdf"
    plan = Plan.objects.get(name="Standard PPO")
    plan.document_url = address
    plan.save()
    page.context.route(address, lambda route: route.fulfill(body="The plan's terms"))
    Chat().send(*SINGLE[:3])
    sign_in()
    chat = ChatPage(page)

    with page.context.expect_page() as opened:
        walk.press("Standard PPO: official document")
    expect(opened.value.locator("body")).to_have_text("The plan's terms")

    chat.say("what about the dentist thing?")
    offered = chat.controls.get_by_role("button", name="?").first
    question = offered.inner_text()
    chat.answered(offered.click)
    expect(chat.said.last).to_have_text(question)
    expect(chat.reply).to_contain_text("dental", ignore_case=True)
    expect(chat.reply).not_to_contain_text("not sure")
