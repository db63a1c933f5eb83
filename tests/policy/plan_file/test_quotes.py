"""Files that combine the keys in ways that the six sample employers do not."""

import pytest

from policy.plan_file import quotes, reading
from tests.employers import USUAL_EMPLOYEE, edited

HSA = '[[benefit]]\ncode = "hsa"\nname = "HSA"\nkind = "account"\n'
MEDICAL = '[[benefit]]\ncode = "medical"\n'
LIMITED_FSA = '[[benefit]]\ncode = "limited_fsa"\nname = "Limited FSA"\nkind = "account"\n'
FAMILY = [
    {"name": "Pat", "relationship": "spouse", "birth_date": "1960-01-01"},
    {"name": "Ada", "relationship": "child", "birth_date": "2020-01-01"},
]


def quote(plans, choices, employee=None, **more):
    case = {"today": "2026-11-05", "employee": USUAL_EMPLOYEE | (employee or {}), "choices": choices} | more
    return quotes.result(plans.catalog(), quotes.QuoteCase.model_validate(case))


def warnings(plans):
    return [str(each) for each in reading.problems(plans) if each.is_warning]


@pytest.mark.parametrize(
    ("first", "deduction", "warned"),
    [("2026-12-18", "31.56", False), ("2027-01-01", "31.56", False), ("2027-01-15", "32.77", True)],
)
def test_no_deduction_comes_before_the_first_pay_date(first, deduction, warned):
    plans = edited("hospital", ("first_pay_date = 2027-01-01", f"first_pay_date = {first}"))

    result = quote(plans, {"medical": {"plan": "PPO"}}, {"pay_frequency": "biweekly", "class": "union"})

    # 24 times 35.50, over 27 dates or 26.
    assert result["lines"]["medical"]["employee"] == deduction
    assert any("nothing is deducted before January 15, 2027" in each for each in warnings(plans)) == warned


def test_a_benefit_may_depend_on_an_account_that_is_listed_before_the_hsa():
    plans = edited(
        "software", (HSA, ""), ('code = "dental"', 'code = "dental"\nwhen = { takes = "healthcare_fsa" }'), then=HSA
    )
    choices = {"medical": {"plan": "PPO"}, "dental": {"plan": "PLUS"}}

    assert quote(plans, choices | {"healthcare_fsa": {"amount": 240}})["total"] == "66.00"
    assert quote(plans, choices)["refused"] == "dental"


def test_an_hsa_may_be_for_those_who_waive_the_fsa():
    plans = edited("software", (HSA, ""), then=HSA + 'when = { waives = "healthcare_fsa" }')

    assert quote(plans, {"medical": {"plan": "HDHP"}, "hsa": {"amount": 2400}})["total"] == "100.00"


def test_accounts_listed_before_medical_are_still_decided_by_it():
    plans = edited("software", (HSA, ""), (MEDICAL, HSA + MEDICAL))

    assert quote(plans, {"medical": {"plan": "HDHP"}, "hsa": {"amount": 2400}})["total"] == "100.00"
    assert quote(plans, {"medical": {"plan": "PPO"}, "hsa": {"amount": 2400}})["refused"] == "hsa"


def test_the_two_fsas_never_run_together_in_whatever_order_they_are_decided():
    plans = edited("software", (HSA, LIMITED_FSA), then=HSA + 'when = { waives = "limited_fsa" }')
    choices = {"medical": {"plan": "HDHP"}, "limited_fsa": {"amount": 240}, "healthcare_fsa": {"amount": 240}}

    assert quote(plans, choices)["refused"] == "healthcare_fsa"


def test_medical_cannot_depend_on_an_account_that_depends_on_it():
    with pytest.raises(reading.Unusable, match="benefit “medical”: it cannot depend on “hsa”"):
        edited("software", (HSA, ""), (MEDICAL, HSA + MEDICAL + 'when = { waives = "hsa" }\n'))


@pytest.mark.parametrize(
    ("old", "added", "warning"),
    [
        ('kind = "pay"', "covers = {}", "covers: it does not apply"),
        ("most = 3300", "child_age_limit = 13", "child_age_limit: it does not apply"),
        ('insures = "partner"', "covers = { spouse = {}, child = {} }", "it cannot cover a child"),
        ('insures = "children"', 'age_of = "insured"', "it goes by the employee's age"),
    ],
)
def test_a_key_that_does_nothing_is_only_warned_of(old, added, warning):
    plans = edited("software", (old, f"{old}\n{added}"))
    choices = {"life": {"amount": 10000}, "spouse_life": {"amount": 5000}, "child_life": {"amount": 10000}}

    assert [warning in each for each in warnings(plans)] == [True]
    assert quote(plans, choices, household=FAMILY) == quote(edited("software"), choices, household=FAMILY)


def test_steps_need_no_upper_bound():
    plans = edited("software", (", most = 750000, most_multiple = 6", ""))

    assert quote(plans, {"life": {"amount": 2_000_000}})["lines"]["life"]["cover"] == "2000000.00"
    assert "it stops at $10,000,000" in warnings(plans)[0]


def test_rates_need_fit_only_those_who_can_have_the_benefit_that_comes_first():
    in_ohio = 'when = { state = ["OH"] }'
    plans = edited(
        "software",
        ('code = "life"', f'code = "life"\n{in_ohio}'),
        ('{ basis = "per_1000", employee = 0.2', f'{{ {in_ohio}, basis = "per_1000", employee = 0.2'),
    )
    choices = {"life": {"amount": 10000}, "child_life": {"amount": 10000}}

    assert quote(plans, choices, {"state": "OH"}, household=FAMILY)["lines"]["child_life"]["employee"] == "1.00"
