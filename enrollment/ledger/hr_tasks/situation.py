"""What is known about one employee when looking for things that HR must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoverageLine, ProofRequest, Task
from policy.models import Employee
from policy.rules import elections
from policy.rules.catalog import Catalog
from policy.rules.dates import DAY

#: For a task whose date no rule sets.
USUAL_TIME = 7 * DAY


@dataclass
class Situation:
    employee: Employee
    file: EmployeeFile
    #: Each plan year's lines, replaced ones included.
    rows: dict[int, list[CoverageLine]]
    catalog: Catalog
    today: date
    #: Each dependent of theirs who is an employee too.
    coworkers: Sequence[tuple[elections.Person, Employee]] = ()
    #: Those that HR has not approved or closed.
    proof_requests: Sequence[ProofRequest] = ()

    @cached_property
    def snapshot(self) -> elections.Employee:
        return self.employee.snapshot()

    @cached_property
    def current_rows(self) -> list[CoverageLine]:
        return [row for rows in self.rows.values() for row in rows if row.replaced_on is None]

    def task(self, kind: Task.Kind, cause: str, detail: str, due_on: date | None = None) -> Task:
        return Task(
            cause=f"{self.employee.pk}:{cause}",
            kind=kind,
            employee=self.employee,
            detail=detail,
            opened_on=self.today,
            due_on=due_on or self.today + USUAL_TIME,
        )
