"""Changes to one employee: a rehire, a start that moves, and a slip."""

from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import reverse

from enrollment.models import Email
from policy.models import Employee
from policy.rules.refusals import Reason, Refused
from tests.edits.pressing import let_the_hour_pass
from tests.ledger.desk import EPO, PPO, Desk, add_next_year
from tests.policy.admin import pages
from tests.policy.rules.cases import day, person
from tests.views.visitor import Visitor


def rehire(desk, on):
    desk.edit(status="active", termination_date=None, hire_date=on)


@pytest.mark.parametrize(
    ("back_on", "spans"), [("03-25", [("01-01", "12-31")]), ("04-09", [("01-01", "03-31"), ("04-09", "12-31")])]
)
def test_a_rehire_within_30_days_gets_the_same_elections_and_no_new_ones(enrolled, back_on, spans):
    enrolled.on("03-10").leave("03-10")
    rehire(enrolled.on(back_on), back_on)
    enrolled.run_daily()

    assert (enrolled.spans("medical"), enrolled.total("healthcare_fsa")) == (spans, 1200)
    assert ["earlier coverage is back" in task.detail for task in enrolled.tasks()] == [True]
    with pytest.raises(Refused) as refused:
        enrolled.submit("new_hire", medical=EPO)
    assert refused.value.reason is Reason.REHIRED

    # They serve no new wait.
    baby = person("Baby Rivera", "child", day(back_on))
    enrolled.approve(enrolled.submit("birth", back_on, people=(baby,)))
    assert enrolled.spans("medical", "tier.code")[-1][0] == back_on


def test_a_rehire_after_31_days_or_in_another_plan_year_starts_afresh(enrolled):
    add_next_year()
    enrolled.on("03-10").leave("03-10")
    rehire(enrolled.on("04-01"), "04-09")
    rehire(enrolled, "04-10")
    assert enrolled.spans("medical") == [("01-01", "03-31")]

    enrolled.on("04-10").submit("new_hire", medical=EPO)
    enrolled.on("12-20").leave("12-20")
    rehire(enrolled.on("2028-01-05"), "2028-01-05")
    assert enrolled.case("new_hire").held is None


@pytest.fixture
def jesse(demo):
    desk = Desk(Employee.objects.get(employee_id="E-4415")).on("06-14")
    desk.submit("new_hire", medical=PPO, healthcare_fsa=1200)
    return desk


def test_a_start_that_is_put_off_moves_coverage_and_refunds_what_was_taken(jesse, hr_client, mailoutbox):
    jesse.on("07-20").run_daily()
    census = Path(__file__).with_name("census-start-postponed.csv")

    call_command("import_census", census, "--apply", stdout=StringIO())

    assert jesse.spans("medical") == jesse.spans("healthcare_fsa") == [("09-01", "12-31")]
    assert jesse.paycheck("07-31") == {"arrears": -80, "healthcare_fsa": -100}
    assert jesse.paycheck("09-15") == {"medical": 80, "healthcare_fsa": 150}
    shown = hr_client.get(reverse("statement", args=[jesse.employee.records.get().public_id])).context["statement"]
    assert (shown.starts_on, shown.total) == (day("09-01"), 230)
    let_the_hour_pass()
    assert "from September 1, 2027" in mailoutbox[0].body


def test_a_start_that_is_brought_forward_moves_coverage_and_can_be_put_back(jesse):
    before = jesse.deductions()
    jesse.edit(hire_date="05-20")
    # An account never starts before it was elected.
    assert jesse.spans("medical") + jesse.spans("healthcare_fsa") == [("06-01", "12-31"), ("06-14", "12-31")]

    jesse.edit(hire_date="06-14")
    assert (jesse.deductions(), Email.objects.count()) == (before, 0)


def test_a_start_that_is_put_off_into_the_next_plan_year_leaves_nothing_in_this_one(jesse, mailoutbox):
    add_next_year()
    jesse.on("07-20").edit(hire_date="2028-01-10")
    jesse.run_daily()

    assert (jesse.spans("medical"), sum(each.amount for each in jesse.deductions())) == ([], 0)
    let_the_hour_pass()
    assert "no coverage in 2027" in mailoutbox[0].body
    assert "Never started" in Visitor(jesse.employee).client.get(reverse("benefits")).text
    assert jesse.on("2028-01-10").submit("new_hire", medical=PPO).starts_on == day("2028-02-01")


def test_a_cancelled_hire_has_no_coverage_until_they_do_start(jesse, hr_client):
    jesse.on("07-20")
    pages.edit(hr_client, jesse.employee, status="terminated", termination_date="2027-06-10")
    jesse.run_daily()
    assert (jesse.spans("medical"), jesse.tasks(), sum(each.amount for each in jesse.deductions())) == ([], [], 0)

    rehire(jesse, "07-06")
    assert jesse.spans("medical") == [("08-01", "12-31")]


def test_a_termination_before_an_old_hire_date_is_taken_for_a_slip(enrolled, hr_client):
    response = pages.edit(hr_client, enrolled.employee, status="terminated", termination_date="2007-03-10")

    assert "before the hire date" in pages.errors(response)["termination_date"]


def test_a_slip_on_the_employees_form_is_pointed_out_and_can_be_put_right_late(enrolled, hr_client):
    enrolled.on("03-31")
    assert "ends any coverage" in pages.said(pages.edit(hr_client, enrolled.employee, weekly_hours=4))
    enrolled.on("04-02").edit(weekly_hours=40)

    address = reverse("admin:enrollment_task_change", args=[enrolled.tasks("review")[0].pk])
    assert "restore coverage" in hr_client.get(address).text
    hr_client.post(address, {"restore": ""})

    assert (enrolled.spans("medical"), enrolled.tasks(), Email.objects.count()) == ([("01-01", "12-31")], [], 0)
