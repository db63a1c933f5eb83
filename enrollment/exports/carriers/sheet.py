"""The CSV, with one row for each person on each plan."""

from collections import UserString
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from io import StringIO

from enrollment.exports import spreadsheet
from enrollment.exports.carriers import numbers
from enrollment.exports.carriers.changes import Action, Entry, Notice
from enrollment.exports.carriers.members import Address, Household
from enrollment.exports.carriers.parties import Parties

COLUMNS = (
    *("action", "reason", "employee_id", "dependent_id", "relationship", "first_name", "last_name", "birth_date"),
    *("sex", "ssn", *Address._fields, "hire_date", "group_number", "benefit", "plan_code", "carrier_plan_code"),
    *("tier", "coverage_level", "amount", "salary", "starts_on", "ends_on", "effective_on"),
)


@dataclass(frozen=True)
class Sheet:
    parties: Parties
    as_of: date
    changes_only: bool

    def carries(self, benefit: str) -> bool:
        return True

    def with_numbers(self, part: str, ssns: dict[str, str]) -> str:
        """The hyphens keep a spreadsheet from dropping a leading zero."""
        return numbers.fill(part, {key: f"{each[:3]}-{each[3:5]}-{each[5:]}" for key, each in ssns.items()})

    def household(self, employee_id: str, notices: list[Notice], held: Household, home: Address) -> str:
        file = StringIO()
        rows = (self._row(employee_id, notice, entry, home) for notice in notices for entry in notice.entries)
        spreadsheet.write(file, (), rows)
        return file.getvalue()

    def _row(self, employee_id: str, notice: Notice, entry: Entry, home: Address) -> tuple[object, ...]:
        who, span, terms = notice.details, entry.span, entry.terms
        action, reason = entry.action, entry.reason
        if action is Action.SAME and notice.was:
            action, reason = Action.CHANGE, notice.what_differs
        # As text, the mark would be cleaned out of its cell.
        ssn = UserString(numbers.mark(who.ssn))
        return (
            *(action, reason, employee_id, who.dependent_id, who.relationship, who.first_name, who.last_name),
            *(who.birth_date, who.sex or "U", ssn, *(who.address if any(who.address) else home)),
            *(who.hire_date, self.parties.group_number, span.benefit, span.plan, span.code, terms.tier),
            *(self.parties.level(entry), terms.amount, who.salary if span.goes_by_pay else None),
            *(span.starts_on, self.parties.last_day(entry), terms.starts_on),
        )

    def whole(self, parts: Iterable[tuple[int, str]], number: int, at: datetime) -> Iterator[str]:
        yield ",".join(COLUMNS) + "\n"
        yield from (part for _, part in parts)
