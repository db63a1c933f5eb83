from playwright.sync_api import expect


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
