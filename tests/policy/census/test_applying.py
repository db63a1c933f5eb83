from datetime import date

import pytest
from django.db.models import Max

from benefits_site.sign_in.accounts import user_for
from policy.audit import history
from policy.audit.changes import FieldChange
from policy.directory.census.importer import NotSaved
from policy.models import Employee
from tests.chat import SINGLE
from tests.policy.census.files import csv_of, fault, person, run, sample, upload

pytestmark = pytest.mark.usefixtures("demo")


def alex_with(**changes):
    facts = {"employee_id": "E-1042", "first_name": "Alex", "last_name": "Rivera", "birth_date": "1985-08-22"}
    job = {"hire_date": "2024-06-10", "annual_salary": "78000", "pay_frequency": "semimonthly"}
    return csv_of(person(**facts | job | changes))


def everyone():
    return list(Employee.objects.values()), Employee.history.count()


def test_importing_twice_changes_nothing():
    run(sample("clean.csv"), apply=True)
    before = everyone()
    for name in ("clean.csv", "report-style.csv", "excel-windows.csv"):
        assert len(run(sample(name), apply=True).unchanged) == 4
    assert everyone() == before


def test_a_faulty_file_names_its_five_rows_and_imports_nothing():
    before = everyone()
    report = run(sample("faulty.csv"), apply=True)
    assert [(problem.row, problem.column) for problem in report.errors] == [
        (3, "birth_date"),
        (4, "employee_id"),
        (5, "annual_salary"),
        (6, "weekly_hours"),
        (7, "pay_frequency"),
    ]
    assert everyone() == before


def test_a_failure_while_saving_leaves_nothing_behind(monkeypatch):
    monkeypatch.setattr(history, "record", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(NotSaved, match="ZeroDivisionError"):
        run(sample("clean.csv"), apply=True)
    assert Employee.objects.count() == 5


def test_a_change_is_shown_by_field_and_touches_nothing_else(alex, django_user_model):
    alex.user = django_user_model.objects.create_user("alex")
    alex.save()
    before = {row["employee_id"]: row for row in Employee.objects.values()}

    report = run(alex_with(annual_salary="80000"), apply=True)

    assert report.changed[0].changes == (FieldChange("Annual salary", "78,000.00", "80,000.00"),)
    assert len(report.absent) == 4
    before["E-1042"]["annual_salary"] = 80000
    assert {row["employee_id"]: row for row in Employee.objects.values()} == before
    latest = alex.history.first()
    assert (latest.annual_salary, latest.history_change_reason) == (80000, "Census import of census.csv")


def test_letter_case_alone_is_no_change():
    assert len(run(alex_with(employee_id="e-1042", first_name="ALEX", last_name="RIVERA")).unchanged) == 1


def test_an_id_that_lost_its_zeros_does_not_become_a_second_person():
    run(csv_of(person(employee_id="007003")), apply=True)
    assert "leading zeros from Ana Silva (007003)" in fault(csv_of(person(employee_id="7003"))).message


def test_one_persons_id_is_not_handed_to_another():
    assert "belongs to Alex Rivera" in fault(csv_of(person(employee_id="E-1042"))).message


def test_a_likely_duplicate_and_a_shared_address_are_pointed_out():
    notes = run(alex_with(employee_id="NEW-1", email="alex.rivera@juniper.example")).notes
    assert "name and birth date of Alex Rivera (E-1042)" in notes["twice"]
    assert "alex.rivera@juniper.example" in notes["emails"]


def test_an_unlikely_value_passes_once_hr_has_entered_it_by_hand():
    data = alex_with(annual_salary="9000")
    assert "enter it on the employee's page first" in fault(data).message
    Employee.objects.filter(employee_id="E-1042").update(annual_salary=9000)
    assert len(run(data).unchanged) == 1


@pytest.mark.parametrize(
    ("column", "defaults"), [({"termination_date": "3/10/2027"}, {}), ({}, {"termination_date": "2027-03-10"})]
)
def test_ending_someone_with_coverage_needs_a_date_and_ends_it(chat, alex, set_date, column, defaults):
    chat.submit(*SINGLE)
    set_date("2027-03-12")
    assert "termination date is needed" in fault(alex_with(status="T")).message
    report = run(alex_with(status="T", **column), defaults=defaults, apply=True)
    assert "ends coverage for Alex Rivera" in report.notes["leavers"]
    assert report.losing_coverage == ["Alex Rivera (E-1042): Last day of work is March 10, 2027."]
    assert alex.coverage_lines.current().aggregate(last=Max("ends_on"))["last"] == date(2027, 3, 31)


def test_someone_with_coverage_moves_only_to_a_frequency_that_has_a_calendar(chat):
    assert run(alex_with(pay_frequency="weekly")).errors == []
    chat.submit(*SINGLE)
    assert "deductions would stop" in fault(alex_with(pay_frequency="weekly")).message
    assert run(alex_with(pay_frequency="biweekly")).errors == []


def test_a_default_termination_date_is_only_for_leavers_who_have_none():
    noor = person(employee_id="E-5220", first_name="Noor", status="T")
    run(csv_of(noor, person()), defaults={"termination_date": "2026-11-01"}, apply=True)
    left = dict(Employee.objects.values_list("employee_id", "termination_date"))
    assert (left["E-5220"], left["E-1"]) == (date(2026, 9, 18), None)


@pytest.mark.parametrize("left", [None, "", "2026-09-18", "12/31/9999", "00/00/0000"])
def test_a_rehire_loses_the_old_termination_date(left):
    noor = person(employee_id="E-5220", first_name="Noor", hire_date="2026-11-02", termination_date=left)
    run(csv_of(noor), apply=True)
    assert Employee.objects.values_list("status", "termination_date").get(employee_id="E-5220") == ("active", None)


def test_the_preview_warns_when_lower_hours_would_end_coverage(chat):
    assert "hours" not in run(alex_with(weekly_hours="20")).notes
    chat.submit(*SINGLE)
    assert "hours" not in run(alex_with(weekly_hours="30")).notes
    assert "ends coverage for Alex Rivera" in run(alex_with(weekly_hours="20")).notes["hours"]


def test_the_preview_warns_when_a_rehire_would_be_billed_for_the_gap(chat, set_date):
    chat.submit(*SINGLE)
    set_date("2027-04-01")
    run(alex_with(status="T", termination_date="2027-03-31"), apply=True)
    set_date("2027-10-01")
    assert "undoes the termination of Alex Rivera" in run(alex_with(status="A")).notes["returns"]
    assert "returns" not in run(alex_with(status="A", hire_date="2027-10-01")).notes


def test_a_new_address_signs_out_whoever_had_the_old_one(client, alex):
    client.force_login(user_for(alex))
    run(alex_with(email=alex.email, annual_salary="79000"), apply=True)
    assert client.get("/chat/").status_code == 200

    run(alex_with(email="other@juniper.example"), apply=True)

    assert client.get("/chat/").status_code == 302


def test_the_preview_names_first_those_who_would_lose_coverage(chat, hr_client, set_date):
    chat.submit(*SINGLE)
    set_date("2027-03-12")
    page = upload(hr_client, alex_with(weekly_hours="20")).content.decode()
    assert page.index("Alex Rivera (E-1042): Hours fall from 40 to 20 a week.") < page.index("policy-counts")
    set_date("2028-03-12")
    assert run(alex_with(status="T", termination_date="2028-03-01")).losing_coverage == []
