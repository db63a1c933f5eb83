"""From an empty installation to the first payroll file, and a birth on top of the imported cover."""

import time_machine
from playwright.sync_api import expect

from enrollment.models import Record
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width
from tests.employers import FOLDER
from tests.moving_in.files import CENSUS, ELECTIONS, PAYCHECK, amounts_in, edited


def take_step(page, title):
    page.goto("/admin/")
    page.get_by_role("link", name="Moving in").first.click()
    page.get_by_role("link", name=title).click()


def preview(page, file):
    page.set_input_files("#import-file", file)
    page.get_by_role("button", name="Preview", exact=True).click()


@time_machine.travel("2027-07-08 18:00 +0000")
def test_an_employer_moves_in(page, sign_in, hr_user, check_accessibility):
    sign_in(hr_user)
    take_step(page, "Load your plans")
    preview(page, FOLDER / "software.toml")
    with page.expect_navigation():
        page.get_by_role("button", name="Apply these changes").click()
    take_step(page, "Import the census")
    preview(page, CENSUS)
    page.get_by_role("button", name="Apply this import").click()
    expect(page.get_by_text("2 new, 0 changed")).to_be_visible()

    take_step(page, "Import current elections")
    page.get_by_label("Cutover").fill("2027-07-01")
    slip = edited(("400000", "655000")).encode()
    preview(page, {"name": "elections.csv", "mimeType": "text/csv", "buffer": slip})
    expect(page.get_by_role("region", name="Deductions that differ")).to_contain_text("$36.00$58.95")
    check_accessibility(page)
    page.set_input_files("#import-file", ELECTIONS)
    expect(page.get_by_text("Every deduction in the file is the same as ours.")).to_be_visible()
    page.get_by_role("button", name="Apply this import").click()
    expect(page.get_by_text("2 imported")).to_be_visible()
    check_accessibility(page)

    page.get_by_role("link", name="Export the first payroll file").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the payroll file").click()
    assert amounts_in(download.value.path().read_text(encoding="utf-8-sig")) == PAYCHECK

    page.set_viewport_size(PHONE)
    take_step(page, "Import current elections")
    preview(page, {"name": "elections.csv", "mimeType": "text/csv", "buffer": slip})
    expect(page.get_by_role("region", name="Changed")).to_contain_text("$655,000")
    assert fits_the_width(page)

    sign_in("H-1")
    chat = ChatPage(page)
    chat.say("We had a baby on July 6", "Lily Calloway, born July 6, 2027", "Keep the rest as it is.", "Submit it.")
    birth = Record.objects.get(event="birth").statement
    assert [each.first_name for each in birth.quote("medical").line.people] == ["Noel", "Wren", "Lily"]
    assert (birth.changed, str(birth.total)) == (("medical",), "430.00")
