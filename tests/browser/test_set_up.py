"""HR goes from an empty installation to a previewed chat, with no file."""

from playwright.sync_api import expect

from enrollment.models import Record
from policy.models import Employer
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width

RATE_SHEET = (
    "Coverage level\tTotal premium\tEmployer pays\tEmployee pays\n"
    "Employee Only\t$650.00\t$530.00\t$120.00\n"
    "Employee + 1\t$1,300.00\t$990.00\t$310.00\n"
    "Family\t$1,890.50\t$1,400.00\t$490.50\n"
)


def follow(page, name):
    with page.expect_navigation():
        page.locator("#content").get_by_role("link", name=name).first.click()


def fill(page, answers):
    for label, answer in answers.items():
        field = page.get_by_label(label).first
        field.select_option(label=answer) if field.evaluate("each => each.tagName") == "SELECT" else field.fill(answer)


def save(page, answers):
    fill(page, answers)
    with page.expect_navigation():
        page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".messagelist .success").first).to_be_visible()


def test_from_an_empty_installation_to_a_previewed_chat(page, context, sign_in, hr_user, check_accessibility):
    year = Employer.load().today().year + 2
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    sign_in(hr_user)
    page.goto("/admin/")
    follow(page, "Name your company")
    save(page, {"Name": "Alder Tools", "HR email": "hr@alder.example"})
    follow(page, "Add a plan year")
    window = {"Open enrollment opens": f"{year - 1}-11-01", "Open enrollment closes": f"{year - 1}-11-20"}
    save(page, {"Year": str(year), **window})
    follow(page, "Add a pay calendar")
    save(page, {"Frequency": "Twice a month"})
    follow(page, "Cancel")
    follow(page, "Add a benefit")
    follow(page, "Medical")
    check_accessibility(page)
    save(page, {"Tiers": "3: Employee only, Employee + 1, Family"})

    page.get_by_label("Name", exact=True).fill("Gold PPO")
    page.evaluate("text => navigator.clipboard.writeText(text)", RATE_SHEET)
    page.get_by_label("Employee pays, Employee only").press("ControlOrMeta+v")
    expect(page.get_by_label("Employer pays, Family")).to_have_value("1,400.00")
    expect(page.locator("#prices")).to_contain_text("$60.00")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_label("Employer pays, Employee only")).to_be_focused()
    fill(page, {"Spouse's age": "38", "Children's ages": "4, 9"})
    expect(page.locator("#prices")).to_contain_text("$245.25")
    check_accessibility(page)
    page.set_viewport_size(PHONE)
    assert fits_the_width(page)
    save(page, {})

    follow(page, "Add one employee")
    job = {"Hire date": "2020-01-06", "Weekly hours": "40", "Annual salary": "70000", "Pay frequency": "Twice a month"}
    save(page, {"Employee ID": "A-1", "First name": "Ana", "Last name": "Silva", "Birth date": "1988-04-02", **job})
    page.goto("/admin/policy/planyear/")
    assert fits_the_width(page)
    check_accessibility(page)
    follow(page, "Preview the chat")
    page.get_by_role("button", name="Start the preview").click()

    chat = ChatPage(page, url=None)
    chat.say("just me", "Gold PPO")
    expect(chat.reply).to_contain_text("$60.00")
    chat.click("Submit")
    expect(chat.reply).to_contain_text("no record was created")
    assert not Record.objects.exists()
