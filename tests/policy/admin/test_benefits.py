"""Benefits, and the classes, facts, waits, tiers and adjustments that they go by."""

from decimal import Decimal

import pytest
from django.contrib.auth.models import Permission, User

from policy import catalog
from policy.models import EmployeeClass, Plan, StartRule, TierList
from policy.setup.places import setup_url
from tests.policy.admin.pages import Inputs, edit, errors, rates, said, save, url_of


def year():
    return catalog.current().years[2027]


def add(client, page, query="", **inputs):
    return save(client, f"/admin/policy/{page}/add/?{query}", **inputs)


def test_a_page_has_only_the_fields_of_its_kind(hr_client, demo, benefit):
    special = {"tiers", "covers-spouse", "amount-multiples", "most", "automatic"}
    shown = {code: Inputs(hr_client.get(url_of(benefit(code))).text).sent.keys() & special for code in year().by_code}
    assert (shown["dental"], shown["life"]) == ({"tiers", "covers-spouse"}, {"amount-multiples"})
    assert (shown["long_term_disability"], shown["hsa"]) == (set(), {"most"})


def test_a_standard_benefit_is_offered_by_name_and_takes_its_usual_place(hr_client, demo, benefit):
    order = list(year().by_code)
    hr_client.post(url_of(benefit("dental"), "delete"), {"post": "yes"})
    [(name, link)] = hr_client.get("/admin/policy/offering/add/").context["standard"]

    response = save(hr_client, link)

    assert (name, list(year().by_code)) == ("Dental", order)
    assert response.url == f"/admin/policy/plan/add/?offering={benefit('dental').pk}"


def test_a_benefit_of_hrs_own_needs_only_forms(hr_client, demo):
    inputs = {
        "when-takes": "life",
        "covers-domestic_partner": None,
        "amount-step": "$10,000",
        "amount-share_of_life": "50%",
        "guaranteed-amount": "20,000",
        "reductions-0-age": 65,
        "reductions-0-to_percent": 65,
    }
    response = add(hr_client, "offering", "kind=amount", name="Spouse life", insures="partner", **inputs)
    page = save(hr_client, response.url, do="price", **rates("0.2"), **{"sample-partner_age": 38})
    save(hr_client, response.url, **rates("0.2"))

    added = year().by_code["spouse_life"]
    assert (added.amount.step, added.amount.most_percent_of, added.guaranteed.amount) == (10000, {"life": 50}, 20000)
    assert (list(added.dependents), added.reductions[0].age, added.deduction_code) == (["spouse"], 65, "SPOUSE_LIFE")
    assert added.plans[0].rates[0].employee == Decimal("0.2")
    assert page.context["prices"].rows[0][:2] == ("$10,000 for Their spouse", "$1.00")


@pytest.mark.parametrize(
    ("code", "inputs", "where", "message"),
    [
        ("life", {"amount-step": 1000}, "amount", "multiples of salary, steps, or set amounts"),
        ("life", {"amount-multiples": "1, two"}, "amount-multiples", "“two”"),
        ("life", {"reductions-0-age": 70}, "reductions-0", "both the age and the percentage"),
        ("hsa", {"limits-hsa_limit_single": 700}, "elsewhere", "HSA Advantage HDHP › HSA deposit"),
        ("medical", {"child_age_limit": 19}, "child_age_limit", "until they are 26"),
        ("vision", {"name": "dental"}, "elsewhere", "could not tell them apart"),
        ("vision", {"when-hours_from": 30, "when-hours_under": 20}, "when-hours_from", "nobody fits"),
    ],
)
def test_contradictions_are_refused(hr_client, demo, benefit, code, inputs, where, message):
    before = year()
    assert message in errors(edit(hr_client, benefit(code), **inputs))[where]
    assert year() == before


