"""Drives the ledger directly, as the chat and the admin do, and reads back what payroll and the carriers would see."""

from collections import Counter
from datetime import date
from operator import attrgetter

from django.db import connection
from django.test.utils import CaptureQueriesContext

from enrollment.jobs.daily import DailyRun
from enrollment.ledger import booking, records
from enrollment.ledger.decisions import decide_event
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Record
from enrollment.payroll import runs, statements
from policy import catalog as catalogs
from policy import rollover
from policy.audit import history
from policy.directory.signals import employment_changed
from policy.models import Employee, Employer, Job, Plan, PlanYear
from policy.rules import eligibility
from policy.rules.case import Case
from policy.rules.elections import WAIVER, Choice, Elections
from policy.rules.eligibility import Request
from policy.rules.statement import verify
from tests.policy.rules.cases import ESTATE, day

PPO, HDHP, EPO = "PPO_STANDARD", "HDHP_HSA", "EPO_VALUE"


def add_next_year(opens="2027-11-01", closes="2027-11-20"):
    return rollover.copy_into_next_year(PlanYear.objects.first(), day(opens), day(closes)).plan_year


def set_rates(code, rates, year=2027):
    plan = Plan.objects.get(code=code, offering__plan_year__year=year)
    plan.rates = [{"employee": rates}]
    plan.save()


def elect(case, **given):
    """What is held, with these changes. A benefit takes a plan's code, True or False, a multiple, or an amount."""
    benefits = case.plan_year.by_code
    start = case.held or Elections(people=(), choices=dict.fromkeys(benefits, WAIVER))
    choices = {code: _choice(benefits[code], given.pop(code)) for code in benefits if code in given}
    named = (
        {"beneficiaries": ESTATE} if any(choices[code] for code in choices if benefits[code].has_beneficiaries) else {}
    )
    return Elections(**dict(start) | named | given | {"choices": start.choices | choices})


def _choice(benefit, value):
    if value in (0, "waived"):
        return WAIVER
    if not benefit.plans:
        return Choice(amount=value)
    if isinstance(value, str | bool):
        return Choice(plan=benefit.plans[0].code if value is True else value)
    return Choice(plan=benefit.plans[0].code, **{"multiple" if value < 100 else "amount": value})


def hire(number, **facts):
    usual = {"birth_date": date(1985, 8, 22), "hire_date": date(2020, 1, 6), "pay_frequency": "semimonthly"}
    usual |= {"weekly_hours": 40, "annual_salary": 78000, "email": f"person{number}@juniper.example"}
    return Employee.objects.create(
        employee_id=f"T-{number}", first_name="Test", last_name=f"N{number}", **usual | facts
    )


def queries_for(client, url):
    """How many a page makes, once whatever is cached has been loaded."""
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


class Desk:
    def __init__(self, employee, today="2026-11-05"):
        self.employee, self.today = employee, day(today)

    def on(self, today):
        self.today = day(today)
        Employer.objects.update(demo_date=self.today)
        return self

    def case(self, event, happened=None, year=None):
        catalog, facts = catalogs.current(), self.employee.snapshot()
        held = EmployeeFile.of(self.employee.pk).history(catalog, self.today)
        request = Request(event=event, event_date=day(happened), plan_year=year)
        window = eligibility.decide(catalog, facts, request, self.today, held)
        return Case(plan_year=catalog.years[window.year], employee=facts, today=self.today, window=window, history=held)

    def submit(self, event="open_enrollment", happened=None, **choices):
        case = self.case(event, happened)
        return self.store(case, elect(case, **choices))

    def store(self, case, elections):
        sequence = self.employee.records.count() + 1
        statement = verify(case, elections)
        return records.submit(self.employee.pk, case, statement, sequence=sequence, source=Record.Source.CHAT)

    def approve(self, record, approved=True):
        return decide_event(record, approved=approved, today=self.today)

    def edit(self, **facts):
        Employee.objects.filter(pk=self.employee.pk).update(
            **{name: day(value) if name.endswith("_date") else value for name, value in facts.items()}
        )
        employment_changed.send(Employee, employee_ids=[self.employee.pk])
        self.employee.refresh_from_db()
        history.record([self.employee], history.Cause(), added=False)

    def leave(self, last_day_of_work):
        self.edit(status="terminated", termination_date=last_day_of_work)

    def run_daily(self):
        changes = booking.rebook_each(list(DailyRun(Job()).items()), self.today)
        runs.close(self.today)
        return changes

    def spans(self, benefit, *fields):
        rows = self.employee.coverage_lines.current().filter(benefit=benefit).order_by("starts_on")
        return [
            (f"{row.starts_on:%m-%d}", f"{row.ends_on:%m-%d}", *(attrgetter(name)(row.line) for name in fields))
            for row in rows
        ]

    def deductions(self):
        return statements.every_deduction(self.employee, catalogs.current())

    def paycheck(self, pay_date):
        found = Counter()
        for each in (each for each in self.deductions() if each.pay_date == day(pay_date)):
            found[each.benefit or "arrears"] += each.amount
        return dict(found)

    def total(self, benefit):
        return sum(each.amount for each in self.deductions() if each.benefit == benefit)

    def tasks(self, kind=None):
        return [task for task in self.employee.tasks.filter(done_on=None) if kind in (None, task.kind)]
