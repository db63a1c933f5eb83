"""What payroll takes from one employee, as things stand or as they would after a change."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import CoverageLine
from policy.models import Employee
from policy.rules import codes, coverage, payroll
from policy.rules.catalog import Catalog
from policy.rules.coverage import Entry
from policy.rules.payroll import Booked, Deduction
from policy.rules.statement import Statement

#: Files list these first, in this order, whatever order the employer offers them in.
STANDARD_ORDER = tuple(codes.STANDARD_BENEFITS)


def sort_key(code: str) -> tuple[int, str]:
    """A key to sort by: the standard benefits, then the employer's own codes, then arrears."""
    if code in STANDARD_ORDER:
        return STANDARD_ORDER.index(code), ""
    return len(STANDARD_ORDER) + (code == codes.ARREARS), code


def deductions(rows: Sequence[CoverageLine], catalog: Catalog) -> list[Deduction]:
    """By pay date, for one employee's rows of any years, replaced ones included."""
    booked = defaultdict(list)
    for row in rows:
        booked[catalog.year_of(row.starts_on)].append(row.booked)
    found = [each for year in sorted(booked) for each in of_year(booked[year], catalog, year)]
    return sorted(found, key=lambda each: (each.pay_date, sort_key(each.benefit or codes.ARREARS)))


def catch_up(
    employee: Employee, file: EmployeeFile, statement: Statement, catalog: Catalog, today: date
) -> list[Deduction]:
    """The arrears and paybacks on the next paycheck, if this statement took effect today."""
    year = statement.plan_year
    own = next((each for each in file.entries(year, RecordState.WAITING) if each.statement == statement), None)
    entries = [*file.entries(year, RecordState.IN_FORCE), own or Entry(0, statement)]
    rows = employee.coverage_lines.filter(plan_year__year=year)
    schedule = catalog.years[year].schedule_key(employee.snapshot())
    booked = [
        *(replace(row.booked, replaced_on=row.replaced_on or today) for row in rows),
        *(Booked(line, schedule, today) for _, line in coverage.timeline(entries, file.approvals)),
    ]
    coming = (each for each in of_year(booked, catalog, year) if each.pay_date >= today and not each.is_cash)
    return [each for each in coming if each.benefit is None or each.amount < 0]


def of_year(booked: list[Booked], catalog: Catalog, year: int, through: date = date.max) -> list[Deduction]:
    return payroll.deductions(booked, catalog.years[year], following=catalog.years.get(year + 1), through=through)
