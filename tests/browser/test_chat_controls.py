from datetime import date

from playwright.sync_api import expect

from enrollment.models import ChatSession, Question
from tests.browser.chat_page import PHONE


def test_change_undo_and_start_over_by_click(open_chat, page):
    chat = open_chat("review")
    chat.click("Change Medical", chat.panel)
    chat.click("Standard PPO")
    expect(chat.panel).to_contain_text("Standard PPO")
    chat.click("Undo", page)
    expect(chat.panel).to_contain_text("$566.03")
    chat.click("Discard", page)
    expect(chat.panel).to_contain_text("$0.00")
    assert ChatSession.objects.get().step == "eligibility"


def test_by_keyboard_the_next_choice_is_one_tab_away(open_chat, page):
    chat = open_chat()
    chat.controls.get_by_role("button", name="Open enrollment").focus()
    chat.answered(lambda: page.keyboard.press("Enter"))
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Just me")).to_be_focused()


def test_a_form_keeps_what_was_typed_through_an_aside_and_an_error(
    open_chat, page, console_errors, check_accessibility
):
    chat = open_chat("health_account")
    amount = chat.controls.get_by_label("Amount").first
    amount.fill("12oo")
    chat.say("blorp", "florp")
    expect(chat.controls).to_contain_text("Answer here instead")
    expect(amount).to_have_value("12oo")

    amount.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Amount: it is not a number")
    expect(amount).to_have_value("12oo")
    expect(amount).to_be_focused()
    check_accessibility(page)
    assert "422" in console_errors.pop()


def test_asking_hr_and_seeing_the_answer_without_reloading(open_chat, page, check_accessibility):
    chat = open_chat()
    page.get_by_role("button", name="Ask HR").click()
    expect(page.get_by_label("Your question")).to_be_focused()
    page.keyboard.type("Is my stepson eligible?")
    check_accessibility(page)
    chat.click("Send the question", page)
    expect(page.locator("#updates")).to_contain_text(f"Question {Question.objects.get().ticket} is with HR")

    Question.objects.update(answer="Yes, he is.", answered_on=date(2026, 11, 5))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text("Yes, he is.")).to_be_visible()
    check_accessibility(page)


def test_on_a_phone_the_plans_stay_side_by_side_and_the_choices_are_pointed_to(open_chat, page):
    page.set_viewport_size(PHONE)
    chat = open_chat("medical_plan")
    cells = [
        cell.bounding_box() for cell in chat.reply.get_by_role("row", name="Per paycheck").get_by_role("cell").all()
    ]
    assert len(cells) == 3
    assert len({cell["y"] for cell in cells}) == 1
    assert cells[-1]["x"] + cells[-1]["width"] <= PHONE["width"]
    expect(chat.controls.get_by_role("button", name="Value EPO")).to_be_in_viewport()
