from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee


class Task(models.Model):
    """Something that HR must do by a date."""

    class Kind(models.TextChoices):
        COBRA = "cobra", "Send a COBRA notice"
        REVIEW = "review", "Review an election"
        PAYROLL = "payroll", "Check payroll"

    # Names the cause, so that noticing it twice makes one task.
    cause = models.CharField(max_length=200, unique=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="tasks")
    detail = models.TextField()
    opened_on = models.DateField()
    due_on = models.DateField()
    done_on = models.DateField(null=True, blank=True)
    # It closed by itself because its cause went away, and opens again if the cause returns.
    withdrawn = models.BooleanField(default=False)

    history = HistoricalRecords()

    class Meta:
        ordering = ["due_on", "id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.employee}"
