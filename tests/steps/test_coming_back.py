"""An employee who already has a record."""

import io
from datetime import date
from decimal import Decimal

import pytest

from enrollment.engine.repairs import Accept, Repeat
from enrollment.guide.tools.elections import (
    ChooseMedicalPlan,
    ElectAccount,
    KeepTheRest,
    NameBeneficiaries,
    ReportHsaFacts,
    SameAsLastYear,
    Submit,
    WaiveDependentCare,
)
from enrollment.guide.tools.household import AddPeople, ChooseTier, RemovePeople, StateReason
from enrollment.guide.tools.questions import AskPlanTerm
from enrollment.ledger.decisions import decide_event
from enrollment.models import Record
from policy.demo import demo_data
from policy.plan_file import importing, reading
from tests.chat import FAMILY, Chat, edit_plan, elect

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
    edit_plan("HDHP_HSA", rates=[{"employee": 999}])

    reply = chat.send(elect(dental="basic"))

    assert reply.partition("> All your benefits")[0].count("(changed") == 1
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
    chat.send(elect(dental="basic"))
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
        elect(life=1),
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

    record = chat.submit(AddPeople(people=[MIA]), KeepTheRest())

    assert (record.starts_on, record.needs_approval) == (date(2027, 3, 10), True)
    assert "LIFE_EVENT_APPROVAL" in chat.state["pending"]
    assert "waiting for HR" in Chat().reply

    decide_event(record, approved=False, today=date(2027, 4, 9))
    assert "Mia" not in Chat().reply


@pytest.fixture
def next_year(come_back):
    dates = {"enrollment_opens": date(2027, 11, 1), "enrollment_closes": date(2027, 11, 20)}
    text = demo_data.PLANS.read_text().replace("[42, 96, 96, 96]", "[44, 100, 100, 100]")
    plan_file = reading.read_whole(io.BytesIO(text.encode()))
    importing.apply(plan_file.but(year=plan_file.year.but(starts_on=date(2028, 1, 1), **dates)))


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


@pytest.mark.parametrize(("asked", "year", "price"), [(None, 2027, "$48.00"), (2028, 2028, "$50.00")])
def test_when_two_years_are_live_a_price_names_its_year_and_a_named_year_is_obeyed(
    come_back, next_year, asked, year, price
):
    reply = come_back("2027-11-05").send(AskPlanTerm(benefit="dental", term="cost", plans=["premium"], plan_year=asked))

    assert f"**For {year}:**" in reply
    assert f"{price} a paycheck" in reply


def test_a_change_that_names_this_year_leaves_next_year_alone(come_back, next_year):
    come_back("2027-11-05").submit(SameAsLastYear(), WaiveDependentCare())
    chat = Chat()

    assert "**For 2027:**" in chat.send(ElectAccount(amount=7000, plan_year=2027))
    statement = chat.submit().statement

    assert (statement.plan_year, statement.changed) == (2027, ("hsa",))
    assert Chat().state["account_annual"] == "5500.00"


def test_unsubmitted_answers_for_one_year_are_not_dropped_for_another_without_a_yes(come_back, next_year):
    chat = come_back("2027-11-05")
    chat.send(SameAsLastYear())

    assert "your 2028 answers aren't submitted" in chat.send(ElectAccount(amount=7000, plan_year=2027))
    assert chat.state["account_annual"] == "5500.00"
    assert chat.submit(Accept()).statement.plan_year == 2027


def test_a_year_that_cannot_be_changed_is_refused_and_the_open_one_is_untouched(come_back):
    chat = come_back("2027-05-03")

    assert "no 2026 enrollment" in chat.send(ElectAccount(amount=7000, plan_year=2026))
    assert chat.state["account_annual"] == "5500.00"
