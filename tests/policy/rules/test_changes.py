from dataclasses import replace

import pytest

from policy.rules.codes import Event
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.policy.rules.cases import CHILD, SPOUSE, Year, case, decide, elect, outcome, person

BABY = person("Mia", "child", "06-12")
GAINS = {"marriage", "birth", "adoption", "loss_of_coverage", "medicaid_chip"}
LOSSES = {"divorce", "death_of_dependent"}
EVERY_EVENT = GAINS | LOSSES


@pytest.mark.parametrize(
    ("change", "fits"),
    [
        ({"people": [CHILD, SPOUSE]}, GAINS),
        ({"people": [CHILD, BABY]}, EVERY_EVENT),
        ({"people": []}, {"marriage", "medicaid_chip", "death_of_dependent"}),
        ({"covers": {"medical": [SPOUSE.id]}}, {"marriage", "medicaid_chip", "death_of_dependent"}),
        ({"dental": "basic"}, EVERY_EVENT),
        ({"medical": "epo"}, GAINS),
        ({"medical": "waived"}, {"marriage", "medicaid_chip"}),
        ({"healthcare_fsa": 1300}, EVERY_EVENT - {"medicaid_chip"}),
        ({"healthcare_fsa": 1100}, {"marriage", *LOSSES}),
        ({"dependent_care": 1000}, EVERY_EVENT),
        ({"life": 1}, EVERY_EVENT),
        ({"short_term_disability": True}, EVERY_EVENT),
    ],
)
def test_which_events_a_change_fits(change, fits):
    def attempt(event):
        return outcome(
            Year(medical="ppo", people=[CHILD], healthcare_fsa=1200).change, event, "06-20", "06-12", **change
        )

    assert {each: attempt(each) for each in Event if each.is_life_event} == {
        each: None if each in fits else Reason.DOES_NOT_FIT_EVENT for each in EVERY_EVENT
    }
    assert attempt("no_event") is Reason.NEEDS_LIFE_EVENT
    assert attempt("open_enrollment") is None


@pytest.mark.parametrize(
    ("people", "reason"),
    [([CHILD], None), ([], Reason.DOES_NOT_FIT_EVENT), ([SPOUSE, CHILD], Reason.EX_SPOUSE_COVERED)],
)
def test_a_divorce_drops_the_spouse_and_not_the_children(people, reason):
    year = Year(medical="ppo", people=[SPOUSE, CHILD])

    assert outcome(year.change, "divorce", "06-20", "06-12", people=people) is reason


@pytest.mark.parametrize(
    ("choices", "reason"), [({"medical": "ppo"}, None), ({"healthcare_fsa": 500}, Reason.DOES_NOT_FIT_EVENT)]
)
def test_someone_who_never_enrolled_is_held_to_the_event_too(choices, reason):
    now = replace(case(today="05-10"), window=decide("medicaid_chip", "05-10", "04-30"))

    assert outcome(verify, now, elect(**choices)) is reason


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
