import json
from contextlib import nullcontext

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from policy.directory.census import importer
from policy.models import Employee, Provider
from tests.policy.census.files import SAMPLES, csv_of, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def census(capsys):
    def command(*arguments, fails=False):
        with pytest.raises(CommandError, match="Nothing was imported") if fails else nullcontext():
            call_command("import_census", *map(str, arguments))
        return capsys.readouterr()

    return command


def test_json_on_a_database_with_nothing_in_it(census):
    output = census(SAMPLES / "report-style.csv", "--json").out
    result = json.loads(output)
    assert result["employees"][0] == {
        "employee_id": "E-7001",
        "first_name": "Inés",
        "last_name": "Muñoz",
        "email": "ines.munoz@example.com",
        "birth_date": "1964-07-10",
        "hire_date": "2019-03-04",
        "status": "active",
        "weekly_hours": "40.00",
        "annual_salary": "91500.00",
        "pay_frequency": "biweekly",
        "state": "MA",
    }
    assert (result["errors"], result["ignored_columns"]) == ([], ["Tax ID (SSN)", "Home Department Description"])
    assert "000-00" not in output
    assert not Employee.objects.exists()


@pytest.mark.parametrize(("name", "rows"), [("faulty.csv", [3, 4, 5, 6, 7]), ("missing.csv", [None])])
def test_errors_fail_the_command_and_are_still_json(census, name, rows):
    result = json.loads(census(SAMPLES / name, "--json", "--apply", fails=True).out)
    assert [error["row"] for error in result["errors"]] == rows
    assert not Employee.objects.exists()


def test_a_preview_lists_changes_and_absences(census, tmp_path):
    census(SAMPLES / "clean.csv", "--apply")
    file = tmp_path / "raise.csv"
    file.write_text(
        "\n".join((SAMPLES / "clean.csv").read_text("utf-8").splitlines()[:3]).replace("91500", "95000"), "utf-8"
    )
    output = census(file).out
    assert "Inés Muñoz (E-7001): Annual salary from 91,500.00 to 95,000.00" in output
    assert "Unchanged: 1\nAbsent from the file, and left as they are: 2" in output


def test_columns_and_defaults(census, tmp_path):
    file = tmp_path / "odd.csv"
    file.write_bytes(csv_of(person(employee_id=None, status=None, Badge="B-9")))
    assert "--column HEADER=FIELD" in census(file, fails=True).out
    census(file, "--apply", "--column", "Badge=employee_id", "--default", "status=leave")
    assert Employee.objects.get(employee_id="B-9").status == "leave"


def test_progress_goes_to_standard_error(census, monkeypatch):
    monkeypatch.setattr(importer, "PROGRESS_EVERY", 2)
    output = census(SAMPLES / "clean.csv", "--json", "--apply")
    assert output.err.splitlines() == ["Read 2 rows", "Read 4 rows"]
    assert json.loads(output.out)["applied"]


def test_an_unmigrated_database_is_explained():
    MigrationRecorder.Migration.objects.all().delete()
    with pytest.raises(CommandError, match=r"manage\.py migrate"):
        call_command("import_census", str(SAMPLES / "clean.csv"))


def test_providers_have_the_same_command(demo, tmp_path, capsys):
    file = tmp_path / "ppo.csv"
    file.write_text("Name\nTotal Wellness\n")
    call_command("import_providers", str(file), "--apply", "--json", "--default", "plans=PPO_STANDARD")
    assert json.loads(capsys.readouterr().out)["providers"][0]["plans"] == [{"year": 2027, "code": "PPO_STANDARD"}]
    assert Provider.objects.filter(name="Total Wellness").exists()
