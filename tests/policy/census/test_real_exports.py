"""What HR systems really write."""

import io
import zipfile

import pytest

from policy.directory.census.names import full_name
from tests.policy.census.files import book_of, csv_of, fault, person, read, run, sample, saved

pytestmark = pytest.mark.django_db


def test_an_exit_date_is_a_termination_date():
    report = run(sample("census-exit-date.csv"))
    assert [(each.row, each.column) for each in report.errors] == [(2, "Exit Date")]
    assert str(report.items[0].values["termination_date"]) == "2025-01-10"


def test_other_systems_headings():
    theirs = {"Gusto employee ID": "G1", "EMAIL_WORK": "a@example.com", "DOT": "2025-01-10", "Province/State": "OR"}
    row = person(employee_id=None, weekly_hours=None, status="T", **theirs, **{"Standard Hours Per Week": "32"})
    assert {"G1", "a@example.com", "2025-01-10", "OR", "32.00"} <= set(read(csv_of(row))[0].values())


def test_ignored_dates_and_addresses_are_pointed_out():
    rows = [person(employee_id=f"E-{n}", Gone="", Contact="a@example.com", Team="Sales") for n in range(9)]
    rows[-1]["Gone"] = "3/15/2024"
    notes = run(csv_of(*rows)).notes
    assert "“Gone”" in notes["ignored dates"]
    assert "“Contact”" in notes["ignored email addresses"]
    assert "Team" not in str(notes)


def test_matches_are_remembered_once_applied_and_can_be_changed():
    data = csv_of(person(employee_id=None, annual_salary=None, Badge="B-1", Door="D-1", Comp="70000"))
    columns = {"Badge": "employee_id", "Comp": "annual_salary"}
    run(data, columns=columns)
    assert [each.column for each in run(data).errors] == ["Employee ID", "Annual salary"]
    run(data, columns=columns, apply=True)
    again = run(data)
    assert len(again.unchanged) == 1
    assert "“Badge” is “Employee ID”" in again.notes["remembered"]
    assert read(data, columns={"Door": "employee_id"})[0]["employee_id"] == "D-1"
    assert read(csv_of(person()))[0]["employee_id"] == "E-1"


@pytest.mark.parametrize("heading", ["Pay rate", "Salary"])
def test_one_pay_column_with_its_unit_beside_it(heading):
    pay = {"Year": "65000.00 USD", "Hour": "25.00 USD", "Month": "5000", "Week": "1000", "Pay Period": "2500"}
    rows = [person(employee_id=x, annual_salary=None, **{heading: y, "Paid per": x}) for x, y in pay.items()]
    assert [float(each["annual_salary"]) for each in read(csv_of(*rows))] == [65000, 52000, 60000, 52000, 65000]


def test_a_pay_rate_needs_its_unit():
    assert fault(csv_of(person(annual_salary=None, **{"Pay rate": "25"}))).column == "Paid per"


def test_hours_are_judged_as_a_column_and_can_be_per_pay_period():
    hours = [("40", "B"), ("80", "B"), ("48", "B"), ("86.66", "S"), ("65", "S"), ("40", "W")]
    rows = [
        person(employee_id=f"E-{n}", weekly_hours=None, pay_frequency=paid, **{"Standard Hours": each})
        for n, (each, paid) in enumerate(hours)
    ]
    report = run(csv_of(*rows))
    assert (len(report.errors), report.items) == (1, [])
    assert "whole column" in report.errors[0].message
    people = read(csv_of(*rows), columns={"Standard Hours": "period_hours"})
    assert [float(each["weekly_hours"]) for each in people] == [20, 40, 24, 40, 30, 40]


def test_one_day_first_column_puts_the_others_in_doubt():
    data = sample("census-day-first.csv")
    assert fault(data).column == "Birth Date"
    assert read(data.replace(b"Birth Date", b"Birth Date (DD/MM/YYYY)"))[0]["birth_date"] == "1990-09-03"
    assert read(data.replace(b"Birth Date", b"Birth Date (MM/DD/YYYY)"))[0]["birth_date"] == "1990-03-09"


def test_a_second_heading_row_and_dependents_are_skipped():
    data = sample("census-with-dependents.csv")
    report = run(data)
    assert ([each.name for each in report.items], report.errors) == (["Ren Cole (E-8004)"], [])
    assert report.notes["headings"].endswith("row 2.")
    assert report.notes["dependents"].endswith("row 4.")
    day_first = data.replace(b"MM/DD", b"DD/MM").replace(b"04/17", b"04/07").replace(b"09/01/2015", b"2015-09-01")
    assert read(day_first)[0]["birth_date"] == "1982-07-04"


