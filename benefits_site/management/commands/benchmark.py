import os
import platform
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError, CommandParser

from benefits_site import environment, server
from benefits_site.benchmark import background, measures
from benefits_site.benchmark.deployment import BenchmarkError
from benefits_site.benchmark.questions import questions

PARTS = ("cost", "questions", "growth", "latency", "writers", "resilience", "default", "jobs", "kills", "crowd")
ON_BOTH_DATABASES = {"writers", "resilience", "kills"}


class Command(BaseCommand):
    help = "Measure speed, size and safety under load, on scratch databases and this machine only."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
        parser.add_argument(
            "--postgres", default="", metavar="URL", help="a PostgreSQL server on which it may create a database"
        )
        parser.add_argument(
            "--scale", type=float, default=1, metavar="SHARE", help="shrink latency and the last four, as with 0.1"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        parts, postgres = options["parts"] or list(PARTS), options["postgres"]
        self._check(parts, postgres)
        if not 0.05 <= options["scale"] <= 1:
            raise BenchmarkError("--scale must be from 0.05 to 1.")
        server.allow_open_files(4096)
        # So that its servers and scratch databases are cleared away.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self.stdout.write(
            f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores. "
            f"Load average at the start: {os.getloadavg()[0]:.1f}\n\n"
        )
        self.stdout.write("| Measure | Target | Result | Met |\n| --- | --- | --- | --- |")
        missed = 0
        for row in _rows(parts, postgres, options["scale"]):
            self.stdout.write(f"| {row.measure} | {row.target} | {row.result} | {'yes' if row.met else 'NO'} |")
            self.stdout.flush()
            missed += not row.met
        if not postgres and {*ON_BOTH_DATABASES, "crowd"} & set(parts):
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


def _rows(parts: list[str], postgres: str, scale: float) -> Iterator[measures.Measurement]:
    run: dict[str, Callable[[str], Iterable[measures.Measurement]]] = {
        "cost": lambda _: measures.cost(),
        "questions": lambda _: questions(),
        "growth": lambda _: measures.growth(),
        "latency": lambda _: measures.latency(round(100 * scale)),
        "writers": measures.writers,
        "resilience": measures.resilience,
        "default": lambda _: background.default(round(5000 * scale)),
        "jobs": lambda _: background.jobs(round(5000 * scale)),
        "kills": lambda url: background.kills(url, round(50 * scale)),
        "crowd": lambda url: measures.crowd(url, round(1000 * scale)) if url else (),
    }
    for name in parts:
        for url in dict.fromkeys(["", postgres]) if name in ON_BOTH_DATABASES else [postgres]:
            yield from run[name](url)
