from decimal import Decimal

import pytest

from policy.rules import dependent_care
from policy.rules.codes import Period
from policy.rules.elections import CarePerson
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.policy.rules.cases import CHILD, PARTNER, SPOUSE, Year, case, day, elect, outcome, person, with_benefit

BARRED = {"medical": "hdhp", "hsa_facts": {"bars": ["medicare"]}}


@pytest.mark.parametrize(
    ("choices", "reason"),
    [
        ({"healthcare_fsa": 3500}, None),
        ({"healthcare_fsa": "3500.01"}, Reason.OVER_ACCOUNT_LIMIT),
        ({"healthcare_fsa": "0.01"}, None),
        ({"healthcare_fsa": "-0.01"}, Reason.NEGATIVE_AMOUNT),
        ({"healthcare_fsa": "100.005"}, Reason.FRACTION_OF_CENT),
        ({"healthcare_fsa": "1e40"}, Reason.OVER_ACCOUNT_LIMIT),
        ({"medical": "hdhp", "healthcare_fsa": 100}, Reason.GENERAL_FSA_WITH_HSA),
        ({"medical": "hdhp", "hsa": 4000, "limited_fsa": 3500}, None),
        ({"medical": "hdhp", "limited_fsa": "3500.01"}, Reason.OVER_ACCOUNT_LIMIT),
        ({"medical": "ppo", "limited_fsa": 100}, Reason.NEEDS_HSA_PLAN),
        ({**BARRED, "healthcare_fsa": 100}, None),
        ({**BARRED, "healthcare_fsa": 100, "limited_fsa": 100}, Reason.TWO_HEALTHCARE_FSAS),
    ],
)
def test_healthcare_fsas(choices, reason):
    assert outcome(verify, case(), elect(**choices)) is reason


@pytest.mark.parametrize(
    ("people", "facts", "allowed", "warns_of"),
    [
        ([], {}, False, None),
        ([SPOUSE], {}, False, None),
        ([CHILD], {}, True, None),
        ([person("Jo", "child", "2014-01-01")], {}, False, None),
        ([person("Jo", "child", "2014-01-02")], {}, True, "01-02"),
        ([person("Jo", "child", "2014-09-16")], {}, True, "09-16"),
        ([person("Jo", "child", "2014-12-31")], {}, True, "12-31"),
        ([person("Jo", "child", "2015-01-01")], {}, True, None),
        ([person("Jo", "child", "2014-09-16"), CHILD], {}, True, None),
        ([person("Jo", "child", "2005-09-16", disabled=True)], {}, True, None),
        ([SPOUSE.model_copy(update={"disabled": True})], {}, True, None),
        ([PARTNER.model_copy(update={"disabled": True})], {}, False, None),
        ([PARTNER.model_copy(update={"disabled": True, "tax_dependent": True})], {}, True, None),
        ([], {"people": [CarePerson.named("Kit", birth_date="2022-05-01")]}, True, None),
        ([], {"people": [CarePerson.named("Gran", birth_date="1940-05-01")]}, False, None),
        ([], {"people": [CarePerson.named("Gran", needs_care=True)]}, True, None),
    ],
)
def test_who_qualifies_for_dependent_care_with_medical_waived(people, facts, allowed, warns_of):
    elections = elect(people=people, care_facts=facts, dependent_care=1000)

    assert outcome(verify, case(), elections) is (None if allowed else Reason.NO_QUALIFYING_PERSON)
    assert dependent_care.qualifies_until(case(), elections) == day(warns_of)


