from datetime import date
from operator import attrgetter
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.employer import Employer
from policy.models.fields import money_field
from policy.models.people import address_field, sex_field, zip_field
from policy.rules import elections
from policy.rules.codes import Frequency, Status


class DemoDated(models.Model):
    """A demo has a date of its own, so the clock does not say on which business day a history row was written."""

    demo_date = models.DateField(null=True, editable=False)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.demo_date = self.today()
        super().save(*args, **kwargs)

    @staticmethod
    def today() -> date | None:
        return Employer.load().demo_date if settings.DEMO else None


_details_of = attrgetter(*elections.Employee.model_fields.keys() - {"rehired_on"}, "first_hired_on")


class Employee(models.Model):
    employee_id = models.CharField("employee ID", max_length=40, unique=True)
    first_name = models.CharField(max_length=80)
    last_name = models.CharField(max_length=80, blank=True, help_text="Blank for someone who has one name.")
    email = models.EmailField(blank=True, db_index=True, help_text="Sign-in links and receipts go here.")
    birth_date = models.DateField()
    hire_date = models.DateField(help_text="For someone rehired, the latest one.")
    status = models.CharField(max_length=20, choices=Status.choices(), default=Status.ACTIVE.value)
    termination_date = models.DateField(
        null=True, blank=True, help_text="Coverage ends with that month, unless a benefit ends on the last day worked."
    )
    deceased = models.BooleanField(
        default=False, help_text="Set the status to Terminated too, with the date of death as the termination date."
    )
    # Of their latest leave, as a census gives it. `enrollment.Leave` holds every leave and its terms.
    leave_starts_on = models.DateField(null=True, blank=True)
    leave_ends_on = models.DateField(null=True, blank=True)
    leave_is_paid = models.BooleanField(default=False)
    weekly_hours = models.DecimalField(
        max_digits=5, decimal_places=2, validators=[MinValueValidator(0), MaxValueValidator(79)]
    )
    annual_salary = money_field()
    is_hourly = models.BooleanField(
        "paid by the hour", default=False, help_text="Their rate is taken to be the salary ÷ 52 ÷ their weekly hours."
    )
    pay_frequency = models.CharField(max_length=20, choices=Frequency.choices())
    sex = sex_field()
    address_1 = address_field("street address")
    address_2 = address_field("apartment or unit")
    city = address_field("city")
    state = models.CharField(max_length=2, blank=True)
    zip = zip_field()
    employee_class = models.CharField("class", max_length=40, blank=True)
    # The codes of the facts that HR has set to true, each with the value true.
    facts = models.JSONField(default=dict, blank=True)
    # Made at the first sign-in.
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="employee"
    )

    # The status, hours and class that the ledger last saw, and the day that it first did.
    job_seen = models.CharField(max_length=80, blank=True, editable=False)
    job_seen_on = models.DateField(null=True, editable=False)

    # The hire date before a break that was short enough to give them their elections back. The ledger sets it.
    first_hired_on = models.DateField(null=True, editable=False)

    history = HistoricalRecords(
        bases=[DemoDated], excluded_fields=["user", "first_hired_on", "job_seen", "job_seen_on"]
    )

    #: The last one made, and the details that it was made from.
    _snapshot: tuple[object, elections.Employee] | None = None

    class Meta:
        ordering = ["last_name", "first_name", "id"]
        indexes = [models.Index(fields=["last_name", "first_name"]), models.Index(fields=["birth_date"])]

    def __str__(self) -> str:
        return f"{self.name} ({self.employee_id})"

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".rstrip()

    @property
    def has_left(self) -> bool:
        """A termination that is dated ahead does not count until its day."""
        is_terminated, last_day = self.status == Status.TERMINATED, self.termination_date
        if last_day is None:
            return is_terminated
        today = Employer.load().today()
        return last_day <= today if is_terminated else last_day < today

    def snapshot(self) -> elections.Employee:
        """What the rules go by, and what a record keeps."""
        details = _details_of(self), {**self.facts}
        if self._snapshot is None or self._snapshot[0] != details:
            found = elections.Employee.model_validate(self, from_attributes=True)
            if self.first_hired_on:
                found = found.but(hire_date=self.first_hired_on, rehired_on=self.hire_date)
            self._snapshot = details, found
        return self._snapshot[1]
