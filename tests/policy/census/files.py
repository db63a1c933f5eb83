"""Small census files, and ways to import them."""

import csv
import io
from pathlib import Path

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from policy.directory.census.employees import CensusImporter
from policy.directory.census.importer import Choices

SAMPLES = Path(__file__).parent / "samples"
ANA = {
    "employee_id": "E-1",
    "first_name": "Ana",
    "last_name": "Silva",
    "birth_date": "1988-04-02",
    "hire_date": "2020-01-06",
    "status": "active",
    "weekly_hours": "40",
    "annual_salary": "70000",
    "pay_frequency": "biweekly",
}


def sample(name):
    return (SAMPLES / name).read_bytes()


def person(**changes):
    """A column set to None is left out."""
    return {heading: value for heading, value in (ANA | changes).items() if value is not None}


def csv_of(*people, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([people[0], *(each.values() for each in people)])
    return text.getvalue().encode()


def book_of(*people):
    book = openpyxl.Workbook()
    for row in [people[0], *(each.values() for each in people)]:
        book.active.append(list(row))
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def run(data, *, apply=False, importer=CensusImporter, **choices):
    return importer(Choices(**choices)).run(data, "census.csv", apply=apply)


def read(data, **choices):
    """Everyone in a file that has no faults, as `--json` gives them."""
    importer = CensusImporter(Choices(**choices))
    report = importer.run(data, "census.csv")
    assert report.errors == []
    return [importer.as_json(item) for item in report.items]


def fault(data, **options):
    [problem] = run(data, **options).errors
    return problem


def upload(client, file, fields=(), *, apply=False, page="employee"):
    """Post a sample's name or a file's bytes to the admin. Applying previews first, as HR must."""
    name, data = (file, sample(file)) if isinstance(file, str) else ("census.csv", file)
    fields = dict(fields)
    if apply:
        fields["apply"] = upload(client, file, fields, page=page).context["fingerprint"]
    return client.post(reverse(f"admin:policy_{page}_import"), fields | {"file": SimpleUploadedFile(name, data)})
