"""Loading a demo into an empty database."""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils.text import slugify

from policy import models
from policy.audit import history
from policy.demo import people
from policy.plan_file import importing, reading
from policy.plan_file.format import PlanFile
from policy.rules.catalog import PlanYear
from policy.rules.dates import DAY
from policy.rules.elections import Employee

PLANS = Path(__file__).with_name("juniper.toml")
DEMO_DATE = date(2026, 11, 5)
NOT_A_DEMO = (
    "This database holds data and is not a demo, so demo mode will not use it. "
    "For the demo, set BENEFITS_DATA_DIR to an empty folder and leave DATABASE_URL unset."
)


class NotADemoDatabase(Exception):
    """The database holds someone's real data."""


@cache
def juniper() -> PlanFile:
    return reading.read_whole(PLANS)


def holds_real_data(*, counting_accounts: bool = False) -> bool:
    """An HR account is the first thing that a real installation has. It is read in a way that any release allows."""
    if counting_accounts and models.Employer._meta.db_table not in (tables := connection.introspection.table_names()):
        return User._meta.db_table in tables and User.objects.exists()
    name, is_demo = models.Employer.objects.values_list("name", "is_demo").first() or (models.Employer().name, False)
    kinds = [models.Employee, models.PlanYear, *[User] * counting_accounts]
    return not is_demo and (name != models.Employer().name or any(each._default_manager.exists() for each in kinds))


def usual_date(plan_year: PlanYear) -> date:
    """A few days into open enrollment."""
    return min(plan_year.enrollment_opens + 4 * DAY, plan_year.enrollment_closes)


@transaction.atomic
def load(plan_file: PlanFile | None = None, *, today: date | None = None, invented: int = 0) -> bool:
    """Fill an empty database, and say whether it did. A demo that is already there keeps all but its date."""
    if holds_real_data():
        raise NotADemoDatabase
    employer = models.Employer.objects.filter(pk=models.Employer.ID)
    if employer.filter(is_demo=True).exists():
        if today:
            employer.update(demo_date=today)
        return False
    plan_year = importing.apply(plan_file or juniper(), reason="Demo data").plan_file.plan_year
    today = today or usual_date(plan_year)
    employer.update(is_demo=True, demo_date=today)
    hire([*([] if plan_file else people.juniper_staff()), *people.invented(plan_year, today, invented)])
    return True


def fields_of(employee: Employee) -> dict[str, Any]:
    """An invented employee's row. They have never been rehired."""
    return employee.model_dump(exclude={"rehired_on"})


def hire(staff: Iterable[Employee]) -> None:
    domain = re.sub(r"[^a-z0-9].*", "", slugify(models.Employer.load().name)) or "demo"
    rows, taken = [], set(models.Employee.objects.values_list("email", flat=True))
    for each in staff:
        email = f"{slugify(each.first_name)}.{slugify(each.last_name)}".strip(".") + f"@{domain}.example"
        email = f"{slugify(each.employee_id)}@{domain}.example" if email in taken or email[0] == "@" else email
        taken.add(email)
        rows.append(models.Employee(**fields_of(each), email=email))
    for batch in history.batches(rows):
        history.create(batch, history.Cause("Demo data"))
