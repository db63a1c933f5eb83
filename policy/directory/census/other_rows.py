"""Rows of a census that are not employees: totals, remarks, a second row of headings, and dependents."""

import re

from policy.directory.census.headings import key
from policy.directory.census.pay import HOURS, PAY
from policy.directory.census.rows import FileRow, is_total

NAMES = ("full_name", "first_name", "last_name")
EMPLOYEE = re.compile(r"e|ee|emp|employee|self|sub|subscriber|primary|insured|18")
DEPENDENT = re.compile(
    r".*(spouse|partner|child|son|daughter|dependent).*|wife|husband|ward|s|sp|c|ch|d|dp|dep|0?1|19|53"
)


def is_remark(row: FileRow) -> bool:
    if row.cell("birth_date") and row.cell("hire_date"):
        return False
    filled = [cell for cell in row.cells if cell]
    employee_id = row.cell("employee_id")
    names = [name for name in map(row.cell, NAMES) if any(map(str.isalpha, name))]
    if filled[0].startswith("# ") or (any(map(is_total, filled)) and all(map(is_total, names))):
        return True
    if len(filled) == 1:
        return not re.fullmatch(r"\S*\d\S*", employee_id) and not any(len(name.split()) < 4 for name in names)
    # A row of units, or of sums with no label, describes no person.
    return not (employee_id or names or "@" in row.cell("email") or re.search(r"\d", row.cell("birth_date")))


def is_more_headings(row: FileRow) -> bool:
    """Of the first row. It has words wherever a person would have figures."""
    figures = [text for text in map(row.cell, ("employee_id", "birth_date", "hire_date", *HOURS, *PAY)) if text]
    return len(figures) > 2 and not re.search(r"\d", "".join(figures))


class Dependents:
    """A “Relationship” column may instead be about an employee's emergency contact, so it never decides alone."""

    def __init__(self) -> None:
        self.column_names_employees = False

    def has(self, row: FileRow, *, id_is_taken: bool) -> bool:
        relationship = key(row.cell("relationship"))
        if EMPLOYEE.fullmatch(relationship):
            self.column_names_employees = True
            return False
        if not relationship and not id_is_taken:
            return False
        has_no_job = not any(map(row.cell, (*HOURS, *PAY)))
        if DEPENDENT.fullmatch(relationship):
            return has_no_job or id_is_taken or self.column_names_employees
        has_no_job = has_no_job and not any(map(row.cell, ("hire_date", "status", "termination_date")))
        return id_is_taken and has_no_job and bool(row.cell("birth_date"))
