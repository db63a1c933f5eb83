"""Evidence, endings and HR's tasks, for benefits that only an employer's data names."""

import pytest

from enrollment.ledger.decisions import decide_evidence
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.ledger.standing import today_of
from enrollment.models import EvidenceRequest
from enrollment.notifications import mail
from enrollment.views import updates
from tests.employers import edited
from tests.ledger.desk import Desk, add_next_year
from tests.policy.rules.cases import CHILD, SPOUSE, day, person


@pytest.fixture
def desk(employer, hire):
    employer("software")
    return Desk(hire(state="CA"))


@pytest.fixture
def insured(desk):
    return desk.submit(medical="PPO", people=[SPOUSE], life=100_000, spouse_life=50_000)


def decide(desk, benefit, outcome, approved_from=None):
    request = EvidenceRequest.objects.get(benefit=benefit, decision=None)
    return decide_evidence(request, outcome, approved_from=day(approved_from), today=desk.today)


def test_each_benefit_has_its_own_request_and_its_own_decision(desk, insured):
    requests = insured.evidence_requests.values_list("benefit", "insured", "requested_cover", "cover_in_force")
    assert list(requests) == [("life", "", 100_000, 10_000), ("spouse_life", "Morgan", 50_000, 0)]

    decide(desk, "life", "approved", "03-01")
    decide(desk, "spouse_life", "denied")

    assert desk.spans("life", "cover_in_force") == [("01-01", "02-28", 10_000), ("03-01", "12-31", 100_000)]
    assert desk.spans("spouse_life") == []
    assert not desk.case("no_event").held.takes("spouse_life")


def test_the_employee_is_told_which_benefit_and_for_whom(desk, insured, mailoutbox):
    mail.send_evidence_decision(decide(desk, "spouse_life", "approved", "03-01"))

    standing, file = today_of(desk.employee)
    told = updates.listed(file, standing)
    assert [each.title for each in told] == [
        "Your request for spouse life insurance for Morgan was approved",
        "Your request for extra life insurance is waiting for approval",
    ]
    assert mailoutbox[-1].subject == "An update on your spouse life insurance for Morgan"


def test_a_file_with_several_requests_is_one_query(desk, insured, django_assert_num_queries):
    decide(desk, "life", "approved", "03-01")

    with django_assert_num_queries(1):
        file = EmployeeFile.of_each([desk.employee.pk])[desk.employee.pk]
        assert (len(file.records), len(file.evidence_requests), len(file.approvals), len(file.timeline(2027))) == (
            1,
            2,
            1,
            6,
        )


def test_a_change_to_one_benefit_withdraws_only_its_request(desk, insured):
    desk.submit(spouse_life=0)

    assert [each.benefit for each in EvidenceRequest.objects.filter(decision=None)] == ["life"]


def test_a_receipt_gives_no_amount_that_follows_from_the_salary(insured, mailoutbox):
    mail.send_receipt(insured)

    body = mailoutbox[-1].body
    assert "Company-paid life and AD&D: 2 times salary" in body
    assert "$50,000 for Morgan" in body
    assert not any(words in body for words in ("160,000", "Dental"))


def test_some_benefits_end_on_the_last_day_worked_and_the_notice_says_so(desk):
    desk.submit(medical="PPO", healthcare_fsa=1200)

    desk.on("03-10").leave("03-10")

    ends = [desk.spans(code)[0][1] for code in ("medical", "healthcare_fsa", "basic_life", "long_term_disability")]
    assert ends == ["03-31", "03-10", "03-10", "03-31"]
    [task] = desk.tasks()
    assert "March 10, 2027 for Healthcare FSA, and March 31, 2027 for National PPO" in task.detail


def test_fewer_hours_end_everything_with_the_month_even_if_they_then_leave(desk):
    desk.submit(medical="PPO")
    desk.on("03-10").edit(weekly_hours=10)

    desk.on("06-10").leave("06-10")

    assert desk.spans("basic_life") == desk.spans("medical") == [("01-01", "03-31")]


