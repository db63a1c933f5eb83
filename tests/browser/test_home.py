"""Every button and link on the employee's first screen, the statement and the sign-in pages."""

import re
from datetime import date

from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage
from tests.browser.walk import Walk, both_widths
from tests.chat import FAMILY, Chat
from tests.ledger.desk import Desk, add_next_year
from tests.policy.rules.cases import person

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff Featherstonehaugh-Cholmondeley"


@both_widths
def test_the_first_screen_and_the_statement(page, alex, sign_in, check_accessibility, settings, size):
    walk, chat = Walk(page, size, check_accessibility), Chat()
    sign_in()
    page.goto("/benefits/")
    walk.look("Open enrollment for 2027")
    expect(page.get_by_role("link", name="benefits@")).to_have_attribute("href", "mailto:benefits@juniper.example")
    walk.press("Choose my 2027 benefits")
    expect(ChatPage(page, url=None).reply).to_contain_text("eligible for 2027 open enrollment")

    walk.press("Your benefits")
    walk.press("Continue")
    expect(ChatPage(page, url=None).reply).to_contain_text("eligible for 2027 open enrollment")
    walk.press("Your benefits")
    walk.press("Discard the draft")
    walk.look("Discard this draft?")
    walk.press("Keep it")
    expect(page.get_by_role("dialog")).to_be_hidden()
    walk.press("Discard the draft")
    walk.press("Yes, discard it")
    expect(page.get_by_role("status")).to_contain_text("Your draft is discarded")

    chat.session.refresh_from_db()
    first = chat.submit(*FAMILY)
    page.goto("/benefits/")
    walk.press("Change my 2027 choices")
    expect(ChatPage(page, url=None).reply).to_contain_text("What would you like to change?")

    add_next_year()
    desk = Desk(alex).on("2027-11-05")
    people = (*first.statement.elections.people, person(LONG_NAME, "child", date(2027, 11, 1)))
    birth = desk.submit("birth", "2027-11-01", people=people)
    desk.approve(birth)
    desk.edit(termination_date="2027-11-05")
    page.goto("/benefits/")
    walk.press("What it pays for")
    expect(page.get_by_text("$229.17")).to_be_visible()
    walk.look("Your coverage is ending")

    walk.press("Check your address")
    for name in ("Morgan", "Sam", "Riley", LONG_NAME.split()[0]):
        walk.press(f"{name} lives at another address")
    walk.look("Details for your insurers")
    walk.press("Save")
    expect(page.get_by_role("status")).to_contain_text("Saved")
    walk.press("Back to your benefits")

    walk.press("Your deductions so far")
    walk.press("March 15, 2027")
    expect(page.locator("details[open]")).to_contain_text("$229.17")
    walk.look("deductions")
    walk.press("Back to your benefits")
    walk.press(first.public_id)
    walk.press(birth.public_id)
    expect(page.get_by_role("rowheader", name=LONG_NAME)).to_be_visible()
    walk.look("confirmation Ending")
    page.evaluate("window.print = () => { document.title = 'printed' }; null")
    walk.press("Print or save as PDF")
    expect(page).to_have_title("printed")
    walk.press("Back to your benefits")

    walk.press("Report a change")
    expect(page.get_by_label("What happened")).to_be_visible()
    settings.DEMO = False
    walk.press("Benefits Guide")
    walk.press("Open the chat")
    expect(page.get_by_label("Your message")).to_be_visible()
    walk.press("Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    walk.finish()


@both_widths
def test_the_sign_in_pages(page, demo, settings, live_server, mailoutbox, check_accessibility, console_errors, size):
    walk = Walk(page, size, check_accessibility)
    page.goto("/")
    walk.press("Taylor Morgan")
    expect(page.get_by_text("Not eligible")).to_be_visible()
    walk.press("Sign out")
    walk.press("sign in with an email link")
    expect(page.get_by_label("Work email address")).to_be_visible()

    settings.DEMO, settings.SITE_URL = False, live_server.url
    page.goto("/")
    walk.look("Sign in")
    walk.press("sign in here")
    expect(page.get_by_label("Password")).to_be_visible()
    page.go_back()
    walk.press("Use the code in your letter")
    walk.look("Sign in with a code")
    page.go_back()
    walk.press("Use the code in your letter")
    expect(page.get_by_label("The code in your letter")).to_be_visible()
    page.go_back()
    page.get_by_label("Work email address").fill("dana.okafor@juniper.example")
    walk.press("Email me a link")
    walk.look("Check your email")
    walk.press("try again")
    expect(page.get_by_label("Work email address")).to_be_visible()

    link = re.search(r"http\S+", mailoutbox[0].body)[0]
    page.goto(link)
    walk.look("Finish signing in")
    expect(page.get_by_role("main")).to_contain_text("signs you in as Dana Okafor")
    walk.press("Continue to your benefits")
    expect(page.get_by_role("heading", name="Your benefits")).to_be_visible()

    page.goto(link)
    expect(page.get_by_role("heading", name="Your benefits")).to_be_visible()
    walk.press("Sign out")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    page.go_back()
    expect(page.locator("body")).not_to_contain_text("Dana")

    page.goto(link)
    walk.look("This link no longer works")
    walk.press("Get a new link")
    walk.press("Benefits Guide")
    expect(page.get_by_label("Work email address")).to_be_visible()
    walk.finish()
    console_errors[:] = [each for each in console_errors if "410" not in each]
