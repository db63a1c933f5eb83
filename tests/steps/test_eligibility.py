from datetime import date

import pytest

from enrollment import turns
from enrollment.engine.repairs import Repeat
from enrollment.guide.tools.elections import ChooseMedicalPlan, Submit
from enrollment.guide.tools.household import StateReason
from policy.models import Plan, PlanYear
from tests.chat import Chat

OPEN_ENROLLMENT = StateReason(event="open_enrollment")


@pytest.mark.parametrize(
    ("employee", "today", "reason"),
    [
        ("E-2040", "2026-11-05", "30 or more hours"),
        ("E-5220", "2026-11-05", "employment has ended"),
        ("E-4415", "2026-11-05", "start date is June 14, 2027"),
        ("E-1042", "2026-10-31", "opens on November 1, 2026"),
        ("E-1042", "2026-11-21", "closed on November 20, 2026"),
    ],
)
def test_an_ineligible_employee_is_told_why_and_how_to_reach_hr(set_date, employee, today, reason):
    set_date(today)
    chat = Chat(employee)

    reply = chat.send(OPEN_ENROLLMENT)

    assert (chat.step, chat.state["event"]) == ("ineligible", None)
    assert reason in reply
    assert "benefits@juniper.example" in reply


def test_an_ineligible_employee_cannot_elect(demo):
    chat = Chat("E-2040")

    chat.send(OPEN_ENROLLMENT, ChooseMedicalPlan(plan="PPO_STANDARD"), Submit())

    assert (chat.step, chat.state["medical_plan"], chat.state["record"]) == ("ineligible", None, None)


def test_someone_who_missed_the_window_can_still_report_a_life_event(set_date):
    set_date("2026-12-10")
    chat = Chat()

    chat.send(OPEN_ENROLLMENT, StateReason(event="marriage", event_date=date(2026, 12, 5)))

    assert (chat.step, chat.state["event"]) == ("household", "marriage")


def test_a_life_event_is_asked_for_its_date(chat):
    assert "date of the marriage" in chat.send(StateReason(event="marriage"))
    assert chat.state["event"] is None

    assert "January 1, 2027" in chat.send(StateReason(event_date=date(2026, 10, 24)))
    assert chat.state["event"] == "marriage"


def test_a_missed_new_hire_window_offers_the_open_enrollment_that_is_on(chat):
    reply = chat.send(StateReason(event="new_hire"))

    assert "July 10, 2024" in reply
    assert chat.step == "eligibility"
    assert chat.result.flow.controls()[0].call == StateReason(event="open_enrollment", plan_year=2027)


def test_another_persons_id_changes_and_reveals_nothing(chat):
    known = chat.send(StateReason(event="open_enrollment", employee_id="E-3107"))
    unknown = chat.send(StateReason(event="open_enrollment", employee_id="E-9999"))

    assert known.replace("E-3107", "E-9999") == unknown
    assert chat.state["event"] is None


def test_a_plan_year_with_no_plans_says_so(chat):
    Plan.objects.all().delete()

    assert "not added any medical plans for 2027" in chat.send(OPEN_ENROLLMENT)


def test_no_plan_year_says_so(chat):
    PlanYear.objects.all().delete()

    assert "not set up benefits" in chat.send(OPEN_ENROLLMENT)


@pytest.mark.parametrize("step", ["household", "medical_plan", "health_account", "ancillary", "review"])
def test_the_page_still_draws_after_the_window_closes_and_the_answers_outlast_it(chat, set_date, step):
    chat.advance_to(step)
    answers = chat.state
    set_date("2026-11-21")

    assert turns.load(chat.session).controls()
    assert "closed on November 20" in chat.send(Repeat())
    assert chat.step == "ineligible"

    set_date("2026-11-20")
    chat.send(Repeat())
    assert (chat.step, chat.state) == (step, answers)
