"""HR's work in a made-up company, at two sizes: the census import, the exports and every admin page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.core.management import call_command

from benefits_site.benchmark import admin_pages, company, reports
from benefits_site.benchmark.deployment import Deployment, Job
from enrollment.engine.markdown import table

IMPORTS = {
    "import_census": "import_census census.csv --apply",
    "import_census, again": "import_census census.csv --apply",
}
JANUARY, DECEMBER = "export_payroll, January 15", "export_payroll, December 31"
CARRIER = "export_carrier, a full 834"
EXPORTS = {
    JANUARY: "export_payroll --pay-date 2027-01-15",
    DECEMBER: "export_payroll --pay-date 2027-12-31",
    "export_roster": "export_roster --as-of 2027-01-01",
    "export_aca": "export_aca --year 2027",
    "export_cobra": "export_cobra --from 2027-01-01 --to 2027-12-31",
    CARRIER: "export_carrier --carrier ALL --format 834 --as-of 2027-01-01 --mark-sent",
}
ELECTIONS = "import_elections"
MOST_SECONDS_FOR_50_000, MOST_MEGABYTES_TO_MOVE_IN = 90, 400
MOST_MEGABYTES = 500
MOST_MEGABYTES_TO_EXPORT = 250
MOST_SECONDS_FOR_AN_834 = 90
MOST_DECEMBER_TO_JANUARY = 1.3
# How much more CPU time one employee may cost at the larger size, for growth to count as linear.
MOST_GROWTH = 1.5


@dataclass(frozen=True)
class Run:
    size: int
    jobs: dict[str, Job]
    pages: dict[str, admin_pages.Cost]


def measure(size: int, announce: Callable[[str], None]) -> Run:
    def run(name: str, function: Callable[..., object], *arguments: str) -> Job:
        announce(f"{size:,} employees: {name}")
        return deployment.run(function, *arguments)

    with Deployment() as deployment:
        company.write_census(deployment.folder / "census.csv", size)
        deployment.run(call_command, "load_demo")
        jobs = {name: run(name, call_command, *command.split()) for name, command in IMPORTS.items()}
        run("Enrolling people", company.enroll)
        run("Adding a carrier", company.add_carrier)
        jobs |= {name: run(name, call_command, *command.split()) for name, command in EXPORTS.items()}
        pages = run("Admin pages", admin_pages.measure).result
        run("Giving every report something to list", reports.enroll_the_rest)
        pages |= run("Reports", reports.measure).result
    with Deployment() as deployment:
        company.write_census(deployment.folder / "census.csv", size)
        company.write_elections(deployment.folder / "elections.csv", size)
        deployment.run(call_command, "load_demo")
        deployment.run(call_command, *IMPORTS["import_census"].split())
        jobs[ELECTIONS] = run(ELECTIONS, call_command, ELECTIONS, "elections.csv", "--cutover=2027-07-01", "--apply")
    return Run(size, jobs, {name: admin_pages.Cost(*cost) for name, cost in pages.items()})


def _growth(job: str, small: Run, large: Run) -> float:
    return (large.jobs[job].cpu_seconds / large.size) / (small.jobs[job].cpu_seconds / small.size)


def jobs_table(small: Run, large: Run) -> str:
    def cell(run: Run, job: str) -> str:
        rows = f", {run.jobs[job].lines_printed - 1:,} rows" if job in EXPORTS else ""
        return f"{run.jobs[job].cpu_seconds:.1f} s, {run.jobs[job].megabytes:.0f} MB{rows}"

    return table(
        ["CPU time and peak memory", f"{small.size:,} employees", f"{large.size:,} employees", "Time per employee"],
        ([job, cell(small, job), cell(large, job), f"{_growth(job, small, large):.2f}×"] for job in small.jobs),
    )


def pages_table(*runs: Run) -> str:
    return table(
        ["Queries and CPU time", *(f"{run.size:,} employees" for run in runs)],
        (
            [page, *(f"{run.pages[page].queries}, {run.pages[page].cpu_seconds * 1000:,.0f} ms" for run in runs)]
            for page in runs[0].pages
        ),
    )


def misses(small: Run, large: Run) -> Iterator[str]:
    for job, usage in large.jobs.items():
        if usage.megabytes > (most := MOST_MEGABYTES_TO_EXPORT if job in EXPORTS else MOST_MEGABYTES):
            yield f"{job} took more than {most} MB."
        if _growth(job, small, large) > MOST_GROWTH:
            yield f"{job} grew faster than the company."
    if large.jobs[CARRIER].cpu_seconds > MOST_SECONDS_FOR_AN_834:
        yield f"{CARRIER} took more than {MOST_SECONDS_FOR_AN_834} CPU seconds."
    if large.jobs[DECEMBER].cpu_seconds > MOST_DECEMBER_TO_JANUARY * large.jobs[JANUARY].cpu_seconds:
        yield f"December's payroll took more than {MOST_DECEMBER_TO_JANUARY} times as long as January's."
    moving_in = large.jobs[ELECTIONS]
    if moving_in.cpu_seconds * 50_000 / large.size > MOST_SECONDS_FOR_50_000:
        yield f"{ELECTIONS} would take more than {MOST_SECONDS_FOR_50_000} s for 50,000 employees."
    if moving_in.megabytes > MOST_MEGABYTES_TO_MOVE_IN:
        yield f"{ELECTIONS} took more than {MOST_MEGABYTES_TO_MOVE_IN} MB."
    for page, cost in large.pages.items():
        if cost.queries != small.pages[page].queries:
            yield f"The queries of “{page}” differ."
        if page.startswith(reports.PREFIX) and cost.cpu_seconds > reports.MOST_SECONDS:
            yield f"“{page}” took more than {reports.MOST_SECONDS} CPU seconds."
