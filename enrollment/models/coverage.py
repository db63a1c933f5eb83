from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import Any, Self

from django.db import models
from pydantic_core import to_json
from simple_history.models import HistoricalRecords

from enrollment.models.records import Record
from policy.models import Employee, Plan, PlanYear
from policy.models.people import address_field, sex_field, zip_field
from policy.rules.codes import Relationship
from policy.rules.lines import Line, line_from_json
from policy.rules.payroll import Booked


class Dependent(models.Model):
    """Someone whom a record has named. The row has their latest details, and its ID is the one that carriers get."""

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="dependents")
    # `Person.id`, by which records and lines name them. It is given in the chat, before there is a row.
    key = models.CharField(max_length=20, editable=False)
    first_name = models.CharField(max_length=120)
    last_name = models.CharField(max_length=120, blank=True)
    relationship = models.CharField(max_length=20, choices=Relationship.choices())
    birth_date = models.DateField()
    sex = sex_field()
    # Blank for someone who lives with the employee.
    address_1 = address_field("street address")
    address_2 = address_field("apartment or unit")
    city = address_field("city")
    state = models.CharField(max_length=2, blank=True)
    zip = zip_field()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["employee", "key"], name="one_row_a_dependent")]

    def __str__(self) -> str:
        return f"{self.first_name} {self.last_name}".rstrip()

    @classmethod
    def ids(cls, employees: Iterable[int] | models.QuerySet[Any]) -> dict[tuple[int, str], int]:
        """Each row's ID, by its employee's primary key and its own `key`."""
        rows = cls.objects.filter(employee__in=employees).values_list("employee", "key", "pk")
        return {(employee, key): pk for employee, key, pk in rows}


class CoworkerSpouse(models.Model):
    """Another employee has named this one as their spouse. It spares everyone else's chat from looking for one."""

    employee = models.OneToOneField(Employee, models.CASCADE, primary_key=True, related_name="coworker_spouse")
    spouse = models.ForeignKey(Employee, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.employee}, named by {self.spouse}"


class CoverageLineQuerySet(models.QuerySet["CoverageLine"]):
    def current(self) -> Self:
        """As known now. An employee's current lines for one benefit never overlap."""
        return self.filter(replaced_on=None)

    def in_force_on(self, day: date) -> Self:
        return self.current().filter(starts_on__lte=day, ends_on__gte=day)


class CoverageLine(models.Model):
    """Written only by `enrollment.ledger`. A line is never edited or deleted: it is marked as replaced."""

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="coverage_lines")
    plan_year = models.ForeignKey(PlanYear, models.PROTECT, related_name="coverage_lines")
    record = models.ForeignKey(Record, models.PROTECT, related_name="coverage_lines")
    benefit = models.CharField(max_length=40)
    plan = models.ForeignKey(Plan, models.PROTECT, null=True, related_name="coverage_lines")
    tier = models.CharField(max_length=40)
    people = models.ManyToManyField(Dependent, related_name="coverage_lines")
    starts_on = models.DateField()
    ends_on = models.DateField()
    # The key of the pay schedule that it is deducted on.
    schedule = models.CharField(max_length=100)
    # A `Line`, with its prices. The columns above repeat the parts of it that are queried.
    content = models.JSONField()

    recorded_on = models.DateField()
    replaced_on = models.DateField(null=True)

    # What reports add up and compare, which `enrollment.ledger.figures` works out from the content.
    # Money is in cents, since SQLite adds decimals as floats. `lives` is null only partway through an upgrade.
    lives = models.PositiveSmallIntegerField(null=True)
    # The keys of those covered, in order and with commas between. The employee's is `SELF`.
    members = models.TextField(default="")
    # The coverage in force, or an account's election for the year.
    amount_cents = models.BigIntegerField(null=True)
    # A month's premium or surcharge. A credit is negative, and the employer's share is null if it is unknown.
    employee_cents = models.BigIntegerField(null=True)
    employer_cents = models.BigIntegerField(null=True)
    # The employer's HSA deposit for a whole year.
    deposit_cents = models.BigIntegerField(null=True)

    objects = CoverageLineQuerySet.as_manager()

    SELF = "self"

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.line.name}, {self.starts_on} to {self.ends_on}"

    @cached_property
    def line(self) -> Line:
        return line_from_json(to_json(self.content))

    @property
    def booked(self) -> Booked:
        return Booked(self.line, self.schedule, self.recorded_on, self.replaced_on)


class CoverageEnding(models.Model):
    """Ends everything that an employee had elected by then. A later enrollment, after a rehire, starts afresh."""

    class Reason(models.TextChoices):
        LEFT = "left", "Employment ended"
        HOURS = "hours", "No longer eligible"

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="coverage_endings")
    reason = models.CharField(max_length=10, choices=Reason)
    # The termination date, or the day on which their hours or their class were seen to rule them out.
    event_date = models.DateField()
    last_day = models.DateField()
    # Employment ended because they died. Only their family's coverage runs on to `last_day`.
    by_death = models.BooleanField(default=False)
    # The sequence of the last record that it ends.
    through_record = models.PositiveIntegerField()
    recorded_on = models.DateField()
    # Set when the termination or the hours turn out to be a mistake. It then ends nothing.
    voided_on = models.DateField(null=True)
    # The hire date that followed it. If it is voided too, the break was short, and coverage resumes on this day.
    rehired_on = models.DateField(null=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"Coverage for {self.employee} ends on {self.last_day}"
