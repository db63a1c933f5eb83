from decimal import Decimal

import pytest

from policy.rules import beneficiaries, household
from policy.rules.elections import Share, shape_of
from policy.rules.refusals import Reason
from policy.rules.statement import verify
from tests.policy.rules.cases import CHILD, PARTNER, PLAN_YEAR, SPOUSE, Year, case, elect, outcome, person


def children(count):
    return [person(f"Child {number}", "child", "2020-01-01") for number in range(count)]


@pytest.mark.parametrize(
    ("people", "reason"),
    [
        ([person("Jo", "child", "2000-12-31")], Reason.CHILD_TOO_OLD),
        ([person("Jo", "child", "2001-01-01")], None),
        ([person("Jo", "child", "2026-11-05")], None),
        ([person("Jo", "child", "2026-11-06")], Reason.BORN_IN_FUTURE),
        ([person("Jo", "spouse", "2011-01-01")], None),
        ([person("Jo", "spouse", "2011-01-02")], Reason.UNLIKELY_AGE),
        ([person("Jo", "spouse", "1911-01-02")], None),
        ([person("Jo", "spouse", "1911-01-01")], Reason.UNLIKELY_AGE),
        ([SPOUSE, PARTNER], Reason.TWO_PARTNERS),
        ([CHILD, person("SAM", "child", "2020-01-01")], None),
        ([CHILD, CHILD.but(id="other", first_name="SAM")], Reason.REPEATED_NAME),
        (children(20), None),
        (children(21), Reason.TOO_MANY_PEOPLE),
    ],
)
def test_who_may_be_covered(people, reason):
    assert outcome(household.check, case(), people) is reason


@pytest.mark.parametrize(("plan_keeps", "tier"), [(True, "employee_children"), (False, "employee_only")])
def test_a_disabled_adult_child_waits_for_hr_and_is_covered_if_the_plan_says_so(plan_keeps, tier):
    now = case(plan_year=PLAN_YEAR.but(keeps_disabled_children=plan_keeps))

    statement = verify(now, elect(medical="ppo", people=[person("Jo", "child", "1995-05-05", disabled=True)]))

    assert (statement.pending, statement.quotes[0].line.tier.code) == (("DISABLED_CHILD_REVIEW",), tier)


@pytest.mark.parametrize(
    ("born", "tax_dependent", "is_asked", "after_tax"),
    [
        ("2000-12-31", None, True, 0),
        ("2000-12-31", True, False, 0),
        ("2000-12-31", False, False, 160 * 12),
        ("2001-01-01", None, False, 0),
        ("2001-01-01", False, False, 0),
    ],
)
def test_a_child_who_is_27_at_the_years_end_is_pre_tax_only_as_a_tax_dependent(
    born, tax_dependent, is_asked, after_tax
):
    plan_year = PLAN_YEAR.but(keeps_disabled_children=True)
    child = person("Jo", "child", born, disabled=True, tax_dependent=tax_dependent)

    assert household.needs_tax_status(case(plan_year=plan_year), child) is is_asked
    assert Year(plan_year, medical="ppo", people=[child]).lines[0].partner_premium == after_tax


@pytest.mark.parametrize(
    ("people", "tier"),
    [
        ([], "employee_only"),
        ([PARTNER], "employee_spouse"),
        ([CHILD], "employee_children"),
        ([SPOUSE, CHILD], "family"),
    ],
)
def test_tiers(people, tier):
    assert shape_of(people) == tier


@pytest.mark.parametrize(
    ("born", "spans"),
    [
        ("2001-01-01", [("01-01", "01-31", "employee_children"), ("02-01", "12-31", "employee_only")]),
        ("2001-07-17", [("01-01", "07-31", "employee_children"), ("08-01", "12-31", "employee_only")]),
        ("2001-07-31", [("01-01", "07-31", "employee_children"), ("08-01", "12-31", "employee_only")]),
        ("2001-08-01", [("01-01", "08-31", "employee_children"), ("09-01", "12-31", "employee_only")]),
        ("2001-12-01", [("01-01", "12-31", "employee_children")]),
        ("2002-01-01", [("01-01", "12-31", "employee_children")]),
    ],
)
def test_a_child_is_covered_to_the_end_of_the_birthday_month(born, spans):
    assert Year(medical="ppo", people=[person("Jo", "child", born)]).spans("medical", "tier.code") == spans


def test_a_child_who_aged_out_while_on_no_plan_cannot_join_one():
    year = Year(people=[person("Jo", "child", "2001-02-17")])

    assert year.change("loss_of_coverage", "06-20", "06-12", medical="ppo").total == 100


def test_plans_may_cover_different_people():
    year = Year(medical="ppo", dental="basic", people=[SPOUSE, CHILD], covers={"medical": [CHILD.id]})

    assert [line.tier.code for line in year.lines] == ["employee_children", "family"]


def shares(*percents):
    return [Share.named(f"Heir {number}", relationship="child", percent=each) for number, each in enumerate(percents)]


@pytest.mark.parametrize(
    ("named", "reason"),
    [
        (shares(100), None),
        (shares("99.99", "0.01"), None),
        (shares("99.99"), Reason.SHARES_TOTAL),
        (shares(50, "50.01"), Reason.SHARES_TOTAL),
        (shares(100, 0), Reason.SHARE_OUT_OF_RANGE),
        (shares(110, -10), Reason.SHARE_OUT_OF_RANGE),
        (shares("33.333", "66.667"), Reason.SHARE_OUT_OF_RANGE),
        ([Share.named("The Rivera Trust", relationship="trust", percent=100)], None),
        ([Share.named("alex rivera", relationship="other", percent=100)], Reason.OWN_BENEFICIARY),
        ([Share.named("Alex Rivera", relationship="child", percent=100)], None),
    ],
)
@pytest.mark.parametrize("rank", ["beneficiaries", "contingent_beneficiaries"])
def test_each_rank_of_beneficiaries_totals_100_on_its_own(rank, named, reason):
    assert outcome(verify, case(), elect(life=1, **{rank: named})) is reason


def test_life_coverage_needs_a_beneficiary():
    assert outcome(verify, case(), elect(life=1, beneficiaries=[])) is Reason.SHARES_TOTAL


def test_equal_thirds_add_up():
    assert beneficiaries.equal_parts(Decimal(100), 3) == [Decimal("33.34"), Decimal("33.33"), Decimal("33.33")]


@pytest.mark.parametrize(("born", "minors"), [("2009-01-01", []), ("2009-01-02", ["Heir 0"])])
def test_a_minor_may_be_named_with_a_warning(born, minors):
    child = person("Heir 0", "child", born)
    elections = elect(life=1, people=[child], beneficiaries=[shares(100)[0].but(id=child.id)])
    named = verify(case(), elections).elections.beneficiaries

    assert [each.name for each in beneficiaries.minors(case(), named)] == minors
