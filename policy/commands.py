"""What the management commands share."""

import io
import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from policy.jobs import running
from policy.models import Job


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextmanager
def reachable() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise CommandError(f"Cannot use the database: {error}. Check DATABASE_URL and BENEFITS_DATA_DIR.") from error


class DatabaseCommand(BaseCommand):
    """Stops with a plain message unless the database is there and up to date."""

    def needs_database(self, options: dict[str, Any]) -> bool:
        return True

    def execute(self, *args: Any, **options: Any) -> str | None:
        # Windows would write a redirected file in its own code page, which lacks some letters of people's names.
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        with reachable():
            if self.needs_database(options) and needs_migrating():
                raise CommandError(
                    "The database is not set up or not up to date. Run `python manage.py migrate` first."
                )
            return super().execute(*args, **options)

    def report(self, progress: str) -> None:
        self.stderr.write(progress, str)

    def run_job(self, job: Job) -> Job:
        if running.run_here(job, self.report).failed:
            raise CommandError(job.outcome)
        return job


def iso_date(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date. Write it as YYYY-MM-DD, such as 2027-01-15") from None


def iso_month(text: str) -> date:
    """Its first day."""
    try:
        return date.fromisoformat(f"{text}-01")
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a month. Write it as YYYY-MM, such as 2027-07") from None
