"""HR's work in a made-up company, at two sizes: the imports, the exports and every admin page."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.core.management import call_command

from benefits_site.benchmark import admin_pages, company, oversized, reports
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
MOST_SECONDS_FOR_50_000 = {ELECTIONS: 90, CARRIER: 90}
MOST_MEGABYTES = dict.fromkeys(IMPORTS, 500) | dict.fromkeys(EXPORTS, 250) | {ELECTIONS: 400}
MOST_SECONDS_TO_REFUSE, MOST_MEGABYTES_TO_REFUSE = 3, 200
MOST_DECEMBER_TO_JANUARY, PAYROLL_ROUNDS = 1.3, 3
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
        with Deployment() as moving_in:
            for file in deployment.folder.glob("benefits.sqlite3*"):
                shutil.copy(file, moving_in.folder)
            company.write_elections(moving_in.folder / "elections.csv", size)
            announce(f"{size:,} employees: {ELECTIONS}")
            jobs[ELECTIONS] = moving_in.run(call_command, ELECTIONS, "elections.csv", "--cutover=2027-07-01", "--apply")
        run("Enrolling people", company.enroll)
        run("Adding a carrier", company.add_carrier)
        announce(f"{size:,} employees: export_payroll")
        jobs |= _payroll(deployment)
        others = {name: command for name, command in EXPORTS.items() if name not in jobs}
        jobs |= {name: run(name, call_command, *command.split()) for name, command in others.items()}
        pages = run("Admin pages", admin_pages.measure).result
        run("Giving every report something to list", reports.enroll_the_rest)
        pages |= run("Reports", reports.measure).result
    return Run(size, jobs, {name: admin_pages.Cost(*cost) for name, cost in pages.items()})


def _payroll(deployment: Deployment) -> dict[str, Job]:
    """The quickest of several rounds, since one run can vary by more than the two dates are allowed to differ."""
    rounds = []
    for _ in range(PAYROLL_ROUNDS):
        deployment.run(company.forget_pay_runs)
        rounds.append({name: deployment.run(call_command, *EXPORTS[name].split()) for name in (JANUARY, DECEMBER)})
    return {name: min((each[name] for each in rounds), key=lambda job: job.cpu_seconds) for name in rounds[0]}


def refusals() -> dict[str, Job]:
    with Deployment() as deployment:
        deployment.run(call_command, "load_demo")
        files = oversized.write(deployment.folder)
        return {name: deployment.run(oversized.is_refused, command) for name, command in files}


def refusals_table(jobs: dict[str, Job]) -> str:
    rows = ([name, f"{job.cpu_seconds:.1f} s, {job.megabytes:.0f} MB"] for name, job in jobs.items())
    return table(["Refusing", "CPU time and peak memory"], rows)


def refusals_missed(jobs: dict[str, Job]) -> Iterator[str]:
    for name, job in jobs.items():
        if not job.result:
            yield f"{name} was not refused for its size."
        if job.cpu_seconds > MOST_SECONDS_TO_REFUSE or job.megabytes > MOST_MEGABYTES_TO_REFUSE:
            yield f"{name} took more than {MOST_SECONDS_TO_REFUSE} s or {MOST_MEGABYTES_TO_REFUSE} MB to refuse."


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
        if usage.megabytes > MOST_MEGABYTES[job]:
            yield f"{job} took more than {MOST_MEGABYTES[job]} MB."
        if _growth(job, small, large) > MOST_GROWTH:
            yield f"{job} grew faster than the company."
    for job, most in MOST_SECONDS_FOR_50_000.items():
        if large.jobs[job].cpu_seconds * 50_000 / large.size > most:
            yield f"{job} takes more than {most} CPU seconds for 50,000 employees."
    if large.jobs[DECEMBER].cpu_seconds > MOST_DECEMBER_TO_JANUARY * large.jobs[JANUARY].cpu_seconds:
        yield f"December's payroll took more than {MOST_DECEMBER_TO_JANUARY} times as long as January's."
    for page, cost in large.pages.items():
        if cost.queries != small.pages[page].queries:
            yield f"The queries of “{page}” differ."
        if page.startswith(reports.PREFIX) and cost.cpu_seconds > reports.MOST_SECONDS:
            yield f"“{page}” took more than {reports.MOST_SECONDS} CPU seconds."
