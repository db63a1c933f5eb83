"""An employee who already has a record."""

from datetime import date
from decimal import Decimal

import pytest

from enrollment.engine.repairs import Repeat
from enrollment.guide.steps.ancillary import ElectAncillary
from enrollment.guide.steps.beneficiaries import NameBeneficiaries
from enrollment.guide.steps.dependent_care import WaiveDependentCare
from enrollment.guide.steps.eligibility import StateReason
from enrollment.guide.steps.health_account import ElectAccount, ReportHsaFacts
from enrollment.guide.steps.household_tools import AddPeople, ChooseTier, RemovePeople
from enrollment.guide.steps.medical_plan import ChooseMedicalPlan
from enrollment.guide.steps.review import Submit
from enrollment.guide.steps.shortcuts import KeepTheRest, SameAsLastYear
from enrollment.ledger.decisions import decide_event
from enrollment.models import Record
from policy.models import Plan, PlanYear
from policy.rules.codes import Frequency
from policy.rules.pay_calendars import pay_dates
from tests.chat import FAMILY, Chat

MIA = {"name": "Mia Rivera", "birth_date": date(2027, 3, 10)}


@pytest.fixture
def come_back(chat, set_date):
    chat.submit(*FAMILY)

    def on(day):
        set_date(day)
        return Chat()

    return on


def test_the_greeting_shows_what_they_have(come_back):
    reply = come_back("2026-11-10").reply

    assert "$566.03" in reply
    assert "Until November 20, 2026 you can change any of it" in reply


def test_the_review_marks_what_differs_and_untouched_lines_keep_their_prices(come_back):
    chat = come_back("2026-11-10")
    plan = Plan.objects.get(code="HDHP_HSA")
    plan.rate_family = 999
    plan.save()

    reply = chat.send(ElectAncillary(dental="basic"))

    assert reply.count("(changed") == 1
    assert "changed from: Premium dental" in reply
    assert chat.session.has_unsubmitted_answers
    assert chat.submit().statement.total == Decimal("546.03")
    assert not chat.session.has_unsubmitted_answers


def test_with_no_change_there_is_nothing_to_submit(come_back):
    chat = come_back("2026-11-10")

    assert "nothing to submit" in chat.send(KeepTheRest(), Submit())
    assert Record.objects.count() == 1


def test_a_change_begun_inside_the_window_cannot_be_submitted_after_it(come_back, set_date):
    chat = come_back("2026-11-20")
    chat.send(ElectAncillary(dental="basic"))
    set_date("2026-11-21")

    assert "current benefits stand" in chat.send(Submit())
    assert (Record.objects.count(), chat.state["dental"]) == (1, "premium")


@pytest.mark.parametrize(
    "change",
    [
        ChooseMedicalPlan(plan="PPO_STANDARD"),
        ChooseTier(tier="employee_only"),
        AddPeople(people=[MIA | {"relationship": "child"}]),
        ElectAccount(account="limited_fsa", amount=100),
        ElectAncillary(life_multiple=1),
        WaiveDependentCare(),
    ],
)
def test_outside_the_window_most_changes_need_a_life_event(come_back, change):
    chat = come_back("2027-05-03")
    before = chat.state

    assert "need a life event" in chat.send(change)
    assert chat.state == before


def test_the_hsa_and_beneficiaries_change_on_any_day(come_back):
    chat = come_back("2027-05-03")

    assert "$322.92 a paycheck over the 16 pay dates left" in chat.send(ElectAccount(amount=7000))
    record = chat.submit(NameBeneficiaries(shares=[{"name": "Morgan"}]))

    assert record.statement.changed == ("hsa",)
    assert not record.needs_approval


def test_medicare_stops_the_hsa_without_opening_an_fsa(come_back):
    chat = come_back("2027-05-03")

    chat.send(ReportHsaFacts(true_of_them=["medicare"]))

    assert (chat.step, chat.state["account_annual"]) == ("review", "0.00")


def test_an_empty_hsa_before_medicare_is_not_asked_again(chat, set_date):
    chat.submit(*FAMILY, ReportHsaFacts(medicare_from=date(2027, 7, 1)), ElectAccount(amount=0))
    set_date("2027-03-01")
    chat = Chat()

    chat.send(NameBeneficiaries(shares=[{"name": "Morgan"}]))

    assert chat.step == "review"


def test_a_birth_adds_the_child_from_the_day_and_waits_for_hr(come_back):
    chat = come_back("2027-04-09")
    chat.send(StateReason(event="birth", event_date=date(2027, 3, 10)))
    assert "doesn't let you drop a child" in chat.send(RemovePeople(names=["Sam"]))

    record = chat.submit(AddPeople(people=[MIA]))

    assert (record.starts_on, record.needs_approval) == (date(2027, 3, 10), True)
    assert "LIFE_EVENT_APPROVAL" in chat.state["pending"]
    assert "waiting for HR" in Chat().reply

    decide_event(record, approved=False, today=date(2027, 4, 9))
    assert "Mia" not in Chat().reply


def test_a_divorce_must_drop_the_spouse_and_cannot_drop_the_children(come_back):
    chat = come_back("2027-06-20")
    chat.send(StateReason(event="divorce", event_date=date(2027, 6, 12)))

    assert "Morgan Rivera can't stay" in chat.send(KeepTheRest())
    assert "doesn't let you drop a child" in chat.send(ChooseTier(tier="employee_only"))

    reply = chat.send(RemovePeople(names=["Morgan"]))
    assert (chat.step, chat.state["coverage_tier"]) == ("review", "employee_children")
    assert "Morgan Rivera is still a beneficiary" in reply


@pytest.fixture
def next_year(come_back):
    plans = list(Plan.objects.all())
    year = PlanYear.objects.get()
    vars(year).update(id=None, year=2028, enrollment_opens=date(2027, 11, 1), enrollment_closes=date(2027, 11, 20))
    year.save()
    for plan in plans:
        vars(plan).update(id=None, plan_year_id=year.pk)
        plan.save()
    calendar = year.pay_calendars.create(frequency="semimonthly")
    for day in pay_dates(Frequency.SEMIMONTHLY, 2028):
        calendar.dates.create(date=day)


def test_a_change_to_this_year_points_out_next_years_deadline(come_back, next_year):
    chat = come_back("2027-11-05")

    chat.submit(ElectAccount(amount=6000))

    assert "for 2027 only. You have until **November 20, 2027** to enroll for 2028" in chat.reply


def test_an_hsa_is_spread_over_the_pay_dates_before_medicare(come_back):
    chat = come_back("2026-11-10")

    reply = chat.send(ReportHsaFacts(medicare_from=date(2027, 7, 1)), ElectAccount(amount=100, per="paycheck"))

    assert "$1,200.00 a year, $100.00 a paycheck over the 12 pay dates through June 30, 2027" in reply


def test_same_as_last_year_asks_the_fsas_afresh(come_back, next_year):
    chat = come_back("2027-11-05")
    assert "same as last year" in chat.reply

    chat.send(SameAsLastYear(), Repeat())

    assert (chat.step, chat.state["account_annual"], chat.state["dental"]) == ("dependent_care", "5500.00", "premium")
    assert chat.submit(WaiveDependentCare()).starts_on == date(2028, 1, 1)
