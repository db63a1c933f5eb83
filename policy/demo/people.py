"""Invented employees."""

import random
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from policy.rules.catalog import PlanYear
from policy.rules.codes import Frequency, Status
from policy.rules.conditions import Condition
from policy.rules.dates import DAY
from policy.rules.elections import Employee

_COLUMNS = "employee_id name birth_date hire_date termination_date weekly_hours annual_salary pay_frequency state"
_JUNIPER = [
    ("E-1042", "Alex Rivera", "1985-08-22", "2024-06-10", None, 40, 78000, "semimonthly", "OR"),
    ("E-2040", "Taylor Morgan", "1998-01-30", "2025-02-01", None, 20, 42000, "semimonthly", "CA"),
    ("E-3107", "Dana Okafor", "1969-05-04", "2015-09-14", None, 40, 104000, "biweekly", "TX"),
    ("E-4415", "Jesse Lindgren", "1996-11-17", "2027-06-14", None, 40, 60000, "semimonthly", "WA"),
    ("E-5220", "Noor Haddad", "1990-02-09", "2021-04-05", "2026-09-18", 40, 69000, "biweekly", "OR"),
]
FIRST_NAMES = "Avery Bao Camila Devon Elif Farid Greta Hiro Imani Jonas Keisha Luca Mira Nikhil Odile Pablo Quinn"
LAST_NAMES = "Abbott Bianchi Castillo Duarte Eriksen Fontaine Gupta Hale Ito Jovanović Kimani Larsen Mensah"


def juniper_staff() -> list[Employee]:
    """The five people of the demo's own employer, whom the scenarios name."""
    staff = []
    for values in _JUNIPER:
        given: dict[str, Any] = dict(zip(_COLUMNS.split(), values, strict=True))
        first_name, last_name = given.pop("name").split()
        status = Status.TERMINATED if given["termination_date"] else Status.ACTIVE
        staff.append(Employee(first_name=first_name, last_name=last_name, status=status, **given))
    return staff


def invented(plan_year: PlanYear, today: date, count: int) -> Iterator[Employee]:
    """The same people every time, spread over the classes, places and schedules that the plan year tells apart."""
    chance, first_names, last_names = random.Random(0), FIRST_NAMES.split(), LAST_NAMES.split()
    conditions: list[Condition] = [when for benefit in plan_year.benefits for when in benefit.conditions]
    states = ["OR", *sorted({state for when in conditions for state in (*when.state, *when.not_state)})]
    zips = ["97201", *sorted({start.ljust(5, "1") for when in conditions for start in when.zip})]
    classes = [each.code for each in plan_year.classes if each.eligible] or [""]
    for number in range(count):
        # Every sixth is a new hire.
        days_employed = chance.randrange(3, 10) if number % 6 == 5 else chance.randrange(400, 1400)
        employee = Employee(
            employee_id=f"P-{number + 1:04}",
            first_name=first_names[number % len(first_names)],
            last_name=last_names[number % len(last_names)],
            birth_date=today - chance.randrange(23 * 365, 66 * 365) * DAY,
            hire_date=today - days_employed * DAY,
            status=Status.ACTIVE,
            weekly_hours=max(plan_year.minimum_hours, Decimal(24 if number % 7 == 6 else 40)),
            annual_salary=Decimal(chance.randrange(38, 165) * 1000),
            pay_frequency=Frequency.SEMIMONTHLY,
            state=states[number % len(states)],
            zip=chance.choice(zips),
            employee_class=classes[number % len(classes)],
            facts={each.code: True for each in plan_year.facts if not each.question and chance.random() < 0.5},
        )
        fitting = [each.frequency for each in plan_year.schedules if each.when.fits(employee)]
        yield employee.but(pay_frequency=chance.choice(fitting)) if fitting else employee
