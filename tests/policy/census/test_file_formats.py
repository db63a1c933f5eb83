import csv
import io
import unicodedata
import zipfile
from datetime import date, datetime, timedelta

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from policy.directory.census import sheets, workbooks
from policy.directory.census.employee_rows import LAYOUT
from policy.directory.census.employees import CensusImporter
from policy.directory.census.headings import Layout
from tests.policy.census.files import book_of, csv_of, fault, person, read, run, sample, saved

pytestmark = pytest.mark.django_db

CLEAN = sample("clean.csv").decode()
HEADINGS, *LINES = CLEAN.splitlines(keepends=True)

SAME_PEOPLE = {
    "a report": sample("report-style.csv"),
    "Excel on Windows": sample("excel-windows.csv"),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "many empty columns, on Windows": CLEAN.replace(",", "|").replace("\n", "|" * 200 + "\n").encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN).encode(),
    "curly apostrophes": CLEAN.replace("'", "’").encode("cp1252"),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace("37.5", "37,5").encode(),
    "a separator line": ("sep=|\n" + CLEAN.replace(",", "|")).encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "spaces around cells": CLEAN.replace(",", " , ").encode(),
    "an empty first column": "".join(f",{line}" for line in [HEADINGS, *LINES]).encode(),
    "shouted headings": (HEADINGS.upper().replace("_", " ") + "".join(LINES)).encode(),
    "titles": ("Employees\nRun on,10/28/2026\n,,\n" + CLEAN).encode(),
    "page breaks": (HEADINGS + LINES[0] + "Page 1 of 2\n-----\n" + HEADINGS + "".join(LINES[1:])).encode(),
    "totals": (CLEAN + ",,,,,,,149.5,305100,,\nTotal employees: 4\n").encode(),
    "a total labeled in a later column": (CLEAN + ",,,,,,Grand Total,149.5,305100,mixed,\n").encode(),
    "a row of units": (HEADINGS + ",,,,,,,(hours),(USD),,\n" + "".join(LINES)).encode(),
    "a last column with no heading": (HEADINGS.replace("\n", ",\n") + "".join(LINES).replace("\n", ",ok\n")).encode(),
    "an ID kept as text": CLEAN.replace("007003", '="007003"').encode(),
}


@pytest.mark.parametrize("way", SAME_PEOPLE)
def test_a_file_saved_another_way_gives_the_same_people(way):
    assert read(SAME_PEOPLE[way]) == read(CLEAN.encode())


@pytest.mark.parametrize("mac_dates", [False, True])
def test_a_workbook_gives_the_same_people(mac_dates):
    people = list(csv.DictReader(io.StringIO(CLEAN)))
    for each in people:
        each |= {name: date.fromisoformat(each[name]) for name in ("birth_date", "hire_date")}
        each |= {name: float(each[name]) for name in ("weekly_hours", "annual_salary")}
    book = book_of(*people)
    book.active["A4"], book.active["A4"].number_format = 7003, "000000"
    book.active["H4"] = timedelta(hours=37.5)
    book.create_sheet("Notes", 0).append(["Prepared by", "Payroll", datetime.fromisoformat("2026-10-28")])
    if mac_dates:
        book.epoch = CALENDAR_MAC_1904
    assert read(saved(book)) == read(CLEAN.encode())


@pytest.mark.parametrize(
    "line", ["E-7005", ",Zoe", ",Zoe,Ng,,,,,40,50000", "E-7005,Zoe,Ng,,,,Total Rewards", ",,,z@x.co,,,A"]
)
def test_part_of_a_person_is_never_skipped_as_a_remark(line):
    assert {problem.row for problem in run((CLEAN + line).encode()).errors} == {6}


def test_two_tabs_of_people_are_not_chosen_between():
    book = book_of(person())
    book.copy_worksheet(book.active).title = "Leavers"
    assert "“Sheet” and “Leavers”" in fault(saved(book)).message


def test_rows_are_numbered_as_the_spreadsheet_shows_them():
    data = b"sep=,\nCensus\n\n" + csv_of(person(note="two\nlines"), person(employee_id="E-2", status="?", note=""))
    assert (fault(data).row, fault(data).column) == (5, "status")


@pytest.mark.parametrize(
    ("data", "row", "message"),
    [
        (b"", None, "empty"),
        (HEADINGS.encode(), 1, "no employees below the headings"),
        ("".join(LINES).encode(), None, "no row of column headings"),
        ((LINES[0] + HEADINGS + LINES[1]).encode(), 1, "above the headings in row 2"),
        (CLEAN.replace("91500", "91,500").encode(), 2, "more cells than there are headings"),
        (CLEAN.replace(",OR", ',"OR').encode(), 3, "quotation mark"),
        (CLEAN.replace("é", "Ã©").encode(), 2, "garbled"),
        (csv_of(person(first_name="Inés")).decode().encode("mac_roman"), 2, "garbled"),
        (b"\xd0\xcf\x11\xe0" + bytes(99), None, "old .xls"),
        (b"<html><table>", None, "web page"),
        (saved(book_of(person()))[:-99], None, "damaged"),
        (bytes(range(128, 256)), None, "encoding"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_its_cause(data, row, message):
    problem = fault(data)
    assert problem.row == row
    assert message in problem.message


def test_a_file_over_the_size_limit_is_refused():
    assert "over 20 MB" in fault(b" " * (sheets.MOST_BYTES + 1)).message


def test_too_many_rows_are_refused_before_any_is_read():
    assert "more than 100,000 rows" in fault(HEADINGS.encode() + b"x,y\n" * 100_100).message


def test_the_row_limit_is_exact(monkeypatch):
    monkeypatch.setattr(CensusImporter, "layout", Layout(LAYOUT.fields, most_rows=3))
    people = [person(employee_id=f"E-{each}") for each in range(4)]
    assert len(read(csv_of(*people[:3]))) == 3
    assert "Split it" in fault(csv_of(*people)).message
    assert "Split it" in fault(saved(book_of(*people))).message


@pytest.mark.parametrize(
    ("part", "content", "message"),
    [
        ("xl/sharedStrings.xml", lambda: b" " * (workbooks.MOST_SHARED_TEXT + 1), "unpacks to far more"),
        ("xl/worksheets/sheet1.xml", lambda: b"<row><c><v>1</v></c></row>" * 100_100, "more than 100,000 rows"),
    ],
)
def test_a_small_workbook_that_unpacks_to_too_much_is_never_opened(part, content, message):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(part, content())
    assert message in fault(file.getvalue()).message


def test_reading_stops_after_a_thousand_errors():
    errors = run(csv_of(*(person(employee_id=each, status="?") for each in range(1100)))).errors
    assert len(errors) == 1001
    assert "stopped after 1,000 errors" in errors[0].message
