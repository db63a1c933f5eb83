"""Reading what the directory has said about people's jobs, from its history."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from policy.models import Employee, Employer
from policy.rules import elections
from policy.rules.employment import Job

DETAILS = [name for name in elections.Employee.model_fields if name != "rehired_on"]
COLUMNS = [*DETAILS, "is_hourly", "deceased", "leave_starts_on", "leave_ends_on"]


def of_each(employees: Sequence[Employee], employer: Employer) -> dict[int, list[Job]]:
    """Oldest first, by primary key, in one query."""
    past, today = defaultdict(list), employer.today()
    rows = Employee.history.filter(id__in=[each.pk for each in employees]).order_by("history_id")
    for row in rows.values("id", "history_date", "demo_date", *COLUMNS):
        day = row["demo_date"] or row["history_date"].astimezone(ZoneInfo(employer.time_zone)).date()
        past[row["id"]].append((min(day, today), {name: row[name] for name in COLUMNS}))
    found: dict[int, list[Job]] = {}
    for employee in employees:
        jobs, before, since = found.setdefault(employee.pk, []), None, date.max
        entries = [*past[employee.pk], (today, {name: getattr(employee, name) for name in COLUMNS})]
        # Newest first, so that a demo whose date was moved back still has them in order.
        for day, values in reversed(entries):
            since = min(since, day)
            if values == before:
                jobs[-1] = replace(jobs[-1], since=since)
            else:
                jobs.append(_job(since, values | {"birth_date": employee.birth_date}))
            before = values
        jobs.reverse()
    return found


def _job(since: date, values: dict[str, Any]) -> Job:
    first, last = values["leave_starts_on"], values["leave_ends_on"]
    employee = elections.Employee.model_validate({name: values[name] for name in DETAILS})
    return Job(since, employee, values["is_hourly"], values["deceased"], first and (first, last or date.max))
