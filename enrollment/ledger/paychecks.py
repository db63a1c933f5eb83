"""What payroll takes from one employee, as things stand or as they would after a change."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import CoverageLine
from policy.models import Employee
from policy.rules import coverage, payroll
from policy.rules.catalog import Catalog
from policy.rules.codes import Benefit, Frequency
from policy.rules.coverage import Entry
from policy.rules.payroll import Booked, Deduction
from policy.rules.statement import Statement


def deductions(rows: Sequence[CoverageLine], catalog: Catalog) -> list[Deduction]:
    """By pay date, for one employee's rows of any years, replaced ones included."""
    found = []
    for year in sorted({row.starts_on.year for row in rows}):
        found += of_year([row.booked for row in rows if row.starts_on.year == year], catalog, year)
    order = [*Benefit, None]
    return sorted(found, key=lambda each: (each.pay_date, order.index(each.benefit)))


def catch_up(
    employee: Employee, file: EmployeeFile, statement: Statement, catalog: Catalog, today: date
) -> list[Deduction]:
    """The arrears and paybacks on the next paycheck, if this statement took effect today."""
    year = statement.plan_year
    own = next((each for each in file.entries(year, RecordState.WAITING) if each.statement == statement), None)
    entries = [*file.entries(year, RecordState.IN_FORCE), own or Entry(0, statement)]
    rows = employee.coverage_lines.filter(plan_year__year=year)
    booked = [
        *(replace(row.booked, replaced_on=row.replaced_on or today) for row in rows),
        *(
            Booked(line, Frequency(employee.pay_frequency), today)
            for _, line in coverage.timeline(entries, file.approvals)
        ),
    ]
    coming = (each for each in of_year(booked, catalog, year) if each.pay_date >= today)
    return [each for each in coming if each.benefit is None or each.amount < 0]


def of_year(booked: list[Booked], catalog: Catalog, year: int) -> list[Deduction]:
    following = catalog.years.get(year + 1)
    return payroll.deductions(
        booked, catalog.years[year].pay_dates, following=following.pay_dates if following else None
    )
