import os
import platform
import signal
import sys
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser

from benefits_site import environment, server
from benefits_site.benchmark import measures
from benefits_site.benchmark.deployment import BenchmarkError

PARTS = ("cost", "growth", "latency", "writers", "resilience")


class Command(BaseCommand):
    help = "Measure speed, size and safety under load, on scratch databases and this machine only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
        parser.add_argument(
            "--postgres", default="", metavar="URL", help="a PostgreSQL server on which it may create a database"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        parts, postgres = options["parts"] or list(PARTS), options["postgres"]
        self._check(parts, postgres)
        server.allow_open_files(2048)
        # So that its servers and scratch databases are cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self.stdout.write(
            f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores. "
            f"Load average at the start: {os.getloadavg()[0]:.1f}\n\n"
        )
        self.stdout.write("| Measure | Target | Result | Met |\n| --- | --- | --- | --- |")
        missed = 0
        for row in _rows(parts, postgres):
            self.stdout.write(f"| {row.measure} | {row.target} | {row.result} | {'yes' if row.met else 'NO'} |")
            self.stdout.flush()
            missed += not row.met
        if not postgres and {"writers", "resilience"} & set(parts):
            self.stdout.write("\nPostgreSQL was not measured. Add --postgres URL.")
        if missed:
            raise CommandError(f"Targets missed: {missed}.")

    def _check(self, parts: list[str], postgres: str) -> None:
        if unknown := set(parts) - set(PARTS):
            raise BenchmarkError(f"There is no part {min(unknown)!r}. Choose from {', '.join(PARTS)}.")
        if sys.platform == "win32" or not settings.THROWAWAY:
            raise BenchmarkError("Run this through manage.py or benefits-guide, on Linux or macOS.")
        if postgres:
            if not postgres.startswith(("postgres://", "postgresql://")):
                raise BenchmarkError("--postgres must look like postgres://user@127.0.0.1:5432/postgres.")
            try:
                environment.require_extra("psycopg", "postgres", "--postgres")
            except ImproperlyConfigured as error:
                raise BenchmarkError(str(error)) from error


def _rows(parts: list[str], postgres: str) -> Iterator[measures.Measurement]:
    for name in parts:
        if name in {"writers", "resilience"}:
            for database in dict.fromkeys(["", postgres]):
                yield from getattr(measures, name)(database)
        else:
            yield from getattr(measures, name)()
