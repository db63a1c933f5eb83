import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from benefits_site.benchmark import afternoon, scale
from policy.directory.census.sheets import MOST_ROWS

FEWEST = 1000


class Command(BaseCommand):
    help = "Measure the imports, the exports and every admin page at two sizes, in a throwaway data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--sizes", type=int, nargs=2, default=[5_000, 50_000], metavar=("SMALL", "LARGE"))

    def handle(self, *args: Any, **options: Any) -> None:
        if os.name != "posix":
            raise CommandError("The benchmark needs Linux or macOS to measure a process's memory.")
        if not all(FEWEST <= size < MOST_ROWS for size in options["sizes"]):
            raise CommandError(f"Each size must be from {FEWEST:,} to {MOST_ROWS - 1:,} employees.")
        small, large = (scale.measure(size, self._announce) for size in sorted(options["sizes"]))
        self.stdout.write(f"{scale.jobs_table(small, large)}\n\n{scale.pages_table(small, large)}\n\n")
        self._announce("Files past the limits")
        refusals = scale.refusals()
        self.stdout.write(f"{scale.refusals_table(refusals)}\n\n")
        self._announce(f"{small.size:,} employees: Moving in, through a server")
        waits = afternoon.measure(small.size)
        self.stdout.write(f"{afternoon.waits_table(waits, small.size)}\n\n")
        if misses := [*scale.misses(small, large), *scale.refusals_missed(refusals), *afternoon.misses(waits)]:
            raise CommandError(" ".join(misses))
        self.stdout.write("Every target is met.")

    def _announce(self, progress: str) -> None:
        self.stderr.write(progress, style_func=str)
