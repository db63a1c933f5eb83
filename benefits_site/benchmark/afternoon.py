"""An employer moves in through the admin of a real server, and downloads each file. No request may be held long."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from benefits_site.benchmark import company, database
from benefits_site.benchmark.deployment import BenchmarkError, Deployment
from benefits_site.benchmark.season import Season
from benefits_site.benchmark.visitor import Response
from enrollment.engine.markdown import table

MOST_SECONDS = 2
PAY_DATE = {"pay_date": "2027-07-15"}
PAYROLL, MONEY, AUDIT = "enrollment/export/payroll/", "enrollment/moneyfiles/", "enrollment/comparison/"


class Wait(NamedTuple):
    slowest_request: float
    until_answered: float


def measure(size: int) -> dict[str, Wait]:
    with Deployment() as deployment:
        season, waits = Season(deployment, size), dict[str, Wait]()
        steps = _steps(season)
        while True:
            began, count = time.monotonic(), len(season.requests)
            if (name := next(steps, None)) is None:
                return waits
            waits[name] = Wait(max(seconds for _, seconds in season.requests[count:]), time.monotonic() - began)


def _steps(season: Season) -> Iterator[str]:
    """It names each step once it is done."""
    deployment = season.deployment

    def check(answer: Response, words: str) -> Response:
        if words not in answer.text:
            raise BenchmarkError(f"A page lacks “{words}”: status {answer.status}.")
        return answer

    def ask(path: str, words: str, data: dict[str, object] | None = None) -> Response:
        return check(season.ask(path, path, data), words)

    deployment.run(database.set_date, "2027-07-06")
    season.import_census()
    season.finish()
    yield "Preview and import the census"
    company.write_elections(path := deployment.folder / "elections.csv", season.size)
    season.import_file(path, "enrollment/movein/elections/", cutover="2027-07-01")
    season.finish()
    deployment.run(company.add_carrier)
    yield "Preview and import the elections"
    ask("enrollment/export/", "Payroll deductions")
    yield "The payroll page, which closes past pay dates"
    register = ask(PAYROLL, company.PREFIX, {**PAY_DATE})
    yield "Export payroll"
    ask(PAYROLL, "Totals for", {**PAY_DATE, "totals": ""})
    yield "Payroll's totals"
    ask(f"{MONEY}pay-date/", company.PREFIX, {**PAY_DATE})
    yield "Account funding"
    ask(f"{MONEY}year-end/?year=2027", "W-2 totals")
    yield "W-2 totals"
    bill = ask(f"{MONEY}premiums/?month=2027-07-01&download", company.PREFIX)
    yield "Premiums"
    ask("enrollment/export/roster/?as_of=2027-07-06&everyone=on", company.PREFIX)
    yield "The roster"
    [carrier] = deployment.query("SELECT id FROM policy_carrier WHERE code = 'ALL'")
    form = {"carrier": carrier, "format": "834", "members": "full", "as_of": "2027-07-06"}
    season.ask("an 834", "enrollment/carrierfile/", form)
    season.finish()
    [file] = deployment.query("SELECT max(id) FROM enrollment_carrierfile")
    ask(f"enrollment/carrierfile/{file}/", "Added")
    ask(f"enrollment/carrierfile/{file}/", "IEA*", {"download": ""})
    yield "Make and download an 834"
    check(season.upload("a register", AUDIT, register.text.encode(), **PAY_DATE), "Everything agrees")
    yield "Audit the register"
    check(
        season.upload("a bill", f"{AUDIT}?of=bill", bill.text.encode(), carrier="ALL", month="2027-07-01"), "are right"
    )
    yield "Audit a bill"


def waits_table(waits: dict[str, Wait], size: int) -> str:
    rows = ([name, f"{each.slowest_request:.2f} s", f"{each.until_answered:.1f} s"] for name, each in waits.items())
    return table([f"In the admin, at {size:,} employees", "Slowest request", "Until it is done"], rows)


def misses(waits: dict[str, Wait]) -> Iterator[str]:
    for name in (name for name, each in waits.items() if each.slowest_request > MOST_SECONDS):
        yield f"“{name}” held a request for more than {MOST_SECONDS} s."
