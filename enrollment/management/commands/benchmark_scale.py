import os
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from enrollment.engine.markdown import table
from enrollment.scale.run import JobFailed, Run
from policy.directory.census.sheets import MOST_ROWS

FEWEST = 1000
MOST_MEGABYTES = 500
# How much more CPU time one employee may cost at the larger size, for growth to count as linear.
MOST_GROWTH = 1.5


class Command(BaseCommand):
    help = "Measure the census import, the exports and every admin page at two sizes, in a throwaway data folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--sizes", type=int, nargs=2, default=[5_000, 50_000], metavar=("SMALL", "LARGE"))

    def handle(self, *args: Any, **options: Any) -> None:
        if os.name != "posix":
            raise CommandError("The benchmark needs Linux or macOS to measure a process's memory.")
        if not all(FEWEST <= size < MOST_ROWS for size in options["sizes"]):
            raise CommandError(f"Each size must be from {FEWEST:,} to {MOST_ROWS - 1:,} employees.")
        small, large = (self._run(size) for size in sorted(options["sizes"]))
        self.stdout.write(f"{_jobs(small, large)}\n\n{_pages(small, large)}\n\n")
        if misses := list(_misses(small, large)):
            raise CommandError(" ".join(misses))
        self.stdout.write(f"Time grows linearly, memory stays within {MOST_MEGABYTES} MB, and the queries are equal.")

    def _run(self, size: int) -> Run:
        with TemporaryDirectory(prefix="benefits-scale-") as folder:
            run = Run(size, Path(folder))
            try:
                run.measure(lambda job: self.stderr.write(f"{size:,} employees: {job}", style_func=str))
            except JobFailed as error:
                raise CommandError(error) from error
        return run


def _growth(job: str, small: Run, large: Run) -> float:
    return (large.jobs[job].cpu_seconds / large.size) / (small.jobs[job].cpu_seconds / small.size)


def _jobs(small: Run, large: Run) -> str:
    def cell(run: Run, job: str) -> str:
        rows = f", {run.rows[job]:,} rows" if job in run.rows else ""
        return f"{run.jobs[job].cpu_seconds:.1f} s, {run.jobs[job].megabytes:.0f} MB{rows}"

    return table(
        ["CPU time and peak memory", f"{small.size:,} employees", f"{large.size:,} employees", "Time per employee"],
        ([job, cell(small, job), cell(large, job), f"{_growth(job, small, large):.2f}×"] for job in small.jobs),
    )


def _pages(*runs: Run) -> str:
    return table(
        ["Queries and CPU time", *(f"{run.size:,} employees" for run in runs)],
        (
            [page, *(f"{run.pages[page].queries}, {run.pages[page].cpu_seconds * 1000:,.0f} ms" for run in runs)]
            for page in runs[0].pages
        ),
    )


def _misses(small: Run, large: Run) -> Iterator[str]:
    for job, usage in large.jobs.items():
        if usage.megabytes > MOST_MEGABYTES:
            yield f"{job} took more than {MOST_MEGABYTES} MB."
        if _growth(job, small, large) > MOST_GROWTH:
            yield f"{job} grew faster than the company."
    for page, cost in large.pages.items():
        if cost.queries != small.pages[page].queries:
            yield f"The queries of “{page}” differ."
