"""The course of every import: find the table, read its rows, compare them with what is on file, and write."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from django.contrib.auth.models import User
from pydantic_core import to_jsonable_python

from policy.directory.census import remembered, table
from policy.directory.census.headings import IGNORE, ImportField, Layout, key
from policy.directory.census.ignored_columns import IgnoredColumns
from policy.directory.census.problems import BadFile, FileProblem, quoted, safe
from policy.directory.census.report import ImportItem, ImportReport
from policy.directory.census.rows import FileRow
from policy.directory.census.saving import Saving
from policy.directory.census.sheets import EXCEL_EPOCH
from policy.jobs import running
from policy.models import Employer, Job

PROGRESS_EVERY = 5000


class NotSaved(Exception):
    """The file has no errors, but not all of it was saved."""


@dataclass(frozen=True)
class Choices:
    """What HR adds to a file."""

    #: From a heading to a field's name.
    columns: Mapping[str, str] = field(default_factory=dict)
    #: From a field's name to its value wherever the file has none.
    defaults: Mapping[str, str] = field(default_factory=dict)
    #: The choices may have been made for an earlier file, so a heading that this one lacks is no fault.
    carried_over: bool = False


class Importer(ABC):
    """One run over one file."""

    #: As in "Census import".
    title: str
    saving: type[Saving]

    def __init__(self, choices: Choices, progress: Callable[[str], object] = lambda message: None) -> None:
        self.choices, self.progress, self.noun = choices, progress, self.saving.noun
        self.defaults = {name: table.tidy(value) for name, value in choices.defaults.items() if value.strip()}
        self.today = Employer.load().today()
        self.report = ImportReport()
        self.epoch = EXCEL_EPOCH
        self.headings: list[str] = []

    @cached_property
    @abstractmethod
    def layout(self) -> Layout: ...

    @abstractmethod
    def is_remark(self, row: FileRow) -> bool:
        """Whether this is a total, a footer or a group's title."""

    @abstractmethod
    def read(self, row: FileRow) -> ImportItem | None: ...

    @abstractmethod
    def compare(self) -> None:
        """Match the report's items with the rows on file, and fill in their changes and who is absent."""

    @abstractmethod
    def as_json(self, item: ImportItem) -> dict[str, object]: ...

    @abstractmethod
    def summary(self, item: ImportItem) -> str:
        """What a new item's values were read as, in one line."""

    def run(self, data: bytes, file_name: str, *, apply: bool = False) -> ImportReport:
        """Checks the whole file. With `apply`, one that has no errors is then saved, in this process."""
        if apply and (earlier := self.under_way()):
            running.run_here(earlier, self.progress)
        report = self.report
        try:
            self._read_file(data)
            if report.items:
                self.compare()
        except BadFile as fault:
            report.items.clear()
            report.errors.append(fault.problem)
        report.errors.sort(key=lambda problem: problem.row or 0)
        if apply and not report.errors:
            job = running.run_here(self.start_saving(file_name), self.progress)
            if job.failed:
                raise NotSaved(job.outcome)
            if left_alone := self.saving(job).left_alone():
                raise NotSaved(left_alone)
            report.applied = True
        return report

    def under_way(self) -> Job | None:
        return running.jobs_of(self.saving).filter(finished_at=None).first()

    def start_saving(self, file_name: str, by: User | None = None) -> Job:
        """After a `run` that found no errors. The same import, started twice at once, is one job."""
        report, fingerprint = self.report, self.report.fingerprint()
        items = [
            {"pk": x.pk, "name": x.name, "values": x.values, "seen": x.seen, "sealed_ssn": x.sealed_ssn}
            for x in report.new + report.changed
        ]
        job = running.start(
            self.saving,
            f"{self.title} of {safe(file_name)}",
            by=by,
            items=map(to_jsonable_python, items),
            unchanged=len(report.unchanged),
            fingerprint=fingerprint,
        )
        if job.arguments["fingerprint"] != fingerprint:
            raise NotSaved(f"Nothing of this file was saved, as “{job}” is still running. Try again when it has ended.")
        remembered.remember(self.noun, remembered.own_matches(self.layout, self.headings, report.columns))
        return job

    def judge_columns(self) -> None:  # noqa: B027
        """Report what only shows once every row has been read."""

    def missing_fields(self, present: set[str]) -> list[ImportField]:
        return [each for each in self.layout.fields if each.required and not present & {each.name, each.stand_in}]

    def column_heading(self, name: str) -> str:
        headings = (column.heading for column in self.report.columns if column.field and column.field.name == name)
        return next(headings, self.layout.by_name[name].label)

    def _read_file(self, data: bytes) -> None:
        report = self.report
        found = table.find(data, self.layout, [*self.choices.columns, *remembered.recall(self.noun)])
        self.epoch, self.headings = found.sheet.epoch, found.headings
        self._match_columns(found)
        if report.errors:
            return
        columns = {column.field.name: column for column in report.columns if column.field}
        skipped, ignored = [], IgnoredColumns(report)
        for count, (number, cells) in enumerate(found.rows(), 1):
            row = FileRow(number, cells, columns, self.defaults, self.layout, report)
            if self.is_remark(row):
                skipped.append(number)
            elif found.overflows(cells):
                message = "This row has more cells than there are headings. Put quotes around a value with a comma."
                report.refuse(FileProblem(number, None, message))
            elif (item := self.read(row)) and row.ok:
                report.items.append(item)
            ignored.see(row)
            if count % PROGRESS_EVERY == 0:
                self.progress(f"Read {count:,} rows")
        report.note_rows("skipped", "Skipped as a total or a remark", skipped)
        ignored.point_out()
        self.judge_columns()
        if not report.items and not report.errors:
            raise BadFile(f"There are no {self.noun} below the headings.", found.heading_row)

    def _recalled(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """What HR said of these headings before, unless it now says otherwise."""
        said, taken = set(map(key, chosen)), set(chosen.values()) - {IGNORE}
        labels = {each.name: f"“{each.label}”" for each in self.layout.fields} | {IGNORE: "ignored"}
        recalled = {
            heading: name
            for heading, name in remembered.recall(self.noun, self.headings).items()
            if name in labels and name not in taken and key(heading) not in said
        }
        if recalled:
            matches = "; ".join(f"{quoted(heading)} is {labels[name]}" for heading, name in recalled.items())
            self.report.note("remembered", f"Columns were matched as in an earlier import: {matches}.")
        return recalled

    def _match_columns(self, found: table.Table) -> None:
        report = self.report
        chosen, keys = self.choices.columns, set(map(key, found.headings))
        if self.choices.carried_over:
            chosen = {heading: name for heading, name in chosen.items() if key(heading) in keys}
        report.columns, faults = self.layout.match(found.headings, {**self._recalled(chosen), **chosen})
        for fault in faults:
            report.refuse(FileProblem(found.heading_row, None, fault))
        allowed = [each.name for each in self.layout.fields if each.has_default]
        for name in sorted(self.defaults.keys() - allowed):
            report.refuse(
                FileProblem(None, None, f"{quoted(name)} cannot have a default. These can: {', '.join(allowed)}.")
            )
        present = {column.field.name for column in report.columns if column.field} | self.defaults.keys()
        report.missing = self.missing_fields(present)
        for each in report.missing:
            remedy = "Say which column it is" + (", or give a default." if each.has_default else ".")
            report.refuse(
                FileProblem(found.heading_row, each.label, f"No column was recognized as “{each.label}”. {remedy}")
            )
