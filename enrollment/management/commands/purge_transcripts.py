from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser

from enrollment.jobs import purging
from policy.commands import DatabaseCommand
from policy.models import Employer

MOST_DAYS = 36500


class Command(DatabaseCommand):
    help = "Delete long-idle chats and long-answered questions. Records, coverage and open questions stay."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--days", type=int, default=settings.TRANSCRIPT_DAYS, help="idle for more than this (default: %(default)s)"
        )
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 0 <= options["days"] <= MOST_DAYS:
            raise CommandError(f"--days must be from 0 to {MOST_DAYS}.")
        if options["dry_run"]:
            spent = purging.spent(options["days"])
            self.stdout.write(f"Would delete {purging.in_words(spent['chats'].count(), spent['drafts'].count())}.")
        else:
            self.stdout.write(self.run_job(purging.start(Employer.load().today(), options["days"])).outcome)
