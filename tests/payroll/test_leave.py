"""The FSA's figures are those of Reg. §1.125-3, Q&A-6: $1,200 a year, and a leave from April to June."""

from decimal import Decimal

import pytest
from django.core.management import CommandError

from enrollment.dashboard.links import admin_url
from enrollment.models import Balance, Leave, Settlement
from enrollment.payroll import settling
from tests.admin.visits import text
from tests.exports.files import output, payroll, roster
from tests.policy.admin.pages import save
from tests.policy.census.files import csv_of
from tests.policy.census.files import person as census_row
from tests.policy.rules.cases import day

USUAL = {"medical": 80, "healthcare_fsa": 50}
WHOLE_YEAR = [("01-01", "12-31")]


@pytest.fixture
def enter(enrolled, hr_client):
    def enter(**given):
        dates = {"employee": enrolled.employee.pk, "starts_on": "2027-04-01", "ends_on": "2027-06-30"}
        return save(hr_client, admin_url("enrollment_leave_add"), **dates | given)

    enrolled.on("02-20")
    return enter


@pytest.fixture
def import_census(enrolled, tmp_path):
    def run(**given):
        alex = enrolled.employee
        same = ("employee_id", "first_name", "last_name", "birth_date", "hire_date", "annual_salary", "pay_frequency")
        (tmp_path / "census.csv").write_bytes(csv_of(census_row(**{x: getattr(alex, x) for x in same} | given)))
        report = output("import_census", tmp_path / "census.csv", "--apply")
        alex.refresh_from_db()
        return report

    return run


def premiums(desk):
    return desk.total("medical") + desk.total(None)


def test_census_dates_keep_cover_with_no_hours_and_the_missed_premiums_are_caught_up(enrolled, import_census):
    away = {"weekly_hours": 0, "leave_starts_on": "4/1/2027", "leave_ends_on": "6/30/2027"}
    enrolled.on("04-02")
    assert "unpaid leave" in import_census(**away)
    assert "nothing to change" in import_census(**away)
    # The census has not caught up with their return.
    enrolled.on("07-03").run_daily()

    assert (enrolled.spans("medical"), enrolled.tasks()) == (WHOLE_YEAR, [])
    assert [(row["amount"], row["action"]) for row in payroll("2027-04-15")] == [("0.00", "stop")] * 2
    assert payroll("2027-06-30") == []
    assert (
        enrolled.paycheck("07-15")
        == enrolled.paycheck("08-31")
        == {"medical": 80, "healthcare_fsa": 75, "arrears": 120}
    )
    assert enrolled.paycheck("09-15") == {"medical": 80, "healthcare_fsa": 75}
    assert (premiums(enrolled), enrolled.total("healthcare_fsa")) == (24 * 80, 1200)
    with pytest.raises(CommandError):
        import_census(leave_starts_on="2027-09-01", leave_ends_on="2027-08-01")


def test_a_status_is_a_leave_until_it_changes_and_a_birth_can_still_be_reported(enrolled):
    enrolled.on("04-01").edit(status="leave", weekly_hours=0, annual_salary=0)
    enrolled.on("05-10").run_daily()
    assert enrolled.case("birth", "05-01").starts_on == day("05-01")
    assert (enrolled.paycheck("12-31"), Balance.objects.get().amount) == ({}, 160)

    enrolled.edit(status="active", weekly_hours=40, annual_salary=78000)

    assert [(each.starts_on, each.ends_on) for each in Leave.objects.all()] == [(day("04-01"), day("05-09"))]
    assert (enrolled.spans("medical"), enrolled.paycheck("05-15")["arrears"]) == (WHOLE_YEAR, 40)


def test_a_paid_leave_changes_no_paycheck(enrolled, import_census):
    enrolled.on("04-01")
    import_census(status="Paid leave", weekly_hours=0)

    assert (Leave.objects.get().is_paid, enrolled.paycheck("04-15")) == (True, USUAL)


def test_a_leave_that_is_entered_late_gives_back_the_cover_that_the_hours_ended(enrolled, enter):
    enrolled.on("04-02").edit(weekly_hours=0)
    assert enrolled.spans("medical") == [("01-01", "04-30")]

    enrolled.on("05-20")
    enter()

    assert (enrolled.spans("medical"), enrolled.tasks()) == (WHOLE_YEAR, [])


def test_premiums_are_paid_ahead(enrolled, enter):
    enter(repayment="ahead", paychecks=2)

    assert enrolled.paycheck("02-28") == USUAL
    assert enrolled.paycheck("03-15") == enrolled.paycheck("03-31") == USUAL | {"arrears": 240}
    assert (enrolled.paycheck("07-15"), premiums(enrolled)) == ({"medical": 80, "healthcare_fsa": 75}, 24 * 80)


def test_billed_premiums_stay_out_of_payroll_and_an_fsa_can_be_prorated_on_the_return(enrolled, enter, hr_client):
    enter(repayment="billed")
    enrolled.on("07-02").run_daily()
    save(hr_client, admin_url("enrollment_leave_change", Leave.objects.get().pk), prorates_fsa="on")
    [(medical, owed)] = settling.owed(enrolled.employee, enrolled.today).items()
    settling.record(enrolled.employee, Settlement.Kind.CHECK, {medical: Decimal(400)}, today=enrolled.today)

    assert (owed, Balance.objects.get().amount) == (480, 80)
    assert [(row["amount"], row["annual_goal"]) for row in payroll("2027-07-15")] == [
        ("80.00", ""),
        ("50.00", "900.00"),
    ]
    assert (premiums(enrolled), enrolled.total("healthcare_fsa")) == (18 * 80, 900)


@pytest.mark.parametrize(("prorates", "resumes_at"), [(None, 75), ("on", 50)])
def test_dropped_cover_costs_nothing_and_comes_back_on_the_same_terms(enrolled, enter, prorates, resumes_at):
    enter(dropped=["medical", "healthcare_fsa"], prorates_fsa=prorates)

    assert enrolled.spans("medical") == enrolled.spans("healthcare_fsa") == [("01-01", "03-31"), ("07-01", "12-31")]
    assert (roster("2027-05-01"), enrolled.paycheck("07-15")) == ([], {"medical": 80, "healthcare_fsa": resumes_at})
    assert (premiums(enrolled), enrolled.total("healthcare_fsa")) == (18 * 80, 300 + 12 * resumes_at)


def test_a_leave_that_cannot_be_is_refused_and_a_deleted_one_leaves_no_trace(enrolled, enter, hr_client):
    before = enrolled.deductions()
    assert "before it starts" in text(enter(ends_on="2027-03-01"))
    assert "needs the last day" in text(enter(ends_on="", repayment="ahead"))
    enter()
    assert "overlaps their leave" in text(enter(starts_on="2027-06-30", ends_on=""))

    hr_client.post(admin_url("enrollment_leave_delete", Leave.objects.get().pk), {"post": "yes"})
    enrolled.run_daily()

    assert (Leave.objects.count(), enrolled.deductions()) == (0, before)
