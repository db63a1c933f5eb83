import pytest
from django.urls import reverse

from policy import catalog
from policy.models import Plan
from policy.rules.codes import Benefit, Tier
from tests.policy.admin.pages import edit, errors, said, save, url_of

ADD = "/admin/policy/plan/add/"
GOLD = {
    "name": "Gold HMO",
    "code": "gold",
    "rate_employee_only": 100,
    "rate_employee_spouse": 200,
    "rate_employee_children": 180,
    "rate_family": 300,
    "deductible_single": 500,
    "deductible_family": 1000,
    "out_of_pocket_single": 3000,
    "out_of_pocket_family": 6000,
    "coinsurance_percent": 10,
}


def fields_on(client, code):
    return set(client.get(url_of(Plan.objects.get(code=code))).context["adminform"].form.fields)


def test_a_page_shows_only_the_terms_of_its_benefit(hr_client, demo):
    terms = {"rate_family", "deductible_single", "annual_maximum"}
    assert fields_on(hr_client, "PPO_STANDARD") & terms == {"rate_family", "deductible_single"}
    assert fields_on(hr_client, "basic") & terms == {"rate_family", "annual_maximum"}
    assert fields_on(hr_client, "standard") & terms == {"rate_family"}
    assert fields_on(hr_client, "std") & terms == set()


def test_adding_asks_for_the_benefit_then_reaches_the_catalog(hr_client, demo):
    assert "Which benefit is it for?" in hr_client.get(ADD).text
    save(hr_client, f"{ADD}?benefit=medical", **GOLD)
    assert catalog.current().years[2027].plan(Benefit.MEDICAL, "gold").rates[Tier.FAMILY] == 300


def test_a_plan_needs_a_plan_year_first(hr_client):
    assert hr_client.get(ADD).url == reverse("admin:policy_planyear_add")


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({"rate_family": -1}, "rate_family", "greater than or equal to 0"),
        ({"rate_family": 30000}, "rate_family", "for one month"),
        ({"code": "ppo_standard"}, "code", "Standard PPO (2027) already has this code"),
        ({"code": "waived"}, "code", "no plan at all"),
        ({"name": "standard ppo"}, "name", "already has this name"),
        ({"aliases": "gold, Value EPO"}, "aliases", "could not tell them apart"),
        ({"out_of_pocket_family": None}, "out_of_pocket_family", "required"),
        ({"deductible_family": 6001}, "deductible_family", "Out-of-pocket maximum, family"),
        ({"hsa_deposit_single": 100}, "hsa_deposit_single", "Only an HSA-eligible plan"),
    ],
)
def test_bad_terms_are_refused(hr_client, demo, changes, field, message):
    assert message in errors(save(hr_client, f"{ADD}?benefit=medical", **GOLD | changes))[field]
    assert Plan.objects.count() == 8


def test_disability_has_one_rate_for_every_tier(hr_client, demo):
    plan = Plan.objects.get(code="std")
    edit(hr_client, plan, rate_employee_only=17)
    assert {getattr(plan, f"rate_{tier}") for tier in Tier} == {17}


def test_only_one_disability_plan_of_a_kind_is_offered(hr_client, demo):
    response = save(hr_client, f"{ADD}?benefit=long_term_disability", name="Plus", code="plus", rate_employee_only=9)
    assert "Retire Long-term disability (2027) first" in errors(response)["retired"]


def test_a_new_rate_leaves_records_alone_and_says_how_many(hr_client, ppo, ppo_record):
    before = ppo_record.content
    response = edit(hr_client, ppo, rate_employee_only=175)
    ppo_record.refresh_from_db()
    assert (ppo.rate_employee_only, ppo_record.content) == (175, before)
    assert "1 person's record keeps the old prices" in said(response)


def test_a_plan_in_use_can_be_retired_but_not_deleted_or_recoded(hr_client, ppo, ppo_record):
    assert hr_client.post(url_of(ppo, "delete"), {"post": "yes"}).status_code == 403
    response = edit(hr_client, ppo, retired="on", code="other", benefit="dental")
    assert (ppo.retired, ppo.code, ppo.benefit) == (True, "PPO_STANDARD", "medical")
    assert "old prices" not in said(response)


def test_an_unused_plan_can_be_deleted(hr_client, hdhp, ppo_record):
    hr_client.post(url_of(hdhp, "delete"), {"post": "yes"})
    assert not Plan.objects.filter(code="HDHP_HSA").exists()
