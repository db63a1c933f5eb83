from datetime import date

import pytest

from policy.rules.refusals import Reason
from tests.policy.rules.cases import PLAN_YEAR, Year, day, decide, outcome

NEXT = PLAN_YEAR.but(
    starts_on=date(2028, 1, 1), enrollment_opens=date(2027, 11, 1), enrollment_closes=date(2027, 11, 20)
)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"weekly_hours": 30}, None),
        ({"weekly_hours": "29.5"}, Reason.TOO_FEW_HOURS),
        ({"weekly_hours": "29.99"}, Reason.TOO_FEW_HOURS),
        ({"status": "leave"}, None),
        ({"status": "terminated"}, Reason.NOT_EMPLOYED),
        ({"hire_date": "2026-11-05"}, None),
        ({"hire_date": "2026-11-06"}, Reason.NOT_YET_HIRED),
        ({"termination_date": "2026-11-04"}, Reason.NOT_EMPLOYED),
        ({"termination_date": "2026-12-31"}, Reason.LEAVING_BEFORE_START),
        ({"termination_date": "2027-01-01"}, None),
    ],
)
def test_who_is_eligible(facts, reason):
    assert outcome(decide, "open_enrollment", "2026-11-05", **facts) is reason
    assert outcome(decide, "open_enrollment", "2026-11-05", late_ok=True, **facts) is reason


@pytest.mark.parametrize(
    ("event", "on", "today", "reason"),
    [
        ("open_enrollment", None, "2026-10-31", Reason.WINDOW_NOT_OPEN),
        ("open_enrollment", None, "2026-11-01", None),
        ("open_enrollment", None, "2026-11-20", None),
        ("open_enrollment", None, "2026-11-21", Reason.WINDOW_CLOSED),
        ("birth", "03-10", "03-09", Reason.EVENT_IN_FUTURE),
        ("birth", "03-10", "03-10", None),
        ("birth", "03-10", "04-09", None),
        ("birth", "03-10", "04-10", Reason.EVENT_TOO_LATE),
        ("birth", None, "03-10", Reason.EVENT_UNDATED),
        ("marriage", "06-12", "06-11", Reason.EVENT_IN_FUTURE),
        ("marriage", "06-12", "07-12", None),
        ("marriage", "06-12", "07-13", Reason.EVENT_TOO_LATE),
        ("medicaid_chip", "04-30", "06-29", None),
        ("medicaid_chip", "04-30", "06-30", Reason.EVENT_TOO_LATE),
        ("loss_of_coverage", "04-30", "03-31", None),
        ("loss_of_coverage", "04-30", "03-30", Reason.EVENT_IN_FUTURE),
        ("marriage", "12-05", "12-10", Reason.NO_PLAN_YEAR),
        ("no_event", None, "05-03", Reason.NOTHING_TO_CHANGE),
    ],
)
def test_windows_include_their_first_and_last_days(event, on, today, reason):
    assert outcome(decide, event, today, on) is reason

    is_only_late = reason in (Reason.WINDOW_CLOSED, Reason.EVENT_TOO_LATE)
    assert outcome(decide, event, today, on, late_ok=True) is (None if is_only_late else reason)


@pytest.mark.parametrize(
    ("event", "on", "today", "starts", "deadline"),
    [
        ("birth", "03-10", "04-09", "03-10", "04-09"),
        ("adoption", "03-10", "03-20", "03-10", "04-09"),
        ("marriage", "06-12", "06-20", "07-01", "07-12"),
        ("marriage", "06-12", "06-30", "07-01", "07-12"),
        ("marriage", "06-12", "07-01", "08-01", "07-12"),
        ("divorce", "06-12", "06-20", "07-01", "07-12"),
        ("death_of_dependent", "06-12", "06-20", "07-01", "07-12"),
        ("medicaid_chip", "04-30", "05-10", "06-01", "06-29"),
        ("loss_of_coverage", "04-30", "03-31", "05-01", "05-30"),
        ("birth", "2026-12-10", "2026-12-20", "01-01", "01-09"),
    ],
)
def test_when_a_life_event_starts(event, on, today, starts, deadline):
    window = decide(event, today, on)

    assert (window.starts_on, window.deadline) == (day(starts), day(deadline))
    assert window.needs_approval
    assert not window.unrestricted


@pytest.mark.parametrize(
    ("hired", "today", "starts"),
    [
        ("06-14", "06-14", "07-01"),
        ("06-14", "07-14", "07-01"),
        ("06-30", "07-01", "07-01"),
        ("07-01", "07-01", "08-01"),
    ],
)
def test_a_new_hire_starts_with_the_next_month(hired, today, starts):
    assert decide("new_hire", today, hire_date=day(hired)).starts_on == day(starts)


def test_a_new_hire_has_thirty_days():
    assert outcome(decide, "new_hire", "07-15", hire_date="2027-06-14") is Reason.NEW_HIRE_TOO_LATE


@pytest.mark.parametrize(("today", "reason"), [("12-25", None), ("12-26", Reason.WINDOW_CLOSED)])
def test_someone_hired_after_open_enrollment_has_their_thirty_days_for_next_year_too(today, reason):
    assert outcome(decide, "open_enrollment", today, plan_year=(PLAN_YEAR, NEXT), hire_date="2027-11-25") is reason


@pytest.mark.parametrize(("hired", "reason"), [("11-30", None), ("12-01", Reason.HIRED_AFTER_YEAR)])
def test_a_late_enrollment_must_start_within_its_year(hired, reason):
    assert outcome(decide, "open_enrollment", "12-10", year=2027, late_ok=True, hire_date=day(hired)) is reason


def test_a_december_event_belongs_to_the_year_in_which_its_change_starts():
    assert decide("marriage", "12-10", "12-05", plan_year=(PLAN_YEAR, NEXT)).year == 2028
    assert decide("birth", "2028-01-03", "12-05", plan_year=(PLAN_YEAR, NEXT)).year == 2027


def test_a_change_with_no_event_looks_forward():
    year = Year(medical="hdhp")

    assert year.case("no_event", "05-03").starts_on == day("05-04")
    assert year.case("no_event", "2026-12-03").starts_on == day("01-01")


@pytest.mark.parametrize(
    ("plan_year", "reason"),
    [
        ((), Reason.NO_PLAN_YEAR),
        ((PLAN_YEAR.but(benefits=()),), Reason.NO_PLANS),
        ((PLAN_YEAR.but(schedules=()),), Reason.NO_PAY_CALENDAR),
    ],
)
def test_a_year_that_is_not_set_up(plan_year, reason):
    assert outcome(decide, "open_enrollment", "2026-11-05", plan_year=plan_year) is reason
