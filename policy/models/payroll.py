from django.db import models
from simple_history.models import HistoricalRecords

from policy.models.plan_years import PlanYear
from policy.rules.codes import Benefit, Frequency

ARREARS = "arrears"


class PayCalendar(models.Model):
    plan_year = models.ForeignKey(PlanYear, models.CASCADE, related_name="pay_calendars")
    frequency = models.CharField(max_length=20, choices=Frequency.choices())

    history = HistoricalRecords()

    class Meta:
        ordering = ["plan_year", "frequency"]
        constraints = [models.UniqueConstraint(fields=["plan_year", "frequency"], name="one_calendar_a_frequency")]

    def __str__(self) -> str:
        return f"{self.get_frequency_display()}, {self.plan_year}"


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
    benefit = models.CharField(max_length=30, unique=True, choices=[*Benefit.choices(), (ARREARS, "Arrears")])
    code = models.CharField(max_length=30, help_text="As your payroll system knows it.")

    history = HistoricalRecords()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.get_benefit_display()}: {self.code}"
