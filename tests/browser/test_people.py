"""Adding, correcting and removing people by the forms alone."""

from playwright.sync_api import expect

from tests.browser.chat_page import PHONE, fits_the_width


def test_people_are_edited_added_and_removed_by_their_forms(open_chat, page, check_accessibility):
    page.set_viewport_size(PHONE)
    chat = open_chat("review")

    def unfold(title):
        chat.controls.get_by_text(title, exact=True).click()
        return chat.controls.locator("details", has_text=title).last

    chat.say("change household")
    sam = unfold("Edit or remove Sam Rivera")
    sam.get_by_label("First name").fill("Samuel")
    sam.get_by_label("Last name").fill("")
    new = unfold("Add someone")
    new.get_by_label("First name").fill("Mia")
    new.get_by_label("Birth date").fill("2024-02-03")
    new.get_by_label("Relationship").select_option("child")
    check_accessibility(page)
    assert fits_the_width(page)
    chat.click("Save")
    expect(chat.reply).to_contain_text("Samuel (child, born April 10, 2018)")
    chat.click("Rivera")
    chat.group("Plans for Mia Rivera").get_by_label("Vision").uncheck()
    chat.click("Save")
    expect(chat.reply).to_contain_text("Mia Rivera is on medical and dental.")

    chat.say("change beneficiaries")
    chat.group("Beneficiary 1").get_by_label("Last name").fill("")
    chat.group("Beneficiary 1").get_by_label("Relationship").fill("sister")
    chat.click("Save")
    expect(chat.reply).to_contain_text("Morgan (sister) 70% and Samuel (child) 30%")

    chat.say("change household")
    chat.click("Remove Samuel", within=unfold("Edit or remove Samuel"))
    expect(chat.reply).to_contain_text("Samuel is still a beneficiary")
    chat.say("change beneficiaries")
    chat.click("Remove Samuel")
    expect(chat.reply).to_contain_text("Morgan (sister) 100%")
