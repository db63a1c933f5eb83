"""Coverage lines, one employee at a time, so that memory does not grow with the company."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from enrollment.models import CoverageLine
from policy.rules.lines import Line

EMPLOYEE = ("employee__employee_id", "employee__first_name", "employee__last_name")


@dataclass(frozen=True)
class Subscriber:
    employee_id: str
    name: str
    #: Named tuples of the columns that were asked for.
    rows: list[Any]


def by_employee(lines: QuerySet[CoverageLine], *columns: str) -> Iterator[Subscriber]:
    """It is one query, so a submission made meanwhile is either wholly in the file or not in it."""
    # The content stays text, since pydantic reads that faster than it reads what `json` has parsed.
    ordered = lines.annotate(text=Cast("content", TextField())).order_by("employee__employee_id", "id")
    rows = ordered.values_list(*EMPLOYEE, "text", *columns, named=True).iterator()
    for (employee_id, first_name, last_name), own in groupby(rows, lambda row: row[: len(EMPLOYEE)]):
        yield Subscriber(employee_id, f"{first_name} {last_name}", list(own))


def line_in(row: Any) -> Line:
    return Line.model_validate_json(row.text)
