"""Leavers, the hours rule and children at 26, through the directory and the daily command."""

from datetime import date
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import call_command

from enrollment.ledger.booking import Changes
from enrollment.ledger.decisions import decide_evidence
from enrollment.models import CoverageLine, EvidenceDecision, EvidenceRequest, Task
from policy import catalog
from policy.models import Employee, PayDate, PlanYear
from policy.rules.dates import month_end
from policy.rules.refusals import Reason, Refused
from tests.ledger.desk import EPO, HDHP, PPO, add_next_year
from tests.policy.rules.cases import SPOUSE, day, person

PREMIUMS = Decimal("166.24")
WHOLE_YEAR = [("01-01", "12-31")]


@pytest.fixture
def enrolled(desk):
    desk.submit(medical=PPO, people=[SPOUSE], healthcare_fsa=1200, life=3)
    return desk


def run_daily():
    output = StringIO()
    call_command("run_daily", stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("facts", [{"status": "terminated", "termination_date": day("03-10")}, {"weekly_hours": 29.5}])
def test_the_command_ends_coverage_with_the_month_and_is_safe_to_repeat(enrolled, facts):
    enrolled.on("03-10")
    Employee.objects.filter(pk=enrolled.employee.pk).update(**facts)

    assert "People whose coverage changed: 1\nTasks opened: 1" in run_daily()
    rows = list(CoverageLine.objects.values())
    assert "People whose coverage changed: 0\nTasks opened: 0" in run_daily()

    assert list(CoverageLine.objects.values()) == rows
    assert enrolled.spans("medical") == enrolled.spans("life") == [("01-01", "03-31")]
    assert enrolled.deductions()[-1].pay_date == day("03-31")
    [task] = Task.objects.all()
    assert (task.kind, task.due_on) == ("cobra", day("04-09"))
    assert "Alex Rivera, Morgan" in task.detail


@pytest.mark.parametrize("facts", [{"weekly_hours": 30}, {"annual_salary": 90000}])
def test_other_changes_end_nothing(enrolled, facts):
    enrolled.on("03-10").edit(**facts)

    assert enrolled.run_daily() == Changes()
    assert (CoverageLine.objects.count(), enrolled.spans("medical")) == (3, WHOLE_YEAR)


def test_notice_ends_coverage_ahead_but_leaves_changes_open_until_the_day(desk):
    desk.submit(medical=HDHP, hsa=3750)
    desk.on("03-01").edit(termination_date="05-10")
    assert not desk.tasks()

    desk.submit("no_event", hsa=3000)
    desk.on("05-10").run_daily()

    assert desk.spans("hsa", "annual") == [("01-01", "03-01", 3750), ("03-02", "05-31", 3000)]
    assert [task.due_on for task in desk.tasks("cobra")] == [day("06-09")]


def test_a_termination_entered_late_pays_back_what_was_taken_since(enrolled):
    enrolled.on("04-20").leave("03-10")

    assert enrolled.paycheck("04-30") == {"arrears": -PREMIUMS, "healthcare_fsa": -50}
    assert enrolled.total("medical") + enrolled.total("life") + enrolled.total(None) == 6 * PREMIUMS


def test_a_corrected_termination_date_moves_the_end_and_the_task(enrolled):
    enrolled.on("03-10").leave("03-10")

    enrolled.leave("02-10")

    assert enrolled.spans("medical") == [("01-01", "02-28")]
    assert [task.due_on for task in enrolled.tasks("cobra")] == [day("03-12")]


def test_a_mistake_that_is_caught_within_the_month_leaves_no_trace(enrolled):
    before = enrolled.deductions()
    enrolled.on("03-10").leave("03-10")

    enrolled.on("03-20").edit(status="active", termination_date=None)

    assert enrolled.deductions() == before
    assert not enrolled.tasks()
    assert Task.objects.get().withdrawn


def test_a_mistake_that_is_caught_later_restores_coverage_money_and_the_eoi_item(enrolled):
    enrolled.on("03-10").leave("03-10")
    enrolled.on("04-01").run_daily()
    assert EvidenceDecision.objects.get().outcome == "withdrawn"

    enrolled.on("05-01").edit(status="active", termination_date=None)

    assert enrolled.spans("medical") == WHOLE_YEAR
    assert enrolled.total("medical") + enrolled.total("life") + enrolled.total(None) == 24 * PREMIUMS
    assert enrolled.total("healthcare_fsa") == 1200
    assert not EvidenceDecision.objects.exists()
    [task] = enrolled.tasks()
    assert "withdraw any COBRA notice" in task.detail


def test_a_rehire_starts_afresh_and_shares_the_years_limits(enrolled):
    decide_evidence(EvidenceRequest.objects.get(), "approved", approved_from=day("01-01"), today=enrolled.today)
    enrolled.on("03-10").leave("03-10")
    enrolled.on("06-14").edit(status="active", termination_date=None, hire_date="06-14")
    assert enrolled.spans("medical") == [("01-01", "03-31")]

    enrolled.submit("new_hire", medical=EPO, healthcare_fsa=900, life=3)

    assert enrolled.spans("medical", "plan_code") == [("01-01", "03-31", PPO), ("07-01", "12-31", EPO)]
    assert enrolled.spans("life", "cover_in_force") == [("01-01", "03-31", 234000), ("07-01", "12-31", 156000)]
    assert (enrolled.paycheck("07-15")["healthcare_fsa"], enrolled.total("healthcare_fsa")) == (50, 900)
    assert [task.kind for task in enrolled.tasks()] == ["cobra"]


def test_a_new_hire_date_with_no_termination_is_put_to_hr(enrolled):
    enrolled.on("06-14").edit(hire_date="06-14")

    assert enrolled.spans("medical") == WHOLE_YEAR
    assert "no termination was entered" in enrolled.tasks("review")[0].detail


@pytest.mark.parametrize(
    ("back_on", "spans", "tasks"), [("04-01", WHOLE_YEAR, []), ("04-02", [("01-01", "03-31")], ["cobra", "review"])]
)
def test_hours_that_come_back_restore_coverage_only_if_no_day_was_lost(enrolled, back_on, spans, tasks):
    enrolled.on("03-10").edit(weekly_hours=20)

    enrolled.on(back_on).edit(weekly_hours=40)

    assert enrolled.spans("medical") == spans
    assert sorted(task.kind for task in enrolled.tasks()) == tasks


def test_leaving_before_coverage_starts_needs_no_notice(enrolled):
    enrolled.on("2026-12-10").leave("2026-12-10")

    assert (enrolled.spans("medical"), enrolled.deductions(), enrolled.tasks()) == ([], [], [])


def test_a_task_that_hr_has_done_stays_done(enrolled):
    enrolled.on("03-10").leave("03-10")
    Task.objects.update(done_on=day("03-11"))

    enrolled.on("03-12").run_daily()

    assert (Task.objects.count(), enrolled.tasks()) == (1, [])


def test_a_child_at_26_drops_the_tier_and_gives_a_dated_task(desk):
    desk.submit(medical=PPO, dental="basic", people=[person("Jo", "child", "2001-07-17")])
    assert not desk.on("07-16").run_daily().tasks_opened

    desk.on("07-17").run_daily()

    assert (desk.paycheck("07-31")["medical"], desk.paycheck("08-15")["medical"]) == (145, 80)
    [task] = desk.tasks("cobra")
    assert task.due_on == day("07-31")
    assert task.detail == "Jo turned 26 on July 17, 2027. Their last day of coverage is July 31, 2027."


def test_a_child_who_turns_26_on_new_years_day_is_not_missed(desk):
    desk.submit(medical=PPO, people=[person("Jo", "child", "2002-01-01")])

    desk.on("2028-01-01").run_daily()

    assert "December 31, 2027" in desk.tasks("cobra")[0].detail


def test_a_reported_divorce_gives_a_task_for_the_former_spouse(enrolled):
    divorce = enrolled.on("06-20").submit("divorce", "06-12", people=[])
    assert enrolled.tasks("cobra")

    enrolled.approve(divorce)

    [task] = enrolled.tasks("cobra")
    assert task.due_on == day("07-04")
    assert "Morgan is June 30, 2027" in task.detail


def test_deductions_follow_a_new_pay_frequency(enrolled):
    enrolled.on("07-01").edit(pay_frequency="biweekly")

    assert enrolled.paycheck("06-30")["medical"] == 160
    assert str(enrolled.paycheck("07-09")["medical"]) == "147.69"
    assert (enrolled.paycheck("07-15"), enrolled.total("healthcare_fsa")) == ({}, 1200)


def test_a_pay_frequency_with_no_calendar_is_put_to_hr(enrolled):
    enrolled.on("07-01").edit(pay_frequency="weekly")

    assert "no pay calendar" in enrolled.tasks("payroll")[0].detail


def test_a_new_pay_frequency_cannot_pass_the_shared_fsa_limit(desk):
    desk.submit(medical=HDHP, limited_fsa=1200)
    desk.approve(desk.on("06-02").submit("marriage", "06-01", medical=PPO, limited_fsa=0, healthcare_fsa=2700))

    desk.on("06-16").edit(pay_frequency="biweekly")
    desk.on("06-26").edit(pay_frequency="semimonthly")

    assert desk.total("limited_fsa") + desk.total("healthcare_fsa") == 3300


def test_next_years_lower_hours_rule_keeps_next_years_election(desk):
    PlanYear.objects.filter(pk=add_next_year().pk).update(minimum_hours=20)
    catalog.mark_edited()
    desk.on("11-05").edit(weekly_hours=25)

    desk.submit(medical=PPO)
    desk.on("12-05").run_daily()

    assert desk.spans("medical") == [("01-01", "12-31")]


def test_next_years_higher_hours_rule_does_not_bar_this_years_event(desk):
    desk.edit(weekly_hours=30)
    desk.submit(medical=PPO)
    PlanYear.objects.filter(pk=add_next_year().pk).update(minimum_hours=32)
    catalog.mark_edited()

    assert desk.on("11-05").case("birth", "11-04").starts_on == day("11-04")
    with pytest.raises(Refused) as refused:
        desk.case("open_enrollment")
    assert refused.value.reason is Reason.TOO_FEW_HOURS


@pytest.mark.parametrize(("changed_on", "arrears"), [("06-20", -80), ("07-01", 0)])
def test_a_new_pay_frequency_that_does_not_meet_the_old_one_still_costs_a_year(desk, changed_on, arrears):
    calendar = PlanYear.objects.get().pay_calendars.create(name="Monthly", frequency="monthly")
    PayDate.objects.bulk_create(PayDate(calendar=calendar, date=month_end(date(2027, n, 1))) for n in range(1, 13))
    catalog.mark_edited()
    desk.submit(medical=PPO)

    desk.on(changed_on).edit(pay_frequency="monthly")

    assert (desk.total("medical") + arrears, desk.total(None), desk.tasks()) == (12 * 160, arrears, [])