def test_a_class_that_is_not_eligible_ends_coverage_as_too_few_hours_do(employer, hire):
    employer(edited("hospital", ('name = "Management"', 'name = "Management"\neligible = false')))
    desk = Desk(hire(**{"class": "union"}, pay_frequency="biweekly"))
    desk.submit(medical="PPO")

    desk.on("03-10").edit(employee_class="management")

    assert desk.spans("medical") == [("01-01", "03-31")]
    assert [task.kind for task in desk.tasks()] == ["cobra"]


def test_each_plans_own_age_limit_gives_a_notice(employer, hire):
    employer(edited("software", ('name = "Dental"', 'name = "Dental"\nchild_age_limit = 19')))
    desk = Desk(hire())
    desk.submit(medical="PPO", dental="BASE", people=[person("Jo", "child", "2008-07-17")])

    desk.on("07-17").run_daily()

    assert [task.detail for task in desk.tasks("cobra")] == [
        "Jo turned 19 on July 17, 2027. Their last day of coverage is July 31, 2027. "
        "That is for Base dental, and not for National PPO."
    ]


def test_a_move_out_of_a_plans_area_keeps_the_plan_and_is_put_to_hr(desk):
    desk.submit(medical="HMO_CA")

    desk.on("03-10").edit(state="OR")

    assert desk.spans("medical", "plan_code") == [("01-01", "12-31", "HMO_CA")]
    [task] = desk.tasks("review")
    assert "no longer meet the 2027 conditions for California HMO (medical)" in task.detail
    desk.edit(state="CA")
    assert not desk.tasks()


@pytest.mark.parametrize(("before", "after", "words"), [(25, 40, "now meet"), (40, 25, "no longer meet")])
def test_new_hours_that_bear_on_an_automatic_benefit_are_put_to_hr(employer, hire, before, after, words):
    employer("hospital")
    desk = Desk(hire(**{"class": "union"}, pay_frequency="biweekly", weekly_hours=before))
    desk.submit(medical="PPO")
    held = desk.spans("long_term_disability")

    desk.on("03-10").edit(weekly_hours=after)

    assert desk.spans("long_term_disability") == held
    [task] = desk.tasks()
    assert f"{words} the 2027 conditions for basic long-term disability" in task.detail


@pytest.mark.parametrize(("before", "after", "words"), [("OR", "CA", "now meet"), ("CA", "OR", "no longer meet")])
def test_a_move_that_bears_on_a_credit_is_put_to_hr(employer, hire, before, after, words):
    employer(edited("software", ('{ waives = "medical" }', '{ waives = "medical", state = ["CA"] }')))
    desk = Desk(hire(state=before))
    desk.submit()

    desk.on("03-10").edit(state=after)

    assert [f"{words} the 2027 conditions for the credit for waiving" in each.detail for each in desk.tasks()] == [True]


def test_a_new_class_moves_deductions_to_its_schedule(employer, hire):
    employer("state-college")
    desk = Desk(hire(**{"class": "twelve_month"}), "2026-05-08")
    desk.submit(medical="SAVER")

    desk.on("2026-09-01").edit(employee_class="nine_month")

    assert [desk.paycheck(on) for on in ("2026-08-31", "2026-09-15", "2027-06-15")] == [
        {"medical": 60},
        {"medical": 80, "arrears": -240},
        {},
    ]
    assert desk.total("medical") + desk.total(None) == 24 * 60


def test_a_new_schedule_cannot_move_money_past_a_calendar_years_limit(employer, hire):
    employer("state-college")
    add_next_year("2027-05-03", "2027-05-21")
    desk = Desk(hire(**{"class": "nine_month"}), "2026-05-08")
    desk.submit(people=[CHILD], dependent_care=7200)
    desk.on("05-05").submit(people=[CHILD], dependent_care=7200)
    assert not desk.tasks()

    desk.on("06-01").edit(employee_class="twelve_month")

    care = [each for each in desk.deductions() if each.benefit == "dependent_care"]
    assert sum(each.amount for each in care if each.pay_date.year == 2027) == 7500
    assert (desk.total("dependent_care"), desk.tasks()) == (2 * 7200, [])
