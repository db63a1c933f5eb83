from datetime import date

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.text import capfirst
from simple_history.models import HistoricalRecords

from policy.models import Employee


class Question(models.Model):
    """An employee asked for a person. Once answered, it is kept as long as a transcript is."""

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

    @classmethod
    def waiting_from(cls, employee: Employee, day: date) -> dict[str, str]:
        """The number of each that they opened on that day, by its question."""
        return dict(cls.objects.filter(employee=employee, asked_on=day, answered_on=None).values_list("text", "ticket"))


class UnansweredQuestion(models.Model):
    """The chat was not sure of an answer. Who asked is not kept, since they did not choose to tell HR."""

    text = models.CharField("question", max_length=200, unique=True)
    times = models.PositiveIntegerField("times asked", default=0)
    last_asked_at = models.DateTimeField("last asked")
    #: Whether it got related questions or a quotation.
    had_offers = models.BooleanField("something related was offered", default=False)

    class Meta:
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return self.text

    @classmethod
    def note(cls, text: str, *, had_offers: bool) -> None:
        text = capfirst(" ".join(text.split()).rstrip("?.! "))[:199] + "?"
        # Added first, and counted after, so that two people who ask at once are both counted.
        new = UnansweredQuestion(text=text, last_asked_at=timezone.now())
        UnansweredQuestion.objects.bulk_create([new], ignore_conflicts=True)
        cls.objects.filter(text=text).update(
            times=models.F("times") + 1, last_asked_at=timezone.now(), had_offers=had_offers
        )
