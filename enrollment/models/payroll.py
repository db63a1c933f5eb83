from decimal import Decimal
from typing import Any, Self

from django.conf import settings
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee
from policy.rules.codes import TaxTreatment
from policy.rules.dates import long_date
from policy.rules.money import dollars


def _money(**options: Any) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(max_digits=14, decimal_places=2, **options)


class PayRunQuerySet(models.QuerySet["PayRun"]):
    def current(self) -> Self:
        """At most one for a pay date."""
        return self.filter(is_current=True)


class PayRun(models.Model):
    """One issue of a pay date's file. It is written in full before it becomes current, and never changes after."""

    pay_date = models.DateField()
    is_current = models.BooleanField(default=False)
    # Null if nobody exported it.
    exported_at = models.DateTimeField(null=True)
    # The employer's date then. Imputed income and HSA deposits are not stored, and go by the coverage known on it.
    exported_on = models.DateField(null=True)
    # A user's name, or what the command was told.
    exported_by = models.CharField(max_length=200, blank=True)
    # From the moment that closing begins, nothing replaces it. It is closed once everyone's totals include it.
    is_final = models.BooleanField(default=False)
    is_closed = models.BooleanField(default=False)
    # Its date had passed when runs began to be stored, so it has the figures that the earlier release gave.
    before_upgrade = models.BooleanField(default=False)

    # Its paychecks, added up once they are all written.
    people = models.PositiveIntegerField(default=0)
    people_changed = models.PositiveIntegerField(default=0)
    amount = _money(default=0)

    objects = PayRunQuerySet.as_manager()

    class Meta:
        ordering = ["-pay_date", "-id"]
        default_permissions = ["view", "add"]
        constraints = [
            models.UniqueConstraint(fields=["pay_date"], condition=models.Q(is_current=True), name="one_run_a_pay_date")
        ]

    def __str__(self) -> str:
        return f"Pay run of {long_date(self.pay_date)}"


class Paycheck(models.Model):
    """One employee's part of a run, with their ID and name as they were."""

    run = models.ForeignKey(PayRun, models.CASCADE, related_name="paychecks", db_index=False)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="paychecks")
    # Their place in the file, which is in the order of employee IDs.
    employee_code = models.CharField(max_length=40)
    first_name = models.CharField(max_length=80)
    last_name = models.CharField(max_length=80)
    # JSON: `payroll.entries.Entry` for the books, and `payroll.rows.Row` for the files.
    entries = models.TextField()
    rows = models.TextField()
    # The sum of its deductions, and whether any differs from the paycheck before.
    amount = _money()
    has_changed = models.BooleanField()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["run", "employee"], name="one_paycheck_a_run")]
        indexes = [models.Index(fields=["run", "employee_code", "id"])]

    def __str__(self) -> str:
        return f"{self.employee_code}, {self.run}"


class Balance(models.Model):
    """One employee's closed runs, added up, so that a run never reads the runs before it."""

    employee = models.OneToOneField(Employee, models.PROTECT, primary_key=True, related_name="balance")
    # The last pay date in `totals`.
    through = models.DateField(null=True)
    # JSON: `payroll.entries.Total`, and the entries of that last paycheck.
    totals = models.TextField(default="[]")
    last_paycheck = models.TextField(default="[]")
    # Pairs of a day and one paycheck's gross pay from then on, so that a run which closes late has the same cap.
    gross_pay = models.JSONField(default=list)
    has_settlements = models.BooleanField(default=False)
    # For HR's list. Negative when the employer owes it.
    amount = _money(default=0, db_index=True)
    # The earliest plan year that the closed runs leave unsettled. Earlier ones need not be read.
    open_since = models.PositiveSmallIntegerField(null=True)

    class Meta:
        default_permissions = ["view"]

    def __str__(self) -> str:
        return f"Deductions for {self.employee}"


class Settlement(models.Model):
    """HR's word on money that moved, or did not, outside the pay runs."""

    class Kind(models.TextChoices):
        NOT_TAKEN = "not_taken", "Not taken"
        CHECK = "check", "Paid by check"
        WRITE_OFF = "write_off", "Written off"

    employee = models.ForeignKey(Employee, models.PROTECT, related_name="settlements")
    kind = models.CharField(max_length=20, choices=Kind)
    # The run that payroll did not take it in.
    run = models.ForeignKey(PayRun, models.PROTECT, null=True, related_name="settlements")
    plan_year = models.PositiveSmallIntegerField()
    benefit = models.CharField(max_length=40)
    tax_treatment = models.CharField(max_length=10, choices=TaxTreatment.choices())
    is_cash = models.BooleanField(default=False)
    # Negative for money that was due to the employee.
    amount = _money()
    reason = models.CharField(max_length=200, blank=True)
    recorded_on = models.DateField()
    recorded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # Set when HR takes back one that was entered by mistake.
    voided_on = models.DateField(null=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]
        default_permissions = ["view", "add"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {dollars(self.amount)} for {self.employee}"


class SpecialCode(models.Model):
    """Takes the place of a benefit's own deduction code. The most particular one that fits is used."""

    benefit = models.CharField(max_length=40)
    plan = models.CharField(max_length=40, blank=True)
    tax_treatment = models.CharField(max_length=10, choices=TaxTreatment.choices(), blank=True)
    code = models.CharField(max_length=30, help_text="As your payroll system knows it.")

    history = HistoricalRecords()

    class Meta:
        ordering = ["benefit", "plan", "tax_treatment"]
        verbose_name = "code by plan or tax"
        verbose_name_plural = "codes by plan or tax"
        constraints = [models.UniqueConstraint(fields=["benefit", "plan", "tax_treatment"], name="one_special_code")]

    def __str__(self) -> str:
        return self.code


class Layout(models.Model):
    """A payroll file as one payroll system wants it."""

    class DateFormat(models.TextChoices):
        ISO = "%Y-%m-%d", "2027-01-15"
        US = "%m/%d/%Y", "01/15/2027"
        US_SHORT = "%m/%d/%y", "01/15/27"
        US_DASHES = "%m-%d-%Y", "01-15-2027"
        DIGITS = "%Y%m%d", "20270115"
        US_DIGITS = "%m%d%Y", "01152027"

    name = models.CharField(max_length=80, unique=True)
    columns = models.TextField()
    has_headings = models.BooleanField("start with a row of headings", default=True)
    date_format = models.CharField(max_length=20, choices=DateFormat, default=DateFormat.ISO)
    changes_only = models.BooleanField(
        default=False, help_text="Leave out the rows that are the same as on the employee's previous paycheck."
    )

    history = HistoricalRecords()

    class Meta:
        ordering = ["name"]
        verbose_name = "payroll layout"

    def __str__(self) -> str:
        return self.name
