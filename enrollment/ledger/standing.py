"""Reading where employees stand."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from enrollment.ledger import paychecks
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import CoverageEnding, CoverageLine, Record
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.case import History
from policy.rules.catalog import Catalog
from policy.rules.codes import ADJUSTMENT, Status
from policy.rules.dates import DAY
from policy.rules.lines import Line
from policy.rules.standing import Ending, OnFile, Standing


def standing_of(
    employee: Employee,
    file: EmployeeFile,
    catalog: Catalog,
    today: date,
    account_rows: Sequence[CoverageLine] | None = None,
) -> Standing:
    history = file.history(catalog, today, account_rows)
    lines = tuple(line for year in history.years for line in _in_force(file, history, year))
    counted = {year: file.of_year(year, RecordState.IN_FORCE) for year in history.years}
    on_file = OnFile(
        lines=lines,
        by_default=tuple(
            (year, not any(each.source in Record.CHOSEN for each in records))
            for year, records in counted.items()
            if records
        ),
        ending=_ending(employee, file, today),
        revised={each.public_id: file.shown(each) for each in file.records if file.restatement(each)},
        forecast=partial(paychecks.upcoming, employee, file, catalog, today),
    )
    return Standing(catalog=catalog, employee=employee.snapshot(), today=today, history=history, on_file=on_file)


def today_of(employee: Employee) -> tuple[Standing, EmployeeFile]:
    """Where they stand on the business date, as their own pages show it, with the file that it was read from."""
    employer = Employer.load()
    today = employer.today()
    file = EmployeeFile.of(employee.pk).as_told(today)
    standing = standing_of(employee, file, catalogs.current(employer), today)
    if standing.ending is None and (employee.termination_date or today) > today:
        standing = replace(standing, employee=standing.employee.but(termination_date=None, status=Status.ACTIVE))
    return standing, file


def of_each(employees: Sequence[Employee], catalog: Catalog, today: date) -> Iterator[Standing]:
    """In the same order, and in two queries at most. What their accounts have taken so far is left out."""
    files = EmployeeFile.of_each([each.pk for each in employees])
    for employee in employees:
        yield standing_of(employee, files.get(employee.pk) or EmployeeFile(employee.pk), catalog, today, ())


def _in_force(file: EmployeeFile, history: History, year: int) -> Sequence[Line]:
    # The history has the same lines, unless a record waits for HR, notice has been given or a leave drops some.
    if not file.endings and not file.leaves and not history.of(year).awaits_hr:
        return history.of(year).lines
    return [line for _, line in file.timeline(year)]


def _last_days(file: EmployeeFile) -> Iterator[date]:
    return (line.ends_on for year in file.years for _, line in file.timeline(year) if line.kind != ADJUSTMENT)


def _ending(employee: Employee, file: EmployeeFile, today: date) -> Ending | None:
    """One that no later enrollment or rehire has overtaken. For someone who still works here, it is news for a year."""
    endings = [
        each
        for each in file.endings
        if not each.voided_on
        and each.through_record == len(file.records)
        and (each.event_date >= employee.hire_date or each.event_date == employee.termination_date)
        and (each.reason == CoverageEnding.Reason.LEFT or today - each.last_day <= 365 * DAY)
    ]
    if not endings:
        return None
    first = min(endings, key=lambda each: (each.last_day, each.event_date))
    last_day = max(_last_days(file), default=None)
    costs_coverage = any(day >= first.event_date for day in _last_days(file.without(endings)))
    return Ending(first.reason == CoverageEnding.Reason.LEFT, first.event_date, last_day, costs_coverage)
