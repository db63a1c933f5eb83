from decimal import Decimal

import pytest

from policy.rules import default_election, plan_fit, providers
from policy.rules.catalog import Catalog, Provider
from policy.rules.codes import Use
from policy.rules.elections import Preferences
from policy.rules.refusals import Reason
from policy.rules.statement import record_id, verify
from tests.policy.rules.cases import CHILD, PLAN_YEAR, SPOUSE, Year, case, elect, outcome, person, with_benefit


@pytest.mark.parametrize(
    ("preferences", "fit", "reason"),
    [
        ({"use": "high", "priorities": ["hsa_saving"]}, "ppo", "high_use"),
        ({"priorities": ["hsa_saving", "low_cost_of_care"]}, "ppo", "low_cost_of_care"),
        ({"priorities": ["hsa_saving"]}, "hdhp", "hsa_saving"),
        ({"out_of_network": True}, "hdhp", "cheapest_with_out_of_network"),
        ({}, "epo", "cheapest"),
        ({"use": "low"}, "hdhp", "cheapest"),
    ],
)
def test_the_first_rule_that_matches_wins(preferences, fit, reason):
    evaluation = plan_fit.evaluate(plan_fit.estimate(case(), elect()), Preferences(**preferences))

    assert (evaluation.plan, evaluation.reason) == (fit, reason)


@pytest.mark.parametrize(
    ("care", "share"), [(2499, 2499), (2500, 2500), (2501, "2500.20"), (14999, "4999.80"), (15000, 5000), (15001, 5000)]
)
def test_the_share_is_the_deductible_then_coinsurance_up_to_the_maximum(care, share):
    plan_year = PLAN_YEAR.but(care_cost_moderate=Decimal(care))

    [hdhp] = [each for each in plan_fit.estimate(case(plan_year=plan_year), elect()) if each.plan.code == "hdhp"]

    assert hdhp.yearly_cost(Use.MODERATE) == 840 + Decimal(share) - 500


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"medical": "gold"}, Reason.PLAN_GONE),
        ({"medical": "old"}, Reason.UNKNOWN_PLAN),
        ({"vision": "standard"}, Reason.NOT_OFFERED),
        ({"long_term_disability": True}, Reason.NOT_OFFERED),
        ({"dental": None}, Reason.UNANSWERED),
        ({"people": None}, Reason.UNANSWERED),
    ],
)
def test_only_offered_plans_and_whole_answers_make_a_record(choices, reason):
    assert outcome(verify, case(), elect(**choices)) is reason


def test_a_retired_plan_stays_open_to_those_who_hold_it():
    year = Year(medical="ppo")
    year.plan_year = with_benefit("medical", each_plan=lambda plan: {"retired": plan.code != "epo"})

    assert year.change("marriage", "06-20", "06-12", people=[SPOUSE]).total == 200


@pytest.mark.parametrize(
    ("paid", "total"), [("weekly", "21.28"), ("biweekly", "43.39"), ("semimonthly", "47"), ("monthly", "94")]
)
def test_each_line_is_rounded_by_itself(paid, total):
    assert verify(case(pay_frequency=paid), elect(medical="hdhp", dental="basic")).total == Decimal(total)


def test_a_records_id_follows_its_content_and_its_place():
    ppo, epo = (verify(case(), elect(medical=code)) for code in ("ppo", "epo"))

    assert record_id(ppo, 1) == record_id(verify(case(), elect(medical="ppo")), 1)
    assert len({record_id(ppo, 1), record_id(ppo, 2), record_id(epo, 1)}) == 3


DIRECTORY = Catalog(
    providers=(
        Provider(name="Dr. Anita Patel", plans=frozenset({(2027, "ppo")})),
        Provider(name="Dr. Vikram Patel", plans=frozenset({(2027, "epo")})),
        Provider(name="Dr. Thuy Nguyễn"),
    )
)


@pytest.mark.parametrize(
    ("name", "count"), [("patel", 2), ("Doctor Anita Patel", 1), ("nguyen", 1), ("Pat", 0), ("", 0)]
)
def test_providers_are_found_by_whole_words(name, count):
    assert len(providers.find(DIRECTORY, name)) == count


@pytest.mark.parametrize(("plan", "answer"), [("ppo", True), ("epo", False), ("hdhp", None)])
def test_a_plan_with_no_directory_is_unknown_and_not_out_of_network(plan, answer):
    assert providers.in_network(DIRECTORY, DIRECTORY.providers[0], 2027, plan) is answer


@pytest.mark.parametrize(
    ("last_year", "kept"),
    [
        ({"medical": "ppo", "dental": "basic", "life": 2, "short_term_disability": True}, {}),
        ({"people": [CHILD], "healthcare_fsa": 500, "dependent_care": 500}, {"healthcare_fsa": 0, "dependent_care": 0}),
        ({"medical": "hdhp", "hsa": 4000, "limited_fsa": 500}, {"limited_fsa": 0}),
        (
            {"medical": "hdhp", "hsa": 8000, "people": [person("Jo", "child", "2000-12-31")]},
            {"hsa": 4000, "people": []},
        ),
        ({"medical": "ppo", "people": [person("Jo", "child", "2001-01-01")]}, {}),
        ({"medical": "hdhp", "hsa": 500, "hsa_facts": {"medicare_from": "2026-07-01"}}, {"hsa": 0}),
        ({"medical": "old", "long_term_disability": True}, {"medical": "waived", "long_term_disability": None}),
        ({"life": 5}, {"life": 3}),
    ],
)
def test_the_default_keeps_what_this_years_rules_allow(last_year, kept):
    elections = default_election.decide(case(), elect(**last_year)).elections

    assert elections == elect(elect(**last_year), **kept)
    assert outcome(verify, case(), elections) is None
