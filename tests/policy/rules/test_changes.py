from dataclasses import replace

import pytest

from policy.rules import life_events
from policy.rules.codes import Event
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.policy.rules.cases import (
    CHILD,
    PARTNER,
    PLAN_YEAR,
    SPOUSE,
    Year,
    case,
    day,
    decide,
    elect,
    outcome,
    person,
    with_benefit,
)

BABY = person("Mia", "child", "06-12")
GAINS = {"marriage", "birth", "adoption", "loss_of_coverage"}
LOSSES = {"divorce", "death_of_dependent"}
STATUS = GAINS | LOSSES
PARTNERSHIPS = {"new_partnership", "partnership_ended"}
OTHER_COVERAGE = {"marriage", "medicaid_chip", "gained_coverage", "medicare"}
DROPS = OTHER_COVERAGE | LOSSES | {"partnership_ended", "child_ineligible"}


def test_every_life_event_has_a_row():
    assert set(life_events.RULES) == {each for each in Event if each.is_life_event}


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ({"people": [CHILD, SPOUSE]}, GAINS | {"medicaid_chip"}),
        ({"people": [CHILD, BABY]}, STATUS | {"medicaid_chip", "court_order", "new_partnership"}),
        ({"people": []}, DROPS),
        ({"covers": {"medical": []}}, DROPS),
        ({"dental": "basic"}, STATUS | {"medicaid_chip", "court_order"}),
        ({"medical": "epo"}, GAINS | {"medicaid_chip", "medicare"}),
        ({"medical": "waived"}, OTHER_COVERAGE),
        ({"healthcare_fsa": 1300}, STATUS),
        ({"healthcare_fsa": 1100}, LOSSES | {"marriage", "medicare", "child_ineligible"}),
        ({"dependent_care": 2500}, STATUS | {"care_change"}),
        ({"dependent_care": 1500}, STATUS | {"care_change", "child_turned_13", "child_ineligible"}),
        ({"life": 1}, STATUS | PARTNERSHIPS),
    ],
)
def test_which_events_a_change_fits(change, fits):
    year = Year(medical="ppo", people=[CHILD], healthcare_fsa=1200, dependent_care=2000)

    def attempt(event):
        now = year.case(event, "06-20", "06-12")
        elections = elect(now.held, **change)
        if event in ("birth", "adoption", "court_order") and BABY not in elections.people:
            elections = elections.but(people=(*elections.people, BABY))
        return outcome(verify, now, elections)

    events = life_events.RULES.keys() - {Event.MOVE, Event.NEWLY_ELIGIBLE}
    assert {each for each in events if attempt(each) is None} == fits
    assert attempt("no_event") is Reason.NEEDS_LIFE_EVENT
    assert attempt("open_enrollment") not in (Reason.NEEDS_LIFE_EVENT, Reason.DOES_NOT_FIT_EVENT)


@pytest.mark.parametrize(
    ("event", "held", "named", "people", "reason"),
    [
        ("divorce", [SPOUSE, CHILD], [SPOUSE], [CHILD], None),
        ("divorce", [SPOUSE, CHILD], [SPOUSE, CHILD], [], None),
        ("divorce", [SPOUSE, CHILD], [SPOUSE], [], Reason.NOT_ITS_PERSON),
        ("divorce", [SPOUSE, CHILD], [], [SPOUSE, CHILD], Reason.NO_LONGER_ELIGIBLE),
        ("partnership_ended", [PARTNER], [], [PARTNER], Reason.NO_LONGER_ELIGIBLE),
        ("death_of_dependent", [SPOUSE, CHILD], [CHILD], [SPOUSE, CHILD], Reason.NO_LONGER_ELIGIBLE),
        ("death_of_dependent", [SPOUSE, CHILD], [CHILD], [], Reason.NOT_ITS_PERSON),
        ("gained_coverage", [SPOUSE, CHILD], [SPOUSE], [CHILD], None),
        ("gained_coverage", [SPOUSE, CHILD], [SPOUSE], [], Reason.NOT_ITS_PERSON),
        ("medicare", [SPOUSE, CHILD], [SPOUSE], [SPOUSE], Reason.NOT_ITS_PERSON),
        ("court_order", [], [CHILD], [CHILD, BABY], Reason.NOT_ITS_PERSON),
        ("court_order", [], [], [], Reason.NEEDS_CHILD),
        ("adoption", [CHILD], [], [CHILD], Reason.NEEDS_CHILD),
        ("birth", [], [], [CHILD], Reason.NEEDS_NEWBORN),
        ("birth", [], [], [person("Mia", "child", "06-02")], Reason.NOT_THE_NEWBORN),
        ("birth", [], [], [BABY, person("Twin", "child", "06-13")], None),
        ("marriage", [PARTNER], [], [PARTNER], Reason.WRONG_PARTNER),
    ],
)
def test_an_event_is_held_to_its_own_people(event, held, named, people, reason):
    now = Year(medical="ppo", people=held).case(event, "06-20", "06-12")
    now = replace(now, window=replace(now.window, people=tuple(each.id for each in named)))

    assert outcome(verify, now, elect(now.held, people=people)) is reason


