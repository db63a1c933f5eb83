import time
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db.models import Q
from django.utils import timezone

from enrollment.dashboard import reminders
from enrollment.dashboard.progress import Season
from enrollment.models import Email
from enrollment.notifications import delivery
from policy.commands import DatabaseCommand
from policy.demo.demo_data import NOT_A_DEMO, holds_real_data
from policy.jobs import running


class Command(DatabaseCommand):
    help = "Email everyone who has not finished enrolling and still can. Nobody gets two in a day."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.DEMO and holds_real_data(counting_accounts=True):
            raise CommandError(NOT_A_DEMO)
        began, every = timezone.now(), Email.objects.filter(key__startswith="reminder ")
        # Those that an earlier run left behind are this run's too.
        left_over = list(every.filter(status__in=Email.UNSENT).values_list("pk", flat=True))
        ours = every.filter(Q(created_at__gte=began) | Q(pk__in=left_over))
        ours.filter(status=Email.Status.WAITING).update(due_at=began, problem="", met_outage=False)
        for season in Season.all():
            if reminders.due(season).exists():
                self.run_job(reminders.start(season))

        unsent = ours.filter(status__in=Email.UNSENT)
        while unsent.filter(problem="").exists():
            if not delivery.Sender().send_for(running.TASK_SECONDS, stay=delivery.CLAIM):
                time.sleep(running.TASK_SECONDS)
            if unsent.filter(met_outage=True).exists() or not unsent.exists():
                break
            self.report(f"Reminders left to send: {unsent.count():,}")
        sent, refused = (ours.filter(status=each).count() for each in (Email.Status.SENT, Email.Status.FAILED))
        if stuck := unsent.exclude(problem="").first():
            raise CommandError(
                f"{stuck.problem} {sent:,} were sent, and {unsent.count():,} are in the outbox for the worker. "
                "Run it again for the rest if no worker is running."
            )
        self.stdout.write(f"Reminders sent: {sent:,}. Refused by the mail server: {refused:,}.")
