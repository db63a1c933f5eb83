from decimal import Decimal

import pytest
from django.urls import reverse

from policy import catalog
from policy.models import Plan
from tests.edits.pressing import press, shown
from tests.policy.admin.pages import Inputs, edit, errors, rates, said, save, send, url_of

ADD = "/admin/policy/plan/add/"
GOLD = {
    "name": "Gold HMO",
    "code": "gold",
    **rates(100, 200, 180, 300),
    "terms-deductible_single": 500,
    "terms-deductible_family": 1000,
    "terms-out_of_pocket_single": 3000,
    "terms-out_of_pocket_family": 6000,
    "terms-coinsurance": 10,
}
FAMILY_RATE = "rates-0-employee-0-3"


def plan_of(benefit, code):
    return catalog.current().years[2027].plan(benefit, code)


def fields_on(client, code):
    """Those in sight, and not folded away."""
    page = client.get(url_of(Plan.objects.get(code=code)))
    terms = page.context["form"].parts.get("terms")
    return Inputs(page.text).sent.keys() - {each.html_name for each in (terms.others() if terms else ())}


def test_a_page_shows_only_the_terms_of_its_benefit(hr_client, demo):
    terms = {FAMILY_RATE, "terms-deductible_single", "terms-annual_maximum", "hsa_deposit-0", "percent"}
    assert fields_on(hr_client, "PPO_STANDARD") & terms == {FAMILY_RATE, "terms-deductible_single", "hsa_deposit-0"}
    assert fields_on(hr_client, "basic") & terms == {FAMILY_RATE, "terms-annual_maximum"}
    assert fields_on(hr_client, "standard") & terms == {FAMILY_RATE}
    assert fields_on(hr_client, "std") & terms == {"percent"}


def test_adding_asks_for_the_benefit_then_reaches_the_catalog(hr_client, demo):
    assert "Which benefit is it for?" in hr_client.get(ADD).text
    save(hr_client, f"{ADD}?benefit=medical", **GOLD)
    assert plan_of("medical", "gold").rates[0].employee == (100, 200, 180, 300)


def test_a_plan_needs_a_plan_year_first(hr_client):
    assert hr_client.get(ADD).url == reverse("admin:policy_planyear_add")


@pytest.mark.parametrize(
    ("changes", "field", "message"),
    [
        ({FAMILY_RATE: -1}, "rates-0", "Employee pays, Family: “-1” is not zero or more"),
        ({FAMILY_RATE: 30000}, "rates-0", "for one month"),
        ({FAMILY_RATE: ""}, "rates-0", "Employee pays, Family: enter a figure"),
        ({"code": "ppo_standard"}, "code", "Standard PPO (2027) already has this code"),
        ({"code": "waived"}, "code", "reserved"),
        ({"name": "standard ppo"}, "name", "already has this name"),
        ({"name": "Gold\tHMO"}, "name", "hidden character"),
        ({"aliases": "gold\nValue EPO"}, "aliases", "could not tell them apart"),
        ({"terms-out_of_pocket_family": None}, "terms-out_of_pocket_family", "required"),
        ({"terms-deductible_family": 6001}, "terms-deductible_family", "Out-of-pocket maximum, family"),
        ({"terms-prescriptions": "a\tb"}, "__all__", "one line"),
        ({"hsa_deposit-0": 100}, "hsa_deposit-eligible", "Only an HSA-eligible plan"),
        ({"rates-0-when-state": "CA"}, "rates", "No rates fit an employee in any other state"),
        ({"when-state": "Narnia"}, "when-state", "“Narnia”"),
    ],
)
def test_bad_terms_are_refused_and_nothing_typed_is_lost(hr_client, demo, changes, field, message):
    count, typed = Plan.objects.count(), {name: str(x) for name, x in (GOLD | changes).items() if x is not None}

    response = save(hr_client, f"{ADD}?benefit=medical", **GOLD | changes)

    assert message in errors(response)[field]
    assert Plan.objects.count() == count
    assert {name: Inputs(response.text).sent[name][0] for name in typed} == typed


def test_disability_has_one_rate_for_every_tier(hr_client, demo):
    edit(hr_client, Plan.objects.get(code="std"), **rates(17))
    assert plan_of("short_term_disability", "std").rates[0].employee == 17


def test_a_new_rate_leaves_records_alone_and_says_how_many(hr_client, ppo, ppo_record):
    before = ppo_record.content
    assert "1 person has submitted a record with this plan" in hr_client.get(url_of(ppo)).text
    press(hr_client, shown(hr_client, edit(hr_client, ppo, **rates(175))), "confirm")
    ppo_record.refresh_from_db()
    assert (plan_of("medical", ppo.code).rates[0].employee[0], ppo_record.content) == (175, before)


def test_a_plan_in_use_can_be_retired_but_not_deleted_or_recoded(hr_client, ppo, ppo_record):
    assert hr_client.post(url_of(ppo, "delete"), {"post": "yes"}).status_code == 403
    response = edit(hr_client, ppo, retired="on", code="other", offering=2)
    assert (ppo.retired, ppo.code, ppo.offering.benefit.code) == (True, "PPO_STANDARD", "medical")
    assert "keep the rates" not in said(response)


