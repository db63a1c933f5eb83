"""Faults that benefits systems are known for, through the conversation."""

from decimal import Decimal

import pytest

from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    ElectDependentCare,
    NameBeneficiaries,
)
from enrollment.ledger.decisions import decide_evidence
from enrollment.models import EvidenceRequest, Record
from tests.chat import FAMILY, SINGLE, Chat
from tests.ledger.desk import HDHP, PPO, add_next_year, set_rates
from tests.policy.rules.cases import day

TWO_TIMES, THREE_TIMES = Decimal("6.24"), Decimal("9.36")


@pytest.fixture
def decide(chat, desk):
    chat.submit(*FAMILY)

    def on(today, outcome, approved_from=None):
        desk.on(today)
        decide_evidence(EvidenceRequest.objects.get(), outcome, approved_from=day(approved_from), today=desk.today)

    return on


def test_a_change_that_is_left_unsubmitted_changes_nothing(chat, desk):
    chat.submit(*SINGLE)
    again = Chat()

    again.send(ChooseMedicalPlan(plan=HDHP))

    assert desk.spans("medical", "plan_code") == [("01-01", "12-31", PPO)]
    assert again.session.has_unsubmitted_answers


def test_a_bare_amount_is_for_the_year(chat):
    chat.advance_to("health_account")

    reply = chat.send("200")

    assert chat.state["account_annual"] == "200.00"
    assert "$200.00 a year" in reply
    assert "$8.33 a paycheck" in reply


@pytest.mark.parametrize("message", ["$2,000 for my wife's dental", ElectDependentCare(amount=2000)])
def test_dental_bills_are_not_dependent_care(chat, message):
    chat.advance_to("dependent_care", SINGLE)

    reply = chat.send(message)

    assert (chat.step, chat.state["dependent_care_annual"]) == ("dependent_care", None)
    assert "healthcare" in reply


def test_life_is_deducted_at_the_new_amount_from_the_approval_date(decide, desk):
    decide("02-20", "approved", "03-01")

    assert [desk.paycheck(on)["life"] for on in ("01-15", "02-28", "03-15")] == [TWO_TIMES, TWO_TIMES, THREE_TIMES]


def test_a_denial_leaves_the_guaranteed_amount_and_the_employee_is_told(decide, desk):
    decide("02-20", "denied")

    assert desk.spans("life", "cover_in_force") == [("01-01", "12-31", 156000)]
    assert "2× salary, $156,000" in Chat().reply


def test_approved_coverage_is_not_suspended_when_the_salary_rises(decide, desk):
    decide("02-20", "approved", "03-01")
    add_next_year()

    desk.on("06-01").edit(annual_salary=90000)
    desk.submit("no_event", hsa=6000)
    desk.on("11-05").submit(life=3)

    assert [cover for *_, cover in desk.spans("life", "cover_in_force")] == [156000, 234000, 234000]
    assert EvidenceRequest.objects.get(decision=None).requested_cover == 270000


def test_a_denial_never_takes_back_what_was_approved_before(decide, desk):
    decide("02-20", "approved", "03-01")
    add_next_year()
    desk.on("11-05").edit(annual_salary=90000)
    desk.submit(life=3)

    decide_evidence(EvidenceRequest.objects.get(decision=None), "denied", today=desk.today)

    assert desk.spans("life", "cover_in_force")[-1] == ("01-01", "12-31", 234000)
    assert desk.case("open_enrollment").held.choice("life").multiple == 3


def test_new_shares_replace_the_old_ones(desk):
    desk.submit(life=1)
    desk.on("05-03")

    record = Chat().submit(NameBeneficiaries(shares=[{"name": name, "percent": 50} for name in ("Ann Lee", "Bo Lee")]))

    assert [(each.name, each.percent) for each in record.statement.elections.beneficiaries] == [
        ("Ann Lee", 50),
        ("Bo Lee", 50),
    ]


def test_a_rate_edit_reaches_no_record_and_no_deduction(chat, desk):
    chat.submit(*FAMILY)
    before = desk.deductions()
    set_rates(HDHP, [70, 170, 150, 999])

    desk.on("2026-12-01").run_daily()

    assert desk.deductions() == before
    assert Record.objects.get().statement.total == Decimal("566.03")


def test_every_deduction_has_a_coverage_line_behind_it(chat, desk):
    chat.submit(*FAMILY)
    desk.on("05-03")
    Chat().submit(ElectAccount(amount=7000))
    desk.on("08-10").leave("08-10")

    deductions = desk.deductions()

    assert len(deductions) == 16 * 8
    lines = [row.line for row in desk.employee.coverage_lines.current()]
    assert all(any(ln.benefit == each.benefit and ln.covers(each.pay_date) for ln in lines) for each in deductions)
