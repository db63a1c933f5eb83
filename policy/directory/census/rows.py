"""One row's cells by field, with each fault reported against its row and column."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from policy.directory import ssns
from policy.directory.census.headings import SSN_FIELD, Column, Layout
from policy.directory.census.problems import SSN, BadValue, FileProblem, quoted
from policy.directory.census.report import ImportReport
from policy.directory.census.sheets import UncomputedCell
from policy.directory.vault import Vault

Value = TypeVar("Value")

LONGEST_VALUE = 1000
NOTHING = frozenset({"", "-", "--", "n/a", "#n/a", "(blank)", "(none)", "(null)", "<null>", "\\n", "$-", "$ -"})
# Null, Nan, Na and None are also people's names.
NOTHING_UNLESS_A_NAME = frozenset({"null", "nan", "na", "none"})
SPREADSHEET_ERROR = re.compile(r"#(REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|#+)")
TOTAL = re.compile(
    r"((grand|report|sub)[- ]?)?(totals?|sum|average|(record |row |head ?|employee )?count)"
    r"( (for .*|of .*|employees|providers|records|rows|count))?[:=]?( ?[\d,]+( [a-z]+)?)?|.+ (sub)?totals?:?",
    re.IGNORECASE,
)
#: What systems write for a number that they hide, or lack.
WITHHELD_SSN = re.compile(r"[-*xX•# ]+\d{0,4}|0+|(\d\W?){9}|applied for|pending|unknown", re.IGNORECASE)
UNCOMPUTED = "is a cell with a formula and no stored value. Open the workbook in Excel, and save it again."
CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f-\x9f\u202d\u202e]")


@dataclass
class FileRow:
    number: int
    cells: list[str]
    #: By field name.
    columns: Mapping[str, Column]
    defaults: Mapping[str, str]
    layout: Layout
    report: ImportReport
    ok: bool = True

    def has(self, name: str) -> bool:
        """Whether the file says anything about this field, if only that it is blank."""
        return name in self.defaults or (name in self.columns and self.columns[name].index < len(self.cells))

    def at(self, column: Column) -> str:
        return self.cells[column.index] if column.index < len(self.cells) else ""

    def cell(self, name: str) -> str:
        text = self.at(self.columns[name]) if name in self.columns else ""
        lower = text.lower()
        return "" if lower in NOTHING or (lower in NOTHING_UNLESS_A_NAME and not name.endswith("name")) else text

    def heading(self, name: str) -> str:
        return self.columns[name].heading if name in self.columns else self.layout.by_name[name].label

    def optional(self, name: str, parse: Callable[[str], Value]) -> Value | None:
        text = self.cell(name) or self.defaults.get(name, "")
        if not text:
            return None
        try:
            return parse(_checked(text))
        except BadValue as fault:
            if self.cell(name):
                self.refuse(name, f"{quoted(text)} {fault}")
            else:
                self.ok = False
                label = self.layout.by_name[name].label
                self.report.refuse(FileProblem(None, label, f"The default {quoted(text)} {fault}"))
            return None

    def required(self, name: str, parse: Callable[[str], Value]) -> Value | None:
        if not self.cell(name) and name not in self.defaults:
            filler = self.at(self.columns[name]) if name in self.columns else ""
            found = f"only {quoted(filler)}" if filler else "none"
            self.refuse(name, f"“{self.layout.by_name[name].label}” is needed, and this row has {found}.")
        return self.optional(name, parse)

    def sealed_ssn(self, vault: Vault) -> str:
        """Blank if the row has none. No message quotes the cell, which may be one slip away from the number."""
        text = self.cell(SSN_FIELD)
        try:
            return text and vault.seal(ssns.parse(text, from_a_file=True))
        except ssns.BadSsn as fault:
            if isinstance(text, UncomputedCell):
                self.refuse(SSN_FIELD, f"{quoted(text)} {UNCOMPUTED}")
            elif WITHHELD_SSN.fullmatch(text):
                note = (
                    f"Social Security numbers that are masked or never issued were left out, as in row {self.number}."
                )
                self.report.note("ssns", note)
            else:
                self.refuse(SSN_FIELD, f"A Social Security number {fault}")
            return ""

    def problem(self, name: str, message: str) -> FileProblem:
        return FileProblem(self.number, self.heading(name), message)

    def refuse(self, name: str, message: str) -> None:
        self.ok = False
        self.report.refuse(self.problem(name, message))


def is_total(text: str) -> bool:
    return len(text) < 100 and bool(TOTAL.fullmatch(text))


def _checked(text: str) -> str:
    if isinstance(text, UncomputedCell):
        raise BadValue(UNCOMPUTED)
    if len(text) > LONGEST_VALUE:
        raise BadValue(f"is longer than {LONGEST_VALUE:,} characters.")
    if SSN.search(text):
        raise BadValue("looks like a Social Security number, which is never imported from this column.")
    if SPREADSHEET_ERROR.fullmatch(text):
        raise BadValue("is a spreadsheet's error message, not a value.")
    if CONTROL_CHARACTER.search(text):
        raise BadValue("has a hidden control character. Type it again.")
    return text