@pytest.mark.parametrize(
    ("facts", "cap", "reason"),
    [
        ({}, 7500, Reason.OVER_CARE_LIMIT),
        ({"spouse_earnings": 4200}, 4200, Reason.OVER_SPOUSE_EARNINGS),
        ({"spouse_earnings": 0}, 0, Reason.OVER_SPOUSE_EARNINGS),
        ({"spouse_earnings": 7501}, 7500, Reason.OVER_CARE_LIMIT),
        ({"files_separately": True}, 3750, Reason.OVER_SEPARATE_LIMIT),
        ({"files_separately": True, "spouse_earnings": 3000}, 3000, Reason.OVER_SPOUSE_EARNINGS),
    ],
)
def test_dependent_care_caps(facts, cap, reason):
    def check(amount):
        return outcome(verify, case(), elect(people=[SPOUSE, CHILD], care_facts=facts, dependent_care=amount))

    assert (check(cap), check(cap + Decimal("0.01"))) == (None, reason)


@pytest.mark.parametrize(("starts", "reason"), [("12-24", None), ("12-25", Reason.NO_PAY_DATES_LEFT)])
def test_an_account_needs_a_pay_date(starts, reason):
    now = case(starts, pay_frequency="biweekly")

    assert outcome(verify, now, elect(healthcare_fsa=100)) is reason
    assert now.account_per_paycheck("healthcare_fsa", Decimal(100)) == (0 if reason else 100)


@pytest.mark.parametrize(("amount", "reason"), [(0, None), ("799.99", Reason.BELOW_TAKEN), (800, None)])
def test_an_election_cannot_drop_below_what_is_in_but_can_stop(amount, reason):
    assert outcome(Year(medical="hdhp", hsa=2400).change, "no_event", "05-03", hsa=amount) is reason


@pytest.mark.parametrize(("today", "taken"), [("04-29", 700), ("04-30", 800), ("05-14", 800), ("05-15", 900)])
def test_what_is_taken_counts_each_pay_date_before_the_change(today, taken):
    assert Year(medical="hdhp", hsa=2400).case("no_event", today).taken("hsa") == taken


def test_what_is_taken_counts_pay_dates_up_to_a_stop_that_is_still_ahead():
    year = Year(medical="hdhp", hsa=2400)
    year.change("marriage", "06-02", "06-01", people=[SPOUSE], hsa=0)

    assert year.case("no_event", "06-03").taken("hsa") == 1200


def test_an_account_that_restarts_spreads_only_what_is_left():
    year = Year(medical="hdhp", hsa=2400)
    year.change("no_event", "03-31", hsa=0)

    assert year.change("no_event", "06-30", hsa=1800).quote("hsa").per_paycheck == 100


@pytest.mark.parametrize(("amount", "reason"), [(2900, None), ("2900.01", Reason.OVER_ACCOUNT_LIMIT)])
def test_the_two_healthcare_fsas_share_one_limit(amount, reason):
    year = Year(medical="hdhp", limited_fsa=1200)
    choices = {"medical": "ppo", "limited_fsa": 0, "healthcare_fsa": amount}

    assert outcome(year.change, "marriage", "06-20", "06-12", **choices) is reason


def test_an_election_stands_when_hr_lowers_its_own_limits():
    year = Year(people=[CHILD], healthcare_fsa=3000, dependent_care=5000, life=3)
    for code in ("healthcare_fsa", "dependent_care"):
        year.plan_year = with_benefit(code, year.plan_year, most=1000)
    year.plan_year = with_benefit("life", year.plan_year, amount={"multiples": [1, 2]})

    assert year.change("no_event", "05-03").changed == ()


@pytest.mark.parametrize(
    ("starts", "per", "yearly"),
    [
        ("01-01", Period.YEAR, 10),
        ("01-01", Period.MONTH, 120),
        ("01-01", Period.PAYCHECK, 240),
        ("01-01", Period.TWO_WEEKS, 260),
        ("01-01", Period.WEEK, 520),
        ("07-01", Period.MONTH, 60),
        ("07-01", Period.HALF_MONTH, 120),
        ("07-16", Period.PAYCHECK, 110),
    ],
)
def test_ten_dollars_a_period(starts, per, yearly):
    assert case(starts).yearly("hsa", Decimal(10), per) == yearly
