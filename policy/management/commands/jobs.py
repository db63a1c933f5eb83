from typing import Any

from django.core.management.base import CommandParser

from policy.commands import DatabaseCommand
from policy.models import Job

LISTED = 20


class Command(DatabaseCommand):
    help = "List the latest background jobs, and how far each has come."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--finish", action="store_true", help="first finish any that are under way, here")

    def handle(self, *args: Any, **options: Any) -> None:
        for job in Job.objects.filter(finished_at=None).reverse() if options["finish"] else ():
            self.run_job(job)
        for job in Job.objects.all()[:LISTED]:
            outcome = "; ".join(job.outcome.splitlines())
            self.stdout.write(f"{job.started_at:%Y-%m-%d %H:%M %Z}  {job}: {job.progress}. {outcome}".rstrip())
