"""Employers of three shapes, on a phone: enroll by typing and by clicking, then add up the year's payroll files."""

import csv
import io
from dataclasses import dataclass
from decimal import Decimal

import pytest
from django.core.management import call_command
from playwright.sync_api import expect

from enrollment.models import Record
from tests.browser.chat_page import PHONE, ChatPage, fits_the_width

SPOUSE = "My wife Lee Vale was born May 4, 1988."


def name_the_spouse(chat):
    chat.click("Me and my spouse or partner")
    chat.group("Spouse or partner").get_by_label("First name").fill("Lee Vale")
    chat.group("Spouse or partner").get_by_label("Birth date").fill("1988-05-04")
    chat.click("Save")


def save_amount(chat, amount):
    chat.controls.get_by_label("Amount").first.fill(amount)
    chat.click("Save")


def click_software(chat):
    chat.click("Skip")
    yield
    chat.click("Waive medical")
    save_amount(chat, "1200")
    chat.choose(dental="Dental Plus")
    chat.click("Save")
    chat.controls.get_by_label("Extra life insurance").select_option(label="$100,000")
    yield
    chat.click("Save")
    chat.controls.get_by_label("Spouse life insurance").select_option(label="$20,000")
    chat.click("Save")
    chat.choose(legal_plan="Legal plan")
    chat.click("Save")
    chat.click("All to Lee Vale")


def click_state_college(chat):
    chat.click("Skip")
    chat.click("Health Savings Plan")
    yield
    save_amount(chat, "1800")
    chat.choose(optional_life="2×", **{"short-term": "Yes"})
    chat.controls.get_by_label("Accidental death").select_option(label="$100,000")
    yield
    chat.click("Save")
    chat.click("All to Lee Vale")
    chat.click("None")


def click_hospital(chat):
    chat.click("Hospital PPO")
    yield
    chat.click("Yes")
    chat.click("None")
    chat.choose(**{"buy-up": "Yes"})
    yield
    chat.click("Save")
    chat.choose(accident="Accident plan")
    chat.click("Save")


@dataclass
class Enrollment:
    employee: dict
    typed: list
    clicked: object
    #: A paycheck, without coverage that waits for the insurer.
    total: str


ENROLLMENTS = {
    "software": Enrollment(
        {},
        [
            "Skip.",
            "Waive medical.",
            "$1,200 a year.",
            "Dental Plus.",
            "$100,000 of extra life insurance.",
            "$20,000 of spouse life.",
            "I'll take the legal plan.",
            "100% to Lee.",
        ],
        click_software,
        "-67.47",
    ),
    "state-college": Enrollment(
        {"class": "nine_month"},
        [
            "Skip.",
            "I'll take the Health Savings Plan.",
            "$1,800 a year.",
            "2x optional life, $100,000 of AD&D and short-term disability.",
            "100% to Lee.",
            "None.",
        ],
        click_state_college,
        "397.60",
    ),
    "hospital": Enrollment(
        {"class": "union", "pay_frequency": "biweekly"},
        ["I'll take the PPO.", "Yes.", "No FSA.", "I'll take the buy-up.", "Add accident insurance."],
        click_hospital,
        "162.60",
    ),
}


def file_total(command, day):
    out = io.StringIO()
    call_command(command, "--pay-date", day.isoformat(), stdout=out)
    rows = csv.DictReader(io.StringIO(out.getvalue()))
    return sum(Decimal(row["amount"]) for row in rows if row.get("kind") != "imputed")


@pytest.mark.parametrize("by", ["typing", "clicking"])
@pytest.mark.parametrize("name", ENROLLMENTS)
def test_an_employee_enrolls_and_payroll_adds_up(name, by, page, employer, hire, sign_in, check_accessibility):
    plan_year, enrollment = employer(name), ENROLLMENTS[name]
    sign_in(hire(**enrollment.employee))
    page.set_viewport_size(PHONE)
    chat = ChatPage(page)

    if by == "typing":
        chat.say("Open enrollment.", SPOUSE, "Yes.", *enrollment.typed, "Submit it.")
    else:
        chat.click("Open enrollment")
        name_the_spouse(chat)
        for _ in enrollment.clicked(chat):
            check_accessibility(page)
            assert fits_the_width(page)
        chat.click("Submit my enrollment")

    statement = Record.objects.get().statement
    page.get_by_role("link", name="View or print your confirmation").click()
    expect(page.get_by_role("article")).to_contain_text(f"${abs(Decimal(enrollment.total)):,.2f}")
    assert fits_the_width(page)
    days = plan_year.dates_of(plan_year.schedule_key(statement.employee))
    paid = sum(file_total("export_payroll", day) - file_total("export_earnings", day) for day in days)
    assert paid == statement.total_now * len(days) == Decimal(enrollment.total) * len(days)
