"""Pointing out an ignored column that looks as if it matters, such as leavers' dates under an unknown heading."""

import re

from policy.directory.census.headings import Column
from policy.directory.census.report import ImportReport
from policy.directory.census.rows import FileRow
from policy.rules.wording import listing

KINDS = {
    "dates": re.compile(r"\d{1,4}([-/.])\w{1,9}\1\d{2,4}([ T].*)?|[A-Za-z]{3,9}\.? \d\d?, \d{4}"),
    "email addresses": re.compile(r"[^@ ]+@[^@ ]+"),
}
#: A column is judged by this many of its filled cells.
SAMPLE = 5


class IgnoredColumns:
    def __init__(self, report: ImportReport) -> None:
        self.report = report
        self.samples: list[tuple[Column, list[str]]] = [(x, []) for x in report.columns if not (x.field or x.private)]

    def see(self, row: FileRow) -> None:
        for column, sample in self.samples:
            if len(sample) < SAMPLE and any(map(str.isalnum, cell := row.at(column)[:100])):
                sample.append(cell)

    def point_out(self) -> None:
        for kind, pattern in KINDS.items():
            found = [
                f"“{column.heading}”"
                for column, sample in self.samples
                if sum(bool(pattern.fullmatch(cell)) for cell in sample) * 2 > len(sample)
            ]
            if found:
                text = f"The {kind} under {listing(found)} are ignored. If they matter, say what the column holds."
                self.report.note(f"ignored {kind}", text)
