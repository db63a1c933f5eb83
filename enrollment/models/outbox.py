from django.db import models

from policy.models import Employee


class Email(models.Model):
    """A message in the outbox. Its body is dropped once it is sent."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed", "Not delivered"
        DISMISSED = "dismissed", "Dealt with"

    UNSENT = (Status.WAITING, Status.SENDING)

    employee = models.ForeignKey(Employee, models.CASCADE, null=True, related_name="+")
    #: What `outbox.withdraw` finds it by.
    key = models.CharField(max_length=100, blank=True, db_index=True)
    sender = models.TextField()
    to = models.JSONField()
    reply_to = models.JSONField(default=list)
    subject = models.TextField()
    body = models.TextField(blank=True)
    #: The dotted path of a function that makes the body from this row at each attempt, so that no secret is stored.
    writer = models.CharField(max_length=200, blank=True)
    #: Every attempt carries the same one, so a mail system can drop a repeat.
    message_id = models.CharField(max_length=300)
    is_urgent = models.BooleanField(default=False)
    is_bulk = models.BooleanField(default=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    attempts = models.PositiveIntegerField(default=0)
    #: Why the last attempt failed, in our words: a server's reply may quote anything.
    problem = models.CharField(max_length=200, blank=True)
    #: The last attempt failed for a reason that would stop any message.
    met_outage = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    due_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    class Meta:
        default_permissions = ["view", "change"]
        verbose_name_plural = "outbox"
        indexes = [models.Index(fields=["status", "due_at"], name="email_due")]

    def __str__(self) -> str:
        return f"Email {self.pk}"


class MailSender(models.Model):
    """One row, held by whichever process is sending, so that all hosts keep to one rate and one connection."""

    holder = models.UUIDField(null=True)
    held_until = models.DateTimeField()
    next_message_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "The mail sender"
