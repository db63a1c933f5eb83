"""A 2027 plan year at the legal ceilings, and short ways to build a case against it. Nothing here has a database."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from policy.rules import coverage, eligibility
from policy.rules.case import Case, History, Holding, Window
from policy.rules.catalog import Catalog, Plan, PlanYear
from policy.rules.codes import Benefit, Event, Frequency, Tier, Use
from policy.rules.elections import NOTHING, Elections, Employee, Person, Share
from policy.rules.eligibility import Request
from policy.rules.pay_calendars import pay_dates
from policy.rules.payroll import Booked
from policy.rules.refusals import Refused
from policy.rules.statement import verify

IN_THE_WINDOW = date(2026, 11, 5)


def day(text):
    """An ISO date, or a month and day in 2027."""
    return date.fromisoformat(text if len(text) > 5 else f"2027-{text}") if isinstance(text, str) else text


def plan(benefit, code, rates, **plan_year):
    money = {name: Decimal(value) if type(value) is int else value for name, value in plan_year.items()}
    rates = dict(zip(Tier, map(Decimal, rates), strict=True))
    return Plan(benefit=Benefit(benefit), code=code, name=code.upper(), rates=rates, **money)


def medical(code, rates, deductible, most, coinsurance, **plan_year):
    limits = {"deductible_single": deductible, "deductible_family": 2 * deductible}
    limits |= {"out_of_pocket_single": most, "out_of_pocket_family": 2 * most}
    return plan("medical", code, rates, coinsurance_percent=coinsurance, **limits, **plan_year)


TERMS = PlanYear(
    year=2027,
    enrollment_opens=date(2026, 11, 1),
    enrollment_closes=date(2026, 11, 20),
    minimum_hours=Decimal(30),
    new_hire_days=30,
    life_event_days=30,
    medicaid_days=60,
    child_age_limit=26,
    keeps_disabled_children=False,
    hsa_limit_single=Decimal(4500),
    hsa_limit_family=Decimal(9000),
    hsa_catch_up=Decimal(1000),
    healthcare_fsa_limit=Decimal(3500),
    dependent_care_limit=Decimal(7500),
    dependent_care_separate_limit=Decimal(3750),
    life_max_multiple=3,
    life_guaranteed_multiple=2,
    life_rate_per_thousand=Decimal("0.10"),
    care_costs={Use.LOW: Decimal(500), Use.MODERATE: Decimal(3000), Use.HIGH: Decimal(15000)},
    plans=(
        medical("epo", (90, 210, 190, 310), 1250, 4500, 20),
        medical(
            "hdhp",
            (70, 170, 150, 250),
            2500,
            5000,
            20,
            out_of_network=True,
            hsa_eligible=True,
            hsa_deposit_single=500,
            hsa_deposit_family=1000,
        ),
        medical("ppo", (200, 400, 360, 560), 1500, 4000, 10, out_of_network=True),
        plan("medical", "old", (50, 50, 50, 50), retired=True),
        plan("dental", "basic", (24, 56, 56, 56)),
        plan("short_term_disability", "std", (15, 15, 15, 15)),
    ),
    pay_dates={each: tuple(pay_dates(each, 2027, date(2027, 1, 8))) for each in Frequency},
)


def person(name, relationship, born, **facts):
    return Person(name=name, relationship=relationship, birth_date=day(born), **facts)


SPOUSE = person("Morgan", "spouse", "1987-03-12")
PARTNER = person("Pat", "domestic_partner", "1987-03-12")
CHILD = person("Sam", "child", "2022-04-10")
ESTATE = (Share(name="My estate", relationship="estate", percent=100),)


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


def elect(start=NOTHING, **choices):
    named = {"beneficiaries": ESTATE} if choices.get("life") else {}
    return Elections(**dict(start) | named | choices)


def case(starts="01-01", today=IN_THE_WINDOW, plan_year=TERMS, history=None, **facts):
    """An open window."""
    window = Window(year=2027, event=Event.OPEN_ENROLLMENT, starts_on=day(starts), unrestricted=True)
    return Case(
        plan_year=plan_year, employee=employee(**facts), today=day(today), window=window, history=history or History()
    )


def decide(event, today, on=None, *, plan_year=(TERMS,), history=None, year=None, late_ok=False, **facts):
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

    def __init__(self, plan_year=TERMS, facts=None, **choices):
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
            starts_on=max(each.starts_on for each in statements),
            lines=tuple(self.lines),
            booked=tuple(self.booked),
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
            (f"{line.starts_on:%m-%d}", f"{line.ends_on:%m-%d}", *(getattr(line, name) for name in fields))
            for line in lines
        ]