def test_an_emergency_contacts_relationship_skips_nobody():
    assert len(read(csv_of(person(Relationship="Spouse")))) == 1


def with_xml(book, old, new):
    source, file = zipfile.ZipFile(io.BytesIO(saved(book))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(old, new, 1) if "sheet1" in name else source.read(name))
    return file.getvalue()


def test_a_formula_with_no_stored_value_is_named():
    book = book_of(person(email='=B2&"@example.com"'))
    problem = fault(saved(book))
    assert (problem.row, problem.column, problem.message[:4]) == (2, "email", "“J2”")
    came_to_nothing = with_xml(book, b'<c r="J2"', b'<c r="J2" t="str"')
    assert read(came_to_nothing)[0]["email"] == ""


def test_too_many_columns():
    wide = person(**{f"Extra {n}": "x" for n in range(500)})
    empty_cells = with_xml(book_of(person()), b"</row>", b"<c/>" * 300_000 + b"</row>")
    for data in (csv_of(wide), saved(book_of(wide)), b"," * 100_000, empty_cells):
        assert "more than 500 columns" in fault(data).message
    assert len(read(csv_of(person()).replace(b"\r\n", b"," * 16_000 + b"\r\n"))) == 1


def test_credentials_notes_and_single_names():
    people = read(sample("census-name-extras.csv")) + read(sample("census-one-name.csv"))
    people += read(csv_of(person(last_name=""), person(employee_id="2", first_name="FNU", last_name="Quill, RN")))
    expected = [("Dana", "Quill"), ("Fay", "Marsh"), ("Sukarni", ""), ("Ana", ""), ("Quill", "")]
    assert [(each["first_name"], each["last_name"]) for each in people] == expected


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("Quill, Dana, RN, BSN", "Dana", "Quill"),
        ("Quill RN, Dana M.", "Dana", "Quill"),
        ("Dana Quill Ph.D.", "Dana", "Quill"),
        ("Sam Ito, Jr., MD", "Sam", "Ito Jr."),
        ('Ito, Robert "Bob"', "Robert", "Ito"),
        ("Van Tran, Do", "Do", "Van Tran"),
        ("VAN TRAN, DO", "DO", "VAN TRAN"),
        ("Smith, JD", "JD", "Smith"),
    ],
)
def test_whole_names(text, first, last):
    assert full_name(text) == (first, last)


def test_no_date_is_blank():
    assert not any("termination_date" in each for each in read(sample("census-no-date.csv")))
    assert run(sample("census-no-date.csv")).notes["no date"].endswith("rows 2, 3.")
    assert read(csv_of(person(rehire_date="1900-01-01")))[0]["hire_date"] == "2020-01-06"


def test_someone_who_never_started_is_a_cancelled_hire():
    report = run(sample("census-never-started.csv"), apply=True)
    assert report.applied
    assert "cancelled hire" in report.notes["never started"]


def test_blank_cells_keep_what_is_on_file():
    details = {"email": "ana@example.com", "Gender": "Female", "address_1": "1 Elm St", "address_2": "4B"}
    details |= {"city": "Salem", "state": "OR", "zip": "97301"}
    run(csv_of(person(**details)), apply=True)
    blanks = dict.fromkeys([*details, "annual_salary", "weekly_hours", "pay_frequency"], "")
    report = run(csv_of(person(status="T", **blanks), person(employee_id="E-2", status="T", **blanks)), apply=True)
    assert report.applied
    assert [each.label for each in report.changed[0].changes] == ["Status"]
    [moved] = read(csv_of(person(address_1="2 Oak Ave")))
    assert (moved["sex"], moved["address_1"], "address_2" in moved) == ("F", "2 Oak Ave", False)


def test_damaged_names_are_pointed_out_and_do_not_replace_whole_ones():
    damaged = ["?ukasz", "Jos?", *(each.encode("mac_roman").decode("cp1252") for each in ("Muñoz", "García", "Émile"))]
    rows = [person(employee_id=f"E-{n}", first_name=x) for n, x in enumerate([*damaged, "Ji-woo", "D’Andre", "Miloš"])]
    assert run(csv_of(*rows)).notes["damaged"].count(" in row ") == len(damaged)
    run(csv_of(person(first_name="Łukasz")), apply=True)
    assert run(csv_of(person(first_name="?ukasz"))).unchanged
