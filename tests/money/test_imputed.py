from datetime import date
from decimal import Decimal

import pytest

from policy.rules import employer_money, imputed
from policy.rules.imputed import Income
from policy.rules.lines import Covered, Line
from policy.rules.rates import Rate
from tests.money.conftest import PARTNER, SON

YEAR = {"starts_on": date(2027, 1, 1), "ends_on": date(2027, 12, 31)}


def life(amount, **given):
    usual = {"benefit": "basic", "name": "Life", "kind": "amount", "tax": "post_tax", "group_term_life": True}
    return Line(**usual | YEAR | given, amount=amount, amount_in_force=amount)


def medical(person=PARTNER, **rate):
    people = (Covered(**vars(person)),)
    return Line(
        benefit="medical", name="Medical", kind="people", tax="pre_tax", people=people, rate=Rate(**rate), **YEAR
    )


def for_year(lines, age=45, **given):
    found = imputed.by_source(lines).items()
    return {each: imputed.for_year(each, own, date(2027 - age, 12, 31), 2027, **given) for each, own in found}


@pytest.mark.parametrize(
    ("lines", "age", "expected"),
    [
        ([life(175_000)], 50, "345.00"),
        ([life(200_000, rate=Rate(employee=100), rates_per_year=1)], 45, "170.00"),
        ([life(100_000, starts_on=date(2027, 6, 16), ends_on=date(2027, 6, 30))], 45, "3.75"),
        ([life(40_000), life(40_000, benefit="extra")], 70, "741.60"),
        ([life(50_149)], 70, "2.47"),
        ([life(60_000, rate=Rate(employee=50))], 24, "0"),
        ([life(175_000, starts_on=date(2026, 7, 1), ends_on=date(2027, 6, 30))], 50, "172.50"),
        ([life(200_000, rate=Rate(employee=100), tax="pre_tax")], 45, "270.00"),
    ],
)
def test_group_term_life(lines, age, expected):
    assert for_year(lines, age) == {Income.GROUP_TERM_LIFE: Decimal(expected)}


def test_only_what_was_really_paid_comes_off():
    lines = [life(200_000, rate=Rate(employee=100), rates_per_year=1)]
    assert for_year(lines, taken={"basic": Decimal(40)}) == {Income.GROUP_TERM_LIFE: 230}


def test_a_partner_who_is_not_a_tax_dependent():
    rate = {"employee": ("26.27", "303.26", 0, 0), "total": ("950.68", "1987.20", 0, 0)}
    assert imputed.a_month(Income.PARTNER, [medical(**rate)], date(1980, 1, 1), 2027) == Decimal("759.53")
    assert for_year([medical(**rate)]) == {Income.PARTNER: Decimal("759.53") * 12}
    assert for_year([medical(PARTNER.but(tax_dependent=True), **rate)]) == {}
    assert for_year([medical(employee=rate["employee"])]) == {Income.PARTNER: None}


@pytest.mark.parametrize(
    ("amount", "shares", "expected"), [(2000, (0, 1), None), (10_000, (0, 1), 6), (10_000, ("0.1", 0), None)]
)
def test_life_cover_on_a_child_is_taxed_if_the_employer_pays_for_over_2000(amount, shares, expected):
    rate = Rate(employee=shares[0], employer=shares[1])
    line = life(amount, insures="children", people=(Covered(**vars(SON)),), group_term_life=False, rate=rate)
    assert for_year([line]).get(Income.DEPENDENT_LIFE) == expected


def test_box_12_dd_has_medical_and_indemnity_cover_that_is_not_taxed():
    plan = medical(employee=100, total=900)
    hospital = plan.but(
        benefit="hospital", name="Hospital indemnity", plan_code="H", rate=Rate(employee=20, employer=0)
    )
    assert employer_money.health_cost([plan, hospital, plan.but(benefit="dental", name="Dental")], 2027) == 11_040
    assert employer_money.health_cost([plan, hospital.but(tax="post_tax")], 2027) == 10_800
    assert employer_money.health_cost([medical(employee=100)], 2027) is None
