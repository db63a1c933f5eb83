"""A life event reaches a plan year that is already elected."""

from decimal import Decimal

import pytest

from enrollment.ledger import corrections
from enrollment.ledger.employee_file import EmployeeFile
from policy.rules.eligibility import Request
from tests.ledger.desk import HDHP, PPO, add_next_year, elect
from tests.policy.rules.cases import CHILD, PARTNER, SPOUSE, day, person

MIA = person("Mia", "child", "12-01")


@pytest.fixture
def both_years(desk):
    def enroll(next_year=None, **choices):
        add_next_year()
        desk.submit(**choices)
        desk.on("11-05").submit(**choices | (next_year or {}))
        return desk.on("12-05")

    return enroll


def in_2028(desk, benefit="medical"):
    line = desk.employee.coverage_lines.in_force_on(day("2028-01-01")).filter(benefit=benefit).first()
    return line and [each.name for each in line.line.people]


def test_a_december_baby_joins_the_same_plans_next_year_once_approved(both_years):
    desk = both_years(medical=PPO, dental="basic", people=[SPOUSE])
    birth = desk.submit("birth", "12-01", people=[SPOUSE, MIA], covers={"dental": [SPOUSE.id]})
    assert in_2028(desk) == ["Morgan"]

    desk.approve(birth)

    assert (in_2028(desk), in_2028(desk, "dental")) == (["Morgan", "Mia"], ["Morgan"])
    assert not desk.tasks()


def test_a_denied_event_carries_nothing(both_years):
    desk = both_years(medical=PPO)

    desk.approve(desk.submit("birth", "12-01", people=[MIA]), approved=False)

    assert in_2028(desk) == []


def test_a_former_spouse_is_not_covered_again_and_the_hsa_comes_down(both_years):
    desk = both_years({"hsa": 7000}, medical=HDHP, people=[SPOUSE]).on("11-25")

    desk.approve(desk.submit("divorce", "11-22", people=[]))

    assert in_2028(desk) == []
    assert desk.spans("hsa", "annual") == [("01-01", "12-31", Decimal(3750))]
    [task] = desk.tasks()
    assert "Morgan is November 30, 2027" in task.detail


def test_a_marriage_carries_and_a_plan_chosen_for_next_year_stays(both_years):
    desk = both_years({"medical": HDHP}, medical=PPO, people=[PARTNER]).on("11-25")
    married = PARTNER.but(relationship=SPOUSE.relationship)

    desk.approve(desk.submit("marriage", "11-22", people=[married], medical="EPO_VALUE", dental="basic"))

    assert desk.spans("medical", "plan_code", "partner_premium")[-1] == ("01-01", "12-31", HDHP, 0)
    assert in_2028(desk, "dental") == ["Pat"]


def test_a_death_that_is_reported_the_next_spring_leaves_both_years(both_years):
    desk = both_years(medical=PPO, people=[SPOUSE, CHILD]).on("2028-03-10")

    desk.approve(desk.submit("death_of_dependent", "12-10", people=[CHILD]))

    assert desk.spans("medical", "tier.code") == [
        ("01-01", "12-10", "family"),
        ("12-11", "12-31", "employee_children"),
        ("01-01", "12-31", "employee_children"),
    ]
    assert desk.paycheck("2028-03-15")["arrears"] < 0
    assert "reported 91 days later" in desk.tasks("review")[0].detail


def test_an_election_made_after_the_event_stands_and_hr_is_not_misled(both_years):
    desk = both_years(medical=PPO).on("11-08")
    birth = desk.submit("birth", "11-07", people=[person("Mia", "child", "11-07")])
    desk.on("11-10").submit(medical=HDHP)

    desk.approve(birth)

    assert in_2028(desk) == []
    assert "It leaves out Mia." in desk.tasks("review")[0].detail


def test_what_was_carried_on_top_of_an_event_outlasts_its_denial(both_years):
    desk = both_years(medical=PPO)
    marriage = desk.submit("marriage", "12-02", people=[SPOUSE])
    desk.approve(desk.submit("birth", "12-01", people=[MIA]))

    desk.approve(marriage, approved=False)

    assert in_2028(desk) == ["Mia"]


def test_a_divorce_that_hr_approves_late_reaches_back_past_a_second_report(both_years):
    desk = both_years(medical=PPO, people=[SPOUSE]).on("11-25")
    first = desk.submit("divorce", "11-22", people=[])
    desk.approve(desk.on("2028-02-10").submit("divorce", "11-22", people=[]))
    assert in_2028(desk) == ["Morgan"]

    desk.approve(first)

    assert in_2028(desk) == []


def test_an_event_that_hr_enters_carries_too(both_years, hr_user):
    desk = both_years(medical=PPO)
    file = EmployeeFile.of(desk.employee.pk)
    case = corrections.open_case(desk.employee, file, Request(event="birth", event_date=day("12-01")), desk.today)

    corrections.submit(file, case, elect(case, people=[MIA]), by=hr_user, reason="By phone")

    assert in_2028(desk) == ["Mia"]
