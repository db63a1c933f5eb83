"""Runs the export commands, and reads their files as payroll would."""

import csv
import io
from collections import Counter
from datetime import date
from decimal import Decimal

from django.core.management import call_command

from enrollment.ledger.decisions import decide_evidence
from enrollment.models import EvidenceRequest
from policy.models import Employer, PayDate


def output(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def read(text):
    return list(csv.DictReader(io.StringIO(text)))


def payroll(day):
    return read(output("export_payroll", f"--pay-date={day}"))


def roster(day, *only):
    return read(output("export_roster", f"--as-of={day}", *(f"--only={name}" for name in only)))


def paycheck(day):
    """One employee's file, as the amount and the action of each benefit."""
    rows = payroll(day)
    assert len({row["benefit"] for row in rows}) == len(rows)
    return {row["benefit"]: (row["amount"], row["action"]) for row in rows}


def year_of_files(year=2027, frequency="semimonthly"):
    days = PayDate.objects.filter(date__year=year, calendar__frequency=frequency).values_list("date", flat=True)
    return {day.isoformat(): payroll(day) for day in days}


def totals(files):
    found = Counter()
    for row in (row for rows in files.values() for row in rows):
        found[row["benefit"]] += Decimal(row["amount"])
    return {benefit: str(total) for benefit, total in found.items()}


def decide(outcome, approved_from=None):
    since = approved_from and date.fromisoformat(approved_from)
    decide_evidence(EvidenceRequest.objects.get(), outcome, approved_from=since, today=Employer.load().today())
