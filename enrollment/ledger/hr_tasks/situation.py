"""What is known about one employee when looking for things that HR must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import ProofRequest, Task
from policy.models import Employee
from policy.rules import elections
from policy.rules.catalog import Catalog
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.payroll import Booked

#: For a task whose date no rule sets.
USUAL_TIME = 7 * DAY


@dataclass
class Situation:
    employee: Employee
    file: EmployeeFile
    #: Each plan year's lines, replaced ones included.
    booked: dict[int, list[Booked]]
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
    def lines(self) -> list[Line]:
        """Every year's, less the replaced ones."""
        return [each.line for own in self.booked.values() for each in own if each.replaced_on is None]

    def task(self, kind: Task.Kind, cause: str, detail: str, due_on: date | None = None) -> Task:
        return Task(
            cause=f"{self.employee.pk}:{cause}",
            kind=kind,
            employee=self.employee,
            detail=detail,
            opened_on=self.today,
            due_on=due_on or self.today + USUAL_TIME,
        )
