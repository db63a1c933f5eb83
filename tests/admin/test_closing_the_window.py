import pytest
from django.urls import reverse

from enrollment.jobs import closing
from enrollment.models import Record
from policy import catalog
from policy.models import Plan, PlanYear
from policy.rules.elections import WAIVER, Elections, Share
from tests.ledger.desk import EPO, HDHP, PPO, Desk, add_next_year, hire, queries_for, set_rates
from tests.policy.rules.cases import CHILD, SPOUSE, person


@pytest.fixture
def desk(alex):
    desk = Desk(alex)
    desk.submit(medical=HDHP, people=[CHILD], hsa=2400, limited_fsa=500, dependent_care=1000, dental="basic", life=1)
    return desk


@pytest.fixture
def page(desk):
    year = add_next_year()
    desk.on("11-21")
    return reverse("admin:enrollment_defaults", args=[year.pk])


def defaulted():
    return {each.employee.employee_id: each.statement for each in Record.objects.filter(source="default")}


def waives_everything(statement):
    elections = statement.elections
    return elections == Elections(people=(), choices=dict.fromkeys(elections.choices, WAIVER)) and not statement.quotes


def test_the_preview_writes_nothing_and_says_what_is_lost(hr_client, page):
    response = hr_client.get(page)

    assert [count for *_, count in response.context["groups"]] == [0, 1, 2, 0]
    assert "Ends: limited-purpose FSA, dependent-care FSA." in response.text
    assert not defaulted()


def test_applying_keeps_plans_at_new_prices_and_is_safe_to_repeat(hr_client, desk, page, mailoutbox, monkeypatch):
    monkeypatch.setattr(closing.Apply, "piece_size", 2)
    set_rates(HDHP, [70, 170, 200, 250], year=2028)

    assert "applies to 3 people" in hr_client.post(page, {"default": "keep"}, follow=True).text
    assert "Nobody was left" in hr_client.post(page, {"default": "keep"}, follow=True).text

    assert set(defaulted()) == {"E-1042", "E-3107", "E-4415"}
    assert waives_everything(defaulted()["E-3107"])
    assert set(desk.paycheck("2028-01-15")) == {"medical", "hsa", "dental", "life"}
    assert (desk.paycheck("2028-01-15")["medical"], desk.paycheck("2028-01-15")["hsa"]) == (100, 100)
    assert sum("the default applies" in each.body for each in mailoutbox) == 3


def test_hr_can_make_the_default_a_waiver_but_must_preview_that(hr_client, desk, page):
    PlanYear.objects.update(default_election="waive")
    catalog.mark_edited()
    assert "has been changed since this preview" in hr_client.post(page, {"default": "keep"}, follow=True).text

    hr_client.post(page, {"default": "waive"})

    assert waives_everything(defaulted()["E-1042"])
    assert desk.paycheck("2028-01-15") == {}


def test_it_waits_for_the_last_day_to_end(hr_client, desk, page):
    desk.on("11-20")

    assert "Nothing was applied" in hr_client.post(page, {"default": "keep"}, follow=True).text
    assert not defaulted()


def test_a_retired_plan_is_not_carried_over_in_silence(hr_client, page):
    plan = Plan.objects.get(code=HDHP, offering__plan_year__year=2028)
    plan.retired = True
    plan.save()

    response = hr_client.get(page)

    [loser] = response.context["people"]
    assert (response.context["shown"], loser["name"]) == ("lose", "Alex Rivera (E-1042)")
    assert "Loses medical: HSA Advantage HDHP is not open to them in 2028, and nothing replaces it." in response.text
    assert "Ends: HSA" in response.text


def test_a_plan_that_replaces_another_takes_over_its_members(hr_client, desk, page):
    plan = Plan.objects.get(code=HDHP, offering__plan_year__year=2028)
    plan.code, plan.name, plan.replaces = "NEW", "New HDHP", [HDHP]
    plan.save()
    preview = hr_client.get(page)

    hr_client.post(page, {"default": "keep"})

    assert (preview.context["losing"], "Medical moves to New HDHP." in preview.text) == (0, True)
    assert desk.spans("medical", "plan_code")[-1] == ("01-01", "12-31", "NEW")


def test_the_preview_names_a_child_who_ages_out_and_what_a_waiver_takes(hr_client, desk, page):
    desk.on("2026-11-05").submit(people=[CHILD, person("Jo", "child", "2001-12-31")])
    desk.on("11-21")
    assert "Jo loses medical and dental: over the age limit." in hr_client.get(page).text

    PlanYear.objects.update(default_election="waive")
    catalog.mark_edited()
    assert "Loses dental: the default keeps nothing." in hr_client.get(page).text


def test_who_is_left_alone_or_passed_over(hr_client, desk, page):
    chose, waits = Desk(hire(1), "11-05"), Desk(hire(2))
    chose.submit(medical=EPO)
    waits.submit(medical=PPO)
    waits.on("11-21").submit("marriage", "11-10", people=[SPOUSE])
    hire(3, hire_date="2027-10-22")
    hire(4, pay_frequency="weekly")
    hire(5, hire_date="2027-10-21")

    hr_client.post(page, {"default": "keep"})

    assert {each for each in defaulted() if each.startswith("T")} == {"T-5"}
    assert [each["notes"] for each in hr_client.get(page).context["people"]] == [
        ["A 2027 life event is waiting. Decide it first."],
        ["A new hire, who may enroll through November 21, 2027."],
        ["2028 has no pay calendar for their pay frequency."],
    ]


def test_elections_that_no_longer_pass_the_rules_hold_up_nobody_else(hr_client, desk, page):
    desk.on("2026-11-05").submit(beneficiaries=[Share.named("Pat Lee", relationship="other", percent=100)])
    desk.on("11-21").edit(first_name="Pat", last_name="Lee")

    hr_client.post(page, {"default": "keep"})

    assert set(defaulted()) == {"E-3107", "E-4415"}
    assert "no longer pass the rules" in hr_client.get(page).text


def test_the_preview_makes_the_same_queries_at_any_size(hr_client, page):
    before = queries_for(hr_client, page)
    for number in range(2):
        Desk(hire(number)).submit(medical=HDHP, hsa=100)

    assert queries_for(hr_client, page) == before
