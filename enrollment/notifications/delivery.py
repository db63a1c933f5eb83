"""The one place where email leaves: from the outbox, most urgent first, at the set rate."""

import logging
import time
import uuid
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import DatabaseError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import import_string

from enrollment.models import Email, MailSender
from enrollment.notifications.failures import Failure, explain
from policy.jobs import tasks

logger = logging.getLogger(__name__)

TASK_SECONDS = 3
POLL_SECONDS = 0.25
#: The schedule looks every minute, and a task stays for whatever falls due before then.
SOON = timedelta(minutes=1)
#: Longer than any attempt. After it, the process that was sending is taken to have died.
CLAIM = timedelta(minutes=2)
OUTAGE_PAUSE = timedelta(seconds=5)
#: The wait after each failed attempt. The last is repeated.
RETRY_SECONDS = (5, 15, 45, 120, 300, 900)
URGENT_RETRY_SECONDS = (2, 5, 10, 20)


def deliver() -> None:
    """The worker's task. If another process is sending, that one will see the new mail."""
    if _due(SOON).exists() and Sender().send_for(TASK_SECONDS, stay=SOON) and _due(SOON).exists():
        tasks.enqueue(deliver)


def release() -> None:
    """Lets a new worker send at once, after one was killed. A sender that is alive stops at its next message."""
    MailSender.objects.update(holder=None)


def _due(within: timedelta = timedelta()) -> QuerySet[Email]:
    return Email.objects.filter(status__in=Email.UNSENT, due_at__lte=timezone.now() + within)


def _next_due() -> int | None:
    """Sorting thousands takes long enough that chats on SQLite would wait, were it done while holding the lock."""
    return _due().order_by("-is_urgent", "is_bulk", "id").values_list("pk", flat=True).first()


class Sender:
    """One spell of sending, over one connection."""

    def __init__(self) -> None:
        self.id, self.server = uuid.uuid4(), get_connection()
        self.held = MailSender.objects.filter(holder=self.id)

    def send_for(self, seconds: float, *, stay: timedelta = timedelta()) -> bool:
        """Stops sooner once nothing falls due within `stay`. Returns False if another process is sending."""
        now, until = timezone.now(), time.monotonic() + seconds
        MailSender.objects.get_or_create(pk=1, defaults={"held_until": now, "next_message_at": now})
        free = MailSender.objects.filter(Q(holder=None) | Q(held_until__lt=now))
        if not free.update(holder=self.id, held_until=now + CLAIM):
            return False
        try:
            _give_up_on_the_expired()
            while time.monotonic() < until and _due(stay).exists() and (turn := self.held.first()):
                wait = (turn.next_message_at - timezone.now()).total_seconds()
                if wait > 0 or not (pk := _next_due()):
                    time.sleep(min(wait, POLL_SECONDS) if wait > 0 else POLL_SECONDS)
                elif email := self._claim(pk):
                    self._record(email, self._send(email))
        finally:
            self._hang_up()
            self.held.update(holder=None)
        return True

    @transaction.atomic
    def _claim(self, pk: int) -> Email | None:
        now, gap = timezone.now(), timedelta(minutes=1) / settings.EMAILS_PER_MINUTE
        if not self.held.update(held_until=now + CLAIM, next_message_at=now + gap):
            return None
        email = _due().select_for_update().filter(pk=pk).first()
        if email:
            email.status, email.due_at, email.attempts = Email.Status.SENDING, now + CLAIM, email.attempts + 1
            email.save(update_fields=["status", "due_at", "attempts"])
        return email

    def _send(self, email: Email) -> Failure | None:
        # A written body differs at each attempt, so a mail system must not take it for a repeat.
        headers = {} if email.writer else {"Message-ID": email.message_id}
        try:
            body = import_string(email.writer)(email) if email.writer else email.body
            self.server.open()
            self.server.send_messages(
                [EmailMessage(email.subject, body, email.sender, email.to, reply_to=email.reply_to, headers=headers)]
            )
        except DatabaseError:
            raise
        except Exception as error:
            self._hang_up()
            return explain(error)
        return None

    def _record(self, email: Email, failure: Failure | None) -> None:
        row, now = Email.objects.filter(pk=email.pk), timezone.now()
        if failure is None:
            row.update(status=Email.Status.SENT, body="", problem="")
            return
        logger.error("%s was not sent. %s%s", email, failure.problem, " Check BENEFITS_EMAIL_URL." * failure.is_outage)
        waits = URGENT_RETRY_SECONDS if email.is_urgent else RETRY_SECONDS
        due_at = now + timedelta(seconds=waits[min(email.attempts, len(waits)) - 1])
        status = Email.Status.FAILED if failure.is_final or due_at > email.expires_at else Email.Status.WAITING
        row.update(status=status, problem=failure.problem, met_outage=failure.is_outage, due_at=due_at)
        if failure.is_outage:
            self.held.filter(next_message_at__lt=now + OUTAGE_PAUSE).update(next_message_at=now + OUTAGE_PAUSE)

    def _hang_up(self) -> None:
        with suppress(OSError):
            self.server.close()


def _give_up_on_the_expired() -> None:
    expired = _due().filter(expires_at__lt=timezone.now())
    expired.update(status=Email.Status.FAILED, problem="It could not be sent in time.")
