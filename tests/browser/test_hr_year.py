"""From an empty database to the payroll file, by clicking, as a member of the HR group."""

from datetime import date
from pathlib import Path

import pytest
from playwright.sync_api import expect

from enrollment.guide.tools.elections import ChooseMedicalPlan, NameBeneficiaries
from enrollment.models import ChatSession, Record
from policy.models import Employer, Plan
from tests.browser.chat_page import ChatPage
from tests.chat import SINGLE, Chat, elect
from tests.exports.files import read

CENSUS = b"""\
EID,First Name,Last Name,Email,DOB,Hire Date,Status,Standard Hours,Salary,Pay Frequency
001,Ana,Silva,ana@example.com,7/10/1984,3/4/2019,A,40,"$60,000",S
002,Ben,Osei,ben@example.com,12/1/1992,11/13/2023,A,32,"$41,600",S
003,Cy,Tran,,5/5/1990,1/2/2020,A,40,"$50,000",S
"""
PLAN_YEAR = {"year": 2027, "enrollment_opens": "2026-11-01", "enrollment_closes": "2026-11-20"}
MEDICAL_RATES = {"Employee only": 160, "Employee + spouse": 320, "Employee + children": 290, "Family": 440}


class Desk:
    def __init__(self, page):
        self.page, self.main = page, page.locator("#content-start")

    def follow(self, name):
        with self.page.expect_navigation():
            self.main.get_by_role("link", name=name).first.click()

    def from_dashboard(self, name):
        self.page.goto("/admin/")
        self.follow(name)

    def from_menu(self, name):
        with self.page.expect_navigation():
            self.page.locator("#nav-sidebar").get_by_role("link", name=name, exact=True).click()

    def press(self, name):
        self.main.get_by_role("button", name=name, exact=True).first.click()

    def save(self, **fields):
        for name, value in fields.items():
            self.page.fill(f"#id_{name}", str(value))
        self.press("Save")
        expect(self.main.locator(".messagelist .success")).to_be_visible()

    def sees(self, words):
        expect(self.main).to_contain_text(words)

    def download(self, button, *columns):
        with self.page.expect_download() as download:
            self.press(button)
        rows = read(Path(download.value.path()).read_text(encoding="utf-8-sig"))
        return [tuple(row[column] for column in columns) for row in rows]


@pytest.fixture
def desk(page, sign_in, hr_user):
    # The only way to a fixed business date. There is no demo data.
    Employer.objects.update(is_demo=True, demo_date=date(2026, 11, 5))
    assert not sign_in(hr_user).is_superuser
    return Desk(page)


def set_up(desk):
    desk.from_dashboard("Name your company")
    desk.save(name="Alder Mills", hr_email="hr@example.com")
    desk.from_dashboard("Add a plan year")
    desk.save(**PLAN_YEAR)
    desk.from_dashboard("Add your plans and rates")
    desk.follow("Add a benefit")
    desk.follow("Medical")
    desk.save()
    for tier, rate in MEDICAL_RATES.items():
        desk.page.get_by_label(f"Employee pays, {tier}").fill(str(rate))
    desk.save(name="Standard PPO")
    desk.follow("Add a benefit")
    desk.follow("Life")
    desk.save(**{"amount-multiples": "1, 2, 3", "guaranteed-multiple": 2})
    desk.page.get_by_label("Employee pays", exact=True).fill("0.10")
    desk.save()
    desk.from_dashboard("Import your census")
    desk.page.set_input_files("#import-file", {"name": "census.csv", "mimeType": "text/csv", "buffer": CENSUS})
    desk.press("Preview")
    desk.press("Apply this import")
    desk.sees("were imported: 3 new")
    desk.from_dashboard("Add pay calendars")
    desk.follow("Add one for pay that comes twice a month")
    desk.save()


def preview(desk):
    desk.from_dashboard("Not started")
    desk.follow("Ana Silva")
    desk.follow("Preview the chat as Ana")
    desk.press("Start the preview")
    chat = ChatPage(desk.page, url=None)
    expect(chat.reply).to_contain_text("eligible for 2027")
    assert ChatSession.objects.get().previewed_by


def ana_enrolls():
    chat = Chat("001")
    chat.send("I need a person", "Can someone call me about my plan?")
    parent = {"name": "Rui Silva", "relationship": "parent", "percent": 100}
    chat.send(*SINGLE[:3], ChooseMedicalPlan(plan=Plan.objects.get(name="Standard PPO").code), SINGLE[4])
    return chat.submit(elect(life=3), NameBeneficiaries(shares=[parent]), SINGLE[6])


def test_hr_runs_an_open_enrollment(desk, page, mailoutbox, check_accessibility):
    set_up(desk)
    preview(desk)
    record = ana_enrolls()

    page.goto("/admin/")
    desk.sees("1 of 3 eligible employees enrolled")
    desk.sees("1 eligible employee has no unique email address")
    check_accessibility(page)
    desk.follow("Send a reminder")
    desk.press("Send 1 reminder")
    desk.sees("1 reminder is on its way")
    assert [message.to for message in mailoutbox if "Choose your" in message.subject] == [["ben@example.com"]]

    desk.from_dashboard("1 Questions")
    desk.follow("HR-")
    page.get_by_label("Your answer").fill("Call me any time.")
    desk.press("Send the answer")
    desk.sees("Ana has been emailed")

    desk.from_dashboard("1 EOI items")
    desk.follow("Ana Silva")
    page.get_by_label("Approved", exact=True).check()
    page.get_by_label("Approved from").fill("2027-03-01")
    check_accessibility(page)
    desk.press("Record the decision")
    desk.from_menu("Records")
    desk.follow(record.public_id)
    desk.sees("Approved from March 1, 2027")

    Employer.objects.update(demo_date=date(2026, 11, 21))
    desk.from_dashboard("Apply the default to the rest")
    desk.press("Apply it to 2 people")
    desk.sees("The default now applies to 2 people")
    page.goto("/admin/")
    desk.sees("2 Given the default")

    desk.follow("Export for payroll")
    check_accessibility(page)
    page.get_by_label("Pay date").select_option("2027-03-15")
    deductions = desk.download("Download the payroll file", "employee_id", "benefit", "amount", "action")
    assert deductions == [("001", "medical", "80.00", "same"), ("001", "life", "9.00", "change")]
    page.get_by_label("Standard PPO").check()
    assert desk.download("Download the roster", "name", "plan_name") == [("Ana Silva", "Standard PPO")]

    desk.from_menu("Audit trail")
    desk.sees("Added EOI decision")
    desk.sees("Added 3 employees")
    assert Record.objects.count() == 3
