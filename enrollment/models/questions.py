from django.conf import settings
from django.db import models
from simple_history.models import HistoricalRecords

from policy.models import Employee


class Question(models.Model):
    """An employee asked for a person. It outlives the transcript."""

    ticket = models.CharField(max_length=20, unique=True)
    employee = models.ForeignKey(Employee, models.CASCADE, related_name="questions")
    step = models.CharField(max_length=40)
    text = models.TextField("question", blank=True)
    asked_on = models.DateField()
    answer = models.TextField(max_length=4000, blank=True)
    answered_on = models.DateField(null=True)
    answered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    history = HistoricalRecords(excluded_fields=["step", "text"])

    class Meta:
        ordering = ["id"]
        verbose_name = "question for HR"
        verbose_name_plural = "questions for HR"

    def __str__(self) -> str:
        return self.ticket
