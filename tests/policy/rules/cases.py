"""A 2027 plan year at the legal ceilings, and short ways to build a case against it. Nothing here has a database."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import attrgetter

from enrollment.payroll.book import Book
from policy.rules import coverage, eligibility
from policy.rules.benefits import Benefit
from policy.rules.case import Case, History, Holding, Window
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNTS, HEALTH_ACCOUNTS, STANDARD_BENEFITS, Event, Frequency
from policy.rules.elections import WAIVER, Choice, Elections, Employee, Person, Share
from policy.rules.eligibility import Request
from policy.rules.payroll import Booked
from policy.rules.refusals import Refused
from policy.rules.statement import verify

IN_THE_WINDOW = date(2026, 11, 5)


def day(text):
    """An ISO date, or a month and day in 2027."""
    return date.fromisoformat(text if len(text) > 5 else f"2027-{text}") if isinstance(text, str) else text


def plan(code, rates, **keys):
    return {"code": code, "name": code.upper(), "rates": [{"employee": rates}], **keys}


def medical(code, rates, deductible, most, coinsurance, out_of_network=False, **keys):
    terms = {"deductible": [deductible, 2 * deductible], "out_of_pocket": [most, 2 * most], "coinsurance": coinsurance}
    return plan(code, rates, terms=terms | {"out_of_network": out_of_network}, **keys)


def benefit(code, *plans, **keys):
    kind, name = STANDARD_BENEFITS[code]
    return {"code": code, "name": name, "kind": kind, "plans": plans, **keys}


PLAN_YEAR = PlanYear(
    starts_on=date(2027, 1, 1),
    enrollment_opens=date(2026, 11, 1),
    enrollment_closes=date(2026, 11, 20),
    schedules=[{"name": each.label, "frequency": each, "first_pay_date": date(2026, 12, 25)} for each in Frequency],
    benefits=[
        benefit(
            "medical",
            medical("epo", (90, 210, 190, 310), 1250, 4500, 20),
            medical("hdhp", (70, 170, 150, 250), 2500, 5000, 20, True, hsa_deposit=[500, 1000, 1000, 1000]),
            medical("ppo", (200, 400, 360, 560), 1500, 4000, 10, True),
            plan("old", 50, retired=True),
        ),
        *map(benefit, HEALTH_ACCOUNTS),
        benefit("dental", plan("basic", (24, 56, 56, 56))),
        benefit(
            "life",
            {"code": "life", "name": "Life", "rates": [{"basis": "per_1000", "employee": "0.10"}]},
            amount={"multiples": [1, 2, 3]},
            guaranteed={"multiple": 2},
        ),
        benefit("short_term_disability", plan("std", 15)),
        benefit("dependent_care"),
    ],
)
NOTHING = Elections(people=(), choices=dict.fromkeys(PLAN_YEAR.by_code, WAIVER))


def with_benefit(code, plan_year=PLAN_YEAR, each_plan=None, **keys):
    """The plan year with one benefit's keys changed. `each_plan` gives the keys to change in a plan."""
    old = plan_year.by_code[code]
    plans = [dict(each) | (each_plan(each) if each_plan else {}) for each in old.plans]
    new = Benefit(**{name: getattr(old, name) for name in Benefit.model_fields} | {"plans": plans} | keys)
    return plan_year.but(benefits=tuple(new if each is old else each for each in plan_year.benefits))


def person(name, relationship, born, **facts):
    return Person.named(name, relationship=relationship, birth_date=day(born), **facts)


SPOUSE = person("Morgan", "spouse", "1987-03-12")
PARTNER = person("Pat", "domestic_partner", "1987-03-12")
CHILD = person("Sam", "child", "2022-04-10")
ESTATE = (Share.named("My estate", relationship="estate", percent=100),)


def employee(**facts):
    usual = {
        "employee_id": "E-1",
        "first_name": "Alex",
        "last_name": "Rivera",
        "birth_date": "1985-08-22",
        "hire_date": "2020-01-06",
        "status": "active",
        "weekly_hours": 40,
        "annual_salary": 75000,
        "pay_frequency": "semimonthly",
    }
    return Employee(**usual | facts)


