from decimal import Decimal

import pytest

from policy.rules import hsa, payroll
from policy.rules.codes import HsaBar, Period
from policy.rules.elections import HsaFacts
from policy.rules.kinds import account
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.policy.rules.cases import CHILD, PLAN_YEAR, SPOUSE, Year, case, day, elect, outcome, person, with_benefit

JULY_MEDICARE = {"bars": ["medicare"], "medicare_from": day("07-01")}


@pytest.mark.parametrize(
    ("born", "choices", "most"),
    [
        ("1985-08-22", {}, "4000"),
        ("1985-08-22", {"people": [SPOUSE]}, "8000"),
        ("1985-08-22", {"people": [CHILD]}, "8000"),
        ("1985-08-22", {"people": [SPOUSE], "covers": {"medical": []}}, "4000"),
        ("1985-08-22", {"people": [SPOUSE], "spouse_has_other_cover": True}, "8000"),
        ("1972-12-31", {"people": [SPOUSE]}, "9000"),
        ("1973-01-01", {"people": [SPOUSE]}, "8000"),
        ("1985-08-22", {"people": [SPOUSE], "hsa_facts": {"spouse_contributes": 3000}}, "5000"),
        ("1985-08-22", {"hsa_facts": {"spouse_contributes": 3000}}, "4000"),
        # Seven months at 9,000 and five at 4,500, less the deposit for each.
        ("1985-08-22", {"people": [person("Jo", "child", "2001-07-17")]}, "6333.34"),
    ],
)
def test_the_most_is_accepted_and_a_cent_more_is_not(born, choices, most):
    def check(amount):
        return outcome(verify, case(birth_date=born), elect(medical="hdhp", hsa=amount, **choices))

    assert check(Decimal(most)) is None
    assert check(Decimal(most) + Decimal("0.01")) is Reason.OVER_HSA_LIMIT


@pytest.mark.parametrize(
    ("born", "starts", "facts", "limit"),
    [
        ("1985-08-22", "07-01", {}, "2250"),
        ("1985-08-22", "07-02", {}, "1875"),
        ("1985-08-22", "07-15", {}, "1875"),
        ("1985-08-22", "12-02", {}, "0"),
        ("1970-05-04", "06-01", {}, "3208.33"),
        ("1962-07-04", "01-01", JULY_MEDICARE, "2750"),
        ("1962-07-04", "01-01", {**JULY_MEDICARE, "medicare_from": day("07-20")}, "2750"),
        ("1962-12-04", "01-01", {**JULY_MEDICARE, "medicare_from": day("2028-01-01")}, "5500"),
        ("1961-07-04", "01-01", {}, "5500"),
    ],
)
def test_the_limit_counts_the_months_that_begin_eligible(born, starts, facts, limit):
    [allowed] = account.hsa_allowances(case(starts, birth_date=born), elect(medical="hdhp", hsa_facts=facts))

    assert allowed.limit == Decimal(limit)


@pytest.mark.parametrize("bar", HsaBar)
def test_each_bar_removes_the_hsa_and_the_deposit_but_not_the_plan(bar):
    barred = elect(medical="hdhp", hsa_facts={"bars": [bar]})

    statement = verify(case(), elect(barred, healthcare_fsa=500))

    assert outcome(verify, case(), elect(barred, hsa=1)) is Reason.HSA_RULED_OUT
    assert statement.employer_hsa_deposit == 0
    assert statement.quote("medical").line.plan_code == "hdhp"


@pytest.mark.parametrize(("starts", "available"), [("01-01", False), ("01-31", False), ("02-01", True)])
def test_medicare_that_starts_later_leaves_the_months_before(starts, available):
    facts = HsaFacts(bars=[HsaBar.MEDICARE], medicare_from=day(starts))

    assert hsa.is_available(case(), elect(medical="hdhp", hsa_facts=facts)) is available


@pytest.mark.parametrize("medical", ["ppo", "waived"])
def test_it_needs_an_eligible_plan(medical):
    assert outcome(verify, case(), elect(medical=medical, hsa=100)) is Reason.NEEDS_HSA_PLAN


def test_it_is_funded_in_full_before_medicare_starts():
    year = Year(medical="hdhp", hsa=1200, hsa_facts=JULY_MEDICARE)
    now, elections = case(), year.entries[0].statement.elections

    taken = payroll.contributions(year.booked, PLAN_YEAR, "hsa")

    assert year.entries[0].statement.quote("hsa").per_paycheck == 100
    assert (max(taken), sum(taken.values())) == (day("06-30"), 1200)
    assert [bool(deposits) for *_, deposits in year.spans("medical", "hsa_deposits")] == [True, False]
    until = account.last_day(now, elections, "hsa")
    assert now.yearly("hsa", Decimal(100), Period.MONTH, until) == 600


def test_a_change_after_medicare_has_started_touches_nothing_else():
    year = Year(medical="hdhp", hsa=1200, hsa_facts=JULY_MEDICARE)

    assert year.change("no_event", "08-10").changed == ()


def test_taking_medicare_back_does_not_revive_an_election_that_has_ended():
    year = Year(medical="hdhp", hsa=1200, hsa_facts=JULY_MEDICARE)

    year.change("no_event", "08-10", hsa_facts={})

    assert year.spans("hsa") == [("01-01", "06-30")]


def test_medicare_reported_ahead_shortens_an_unchanged_election():
    year = Year(medical="hdhp", hsa=1200)

    year.change("no_event", "03-31", hsa_facts=JULY_MEDICARE)

    assert year.spans("hsa") == [("01-01", "03-31"), ("04-01", "06-30")]
    assert sum(payroll.contributions(year.booked, PLAN_YEAR, "hsa").values()) == 1200


def test_losing_the_hsa_does_not_bring_a_new_premium():
    year = Year(medical="hdhp", hsa=1200)
    year.plan_year = with_benefit("medical", each_plan=lambda _: {"rates": [{"employee": 999}]})

    statement = year.change("no_event", "03-31", hsa=0, hsa_facts={"bars": ["other_coverage"]})

    assert statement.total == 35


@pytest.mark.parametrize(("elected", "excess"), [(3999, "0"), (4000, "0.04")])
def test_money_already_in_can_pass_a_limit_that_a_change_shortens(elected, excess):
    year = Year(medical="hdhp", hsa=elected)
    now = year.case("marriage", "06-20", "06-12")

    assert account.hsa_excess(now, elect(now.held, medical="ppo", hsa=0)) == Decimal(excess)


def test_backdated_medicare_makes_an_excess():
    now = Year(medical="hdhp", hsa=3600).case("no_event", "09-30")

    assert account.hsa_excess(now, elect(now.held, hsa=0, hsa_facts=JULY_MEDICARE)) == 2700 - 2000


def test_a_general_fsa_bars_it_for_the_year_even_after_it_stops():
    year = Year(medical="ppo", healthcare_fsa=1200)
    year.change("marriage", "03-20", "03-12", people=[SPOUSE], medical="hdhp", healthcare_fsa=0)

    assert outcome(year.change, "no_event", "05-03", hsa=100) is Reason.HSA_RULED_OUT


def test_a_general_fsa_can_be_undone_inside_the_window():
    year = Year(medical="ppo", healthcare_fsa=1200)

    year.change("open_enrollment", "2026-11-10", medical="hdhp", healthcare_fsa=0, hsa=4000)

    assert (year.spans("healthcare_fsa"), year.spans("hsa")) == ([], [("01-01", "12-31")])
