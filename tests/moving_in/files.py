import csv
import io
from datetime import date
from pathlib import Path

from django.core.management import call_command

from enrollment.moving_in.importer import ElectionsImporter
from policy.directory.census.importer import Choices
from policy.models import Employer

CENSUS, ELECTIONS = (Path(__file__).with_name(f"switch-{name}.csv") for name in ("census", "elections"))


def edited(*edits, then=""):
    text = ELECTIONS.read_text()
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text + then


def run(text=None, *, cutover="2027-07-01", apply=True, **options):
    importer = ElectionsImporter(Choices(), cutover=date.fromisoformat(cutover), **options)
    return importer.run((text or edited()).encode(), "elections.csv", apply=apply)


def payroll(day):
    """By employee and benefit."""
    output = io.StringIO()
    call_command("export_payroll", "--pay-date", day, "--preview", stdout=output, stderr=io.StringIO())
    return amounts_in(output.getvalue())


def amounts_in(text):
    return {(row["employee_id"], row["benefit"]): row["amount"] for row in csv.DictReader(io.StringIO(text))}


def go_to(day):
    Employer.objects.update(demo_date=date.fromisoformat(day))


#: The `deduction` column.
PAYCHECK = {
    ("H-1", "medical"): "294.00",
    ("H-1", "healthcare_fsa"): "100.00",
    ("H-1", "life"): "36.00",
    ("H-2", "hsa"): "125.00",
}
