"""A made-up company, partway through the demo's open enrollment."""

import csv
import random
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from enrollment.guide.journey import BENEFITS
from enrollment.ledger.records import Submission, submit_each
from enrollment.models import ChatSession, Dependent, PayRun, Question, Record, Task
from policy import catalog as catalogs
from policy import rollover
from policy.audit import history
from policy.demo import demo_data
from policy.directory import ssns
from policy.directory.vault import Vault
from policy.models import Carrier, Employee, Employer, Plan, PlanYear
from policy.models.people import Sex
from policy.plan_file import importing
from policy.rules import eligibility, statement
from policy.rules.benefits import Benefit
from policy.rules.case import Case, History
from policy.rules.catalog import Catalog
from policy.rules.codes import AMOUNT, HEALTH_PLANS, LIFE, PAY, PEOPLE, STANDARD_BENEFITS, Event, Relationship
from policy.rules.elections import WAIVER, Choice, Elections, Person, Share

PREFIX = "S-"
FIRST_NAMES = ("Ada", "Bram", "Carmen", "Dev", "Elif", "Femi", "Greta", "Hugo", "Inés", "Jun", "Kofi", "Lena", "Mateo")
LAST_NAMES = ("Abara", "Bergman", "Castillo", "Dang", "Eze", "Fontaine", "Goh", "Haas", "Iyer", "Muñoz", "O'Brien")
HEADINGS = "Employee #,First Name,Last Name,Email,DOB,Hire Date,Status,Standard Hours,Annual Salary,Pay Frequency"
ELECTION_HEADINGS = (
    "employee_id,benefit,plan,relationship,first_name,last_name,birth_date,starts_on,amount,paid_so_far,deduction"
)
STALLS = ("household", "medical_plan", "medical_plan", "health_account", "medical_plan", "beneficiaries", "review")

SPOUSE = Person.named("Robin Lee", relationship=Relationship.SPOUSE, birth_date=date(1986, 5, 17))
CHILD = Person.named("Kit Lee", relationship=Relationship.CHILD, birth_date=date(2019, 8, 2))
BENEFICIARIES = (Share.named(SPOUSE.name, birth_date=SPOUSE.birth_date, relationship="spouse", percent=Decimal(100)),)


def _elections(people: tuple[Person, ...], **taken: str | int) -> Elections:
    """A number is an account's yearly sum, or life's multiple of salary."""
    choices = dict.fromkeys(STANDARD_BENEFITS, WAIVER)
    for code, value in taken.items():
        key = "plan" if isinstance(value, str) else "multiple" if code == LIFE else "amount"
        choices[code] = Choice.model_validate({key: value})
    return Elections(people=people, choices=choices, beneficiaries=BENEFICIARIES)


CHOICES = (
    _elections(
        (SPOUSE, CHILD),
        medical="HDHP_HSA",
        hsa=5500,
        dental="premium",
        vision="standard",
        life=3,
        short_term_disability="std",
        long_term_disability="ltd",
        dependent_care=3000,
    ),
    _elections(
        (SPOUSE,), medical="PPO_STANDARD", healthcare_fsa=1200, dental="basic", life=1, long_term_disability="ltd"
    ),
    _elections((), medical="HDHP_HSA", hsa=2000, dental="basic", vision="standard"),
    _elections((), medical="EPO_VALUE", dental="basic"),
)


def offer_more_benefits(total: int) -> None:
    """Add company-paid ones, of three kinds, so that the same conversation has more to price and to store."""
    plans = demo_data.juniper()
    kinds = ({"kind": PEOPLE}, {"kind": AMOUNT, "amount": {"choices": [10_000]}}, {"kind": PAY})
    added = (
        Benefit.model_validate(
            {"code": f"extra_{number}", "name": f"Extra {number}", "automatic": True, **kinds[number % len(kinds)]}
            | {"plans": [{"code": "one", "name": f"Extra {number}", "rates": [{"employee": 0, "employer": 5}]}]}
        )
        for number in range(len(plans.benefits), total)
    )
    importing.apply(plans.but(benefits=(*plans.benefits, *added)))


def write_census(path: Path, size: int, raise_by: int = 0) -> None:
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(HEADINGS.split(","))
        for number in range(size):
            born = date(1965, 1, 1) + timedelta(days=chance.randrange(12_000))
            hired = date(2018, 1, 1) + timedelta(days=chance.randrange(3_000))
            name = chance.choice(FIRST_NAMES), chance.choice(LAST_NAMES)
            email = f"staff{number}@juniper.example" if number % 100 else ""
            job = "Active", 40, f"${chance.randrange(40_000, 180_000, 500) + raise_by:,}.00", "Semi-monthly"
            writer.writerow([f"{PREFIX}{number:06}", *name, email, f"{born:%m/%d/%Y}", f"{hired:%m/%d/%Y}", *job])


