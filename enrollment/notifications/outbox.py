"""The one way to send email. Call it inside the transaction that stores what the message reports."""

from collections.abc import Callable, Iterable
from datetime import timedelta
from email.utils import make_msgid
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from enrollment.models import Email
from enrollment.models.inserting import insert
from enrollment.notifications import addresses, delivery
from policy.jobs import tasks
from policy.models import Employee

LIFETIME = timedelta(days=3)


def post(message: EmailMessage, employee: Employee | None = None, **options: Any) -> None:
    """The options are those of `draft`."""
    post_each([draft(message, employee, **options)])


def draft(
    message: EmailMessage,
    employee: Employee | None = None,
    *,
    key: str = "",
    hold: timedelta = timedelta(),
    lifetime: timedelta = LIFETIME,
    urgent: bool = False,
    bulk: bool = False,
    writer: Callable[[Email], str] | None = None,
) -> Email:
    """An unsaved row. It is sent after `hold`, and tried for `lifetime`. Urgent mail goes first, and bulk mail last."""
    due_at = timezone.now() + hold
    return Email(
        employee=employee,
        key=key,
        sender=message.from_email,
        to=message.to,
        reply_to=message.reply_to,
        subject=str(message.subject),
        body=str(message.body),
        writer=tasks.path_of(writer) if writer else "",
        message_id=make_msgid(domain=urlsplit(settings.SITE_URL).hostname),
        is_urgent=urgent,
        is_bulk=bulk,
        due_at=due_at,
        expires_at=due_at + lifetime,
    )


@transaction.atomic(savepoint=False)
def post_each(drafts: Iterable[Email]) -> None:
    if insert(list(drafts)):
        tasks.enqueue(delivery.deliver)


def withdraw(*keys: str) -> int:
    """Takes back the messages with these keys that have not left, and says how many there were."""
    return unsent().filter(key__in=keys).exclude(key="").delete()[0]


def unsent() -> QuerySet[Email]:
    return Email.objects.filter(status__in=(Email.Status.WAITING, Email.Status.FAILED))


@transaction.atomic
def send_again(emails: QuerySet[Email]) -> int:
    """Those that failed go to the employee's present address, since a wrong one is the usual reason."""
    now = timezone.now()
    failed = Email.objects.filter(pk__in=emails.values("pk"), status=Email.Status.FAILED, writer="")
    failed = failed.exclude(employee__in=Employee.objects.filter(addresses.unreachable()))
    for pk, (old, *_), address in failed.exclude(employee=None).values_list("pk", "to", "employee__email"):
        if address != old:
            Email.objects.filter(pk=pk).update(to=[address])
    tasks.enqueue(delivery.deliver)
    return failed.update(status=Email.Status.WAITING, attempts=0, problem="", due_at=now, expires_at=now + LIFETIME)
