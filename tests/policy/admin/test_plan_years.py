import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from policy import catalog
from policy.models import Employee, LegalCeilings, PayDate, Plan, PlanYear, Provider
from policy.plan_file import writing
from policy.rules.codes import Frequency
from policy.setup.places import setup_url
from tests.employers import text_of
from tests.policy.admin.pages import edit, errors, said, save, url_of

WINDOW = {"enrollment_opens": "2027-11-01", "enrollment_closes": "2027-11-19"}


def test_the_first_plan_year_leads_to_its_plans(hr_client):
    response = save(hr_client, "/admin/policy/planyear/add/", year=2028, **WINDOW)
    assert response.url == setup_url(2028)
    assert "Nobody can enroll until the year has its benefits" in hr_client.get(response.url).text


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("enrollment_closes", "2026-10-31", "closes before it opens"),
        ("enrollment_opens", "2025-11-01", "within a year of the plan year's start"),
        ("enrollment_opens", "0001-01-01", "at least 2000"),
        ("new_hire_days", 9999999, "less than or equal to 365"),
        ("start_month", 7, "pay calendars would have the wrong dates"),
    ],
)
def test_contradictions_are_refused(hr_client, year, field, value, message):
    before = catalog.current().years
    assert message in errors(edit(hr_client, year, **{field: value}))[field]
    assert catalog.current().years == before


def test_it_names_a_pay_frequency_that_has_no_calendar(hr_client, year):
    Employee.objects.filter(employee_id="E-1042").update(pay_frequency="weekly")
    assert "Employees who are paid weekly cannot enroll" in hr_client.get(setup_url(2027)).text


def test_every_link_on_the_set_up_page_opens(hr_client, employer):
    page = hr_client.get(setup_url(employer("software").year))
    links = set(re.findall(r'href="(/admin/(?:policy|enrollment)/[^"#]*)', page.text))
    assert len(links) > 30
    assert {hr_client.get(each.replace("&amp;", "&"), follow=True).status_code for each in links} == {200}


def test_copying_brings_plans_networks_and_the_new_years_pay_dates(hr_client, year):
    Plan.objects.filter(code="EPO_VALUE").update(retired=True)
    PayDate.objects.filter(date="2027-12-24").update(date="2027-12-23")
    catalog.mark_edited()
    assert 'value="2027-11-20"' in hr_client.get(url_of(year, "copy")).text

    page = hr_client.post(url_of(year, "copy"), WINDOW, follow=True)

    old, new = (catalog.current().years[each] for each in (2027, 2028))
    assert (new.enrollment_closes, new.by_code["healthcare_fsa"].most) == (date(2027, 11, 19), 3300)
    assert new.benefits == (old.benefits[0].but(plans=old.benefits[0].plans[1:]), *old.benefits[1:])
    chen = Provider.objects.get(name="Dr. Maya Chen")
    assert {plan.code for plan in chen.plans.filter(offering__plan_year__year=2028)} == {"HDHP_HSA", "PPO_STANDARD"}
    assert new.pay_dates[Frequency.BIWEEKLY][:2] == (date(2028, 1, 7), date(2028, 1, 21))
    assert new.pay_dates[Frequency.SEMIMONTHLY][2:4] == (date(2028, 2, 15), date(2028, 2, 29))
    assert "The legal ceilings for 2028 are not on file" in page.text


@pytest.mark.parametrize("name", ["university", "state-college", "city"])
def test_a_copy_has_all_of_any_employers_year(hr_client, employer, name):
    year = employer(name).year
    response = save(hr_client, url_of(PlanYear.objects.get(), "copy"))

    old, new = (catalog.current().years[each] for each in (year, year + 1))
    assert response.url == setup_url(year + 1)
    assert new.starts_on == old.starts_on.replace(year=year + 1)
    for part in ("classes", "facts", "start_rules", "tiers", "benefits", "adjustments"):
        assert getattr(new, part) == getattr(old, part)
    for key, days in old.pay_dates.items():
        assert abs(len(new.pay_dates[key]) - len(days)) <= 1
        assert new.starts_on <= new.pay_dates[key][0] <= new.pay_dates[key][-1] <= new.ends_on


