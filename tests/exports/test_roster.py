from datetime import date

import pytest
from django.core.management import CommandError

from enrollment.guide.tools.household import AddPeople
from enrollment.models import Dependent
from tests.chat import SINGLE, Chat
from tests.exports.files import decide, output, roster


def test_each_person_is_listed_on_each_plan_and_accounts_are_left_out(family):
    rows = roster("2027-01-01")

    plans = ["medical"] * 4 + ["dental"] * 4 + ["vision"] * 4
    assert [row["benefit"] for row in rows] == [*plans, "life", "short_term_disability", "long_term_disability"]
    assert rows[1] == {
        "employee_id": "E-1042",
        "dependent_id": str(Dependent.objects.get(first_name="Morgan", last_name="Rivera").pk),
        "name": "Morgan Rivera",
        "relationship": "spouse",
        "birth_date": "1987-03-12",
        "benefit": "medical",
        "plan_code": "HDHP_HSA",
        "plan_name": "HSA Advantage HDHP",
        "tier": "family",
        "starts_on": "2027-01-01",
        "ends_on": "2027-12-31",
        "coverage_amount": "",
    }


def test_life_is_listed_at_the_amount_in_force_that_day(family):
    decide("approved", "2027-03-01")

    amounts = [roster(day, "life")[0]["coverage_amount"] for day in ("2027-02-28", "2027-03-01")]
    assert amounts == ["156000.00", "234000.00"]


def test_a_child_leaves_the_roster_after_the_month_of_turning_26(chat):
    child = {"name": "Jo Rivera", "relationship": "child", "birth_date": date(2001, 7, 17)}
    chat.submit(SINGLE[0], AddPeople(people=[child]), *SINGLE[2:])

    assert [row["name"] for row in roster("2027-07-31")] == ["Alex Rivera", "Jo Rivera"]
    assert [(row["name"], row["tier"]) for row in roster("2027-08-01")] == [("Alex Rivera", "employee_only")]


def test_a_carrier_gets_only_its_own_members(family):
    Chat("E-3107").submit(*SINGLE)

    assert [row["name"] for row in roster("2027-01-01", "medical:PPO_STANDARD")] == ["Dana Okafor"]
    assert {row["benefit"] for row in roster("2027-01-01", "dental", "vision:standard")} == {"dental", "vision"}


def test_a_mistaken_request_gets_no_empty_file(family):
    with pytest.raises(CommandError, match=r"no plan “medical:PPO”\. It has: medical:EPO_VALUE"):
        roster("2027-01-01", "medical:PPO")
    with pytest.raises(CommandError, match="There is no 2026 plan year"):
        output("export_roster")
