from datetime import date

import pytest
from django.db.models import Max
from django.urls import reverse

from policy.models import Employee
from tests.policy.admin.pages import edit, errors, url_of


def found(client, **query):
    return {row.employee_id for row in client.get("/admin/policy/employee/", query).context["cl"].result_list}


def test_search_and_filters(hr_client, demo):
    Employee.objects.filter(employee_id="E-2040").update(email="")
    assert found(hr_client, q="alex rivera") == {"E-1042"}
    assert found(hr_client, status__exact="terminated") == {"E-5220"}
    assert found(hr_client, has_email="no") == {"E-2040"}


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("employee_id", "e-3107", "Dana Okafor already has this ID"),
        ("email", "Dana.Okafor@juniper.example", "cannot be shared"),
        ("birth_date", "2085-08-22", "in the future"),
        ("birth_date", "2015-08-22", "under 14"),
        ("termination_date", "2020-01-01", "before the hire date"),
        ("termination_date", "2026-11-04", "has passed"),
        ("weekly_hours", 80, "less than or equal to 79"),
        ("state", "ZZ", "valid choice"),
    ],
)
def test_bad_facts_are_refused(hr_client, alex, field, value, message):
    assert message in errors(edit(hr_client, alex, **{field: value}))[field]


def test_ending_someone_with_coverage_needs_a_date_and_ends_it_that_month(hr_client, alex, ppo_record, set_date):
    set_date("2027-03-12")
    assert "termination date is needed" in errors(edit(hr_client, alex, status="terminated"))["termination_date"]
    edit(hr_client, alex, status="terminated", termination_date="2027-03-10")
    assert alex.coverage_lines.current().aggregate(last=Max("ends_on"))["last"] == date(2027, 3, 31)


def test_someone_with_coverage_needs_a_calendar_for_a_new_frequency(hr_client, alex, ppo_record):
    assert "Add that pay calendar first" in errors(edit(hr_client, alex, pay_frequency="weekly"))["pay_frequency"]


def test_the_page_links_to_their_coverage_and_a_preview_of_their_chat(hr_client, alex):
    page = hr_client.get(url_of(alex)).text
    for name in ("coverage", "preview"):
        assert reverse(f"admin:enrollment_{name}", args=[alex.pk]) in page


def test_only_someone_with_no_records_can_be_deleted(hr_client, alex, ppo_record):
    for employee in (alex, Employee.objects.get(employee_id="E-2040")):
        hr_client.post(url_of(employee, "delete"), {"post": "yes"})
    assert found(hr_client) & {"E-1042", "E-2040"} == {"E-1042"}
