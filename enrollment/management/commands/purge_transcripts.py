from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from enrollment.engine import Position
from enrollment.models import ChatSession, Message, ModelCall
from policy import catalog
from policy.models import Employer

BATCH = 200
MOST_DAYS = 36500
NOTICE = "The earlier messages in this chat were deleted for your privacy. Your answers are saved, so we can go on."


class Command(BaseCommand):
    help = "Delete chats that have been idle for a long time. Records, coverage and questions for HR stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=settings.TRANSCRIPT_DAYS, help="idle for more than this (default: %(default)s)"
        )
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["days"] <= MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {MOST_DAYS}.")
        cutoff = timezone.now() - timedelta(days=options["days"])
        idle = ChatSession.objects.filter(last_active_at__lt=cutoff)
        this_year = catalog.current().year_of(Employer.load().today())
        is_live_draft = Q(is_current=True, has_unsubmitted_answers=True, plan_year__year__gte=this_year)
        spent = idle.exclude(is_live_draft)
        drafts = idle.filter(is_live_draft, messages__role=Message.Role.USER).distinct()
        counts = f"{spent.count():,} chats, and the messages of {drafts.count():,} more that hold unsubmitted answers"
        if options["dry_run"]:
            self.stdout.write(f"Would delete {counts}.")
            return
        # In short transactions, so that people who are chatting do not wait.
        while batch := list(spent.values_list("pk", flat=True)[:BATCH]):
            with transaction.atomic():
                spent.filter(pk__in=batch).delete()
        for pk in list(drafts.values_list("pk", flat=True)):
            _delete_messages(idle.filter(pk=pk))
        ModelCall.objects.filter(at__lt=cutoff).delete()
        self.stdout.write(f"Deleted {counts}. Every record is kept.")


@transaction.atomic
def _delete_messages(still_idle: QuerySet[ChatSession]) -> None:
    session = still_idle.select_for_update().first()
    if session is None:
        return
    before = Position.model_validate(session.position)
    # Nothing counts as shown any more, so a review is put in front of the employee again before it can be submitted.
    bare = Position(step=before.step, turn=before.turn, revisiting=before.revisiting, forgotten_at=before.turn)
    still_idle.update(position=bare.model_dump(mode="json", exclude_defaults=True))
    session.messages.all().delete()
    session.messages.create(turn=session.version, role=Message.Role.ASSISTANT, text=NOTICE)