class TestChangingTiers:
    def test_rates_are_carried_over_when_no_price_changes(self, hr_client, demo, benefit):
        response = edit(hr_client, benefit("medical"), tiers="five")
        hdhp = year().plan("medical", "HDHP_HSA")
        assert (hdhp.rates[0].employee, hdhp.hsa_deposit) == ((70, 170, 150, 150, 250), (750, *[1500] * 4))
        assert "nobody's price changed" in said(response)

    def test_otherwise_enrollment_waits_until_each_plan_has_its_rates_again(self, hr_client, demo, benefit):
        response = edit(hr_client, benefit("medical"), tiers="three")

        assert "enter the rates again for Value EPO, HSA Advantage HDHP and Standard PPO" in said(response)
        assert "Nobody can enroll until this is corrected" in hr_client.get(setup_url(2027)).text
        for plan in Plan.objects.filter(offering=benefit("medical")):
            assert 2027 in catalog.current().unready
            assert edit(hr_client, plan, **rates(100, 200, 300)).status_code == 302
        assert not catalog.current().unready

    def test_the_law_still_holds_while_the_rates_are_cleared(self, hr_client, demo, benefit):
        edit(hr_client, benefit("medical"), tiers="three")
        hdhp = Plan.objects.get(code="HDHP_HSA")
        surcharge = {"name": "Tobacco surcharge", "rate": 25, "tobacco": "on"}

        assert "until they are 26" in errors(edit(hr_client, benefit("medical"), child_age_limit=19))["child_age_limit"]
        assert "the law allows 90" in errors(add(hr_client, "startrule", waiting_days=120))["__all__"]
        assert "needs a notice" in errors(add(hr_client, "adjustment", **surcharge))["notice"]
        too_low = edit(hr_client, hdhp, **rates(100, 200, 300), **{"terms-deductible_single": 500})
        assert "deductible must be at least" in errors(too_low)["terms"]

    def test_new_rates_are_held_to_a_surcharge_that_was_added_meanwhile(self, hr_client, demo, benefit, ppo):
        edit(hr_client, benefit("medical"), tiers="three")
        add(hr_client, "adjustment", name="Tobacco surcharge", rate=200, tobacco="on", notice="Join the quit program.")
        whole_premium = {"rates-0-way": "employee_all"}

        refused = edit(hr_client, ppo, **whole_premium, **rates(100, 200, 300))

        assert "half of the employee-only premium" in errors(refused)["elsewhere"]
        assert edit(hr_client, ppo, **whole_premium, **rates(400, 800, 1200)).status_code == 302

    def test_a_list_of_hrs_own_can_gain_a_tier_in_any_place(self, hr_client, demo, benefit):
        add(hr_client, "tierlist", name="own")
        edit(hr_client, benefit("vision"), tiers="own")
        before = year().plan("vision", "standard").rates[0].employee
        new = {"tiers-4-order": 1, "tiers-4-name": "Employee + 1 child", "tiers-4-partner": "False"}

        edit(hr_client, TierList.objects.get(), **new, **{"tiers-4-children": 1})

        assert year().tiers["own"][1].code == "employee_plus_1_child"
        assert year().plan("vision", "standard").rates[0].employee == (before[0], before[2], *before[1:])

    def test_a_list_that_leaves_a_household_out_is_refused(self, hr_client, demo, benefit):
        edit(hr_client, benefit("dental"), tiers="two")
        response = edit(hr_client, TierList.objects.get(), **{"tiers-1-name": ""})
        assert "No tier in “two” fits" in errors(response)["elsewhere"]


def test_a_class_that_a_rule_names_cannot_be_deleted(hr_client, demo, benefit):
    add(hr_client, "employeeclass", name="Union staff")
    edit(hr_client, benefit("vision"), **{"when-classes": "union_staff"})

    response = hr_client.post(url_of(EmployeeClass.objects.get(), "delete"), {"post": "yes"})

    assert "was not deleted" in said(response)
    assert "Vision › who it is for" in said(response)
    assert year().classes[0].code == "union_staff"


def test_a_benefit_moves_but_not_ahead_of_one_that_it_depends_on(hr_client, demo, benefit):
    edit(hr_client, benefit("vision"), **{"when-takes": "dental"})
    order = list(year().by_code)

    assert "Nothing was moved" in said(hr_client.post(url_of(benefit("vision"), "move"), {"move": "up"}))
    assert list(year().by_code) == order
    hr_client.post(url_of(benefit("vision"), "move"), {"move": "down"})
    assert list(year().by_code).index("vision") == order.index("vision") + 1


def test_too_long_a_wait_names_one_that_is_allowed_in_hrs_words(hr_client, demo):
    [message] = errors(edit(hr_client, StartRule.objects.get(), waiting_days=90)).values()
    assert "With coverage starting on the 1st of the next month, the days after hire may be at most 59" in message


def test_a_narrower_wait_goes_ahead_of_the_one_for_everyone(hr_client, demo):
    add(hr_client, "startrule", waiting_days=180, benefits=["long_term_disability"])
    assert [rule.waiting_days for rule in year().start_rules] == [180, 0]


def test_a_surcharge_and_a_credit_go_by_a_fact(hr_client, demo):
    add(hr_client, "fact", name="Tobacco", question="Do you use tobacco?")
    surcharge = {"name": "Tobacco surcharge", "rate": "$25", "tobacco": "on", "when-fact_tobacco": "True"}

    assert "needs a notice" in errors(add(hr_client, "adjustment", **surcharge))["notice"]
    add(hr_client, "adjustment", **surcharge, notice="Join the quit program to avoid it.")
    add(hr_client, "adjustment", name="Wellness", sign=-1, rate=10, toward="medical", **{"when-fact_tobacco": "False"})

    assert [(each.rate, each.when.facts, each.toward) for each in year().adjustments] == [
        (25, {"tobacco": True}, ()),
        (-10, {"tobacco": False}, ("medical",)),
    ]


def test_someone_who_may_only_view_cannot_save(client, ppo):
    user = User.objects.create_user("auditor", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_plan"))
    client.force_login(user)

    assert ">Save<" not in client.get(url_of(ppo)).text
    assert edit(client, ppo, name="Other").status_code == 403
    assert client.post(url_of(ppo, "move")).status_code == 403
