from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.fields import condition_field
from policy.models.plan_years import PlanYear, PlanYearPart
from policy.rules.codes import Frequency


class PayCalendar(PlanYearPart):
    """A plan file's `[[schedule]]`. Its dates are rows, so that HR can move one."""

    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="pay_calendars")
    name = models.CharField(max_length=80)
    # `Schedule.key`, which coverage lines hold, so it never changes.
    code = models.CharField(max_length=100, editable=False)
    when = condition_field("who it applies to")
    frequency = models.CharField(max_length=20, choices=Frequency.choices())
    first_pay_date = models.DateField(
        null=True, blank=True, help_text="For weekly pay and pay every two weeks. The rest are counted from it."
    )
    skip_third = models.BooleanField("a month's third paycheck has no deductions", default=False)
    skip_months = models.JSONField("months with no deductions", default=list, blank=True)

    history = HistoricalRecords()

    class Meta(PlanYearPart.Meta):
        constraints = [models.UniqueConstraint(fields=["plan_year", "code"], name="calendar_code_once_a_year")]

    def __str__(self) -> str:
        return f"{self.name}, {self.plan_year}"


class PayDate(models.Model):
    calendar = models.ForeignKey(PayCalendar, models.CASCADE, related_name="dates")
    date = models.DateField()

    history = HistoricalRecords()

    class Meta:
        ordering = ["date"]
        constraints = [models.UniqueConstraint(fields=["calendar", "date"], name="pay_date_once")]

    def __str__(self) -> str:
        return self.date.isoformat()


class DeductionCode(models.Model):
    """`benefit` is the code of a benefit, of an adjustment, or "arrears"."""

    benefit = models.CharField(max_length=40, unique=True)
    code = models.CharField(max_length=30, help_text="As your payroll system knows it.")

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.benefit}: {self.code}"