def choice(code, value):
    if value in (False, 0, "waived"):
        return WAIVER
    if code in ACCOUNTS:
        return Choice(amount=value)
    return Choice(plan="life", multiple=value) if code == "life" else Choice(plan="std" if value is True else value)


def elect(start=NOTHING, **given):
    """A benefit is given by its code, and None leaves it unanswered."""
    named = {"beneficiaries": ESTATE} if given.get("life") else {}
    answers = {code: given.pop(code) for code in STANDARD_BENEFITS if code in given}
    choices = {code: each for code, each in start.choices.items() if code not in answers}
    choices |= {code: choice(code, value) for code, value in answers.items() if value is not None}
    return Elections(**dict(start) | named | given | {"choices": choices})


def case(starts="01-01", today=IN_THE_WINDOW, plan_year=PLAN_YEAR, history=None, **facts):
    """An open window."""
    window = Window(year=2027, event=Event.OPEN_ENROLLMENT, starts_on=day(starts), unrestricted=True)
    return Case(
        plan_year=plan_year, employee=employee(**facts), today=day(today), window=window, history=history or History()
    )


def decide(event, today, on=None, *, plan_year=(PLAN_YEAR,), history=None, year=None, late_ok=False, **facts):
    catalog = Catalog(years={each.year: each for each in plan_year})
    request = Request(event=event, event_date=on and day(on), plan_year=year)
    return eligibility.decide(catalog, employee(**facts), request, day(today), history or History(), late_ok=late_ok)


def outcome(rule, *arguments, **options):
    """The reason for which a rule refuses, or None."""
    try:
        rule(*arguments, **options)
    except Refused as refused:
        return refused.reason
    return None


class Year:
    """One employee's records, each in force from the day it is submitted."""

    def __init__(self, plan_year=PLAN_YEAR, facts=None, **choices):
        self.plan_year, self.facts, self.entries, self.booked = plan_year, facts or {}, [], []
        self.submit(case(plan_year=plan_year, **self.facts), elect(**choices))

    @property
    def lines(self):
        return [line for _, line in coverage.timeline(self.entries, ())]

    @property
    def history(self):
        statements = [entry.statement for entry in self.entries]
        holding = Holding(
            elections=statements[-1].elections,
            starts_on=self.plan_year.nearest_day(max(each.last_start for each in statements)),
            elected_as=tuple(each.employee for each in statements),
            lines=tuple(self.lines),
            booked=tuple(self.booked),
            plan_year=self.plan_year,
        )
        return History(years={2027: holding})

    def case(self, event, today, on=None):
        window = decide(event, today, on, history=self.history, plan_year=(self.plan_year,), late_ok=True, **self.facts)
        return replace(case(today=today, plan_year=self.plan_year, history=self.history, **self.facts), window=window)

    def change(self, event, today, on=None, **choices):
        now = self.case(event, today, on)
        return self.submit(now, elect(now.held, **choices))

    def submit(self, now, elections):
        statement = verify(now, elections)
        self.entries.append(coverage.Entry(len(self.entries), statement))
        self.booked = [replace(each, replaced_on=each.replaced_on or now.today) for each in self.booked]
        self.booked += [Booked(line, now.employee.pay_frequency, now.today) for line in self.lines]
        return statement

    def spans(self, benefit, *fields):
        """Each of the benefit's lines, as its first day, its last day and the fields named."""
        lines = sorted((line for line in self.lines if line.benefit == benefit), key=lambda line: line.starts_on)
        return [
            (f"{line.starts_on:%m-%d}", f"{line.ends_on:%m-%d}", *(attrgetter(name)(line) for name in fields))
            for line in lines
        ]


def deductions(booked, plan_year, *later_years):
    """What payroll takes for these lines, if nobody exports a run ahead of its date."""
    catalog = Catalog(years={each.year: each for each in (plan_year, *later_years)})
    book = Book(catalog, date(1985, 8, 22), {plan_year.year: booked}, [(date.min, Decimal(100_000))])
    return list(book.forecast(date(2000, 1, 1)))
