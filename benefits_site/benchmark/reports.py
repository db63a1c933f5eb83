"""Opens and downloads every report, in a company that gives each of them something to list."""

from datetime import date

from django.db import transaction

from benefits_site.benchmark import admin_pages, company
from benefits_site.benchmark.database import hr_user
from enrollment.admin.reports import REPORTS
from enrollment.ledger.records import Submission, submit_each
from enrollment.models import Record
from policy import catalog as catalogs
from policy.audit import history
from policy.models import Employee, Employer
from policy.rules import eligibility, statement
from policy.rules.case import Case, History
from policy.rules.codes import MEDICAL, Event, Relationship
from policy.rules.elections import WAIVER, Person

PREFIX = "Report: "
MOST_SECONDS = 3

_FAMILY, _, _, _SINGLE = company.CHOICES
_GROWN_CHILD = Person.named("Max Lee", relationship=Relationship.CHILD, birth_date=date(2001, 3, 9))
#: A child who ages out in March, with no beneficiary; and a waiver of medical.
CHOICES = (
    _FAMILY.but(people=(company.SPOUSE, company.CHILD, _GROWN_CHILD), beneficiaries=()),
    _SINGLE.choosing(MEDICAL, WAIVER),
)


def enroll_the_rest() -> None:
    """The tenth of the company that `company.enroll` left doing nothing."""
    catalog, today = catalogs.current(), Employer.load().today()
    request = eligibility.Request(event=Event.OPEN_ENROLLMENT)
    idle = Employee.objects.filter(employee_id__startswith=company.PREFIX, chat_sessions=None).order_by("pk")
    for pks in history.batches(list(idle.values_list("pk", flat=True))):
        submissions = []
        for number, employee in enumerate(Employee.objects.filter(pk__in=pks)):
            facts = employee.snapshot()
            window = eligibility.decide(catalog, facts, request, today, History())
            case = Case(plan_year=catalog.years[window.year], employee=facts, today=today, window=window)
            priced = statement.verify(case, CHOICES[number % len(CHOICES)], needs_beneficiaries=False)
            submissions.append(Submission(employee.pk, case, priced, sequence=1))
        with transaction.atomic():
            submit_each(submissions, source=Record.Source.HR)


def measure() -> dict[str, admin_pages.Cost]:
    """The usual dates for changes span the start of the plan year, so every enrollment is one."""
    pages = [(f"{PREFIX}{each.title}", each.url) for each in REPORTS]
    files = [(f"{name}, as CSV", f"{url}?download") for name, url in pages]
    return admin_pages.costs_of([*pages, *files], hr_user())