def test_copying_twice_makes_one_year(hr_client, year):
    plans = Plan.objects.count()
    hr_client.post(url_of(year, "copy"), WINDOW)
    assert "already a 2028 plan year" in said(hr_client.post(url_of(year, "copy"), WINDOW))
    assert Plan.objects.count() == 2 * plans


def test_a_copy_offers_nothing_that_the_new_ceilings_forbid(hr_client, year):
    figures = LegalCeilings.objects.values().get(year=2027)
    stricter = {"id": None, "year": 2028, "healthcare_fsa_limit": 3000, "hdhp_deductible_single": 2600}
    LegalCeilings.objects.create(**figures | stricter)

    response = hr_client.post(url_of(year, "copy"), WINDOW)

    most = catalog.current().years[2028].by_code["healthcare_fsa"].most
    assert (most, Plan.objects.get(retired=True).code) == (3000, "HDHP_HSA")
    assert "lowered to the legal ceiling of $3,000" in said(response)
    assert "copied as retired" in said(response)


def test_add_plan_is_for_the_year_being_worked_on(hr_client, year):
    hr_client.post(url_of(year, "copy"), WINDOW)
    for each in (2028, 2027):
        hr_client.get(setup_url(each))
        assert f"Add a plan to Dental ({each})" in hr_client.get("/admin/policy/plan/add/?benefit=dental").text


def upload(client, text, **fields):
    return client.post(
        "/admin/policy/planyear/import/", {"file": SimpleUploadedFile("a.toml", text.encode()), **fields}
    )


class TestPlanFiles:
    def test_a_file_is_previewed_then_applied_and_downloads_as_it_went_in(self, hr_client):
        preview = upload(hr_client, text_of("software"))
        assert "Benefit “Medical”" in preview.text
        assert not PlanYear.objects.exists()

        upload(hr_client, text_of("software"), apply=preview.context["preview"].fingerprint)

        download = hr_client.get(url_of(PlanYear.objects.get(), "export"))
        assert download["Content-Disposition"].startswith("attachment")
        assert "nothing to apply" in upload(hr_client, download.text).text

    def test_apply_saves_only_what_was_previewed(self, hr_client, year):
        text = writing.as_toml(writing.on_file(2027))
        preview = upload(hr_client, text.replace("most = 3300", "most = 3000", 1))
        assert preview.context["changes"] == [("Benefit “Healthcare FSA” › the most", "3300", "3000")]

        other = upload(hr_client, text.replace("most = 3300", "most = 1"), apply=preview.context["preview"].fingerprint)

        assert "no longer what you previewed" in other.text
        assert catalog.current().years[2027].by_code["healthcare_fsa"].most == 3300

    def test_a_file_that_cannot_be_used_names_the_place_and_the_cause(self, hr_client):
        page = upload(hr_client, text_of("software", ("starts_on", "start_on")))
        assert "year: unknown key “start_on”" in page.text
        assert "Apply these changes" not in page.text


class TestASampleEmployee:
    SAMPLE = {"sample-age": 40, "sample-salary": "$78,000", "sample-hours": 40, "sample-frequency": "semimonthly"}

    def test_their_choices_are_priced_for_a_paycheck(self, hr_client, year):
        family = {"sample-partner_age": 38, "sample-children": "8, 8"}
        chosen = {"choice-medical": "PPO_STANDARD:0", "choice-dental": "premium:0", "choice-healthcare_fsa": "1,200"}
        prices = hr_client.get(url_of(year, "quote"), self.SAMPLE | family | chosen).context["prices"]
        assert [row[1] for row in prices.rows] == ["$220.00", "$50.00", "$48.00"]
        assert prices.total == "$318.00"

    @pytest.mark.parametrize(
        ("given", "message"),
        [
            ({"sample-hours": 10}, "30"),
            ({"choice-healthcare_fsa": "9000"}, "$3,300"),
            ({"choice-healthcare_fsa": "lots"}, "Enter a number"),
            ({"sample-age": 999}, "Correct the sample employee"),
        ],
    )
    def test_it_says_why_there_is_no_price(self, hr_client, year, given, message):
        assert message in hr_client.get(url_of(year, "quote"), self.SAMPLE | given).context["prices"].problem
