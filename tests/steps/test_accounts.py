from datetime import date

import pytest

from enrollment.guide.tools.elections import (
    DescribeCare,
    ElectAccount,
    ElectDependentCare,
    ReportHsaFacts,
    WaiveAccount,
    WaiveMedical,
)
from tests.chat import SINGLE


@pytest.mark.parametrize(
    ("call", "annual", "read_back"),
    [
        (ElectAccount(amount=200), "200.00", "$200.00 a year, $8.33 a paycheck"),
        (ElectAccount(amount=200, per="month"), "2400.00", "$2,400.00 a year, $100.00 a paycheck"),
        (ElectAccount(amount=200, per="paycheck"), "4800.00", "$4,800.00 a year, $200.00 a paycheck"),
        (ElectAccount(maximum=True), "7500.00", "$7,500.00 a year, $312.50 a paycheck"),
        (WaiveAccount(), "0.00", "$1,500 still goes in"),
    ],
)
def test_an_amount_is_read_back_by_year_and_by_paycheck(chat, call, annual, read_back):
    assert read_back in chat.advance_to("health_account").send(call)
    assert (chat.step, chat.state["account_annual"]) == ("ancillary", annual)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (ElectAccount(amount=-5), "-$5.00. An amount can't be negative"),
        (ElectAccount(amount="9" * 30), "The most you can add is **$7,500.00**"),
        (ElectAccount(amount="10.005"), "whole cents"),
        (ElectAccount(amount=500, account="healthcare_fsa"), "limited-purpose FSA"),
    ],
)
def test_a_bad_amount_is_refused_with_the_cause(chat, call, says):
    assert says in chat.advance_to("health_account").send(call)
    assert (chat.step, chat.state["account_annual"]) == ("health_account", None)


def test_the_same_refusal_is_not_the_same_message(chat):
    chat.advance_to("health_account")

    replies = [chat.send(ElectAccount(amount=8000)) for _ in range(3)]

    assert replies[0] != replies[1] != replies[2]


def test_waiving_medical_still_offers_the_fsa(chat):
    assert "healthcare FSA" in chat.advance_to("medical_plan").send(WaiveMedical())

    chat.send(ElectAccount(amount=1000))
    assert chat.state["account_type"] == "healthcare_fsa"


def test_a_limited_purpose_fsa_goes_beside_the_hsa(chat):
    chat.advance_to("review").send(ElectAccount(account="limited_fsa", amount=480))

    state = chat.state
    assert (state["account_type"], state["account_annual"], state["limited_fsa_annual"]) == ("hsa", "5500.00", "480.00")
    assert state["per_paycheck_total"] == "586.03"


def test_ruling_out_the_hsa_keeps_the_plan_and_offers_the_general_fsa(chat):
    reply = chat.advance_to("review").send(ReportHsaFacts(true_of_them=["general_fsa"]))
    assert "can't have an HSA or the employer's deposit" in reply
    assert (chat.step, chat.state["medical_plan"], chat.state["account_annual"]) == ("health_account", "HDHP_HSA", None)

    assert "from your employer" not in chat.send(ElectAccount(amount=1000))
    assert (chat.step, chat.state["account_type"]) == ("review", "healthcare_fsa")


def test_dependent_care_needs_a_qualifying_person_who_may_be_off_the_plan(chat):
    chat.advance_to("dependent_care", SINGLE)
    assert "healthcare expenses" in chat.send(ElectDependentCare(amount=2000))
    assert chat.state["dependent_care_annual"] is None

    reply = chat.send(DescribeCare(name="Ava", birth_date=date(2014, 9, 16)), ElectDependentCare(amount=2000))
    assert "turns 13 on September 16, 2027" in reply
    assert (chat.state["dependent_care_annual"], chat.state["coverage_tier"]) == ("2000.00", "employee_only")


def test_a_lower_cap_reopens_dependent_care(chat):
    reply = chat.advance_to("review").send(DescribeCare(spouse_earnings=2500))

    assert "can't keep $3,000.00 a year" in reply
    assert (chat.step, chat.state["dependent_care_annual"]) == ("dependent_care", None)
