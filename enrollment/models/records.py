from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models

from enrollment.models.sessions import ChatSession
from policy.models import Employee, Plan, PlanYear
from policy.rules.codes import Event
from policy.rules.consent import SignInMethod, WaiverReason
from policy.rules.statement import Statement


class Record(models.Model):
    """A submitted enrollment. It never changes: a change is a new record, and a decision is a row of its own."""

    class Source(models.TextChoices):
        CHAT = "chat", "Chat"
        HR = "hr", "HR"
        DEFAULT = "default", "Default"
        CARRIED = "carried", "A life event in the year before"
        IMPORT = "import", "Imported"

    #: The sources of what somebody chose. The others follow from a rule.
    CHOSEN = (Source.CHAT, Source.HR, Source.IMPORT)

    class Status(models.TextChoices):
        SUBMITTED = "submitted", "Submitted"
        PENDING = "submitted_with_pending_requirements", "Submitted with pending requirements"

    public_id = models.CharField("record ID", max_length=24, unique=True)
    employee = models.ForeignKey(Employee, models.PROTECT, related_name="records")
    # Its place among all of the employee's records, from 1.
    sequence = models.PositiveIntegerField()
    plan_year = models.ForeignKey(PlanYear, models.PROTECT, related_name="records")
    source = models.CharField(max_length=10, choices=Source)
    status = models.CharField("status when submitted", max_length=40, choices=Status)
    event = models.CharField(max_length=30, choices=Event.choices())
    event_date = models.DateField(null=True)
    starts_on = models.DateField()
    submitted_on = models.DateField()
    submitted_at = models.DateTimeField(auto_now_add=True)

    # Its life event must be approved before it counts.
    needs_approval = models.BooleanField(default=False)
    # It builds on a record that was still waiting for approval, and stands or falls with that one.
    waits_for = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    # A `Statement`: the elections, with the prices and the employee facts that they used.
    content = models.JSONField()

    session = models.ForeignKey(ChatSession, models.SET_NULL, null=True, related_name="records")
    entered_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    reason = models.CharField("HR's reason", max_length=500, blank=True)

    # The words that stood above Submit, or above HR's Save. They are blank if nobody was shown any.
    agreement = models.TextField(blank=True)
    waiver_notice = models.TextField(blank=True)
    signed_in_with = models.CharField(max_length=20, choices=SignInMethod.choices(), blank=True)
    # Why medical is waived, if they said. A later record of the plan year that still waives it has the same reason.
    waiver_reason = models.CharField(max_length=20, choices=WaiverReason.choices(), blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["employee", "sequence"], name="one_record_a_place")]

    def __str__(self) -> str:
        return self.public_id

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"Record {self} is submitted and cannot be changed. Submit a new one.")
        super().save(*args, **kwargs)

    @cached_property
    def statement(self) -> Statement:
        return Statement.model_validate(self.content)


class RecordPlan(models.Model):
    """Keeps a plan from being deleted while a record refers to it."""

    record = models.ForeignKey(Record, models.CASCADE, related_name="plan_uses")
    plan = models.ForeignKey(Plan, models.PROTECT, related_name="record_uses")

    class Meta:
        default_permissions = ()
        verbose_name = "use in a record"
        verbose_name_plural = "uses in records"

    def __str__(self) -> str:
        return f"{self.record}: {self.plan}"