@pytest.mark.parametrize(
    ("choices", "reason"), [({"medical": "ppo"}, None), ({"healthcare_fsa": 500}, Reason.DOES_NOT_FIT_EVENT)]
)
def test_someone_who_never_enrolled_is_held_to_the_event_too(choices, reason):
    now = replace(case(today="05-10"), window=decide("medicaid_chip", "05-10", "04-30"))

    assert outcome(verify, now, elect(**choices)) is reason


def test_after_a_birth_only_health_plans_look_back():
    year = Year(medical="ppo", healthcare_fsa=1200)

    year.change(
        "birth", "07-05", "06-12", people=[BABY], dental="basic", healthcare_fsa=2000, dependent_care=900, life=1
    )

    assert year.spans("medical")[1:] == year.spans("dental") == [("06-12", "12-31")]
    assert year.spans("healthcare_fsa", "annual") == [("01-01", "07-31", 1200), ("08-01", "12-31", 2000)]
    assert year.spans("dependent_care") == year.spans("life") == [("08-01", "12-31")]


def test_after_a_death_only_the_removal_looks_back():
    year = Year(medical="ppo", people=[SPOUSE])

    year.change("death_of_dependent", "07-05", "06-12", people=[CHILD], dental="basic", healthcare_fsa=500)

    assert year.spans("medical", "tier.code") == [
        ("01-01", "06-12", "employee_spouse"),
        ("06-13", "07-31", "employee_only"),
        ("08-01", "12-31", "employee_children"),
    ]
    assert year.spans("dental") == year.spans("healthcare_fsa") == [("08-01", "12-31")]


@pytest.mark.parametrize(("event", "last_day"), [("death_of_dependent", "02-03"), ("divorce", "09-30")])
def test_lost_eligibility_can_be_reported_however_late_and_opens_nothing_else(event, last_day):
    year = Year(medical="ppo", people=[SPOUSE])
    now = replace(year.case(event, "09-10", "02-03"), window=decide(event, "09-10", "02-03", history=year.history))

    assert outcome(verify, now, elect(now.held, people=[], dental="basic")) is Reason.ONLY_REMOVAL_IS_LATE
    year.submit(now, elect(now.held, people=[]))

    assert now.window.deadline is None
    assert year.spans("medical", "tier.code")[0] == ("01-01", last_day, "employee_spouse")
    assert outcome(decide, event, "09-10", "02-03", history=year.history) is Reason.EVENT_TOO_LATE


def test_a_death_on_the_eve_of_the_years_last_day_ends_coverage_then():
    year = Year(medical="ppo", people=[SPOUSE])

    year.change("death_of_dependent", "2028-01-10", "12-30", people=[])

    assert year.spans("medical", "tier.code")[-1] == ("12-31", "12-31", "employee_only")


def test_a_december_divorce_needs_no_next_year():
    year = Year(medical="ppo", people=[SPOUSE])

    assert outcome(year.change, "divorce", "12-10", "12-03", people=[], dental="basic") is Reason.STARTS_NEXT_YEAR
    statement = year.change("divorce", "12-10", "12-03", people=[])

    assert (statement.starts_on.isoformat(), statement.elections.people) == ("2028-01-01", ())
    assert year.spans("medical", "tier.code") == [("01-01", "12-31", "employee_spouse")]


def test_marrying_a_covered_partner_ends_the_after_tax_share():
    year = Year(medical="ppo", people=[PARTNER])

    year.change("marriage", "03-10", "03-03", people=[PARTNER.but(relationship=SPOUSE.relationship)])

    assert year.spans("medical", "partner_premium") == [("01-01", "03-31", 2400), ("04-01", "12-31", 0)]


def test_a_move_opens_only_the_benefits_whose_plans_it_changes():
    regional = with_benefit("medical", each_plan=lambda plan: {"when": {"state": ["CA"]}} if plan.code == "epo" else {})
    year = Year(regional, {"state": "CA"}, medical="epo")

    year.facts = {"state": "CA", "zip": "94110"}
    assert outcome(year.case, "move", "06-20", "06-12") is Reason.SAME_PLANS_ON_OFFER
    year.facts = {"state": "OR"}
    assert outcome(year.change, "move", "06-20", "06-12", dental="basic") is Reason.BENEFIT_OUTSIDE_EVENT
    assert year.change("move", "06-20", "06-12", medical="ppo").changed == ("medical",)


