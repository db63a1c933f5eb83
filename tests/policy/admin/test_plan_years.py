from datetime import date

import pytest

from policy import catalog
from policy.demo import demo_data
from policy.models import Employee, LegalCeilings, PayDate, Plan, PlanYear, Provider
from policy.rules.codes import Frequency
from tests.chat import FAMILY
from tests.policy.admin.pages import edit, errors, said, save, url_of

WINDOW = {"enrollment_opens": "2027-11-01", "enrollment_closes": "2027-11-19"}


def test_the_first_plan_year_leads_to_its_plans(hr_client):
    response = save(hr_client, "/admin/policy/planyear/add/", **demo_data.PLAN_YEAR)
    assert response.url == url_of(PlanYear.objects.get(year=2027))
    assert "Nobody can enroll until the year has a medical plan" in hr_client.get(response.url).text


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("enrollment_closes", "2026-10-31", "cannot close before it opens"),
        ("enrollment_opens", "2025-11-01", "must fall in 2026 or 2027"),
        ("life_guaranteed_multiple", 4, "cannot be more than"),
        ("hsa_limit_single", 700, "You deposit $750"),
    ],
)
def test_contradictions_are_refused(hr_client, year, field, value, message):
    assert message in errors(edit(hr_client, year, **{field: value}))[field]


def test_it_names_a_pay_frequency_that_has_no_calendar(hr_client, year):
    Employee.objects.filter(employee_id="E-1042").update(pay_frequency="weekly")
    assert "Some employees are paid weekly" in hr_client.get(url_of(year)).text


def test_a_new_life_rate_says_who_keeps_the_old_one(hr_client, year, chat):
    chat.submit(*FAMILY)
    assert "1 person's record keeps" in said(edit(hr_client, year, life_rate_per_thousand="0.09"))


def test_copying_brings_plans_networks_and_the_new_years_pay_dates(hr_client, year):
    Plan.objects.filter(code="EPO_VALUE").update(retired=True)
    PayDate.objects.filter(date="2027-12-24").update(date="2027-12-23")
    assert 'value="2027-11-20"' in hr_client.get(url_of(year, "copy")).text

    page = hr_client.post(url_of(year, "copy"), WINDOW, follow=True)

    old, new = (catalog.current().years[each] for each in (2027, 2028))
    assert (new.enrollment_closes, new.healthcare_fsa_limit) == (date(2027, 11, 19), 3300)
    assert [(plan.code, plan.rates) for plan in new.plans] == [(plan.code, plan.rates) for plan in old.plans[1:]]
    chen = Provider.objects.get(name="Dr. Maya Chen")
    assert {plan.code for plan in chen.plans.filter(plan_year__year=2028)} == {"HDHP_HSA", "PPO_STANDARD"}
    assert new.pay_dates[Frequency.BIWEEKLY][:2] == (date(2028, 1, 7), date(2028, 1, 21))
    assert new.pay_dates[Frequency.SEMIMONTHLY][2:4] == (date(2028, 2, 15), date(2028, 2, 29))
    assert "No legal ceilings are on file for 2028" in page.text


def test_copying_twice_makes_one_year(hr_client, year):
    hr_client.post(url_of(year, "copy"), WINDOW)
    assert "already a 2028 plan year" in said(hr_client.post(url_of(year, "copy"), WINDOW))
    assert Plan.objects.count() == 16


def test_a_copy_offers_nothing_that_the_new_ceilings_forbid(hr_client, year):
    figures = LegalCeilings.objects.values().get(year=2027)
    stricter = {"id": None, "year": 2028, "healthcare_fsa_limit": 3000, "hdhp_deductible_single": 2600}
    LegalCeilings.objects.create(**figures | stricter)

    response = hr_client.post(url_of(year, "copy"), WINDOW)

    new = PlanYear.objects.get(year=2028)
    assert (new.healthcare_fsa_limit, new.plans.get(retired=True).code) == (3000, "HDHP_HSA")
    assert "lowered to the legal ceiling of $3,000" in said(response)
    assert "copied as retired" in said(response)