def write_elections(path: Path, size: int) -> None:
    """The same households and choices that `enroll` submits, as an old system would list them on July 1."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(ELECTION_HEADINGS.split(","))
        for number in range(size):
            rows = _election_rows(CHOICES[number % len(CHOICES)], older_by=timedelta(days=chance.randrange(1500)))
            writer.writerows([f"{PREFIX}{number:06}", *row] for row in rows)


def _election_rows(elections: Elections, older_by: timedelta) -> Iterator[list[object]]:
    for code, choice in (each for each in elections.choices.items() if each[1]):
        amount = f"{choice.multiple}x" if choice.multiple else choice.amount or ""
        yield [code, choice.plan, "", "", "", "", "2027-01-01", amount, choice.amount / 2 if choice.amount else "", 80]
        for each in (elections.people or ()) if code in HEALTH_PLANS else ():
            born = each.birth_date - older_by
            yield [code, choice.plan, each.relationship, each.first_name, each.last_name, born, "2027-01-01"]
    if elections.takes(LIFE):
        yield ["beneficiary", "", SPOUSE.relationship, SPOUSE.first_name, SPOUSE.last_name]


def add_next_year(opens: str, closes: str) -> int:
    copy = rollover.copy_into_next_year(PlanYear.objects.get(), date.fromisoformat(opens), date.fromisoformat(closes))
    return copy.plan_year.pk


def add_carrier() -> None:
    """One that has every plan, for a company where everyone has an address and a Social Security number."""
    Employer.objects.update(tax_id="000000001", keeps_ssns=True)
    Plan.objects.update(carrier=Carrier.objects.create(name="All", code="ALL", tax_id="000000002", group_number="G1"))
    catalogs.mark_edited()
    Employee.objects.update(sex=Sex.FEMALE, address_1="12 Elm Street", city="Salem", state="OR", zip="97301")
    Dependent.objects.update(sex=Sex.MALE)
    employees = ((pk, ssns.EMPLOYEE) for pk in Employee.objects.values_list("pk", flat=True))
    vault = Vault()
    for batch in history.batches([*employees, *Dependent.objects.values_list("employee", "key")]):
        ssns.store({who: vault.seal(f"9{who[0]:08}") for who in batch})


def forget_pay_runs() -> None:
    if not Employer.load().is_demo:
        raise demo_data.NotADemoDatabase
    PayRun.objects.all().delete()


def enroll() -> None:
    """Of every ten imported people, eight submit, one stalls, and one does nothing. A few leave work for HR."""
    employer = Employer.load()
    if not employer.is_demo:
        raise demo_data.NotADemoDatabase
    newcomers = Employee.objects.filter(employee_id__startswith=PREFIX, chat_sessions=None).order_by("pk")
    for pks in history.batches(list(newcomers.values_list("pk", flat=True))):
        _enroll(Employee.objects.filter(pk__in=pks), catalogs.current(), employer.today())


@transaction.atomic
def _enroll(employees: QuerySet[Employee], catalog: Catalog, today: date) -> None:
    year_id, now = catalog.year_ids[max(catalog.years)], timezone.now()
    sessions, submissions, questions, tasks = [], [], [], []
    for employee in employees:
        number = int(employee.employee_id.removeprefix(PREFIX))
        if number % 10 == 9:
            continue
        stalls, is_changing = number % 10 == 8, number % 50 == 2
        sessions.append(
            ChatSession(
                flow=BENEFITS,
                employee=employee,
                plan_year_id=year_id,
                is_current=True,
                has_unsubmitted_answers=stalls or is_changing,
                step=STALLS[number % len(STALLS)] if stalls or is_changing else "completed",
                position={},
                version=9,
                started_at=now,
                last_active_at=now,
                minute_began_at=now,
            )
        )
        if not stalls:
            submissions.append(_submission(employee, number, catalog, today))
        if number % 100 == 1:
            text = "Can my mother be on my plan?"
            questions.append(
                Question(ticket=f"HR-{number:08}", employee=employee, step="household", text=text, asked_on=today)
            )
            tasks.append(
                Task(cause=f"scale {number}", kind=Task.Kind.REVIEW, employee=employee, opened_on=today, due_on=today)
            )
    ChatSession.objects.bulk_create(sessions)
    Question.objects.bulk_create(questions)
    submit_each(submissions, source=Record.Source.CHAT)
    # Last, because the ledger withdraws a task whose cause it does not know.
    Task.objects.bulk_create(tasks)


def _submission(employee: Employee, number: int, catalog: Catalog, today: date) -> Submission:
    facts = employee.snapshot()
    window = eligibility.decide(catalog, facts, eligibility.Request(event=Event.OPEN_ENROLLMENT), today, History())
    if number % 100 == 5:
        window = replace(window, event=Event.MARRIAGE, event_date=today, needs_approval=True)
    case = Case(plan_year=catalog.years[window.year], employee=facts, today=today, window=window)
    return Submission(employee.pk, case, statement.verify(case, CHOICES[number % len(CHOICES)]), sequence=1)