def test_someone_newly_eligible_enrolls_as_a_new_hire_does():
    window = decide("newly_eligible", "06-20", "06-12")

    assert (window.starts_on.isoformat(), window.unrestricted, window.needs_approval) == ("2027-07-01", True, True)
    assert outcome(decide, "newly_eligible", "07-13", "06-12") is Reason.EVENT_TOO_LATE
    assert outcome(Year(medical="ppo").case, "newly_eligible", "06-20", "06-12") is Reason.SAME_PLANS_ON_OFFER


@pytest.mark.parametrize("event", ["new_hire", "open_enrollment"])
def test_a_change_in_a_window_that_is_still_open_looks_forward(event):
    today = "03-25"
    late_window = PLAN_YEAR.but(enrollment_closes=day("03-31"), new_hire_days=120)
    year = Year(late_window, {"hire_date": "2026-12-07"}, medical="hdhp", hsa=2400, dental="basic")
    now = replace(
        year.case(event, today),
        window=decide(event, today, history=year.history, plan_year=[late_window], **year.facts),
    )

    year.submit(now, elect(now.held, hsa=0, dental="waived"))

    assert year.spans("hsa") == year.spans("dental") == [("01-01", "03-25")]


def test_an_hsa_change_needs_no_event_and_leaves_the_rest():
    year = Year(medical="hdhp", hsa=1200, life=1)

    assert year.change("no_event", "05-03", hsa=2000).changed == ("hsa",)
    assert year.spans("hsa", "annual") == [("01-01", "05-03", 1200), ("05-04", "12-31", 2000)]
    assert year.spans("medical") == [("01-01", "12-31")]


def test_a_backdated_birth_does_not_bring_a_marriage_forward():
    year = Year(medical="ppo")
    year.change("marriage", "06-10", "06-05", people=[SPOUSE], medical="epo")

    year.change("birth", "06-20", "06-12", people=[SPOUSE, BABY])

    assert year.spans("medical", "plan_code", "tier.code") == [
        ("01-01", "06-11", "ppo", "employee_only"),
        ("06-12", "06-30", "ppo", "employee_children"),
        ("07-01", "12-31", "epo", "family"),
    ]


def test_a_backdated_birth_does_not_bring_a_divorce_forward_even_with_a_new_plan():
    year = Year(medical="ppo", people=[SPOUSE])
    year.change("divorce", "06-10", "06-05", people=[])

    year.change("birth", "06-20", "06-12", people=[BABY], medical="epo")

    assert year.spans("medical", "plan_code", "tier.code")[1:] == [
        ("06-12", "06-30", "epo", "family"),
        ("07-01", "12-31", "epo", "employee_children"),
    ]


def test_a_baby_joins_a_plan_that_is_about_to_be_left():
    year = Year(medical="ppo")
    year.change("marriage", "06-10", "06-05", people=[SPOUSE], medical="waived")

    year.change("birth", "06-20", "06-12", people=[SPOUSE, BABY])

    assert year.spans("medical", "tier.code")[1:] == [("06-12", "06-30", "employee_children")]


def test_a_baby_is_covered_from_birth_on_a_plan_that_was_to_be_joined_later():
    year = Year()
    year.change("loss_of_coverage", "06-10", "06-05", medical="ppo")

    year.change("birth", "06-20", "06-12", people=[BABY])

    assert year.spans("medical", "tier.code") == [("06-12", "12-31", "employee_children")]


def test_a_backdated_birth_keeps_a_later_hsa_change():
    year = Year(medical="hdhp", hsa=1200)
    year.change("no_event", "06-18", hsa=3000)

    statement = year.change("birth", "06-19", "06-12", people=[BABY])

    assert statement.quote("hsa").line.annual == 3000
    assert year.spans("medical") == [("01-01", "06-11"), ("06-12", "12-31")]


def test_an_hsa_never_starts_before_its_plan():
    year = Year(medical="ppo")
    year.change("marriage", "06-10", "06-05", people=[SPOUSE], medical="hdhp", hsa=1000)

    year.change("birth", "06-20", "06-12", people=[SPOUSE, BABY], hsa=2000)

    assert year.spans("hsa", "annual") == [("07-01", "12-31", 2000)]


def test_a_correction_from_january_keeps_each_persons_own_start():
    year = Year(medical="ppo")
    year.change("marriage", "03-10", "03-05", people=[SPOUSE])

    year.change("open_enrollment", "08-01", people=[SPOUSE.but(first_name="Morgana"), BABY], medical="epo")

    assert year.spans("medical", "plan_code", "tier.code") == [
        ("01-01", "03-31", "epo", "employee_only"),
        ("04-01", "06-11", "epo", "employee_spouse"),
        ("06-12", "12-31", "epo", "family"),
    ]
