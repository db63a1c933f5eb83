"""Deleting idle chats, and other rows that have served their purpose. Records, coverage and open questions stay."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.utils import timezone
from django_q.models import Task as QueueFailure

from enrollment.engine import Position
from enrollment.models import (
    ChatSession,
    Email,
    Message,
    ModelCall,
    ProofFile,
    ProofRequest,
    ProofSettings,
    Question,
    UnansweredQuestion,
)
from policy import catalog
from policy.jobs import running, slow_pages
from policy.jobs.work import Work
from policy.models import Employer, Job

NOTICE = "The earlier messages in this chat were deleted for your privacy. Your answers are saved, so we can go on."
#: How long sent email and finished jobs stay listed.
LISTED_FOR = timedelta(days=30)
#: Rows to a piece, for the kinds that take others with them.
AT_ONCE = {"chats": 50, "drafts": 20, "jobs": 5, "proof files": 2}
OTHERS_AT_ONCE = 500


def start(today: date, days: int | None = None) -> Job:
    """Only a purge with the usual `days` counts as that day's."""
    days = settings.TRANSCRIPT_DAYS if days is None else days
    key = str(today) if days == settings.TRANSCRIPT_DAYS else f"{days} days"
    return running.start(Purge, f"Purge of chats idle for {days:,} days", key=key, days=days)


def spent(days: int) -> dict[str, QuerySet[Any]]:
    now = timezone.now()
    cutoff, unlisted = now - timedelta(days=days), now - LISTED_FOR
    idle = ChatSession.objects.filter(last_active_at__lt=cutoff)
    today = Employer.load().today()
    this_year = catalog.current().year_of(today)
    is_live_draft = Q(is_current=True, has_unsubmitted_answers=True, plan_year__year__gte=this_year)
    has_messages = Q(pk__in=Message.objects.filter(role=Message.Role.USER, session__in=idle).values("session"))
    decided_by = today - timedelta(days=ProofSettings.load().days_kept)
    is_long_closed = Q(request__status_since__lte=decided_by) & ~Q(request__status__in=ProofRequest.OPEN)
    return {
        "chats": idle.exclude(is_live_draft),
        "drafts": idle.filter(is_live_draft, has_messages),
        "answered questions": Question.objects.filter(answered_on__lt=today - timedelta(days=days)),
        "unanswered questions": UnansweredQuestion.objects.filter(last_asked_at__lt=cutoff),
        "proof files": ProofFile.objects.filter(is_long_closed | Q(returned_on__lte=decided_by)),
        "model calls": ModelCall.objects.filter(at__lt=cutoff),
        "emails": Email.objects.filter(status__in=(Email.Status.SENT, Email.Status.DISMISSED), due_at__lt=unlisted),
        "jobs": Job.objects.filter(Q(finished_at__lt=unlisted) | Q(pk__in=slow_pages.expired())),
        "queue failures": QueueFailure.objects.filter(stopped__lt=unlisted),
        "sign-ins": Session.objects.filter(expire_date__lt=now),
    }


def in_words(chats: int, drafts: int) -> str:
    return f"{chats:,} chats, and the messages of {drafts:,} more that hold unsubmitted answers"


class Purge(Work):
    piece_size = 1

    def items(self) -> Iterator[tuple[str, list[Any]]]:
        for kind, rows in spent(self.arguments["days"]).items():
            pks, size = list(rows.values_list("pk", flat=True)), AT_ONCE.get(kind, OTHERS_AT_ONCE)
            yield from ((kind, pks[at : at + size]) for at in range(0, len(pks), size))

    def do(self, items: list[Any]) -> dict[str, int]:
        """It looks again, since someone may have come back to their chat."""
        [(kind, pks)] = items
        rows = spent(self.arguments["days"])[kind].filter(pk__in=pks)
        found = list(rows.select_for_update(of=["self"]))
        if kind == "drafts":
            for session in found:
                delete_messages(session)
        else:
            rows.delete()
        if kind == "answered questions":
            # The audit trail holds HR's answers too.
            Question.history.filter(id__in=[each.pk for each in found]).delete()
        return {kind: len(found)}

    def finish(self) -> str:
        totals = self.totals()
        return f"Deleted {in_words(totals['chats'], totals['drafts'])}. Every record is kept."


def delete_messages(session: ChatSession) -> None:
    before = Position.model_validate(session.position)
    # Nothing counts as shown any more, so a review is put in front of the employee again before it can be submitted.
    bare = Position(step=before.step, turn=before.turn, revisiting=before.revisiting, forgotten_at=before.turn)
    ChatSession.objects.filter(pk=session.pk).update(position=bare.model_dump(mode="json", exclude_defaults=True))
    session.messages.all().delete()
    session.messages.create(turn=session.version, role=Message.Role.ASSISTANT, text=NOTICE)
