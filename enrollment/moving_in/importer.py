"""Checking a file of current elections against the census, the plan year and what is already on file."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any, TypeVar

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Paycheck
from enrollment.moving_in import replacing, review, saving
from enrollment.moving_in.columns import LAYOUT, Fault, Row, RowReader
from enrollment.moving_in.cover import Cover, Move
from policy import catalog
from policy.audit import history
from policy.audit.changes import FieldChange
from policy.directory import ssns
from policy.directory.census import text_values
from policy.directory.census.headings import SSN_FIELD, Layout
from policy.directory.census.importer import Choices, Importer
from policy.directory.census.problems import BadFile, FileProblem, quoted
from policy.directory.census.report import ImportItem, ImportReport
from policy.directory.census.rows import FileRow, is_total
from policy.models import Employee, Employer
from policy.rules import elections, eligibility
from policy.rules.codes import ADJUSTMENT
from policy.rules.dates import long_date
from policy.rules.money import dollars
from policy.rules.refusals import Refused
from policy.rules.statement import Statement
from policy.rules.wording import Wording

Result = TypeVar("Result")
#: Notes that count people, by topic.
COUNTED = {
    "automatic": "Eligible people who are not in the file are given the automatic benefits, and waive the rest: {who}.",
    "new hires": "New hires who are not in the file are left to enroll for themselves: {who}.",
    "adjustments": "A credit or a surcharge follows from the elections of {who}. Check those under “Read as”.",
    "beneficiaries": "No beneficiary is named for {who}. They can name one in the chat.",
}


@dataclass
class ElectionsReport(ImportReport):
    differences: list[review.Difference] = field(default_factory=list)
    warnings: list[FileProblem] = field(default_factory=list)

    @property
    def has_deductions(self) -> bool:
        return any(column.field and column.field.name == "deduction" for column in self.columns)

    def findings(self) -> dict[str, list[Any]]:
        return {"differences": self.differences, "warnings": self.warnings}

    def fingerprint(self) -> str:
        """It leaves out sealed numbers, which differ each time."""
        digest = hashlib.sha256()
        for item in self.new + self.changed:
            digest.update(repr((item.seen, item.changes, item.values | {"ssns": None})).encode())
        return digest.hexdigest()


class ElectionsImporter(Importer):
    title = "Elections import"
    saving = saving.SaveElections
    report: ElectionsReport

    def __init__(self, choices: Choices, *args: Any, cutover: date, year: int | None = None) -> None:
        super().__init__(choices, *args)
        self.cutover, self.year, self.catalog, self.report = cutover, year, catalog.current(), ElectionsReport()
        self.reader: RowReader | None = None
        #: By employee's primary key. Those with a row that could not be read are checked no further.
        self.rows: dict[int, list[Row]] = {}
        self.unreadable: set[int] = set()
        self.counts: Counter[str] = Counter()
        #: By item's name: the statement that the file gives, packed.
        self.read_as: dict[str, str] = {}

    @cached_property
    def layout(self) -> Layout:
        if Employer.load().keeps_ssns:
            return LAYOUT
        return replace(LAYOUT, fields=[each for each in LAYOUT.fields if each.name != SSN_FIELD])

    # Reading

    def is_remark(self, row: FileRow) -> bool:
        if row.cell("employee_id").casefold() in self._employees:
            return False
        filled = [cell for cell in row.cells if cell]
        if filled[0].startswith("# ") or any(map(is_total, filled)):
            return True
        if len(filled) == 1:
            return not re.fullmatch(r"\S*\d\S*", row.cell("employee_id"))
        return not any(map(row.cell, ("employee_id", "benefit", "plan", "first_name", "last_name", "full_name")))

    def read(self, row: FileRow) -> ImportItem | None:
        """An employee's first row stands for them all, until `compare`."""
        self.reader = self.reader or RowReader(row, self.today, self.epoch)
        pk, values = self._employee(row), self.reader.read(row)
        if pk is None:
            return None
        if not row.ok:
            self.unreadable.add(pk)
        rows = self.rows.setdefault(pk, [])
        rows.append(values)
        return ImportItem(row.number, {}) if len(rows) == 1 else None

    @cached_property
    def _employees(self) -> dict[str, int]:
        return {each.casefold(): pk for each, pk in Employee.objects.values_list("employee_id", "pk").iterator()}

    @cached_property
    def _without_zeros(self) -> dict[str, int]:
        counts = Counter(each.lstrip("0") for each in self._employees)
        return {each.lstrip("0"): pk for each, pk in self._employees.items() if counts[each.lstrip("0")] == 1}

    def _employee(self, row: FileRow) -> int | None:
        if pk := self._employees.get(row.cell("employee_id").casefold()):
            return pk
        if not self._employees:
            raise BadFile("There are no employees yet. Import the census first.")
        if (given := row.required("employee_id", text_values.employee_id)) is None:
            return None
        if pk := self._without_zeros.get(given.casefold().lstrip("0")):
            self.report.note("zeros", f"IDs were matched without their leading zeros, as in row {row.number}.")
        else:
            row.refuse("employee_id", f"{quoted(given)} is nobody's ID. Add them to the census, or delete the row.")
        return pk

    # Comparing

    def compare(self) -> None:
        self.report.items = []
        self.move = Move(self.catalog.years[self._year()], self.cutover, self.today)
        self._note_the_dates()
        everyone = [*self.rows, *sorted(set(self._employees.values()) - self.rows.keys())]
        for count, ids in enumerate(history.batches(everyone), 1):
            with saving.without_collecting():
                self._compare([pk for pk in ids if pk not in self.unreadable])
            if count % 10 == 0:
                self.progress(f"Checked {len(self.report.items):,} employees")
        for topic, count in self.counts.items():
            self.report.note(topic, COUNTED[topic].format(who="1 person" if count == 1 else f"{count:,} people"))
        self.report.warnings.sort(key=lambda each: each.row or 0)

    def _year(self) -> int:
        year = self.year or self.catalog.year_of(self.cutover)
        plan_year = self.catalog.years.get(year)
        if plan_year and not self.year and self.cutover == plan_year.starts_on:
            rows = [row for own in self.rows.values() for row in own]
            has_new_starts = any(row.starts_on and row.starts_on >= self.cutover for row in rows)
            if not has_new_starts and (self.today <= plan_year.enrollment_closes or any(x.paid_so_far for x in rows)):
                year -= 1
        if year not in self.catalog.years:
            raise BadFile(
                f"These are taken as elections for the {year} plan year, which is not set up. Upload that year's plan "
                f"file first: a copy of another year's will do, with the dates and rates of {year}. If they are for "
                "another year, name it (--year)."
            )
        return year

    def _note_the_dates(self) -> None:
        plan_year, cutover = self.move.plan_year, self.cutover
        self.report.note(
            "year",
            f"These are taken as elections for the {plan_year.year} plan year, {long_date(plan_year.starts_on)} to "
            f"{long_date(plan_year.ends_on)}. Pay dates before {long_date(cutover)} belong to the old system.",
        )
        days = (day for own in plan_year.pay_dates.values() for day in own if cutover <= day < self.today)
        if missed := max(days, default=None):
            self.report.note(
                "late",
                f"The pay date of {long_date(missed)} has passed, so the next paycheck will catch up on it. If the old "
                "system took it, make the cutover the day after.",
            )

    def _compare(self, ids: Sequence[int]) -> None:
        employees, files = Employee.objects.in_bulk(ids), EmployeeFile.of_each(ids)
        paid_here = Paycheck.objects.filter(employee__in=files, run__is_current=True, run__is_final=True).exclude(
            amount=0
        )
        early = paid_here.filter(run__pay_date__gte=self.move.plan_year.starts_on, run__pay_date__lt=self.cutover)
        paid_on = dict(early.order_by("run__pay_date").values_list("employee", "run__pay_date"))
        # Each stage is done for the whole batch before the next, which is a third quicker than person by person.
        people = {pk: (employees[pk].snapshot(), files.get(pk) or EmployeeFile(pk)) for pk in ids if pk in employees}
        covers = self._each(people, lambda pk: self._cover_of(*people[pk]))
        outcomes = self._each(covers, lambda pk: self._outcome(covers[pk], paid_on.get(pk)))
        for pk, outcome in outcomes.items():
            self._review(covers[pk], outcome)
        found = {pk: self._item(covers[pk], outcome) for pk, outcome in outcomes.items()}
        known = [item.values for item in found.values() if item.pk]
        for row in saving.with_other_details(saving.by_person(known, "details")):
            found[row.employee_id].changes += (FieldChange(f"{row}'s sex or address", "what is on file", "the file's"),)
        for pk in {pk for pk, _ in ssns.differing(saving.by_person(known, "ssns"))}:
            found[pk].changes += (FieldChange("Social Security numbers", "those on file", "the file's"),)
        self.report.items += found.values()

    def _each(self, ids: Iterable[int], stage: Callable[[int], Result | None]) -> dict[int, Result]:
        """Whoever has a fault, or no result, goes no further."""
        results = {}
        for pk in ids:
            try:
                if result := stage(pk):
                    results[pk] = result
            except Fault as fault:
                self.report.refuse(self._problem(fault))
        return results

    def _cover_of(self, employee: elections.Employee, file: EmployeeFile) -> Cover | None:
        if not (rows := self.rows.pop(file.employee_id, [])):
            return self._absent(employee, file)
        plan_year, left = self.move.plan_year, employee.termination_date
        if left and left < plan_year.starts_on:
            message = f"{employee.name} left on {long_date(left)}, before the plan year, so their rows are left out."
            self._warn(Fault(rows[0], "employee_id", message))
            return None
        try:
            eligibility.check_set_up(self.catalog, plan_year, employee)
        except Refused as refused:
            raise Fault(
                rows[0], "employee_id", f"{employee.name} cannot be priced. {Wording().reason(refused)}"
            ) from None
        return Cover(self.move, employee, [row for row in rows if self._runs_on(row, left)], file)

    def _runs_on(self, row: Row, left: date | None) -> bool:
        if row.ends_on is None or row.ends_on >= min(left or date.max, self.move.plan_year.ends_on):
            return True
        if row.ends_on >= self.move.first_day:
            raise Fault(row, "ends_on", "An ending after the cutover cannot be imported. Enter it as a correction.")
        self._warn(Fault(row, "ends_on", f"This ended on {long_date(row.ends_on)}, so the row is left out."))
        return False

    def _absent(self, employee: elections.Employee, file: EmployeeFile) -> Cover | None:
        plan_year, day = self.move.plan_year, max(self.move.first_day, min(self.today, self.move.plan_year.ends_on))
        if employee.has_left(day) or eligibility.why_excluded(plan_year, employee):
            return None
        if plan_year.year not in file.years:
            if eligibility.new_hire_deadline(plan_year, employee) >= day:
                self.counts["new hires"] += 1
            elif cover := self._automatic(employee, file):
                self.counts["automatic"] += 1
                return cover
        self.report.absent.append(f"{employee.name} ({employee.employee_id})")
        return None

    def _automatic(self, employee: elections.Employee, file: EmployeeFile) -> Cover | None:
        cover = Cover(self.move, employee, [], file)
        if not any(cover.elections.choices.values()):
            return None
        try:
            eligibility.check_set_up(self.catalog, self.move.plan_year, employee)
        except Refused as refused:
            message = f"{employee.name} is not given the automatic benefits. {Wording().reason(refused)}"
            self.report.warnings.append(FileProblem(None, None, message))
            return None
        return cover

    def _outcome(self, cover: Cover, paid_on: date | None) -> replacing.Outcome:
        outcome = replacing.outcome(cover)
        if paid_on and outcome.statement:
            message = f"Our payroll file of {long_date(paid_on)} has deductions for {cover.employee.name}."
            raise Fault(cover.row_of(""), "employee_id", f"{message} The cutover cannot be later than that.")
        return outcome

    def _review(self, cover: Cover, outcome: replacing.Outcome) -> None:
        self.report.differences += (each for each in review.differences(cover) if each.benefit not in outcome.kept)
        if outcome.passed_over:
            self._warn(Fault(cover.row_of(""), "employee_id", outcome.passed_over))
        if outcome.statement is None:
            return
        for fault in review.warnings(cover):
            self._warn(fault)
        if any(x.line.kind == ADJUSTMENT and x.line.benefit not in cover.rows for x in cover.statement.quotes):
            self.counts["adjustments"] += 1
        if not outcome.statement.elections.beneficiaries and cover.statement.has_beneficiaries:
            self.counts["beneficiaries"] += 1

    def _item(self, cover: Cover, outcome: replacing.Outcome) -> ImportItem:
        employee, statement = cover.employee, cover.statement
        values, name = saving.values_of(cover, outcome.statement), f"{employee.name} ({employee.employee_id})"
        item = ImportItem(cover.row_of("").number, values, name, changes=tuple(outcome.changes))
        item.seen = saving.seen(employee, cover.file, self.catalog.version)
        item.pk = None if outcome.statement and not outcome.changes else cover.file.employee_id
        self.read_as[item.name] = values["statement"] if outcome.statement is statement else saving.packed(statement)
        return item

    def _problem(self, fault: Fault) -> FileProblem:
        return FileProblem(fault.row or None, self.column_heading(fault.field) if fault.row else None, str(fault))

    def _warn(self, fault: Fault) -> None:
        self.report.warnings.append(self._problem(fault))

    # Showing

    def as_json(self, item: ImportItem) -> dict[str, object]:
        statement = self._statement(item)
        taken = (row for row in statement.rows() if row.quote)
        benefits = {row.benefit: {"choice": row.choice, "per_paycheck": str(row.per_paycheck)} for row in taken}
        return {"employee_id": statement.employee.employee_id, "benefits": benefits}

    def summary(self, item: ImportItem) -> str:
        taken = (row for row in self._statement(item).rows() if row.quote)
        return (
            "; ".join(f"{row.name}: {row.choice} ({dollars(row.per_paycheck)})" for row in taken) or "Waives everything"
        )

    def _statement(self, item: ImportItem) -> Statement:
        return Statement.model_validate(saving.content_of(self.read_as[item.name]))
