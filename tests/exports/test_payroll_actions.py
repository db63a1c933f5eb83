"""`action` compares with the employee's own previous paycheck, whichever year and calendar it was on."""

from datetime import date

import pytest

from enrollment.guide.tools.elections import ElectAccount
from policy import rollover
from policy.models import PlanYear
from tests.chat import SINGLE, Chat
from tests.exports.files import decide, paycheck, payroll
from tests.policy.admin.pages import edit


@pytest.fixture
def next_year(demo):
    window = {"enrollment_opens": date(2027, 11, 1), "enrollment_closes": date(2027, 11, 20)}
    rollover.copy_into_next_year(PlanYear.objects.get(), **window)


def test_people_are_only_in_the_files_of_their_own_calendar(family):
    Chat("E-3107").submit(*SINGLE)

    assert {row["employee_id"] for row in payroll("2027-01-15")} == {"E-1042"}
    assert paycheck("2027-01-22") == {"medical": ("73.85", "same")}
    assert {row["employee_id"] for row in payroll("2027-04-30")} == {"E-1042", "E-3107"}


def test_a_leaver_is_stopped_once(family, alex, hr_client, set_date):
    set_date("2027-06-10")
    edit(hr_client, alex, status="terminated", termination_date="2027-06-09")

    assert paycheck("2027-06-30")["medical"] == ("125.00", "same")
    assert list(paycheck("2027-07-15").values()) == [("0.00", "stop")] * 8
    assert payroll("2027-07-31") == []


def test_a_new_hsa_election_changes_the_amount_and_the_goal(family, set_date):
    set_date("2027-07-01")
    Chat().submit(ElectAccount(amount=7000))

    hsa = next(row for row in payroll("2027-07-15") if row["benefit"] == "hsa")
    assert (hsa["amount"], hsa["annual_goal"], hsa["action"]) == ("354.16", "7000.00", "change")


def test_a_new_pay_frequency_is_a_change_and_not_a_fresh_start(chat, alex, hr_client, set_date):
    chat.submit(*SINGLE)
    set_date("2027-03-01")
    edit(hr_client, alex, pay_frequency="biweekly")

    assert paycheck("2027-02-28") == {"medical": ("80.00", "same")}
    assert payroll("2027-02-19") == []
    # 4 of 24 paychecks and 22 of 26 come to more than a year.
    assert paycheck("2027-03-05") == {"medical": ("73.85", "change"), "arrears": ("-24.62", "add")}
    assert payroll("2027-03-15") == []


def test_what_is_not_elected_again_stops_on_next_years_first_paycheck(family, next_year, set_date):
    set_date("2027-11-05")
    Chat().submit(*SINGLE)

    first = paycheck("2028-01-15")
    assert first.pop("medical") == ("80.00", "change")
    assert list(first.values()) == [("0.00", "stop")] * 7
    assert paycheck("2028-01-31") == {"medical": ("80.00", "same")}


def test_someone_with_nothing_next_year_is_still_stopped(chat, next_year):
    chat.submit(*SINGLE)

    assert paycheck("2028-01-15") == {"medical": ("0.00", "stop")}
    assert payroll("2028-01-31") == []


def test_arrears_that_arise_after_the_year_are_settled_in_the_next(family, next_year, set_date):
    set_date("2028-02-03")
    decide("approved", "2027-12-01")

    assert payroll("2028-01-31") == []
    assert paycheck("2028-02-15") == {"arrears": ("6.24", "add")}
    assert paycheck("2028-02-29") == {"arrears": ("0.00", "stop")}
    assert payroll("2028-03-15") == []
