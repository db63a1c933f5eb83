import re

import pytest
from django.apps import apps

from policy.directory import ssns
from policy.directory.census.headings import is_private
from policy.models import Employee, Employer, Ssn
from tests.policy.census.files import ANA, csv_of, fault, person, read, run, upload

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("heading", ["SSN", "Tax ID (SSN)", "EmployeeSSN", "ssn_last4", "Social Security #", "SS#"])
def test_an_ssn_column_cannot_be_matched_to_a_field(heading):
    data = csv_of(person(employee_id=None, **{heading: "000123456"}))
    assert "never imported" in run(data, columns={heading: "employee_id"}).errors[0].message


@pytest.mark.parametrize("heading", ["Business Name", "Class Number", "Marketing", "Associate ID"])
def test_other_columns_are_not_taken_for_one(heading):
    assert not is_private(heading)


@pytest.mark.parametrize("field", [*ANA, "email", "state"])
def test_one_in_the_wrong_column_is_refused_without_being_repeated(field):
    report = run(csv_of(person(**{field: "000-12-3456"})))
    assert "Social Security number" in report.errors[0].message
    assert "3456" not in repr(report)


@pytest.mark.parametrize("field", [name for name in ANA if name != "employee_id"])
def test_nor_is_one_without_its_hyphens(field):
    report = run(csv_of(person(**{field: "900123456"})))
    assert report.errors
    assert "456" not in repr(report)


def test_an_id_that_is_the_ssn_is_refused():
    assert "Social Security number" in fault(csv_of(person(employee_id="900123456", SSN="900-12-3456"))).message


def test_kept_numbers_are_never_in_the_clear(demo, hr_client, caplog):
    Employer.objects.update(keeps_ssns=True)
    first, second = (
        csv_of(person(SSN=x), person(employee_id="2", SSN="XXX-XX-1111")) for x in ("12345678", "219-09-9999")
    )
    shown = ""
    for data, number in ((first, "012345678"), (second, "219099999")):
        shown += upload(hr_client, data).content.decode() + str(read(data))
        upload(hr_client, data, apply=True)
        assert [each.number for each in ssns.of(Employee.objects.values("pk")).values()] == [number]
        assert not run(data).has_work
    shown += repr(fault(csv_of(person(SSN="219-09-999"))))
    stored = str([list(model._base_manager.values()) for model in apps.get_models() if model._meta.managed])
    assert not re.search(r"12-?34-?5678|219-?09-?999", shown + stored + caplog.text)


def test_with_keeping_off_the_column_is_left_out():
    report = run(csv_of(person(SSN="219-09-9999")), apply=True)
    assert (report.ignored, Ssn.objects.count()) == (["SSN"], 0)
