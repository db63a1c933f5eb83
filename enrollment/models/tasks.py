from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee


class Task(models.Model):
    """Something that HR must do by a date."""

    class Kind(models.TextChoices):
        COBRA = "cobra", "Send a COBRA notice"
        REVIEW = "review", "Review an election"

    # Names the cause, so that noticing it twice makes one task.
    cause = models.CharField(max_length=200, unique=True, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="tasks")
    detail = models.CharField(max_length=500)
    opened_on = models.DateField()
    due_on = models.DateField()
    done_on = models.DateField(null=True, blank=True)

    history = HistoricalRecords()

    class Meta:
        ordering = ["due_on", "id"]

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.employee}"
