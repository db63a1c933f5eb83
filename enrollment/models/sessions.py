import uuid

from django.conf import settings
from django.db import models

from policy.models import Employee, PlanYear


class ChatSession(models.Model):
    """One conversation. Only `enrollment.turns` writes it."""

    key = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)
    flow = models.CharField(max_length=40)
    employee = models.ForeignKey(Employee, models.CASCADE, null=True, related_name="chat_sessions")
    plan_year = models.ForeignKey(PlanYear, models.SET_NULL, null=True, related_name="chat_sessions")
    # Set when HR is trying the chat as the employee, who never sees this session.
    previewed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    # For a preview: the `eligibility.Request` that HR is trying, whatever today's date allows.
    preview_request = models.JSONField(null=True)
    # The session that the employee resumes.
    is_current = models.BooleanField(default=False)
    has_unsubmitted_answers = models.BooleanField(default=False)

    step = models.CharField(max_length=40)
    position = models.JSONField()
    # The number of turns taken. A write names the version that it read, so it never overwrites a newer one.
    version = models.PositiveIntegerField(default=0)
    started_at = models.DateTimeField()
    last_active_at = models.DateTimeField(db_index=True)

    # The request that is waiting on a model, so that a repeat of it waits too and makes no second call.
    claimed_by = models.CharField(max_length=64, blank=True)
    claimed_at = models.DateTimeField(null=True)
    # The rate limit lives on this row, so it holds across processes and costs no query.
    minute_began_at = models.DateTimeField()
    turns_this_minute = models.PositiveIntegerField(default=0)

    class Meta:
        permissions = [("read_transcript", "Can read what was said in a chat")]
        constraints = [
            models.UniqueConstraint(
                fields=["employee", "flow"], condition=models.Q(is_current=True), name="one_current_session"
            )
        ]

    def __str__(self) -> str:
        return f"Chat {str(self.key)[:8]}"


class StepState(models.Model):
    session = models.ForeignKey(ChatSession, models.CASCADE, related_name="step_states", db_index=False)
    step = models.CharField(max_length=40)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "step"], name="one_state_a_step")]

    def __str__(self) -> str:
        return self.step


class Message(models.Model):
    """A turn has the user's message, then its reply in one row for each memory namespace that it touches."""

    class Role(models.TextChoices):
        USER = "user"
        ASSISTANT = "assistant"

    session = models.ForeignKey(ChatSession, models.CASCADE, related_name="messages", db_index=False)
    turn = models.PositiveIntegerField()
    role = models.CharField(max_length=10, choices=Role)
    # The user's is plain text, after the privacy screen. The assistant's is Markdown.
    text = models.TextField()
    # The only memory that may hold this message. Blank keeps it from every model.
    namespace = models.CharField(max_length=40, blank=True)
    # On the user's message: the key that tells a repeated request from a new one.
    request_key = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["session", "turn"])]

    def __str__(self) -> str:
        return f"Turn {self.turn}, {self.role}"
