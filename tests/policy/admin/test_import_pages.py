from django.urls import reverse

from policy.models import Employee, Provider
from tests.policy.admin.pages import said
from tests.policy.census.files import csv_of, person, upload


def test_a_preview_writes_nothing_and_apply_writes_it_all(hr_client):
    preview = upload(hr_client, "report-style.csv")
    assert "Inés Muñoz (E-7001)" in preview.text
    assert not Employee.objects.exists()
    assert "4 new, 0 changed" in said(upload(hr_client, "report-style.csv", apply=True))
    assert Employee.objects.count() == 4
    assert "nothing to apply" in upload(hr_client, "report-style.csv").text


def test_an_ssn_column_is_named_but_cannot_be_matched_or_seen(hr_client):
    page = upload(hr_client, "report-style.csv")
    assert "Tax ID (SSN) cannot be imported" in page.text
    assert "000-00" not in page.text
    assert "column-taxidssn" not in page.context["columns"].fields


def test_faults_are_listed_and_there_is_no_way_to_apply(hr_client):
    page = upload(hr_client, "faulty.csv")
    assert "5 problems to correct" in page.text
    assert 'name="apply"' not in page.text
    upload(hr_client, "faulty.csv", apply=True)
    assert not Employee.objects.exists()


def test_hr_matches_an_unknown_column_and_gives_a_default(hr_client):
    data = csv_of(person(employee_id=None, pay_frequency=None, **{"Badge no.": "B-9"}))
    page = upload(hr_client, data)
    assert [field.name for field in page.context["report"].missing] == ["employee_id", "pay_frequency"]
    assert 'name="column-badgeno"' in page.text
    upload(hr_client, data, {"column-badgeno": "employee_id", "default-pay_frequency": "monthly"}, apply=True)
    assert Employee.objects.get(employee_id="B-9").pay_frequency == "monthly"


def test_columns_chosen_for_an_earlier_file_do_no_harm(hr_client):
    assert upload(hr_client, "clean.csv", {"column-badgeno": "employee_id"}).context["report"].has_work


def test_only_what_was_previewed_is_applied(hr_client):
    seen = upload(hr_client, csv_of(person())).context["fingerprint"]
    page = upload(hr_client, csv_of(person(annual_salary="99000")), {"apply": seen})
    assert "no longer what you previewed" in page.text
    assert not Employee.objects.exists()


def test_a_files_text_stays_text(hr_client):
    page = upload(hr_client, csv_of(person(first_name="<b>Ana</b>", **{"<i>Team</i>": "x"})))
    assert "&lt;b&gt;Ana" in page.text
    assert "<b>Ana" not in page.text
    assert "<i>Team" not in page.text


def test_it_asks_for_a_file(hr_client):
    assert "Choose a file first" in hr_client.post(reverse("admin:policy_employee_import")).text


def test_providers_import_the_same_way(hr_client, demo):
    upload(hr_client, b"Provider,Plans\nDr. Ana Silva,Standard PPO\n", apply=True, page="provider")
    assert Provider.objects.get(name="Dr. Ana Silva").plans.get().code == "PPO_STANDARD"