def test_an_unused_plan_can_be_deleted(hr_client, hdhp, ppo_record):
    assert hr_client.get(url_of(hdhp, "delete")).status_code == 200
    hr_client.post(url_of(hdhp, "delete"), {"post": "yes"})
    assert not Plan.objects.filter(code="HDHP_HSA").exists()


def test_retiring_the_last_medical_plan_is_warned_of(hr_client, demo):
    plans = Plan.objects.filter(offering__benefit__code="medical")
    warned = ["nobody can enroll in anything" in said(edit(hr_client, plan, retired="on")) for plan in plans]
    assert warned == [False, False, True]


def test_the_audit_trail_says_which_rate_changed(hr_client, ppo):
    edit(hr_client, ppo, **{FAMILY_RATE: "$455.50", "terms-coinsurance": "15%"})
    entry, _ = hr_client.get(url_of(ppo, "history"), follow=True).context["rows"][0]
    assert [(each.label, each.old, each.new) for each in entry.changes] == [
        ("Terms, coinsurance", "10", "15"),
        ("Rates, employee pays, Family", "440.00", "455.50"),
    ]


class TestTheGrid:
    def test_a_paste_is_priced_before_it_is_saved(self, hr_client, demo):
        life = Plan.objects.get(code="life")
        sheet = "Age\tRate\nUnder 30\t$0.05\n30-39\t$0.08\n40+\t$0.20\n"

        page = save(hr_client, url_of(life), do="paste:0", **{"rates-0-paste": sheet})

        assert page.context["prices"].rows[0][:2] == ("1× salary, $60,000", "$6.00")
        assert not plan_of("life", "life").rates[0].ages
        assert send(hr_client, page, do="price", **{"sample-age": 29}).context["prices"].rows[0][1] == "$1.50"
        send(hr_client, page)
        [rate] = plan_of("life", "life").rates
        assert (rate.ages, rate.employee) == ((0, 30, 40), (Decimal("0.05"), Decimal("0.08"), Decimal("0.2")))

    def test_a_bad_paste_leaves_the_grid_and_stays_in_its_box(self, hr_client, ppo):
        page = save(hr_client, url_of(ppo), do="paste:0", **{"rates-0-paste": "1\t2\t3,5\t4", FAMILY_RATE: "441"})
        assert "Row 1, column 3 of what you pasted" in page.text
        assert [Inputs(page.text).sent[name] for name in ("rates-0-paste", FAMILY_RATE)] == [["1\t2\t3,5\t4"], ["441"]]

    def test_other_rates_for_some_employees_go_ahead_of_those_for_everyone(self, hr_client, ppo):
        page = save(hr_client, url_of(ppo), do="add_set")
        send(hr_client, page, **rates(1, 2, 3, 4, key=1), **{"rates-1-when-salary_under": "$50,000"})
        low, rest = plan_of("medical", ppo.code).rates
        assert (low.when.salary_under, low.employee, rest.employee[0]) == (50000, (1, 2, 3, 4), 160)

    def test_a_set_for_everyone_may_not_hide_the_sets_below_it(self, hr_client, ppo):
        response = send(hr_client, save(hr_client, url_of(ppo), do="add_set"), **rates(1, 2, 3, 4, key=1))
        assert "nobody would get the sets below it" in errors(response)["rates-1-when"]

    def test_a_rate_for_every_age_and_tier_fits_in_one_form(self, hr_client, ppo):
        sheet = "Age\tEE\tES\tEC\tEF\n" + "".join(f"{age}\t1\t2\t3\t{age}\n" for age in range(121))
        page = save(hr_client, url_of(ppo), do="paste:0", **{"rates-0-way": "shares", "rates-0-paste": sheet})
        employer = {f"rates-0-employer-{age}-{tier}": 5 for age in range(121) for tier in range(4)}
        send(hr_client, page, **employer)
        assert plan_of("medical", ppo.code).rates[0].at_age(64).shares(3) == (64, 5)

    def test_one_percentage_is_for_every_tier(self, hr_client, ppo):
        page = save(hr_client, url_of(ppo), do="redraw", **{"rates-0-way": "total_percent"})
        send(hr_client, page, **rates(500, 1000, 900, 1400, figure="total"), **rates(80, figure="employer_percent"))
        assert plan_of("medical", ppo.code).rates[0].shares(3) == (280, 1120)

    def test_changing_a_setting_and_back_loses_nothing(self, hr_client, ppo):
        page = save(hr_client, url_of(ppo), do="redraw", **{"rates-0-same_for_tiers": "on", FAMILY_RATE: "450"})
        send(hr_client, send(hr_client, page, do="redraw", **{"rates-0-same_for_tiers": None}))
        assert plan_of("medical", ppo.code).rates[0].employee == (160, 320, 290, 450)

    def test_age_bands_are_added_and_removed(self, hr_client, demo):
        page = save(hr_client, url_of(Plan.objects.get(code="ltd")), do="add_band:0")
        page = send(hr_client, page, do="add_band:0", **{"rates-0-age-1": 40, "rates-0-employee-1-0": 20})
        page = send(hr_client, page, do="remove_band:0:1", **{"rates-0-age-2": 50, "rates-0-employee-2-0": 30})
        send(hr_client, page, **rates(10))
        [rate] = plan_of("long_term_disability", "ltd").rates
        assert (rate.ages, rate.employee) == ((0, 50), (10, 30))
