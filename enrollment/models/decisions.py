"""Decisions about a record are dated rows of their own, so the record is never rewritten."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from simple_history.models import HistoricalRecords

from enrollment.models.records import Record
from policy.models.fields import money_field


class EvidenceRequest(models.Model):
    """One benefit's cover that waits for the insurer. By design there is nowhere to put a health detail."""

    record = models.ForeignKey(Record, models.PROTECT, related_name="evidence_requests")
    benefit = models.CharField(max_length=40)
    # The names of those insured. Blank for the employee.
    insured = models.TextField(blank=True)
    # Both are before any reduction for age.
    requested_cover = money_field("requested coverage")
    cover_in_force = money_field("coverage in force meanwhile")

    class Meta:
        ordering = ["id"]
        verbose_name = "EOI item"
        constraints = [models.UniqueConstraint(fields=["record", "benefit"], name="one_request_a_benefit")]

    def __str__(self) -> str:
        return f"EOI for {self.record}"


class EvidenceDecision(models.Model):
    class Outcome(models.TextChoices):
        APPROVED = "approved"
        DENIED = "denied"
        WITHDRAWN = "withdrawn"

    request = models.OneToOneField(EvidenceRequest, models.PROTECT, related_name="decision")
    outcome = models.CharField(max_length=10, choices=Outcome)
    approved_from = models.DateField(null=True, blank=True)
    decided_on = models.DateField()
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    # The ledger withdrew the request, because a later change had made it pointless.
    automatic = models.BooleanField(default=False)

    history = HistoricalRecords()

    class Meta:
        verbose_name = "EOI decision"
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(outcome="approved") | models.Q(approved_from__isnull=False),
                name="approval_has_a_date",
            )
        ]

    def __str__(self) -> str:
        return f"{self.request}: {self.outcome}"


class EventDecision(models.Model):
    record = models.OneToOneField(Record, models.PROTECT, related_name="event_decision")
    approved = models.BooleanField()
    note = models.CharField("note for the employee", max_length=500, blank=True)
    decided_on = models.DateField()
    decided_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    history = HistoricalRecords()

    class Meta:
        verbose_name = "life event decision"

    def __str__(self) -> str:
        return f"Life event in {self.record}: {'approved' if self.approved else 'denied'}"


class LifeEventManager(models.Manager["LifeEvent"]):
    def waiting(self) -> models.QuerySet["LifeEvent"]:
        return self.filter(needs_approval=True, event_decision=None)


class LifeEvent(Record):
    """A record, as it appears in HR's queue of life events."""

    objects: ClassVar[LifeEventManager] = LifeEventManager()

    class Meta:
        proxy = True
        # The rights over life event decisions govern the queue.
        default_permissions = ()
