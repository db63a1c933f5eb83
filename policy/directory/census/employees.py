"""The census import."""

import re
from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from policy import catalog
from policy.audit.changes import FieldChange, label_of, shown
from policy.directory import employment, signals
from policy.directory.census.classes_and_facts import ClassesAndFacts
from policy.directory.census.dates import DateStyle
from policy.directory.census.employee_rows import LAYOUT, LEAVE_DATES, EmployeeReader
from policy.directory.census.headings import Layout
from policy.directory.census.importer import Choices, Importer
from policy.directory.census.problems import FileProblem, quoted
from policy.directory.census.report import ImportItem
from policy.directory.census.rows import FileRow, is_total
from policy.directory.census.saving import FIELDS, SaveEmployees, digest
from policy.models import Employee
from policy.rules.codes import Frequency, Status
from policy.rules.dates import long_date
from policy.rules.eligibility import why_excluded
from policy.rules.money import plain, round_dollars
from policy.rules.refusals import Reason

UNSTATED: dict[str, Any] = {name: each.get_default() for name, each in FIELDS.items()}
#: A census can show no hours this long before a leave begins.
SOON = timedelta(days=14)
NAMES = ("full_name", "first_name", "last_name")
COVERAGE_WARNINGS = {
    "leavers": "Applying this ends coverage for {who}, with the month in which they leave.",
    "deaths": "Applying this records the death of {who}. Their own coverage and deductions stop on that day, and "
    "their family's health coverage ends with the month.",
    "hours": "Applying this ends coverage for {who} with this month, as their hours fall under the least for "
    "benefits. Someone on leave keeps coverage if the file gives that status, or the dates of the leave.",
    "class": "Applying this ends coverage for {who} with this month, as their new class is not eligible for benefits.",
    "leaves": "Applying this puts {who} on unpaid leave: coverage goes on, deductions stop, and premiums are caught up "
    "after the return. Under Leaves, you can mark one as paid or choose another way to pay.",
    "returns": "Applying this undoes the termination of {who}: coverage comes back for the whole gap, and missed "
    "premiums become arrears. For a rehire, give the new hire date instead.",
}

Values = dict[str, Any]


class CensusImporter(Importer):
    title = "Census import"
    saving = SaveEmployees

    def __init__(self, choices: Choices, *args: Any) -> None:
        super().__init__(choices, *args)
        self.row_of: dict[str, int] = {}
        self.default_termination: date | None = None
        self.affected: Counter[str] = Counter()
        self.catalog = catalog.current()
        self.groups = ClassesAndFacts(self.catalog, self.today)
        self.plan_year = self.catalog.year_on(self.today) or self.catalog.year_of_interest(self.today)

    @cached_property
    def layout(self) -> Layout:
        """With no classes set up, a “Class” column means something else, and is ignored like any other."""
        own = [each for each in LAYOUT.fields if each.name != "class" or self.groups.classes]
        # A fact must not take the heading of one of the usual columns.
        return Layout(
            [*own, *(replace(x, aliases="") if LAYOUT.recognizes(x.aliases) else x for x in self.groups.fact_fields())]
        )

    def is_remark(self, row: FileRow) -> bool:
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

    def read(self, row: FileRow) -> ImportItem:
        item = EmployeeReader(row, self.today, self.epoch, self.groups).item()
        if employee_id := item.values["employee_id"]:
            first_row = self.row_of.setdefault(employee_id.casefold(), row.number)
            if first_row != row.number:
                row.refuse("employee_id", f"{quoted(employee_id)} is a duplicate: row {first_row} has the same ID.")
        if "termination_date" in self.defaults and not self.default_termination and not row.cell("termination_date"):
            style = DateStyle(self.today.year + employment.YEARS_AHEAD, self.epoch)
            self.default_termination = row.optional("termination_date", style.read)
        return item

    def compare(self) -> None:
        report = self.report
        on_file = {each["employee_id"].casefold(): each for each in Employee.objects.values("pk", *FIELDS).iterator()}
        absent = [each for folded, each in on_file.items() if folded not in self.row_of]
        lookalikes = {mark: each for each in absent for mark in _marks(each)}
        covered = set(
            Employee.objects.filter(coverage_lines__isnull=False).order_by().values_list("employee_id", flat=True)
        )
        sound = []
        for item in report.items:
            old = on_file.get(item.values["employee_id"].casefold())
            item.values = self._merged(item.values, old)
            item.name, errors_before = _name(item.values), len(report.errors)
            self._check(item, old, covered=item.values["employee_id"] in covered)
            if old and old["employee_id"] in covered:
                self._check_coverage(item, old)
            if old:
                self._find_changes(item, old)
            else:
                self._check_is_new(item, lookalikes)
            if len(report.errors) == errors_before:
                sound.append(item)
        report.items = sound
        report.absent = [_name(each) for each in absent]
        if self.groups.classes and (count := sum(not item.values["employee_class"] for item in sound)):
            who = "1 employee has" if count == 1 else f"{count:,} employees have"
            report.note("classless", f"{who} no class, and will be offered only what is open to every class.")
        self._note_shared_emails([*(item.values for item in sound), *absent])

    def _merged(self, given: Values, old: Values | None) -> Values:
        values: Values = {name: given[name] if name in given else (old or UNSTATED)[name] for name in FIELDS}
        facts = (old or UNSTATED)["facts"] | given["facts"]
        values["facts"] = {code: True for code, is_true in facts.items() if is_true}
        if old:
            values["employee_id"] = old["employee_id"]
            for name in ("first_name", "last_name"):
                # An export in capitals must not turn van der Berg into VAN DER BERG.
                if values[name] in (old[name].upper(), old[name].lower()):
                    values[name] = old[name]
            self._merge_leave(values, given, old)
        left = values["termination_date"]
        if values["status"] == Status.TERMINATED:
            values["termination_date"] = left or (old and old["termination_date"]) or self.default_termination
        elif left and left < values["hire_date"]:
            values["termination_date"] = None  # It ended an earlier spell of employment.
        elif old and old["status"] == Status.TERMINATED and "termination_date" not in given:
            values["termination_date"] = None
        return values

    def _merge_leave(self, values: Values, given: Values, old: Values) -> None:
        first = values["leave_starts_on"]
        if "leave_ends_on" not in given and first and (old["leave_ends_on"] or first) < first:
            values["leave_ends_on"] = None  # It ended an earlier leave.
        elif first == old["leave_starts_on"] and values["status"] != Status.LEAVE:
            values["leave_ends_on"] = values["leave_ends_on"] or old["leave_ends_on"]
        is_away = first and first - SOON <= self.today <= (values["leave_ends_on"] or self.today)
        if (is_away or values["status"] == Status.LEAVE) and values["weekly_hours"] < old["weekly_hours"]:
            values["weekly_hours"] = old["weekly_hours"]
            values["annual_salary"] = max(values["annual_salary"], old["annual_salary"])
            self.report.note("leave", "People on leave keep their usual hours and pay where the file gives less.")

    def _check(self, item: ImportItem, old: Values | None, *, covered: bool) -> None:
        values = item.values
        for name, problem in item.doubts:
            if not old or old[name] != values[name]:
                self.report.refuse(problem)
        first, last = (values[name] for name in LEAVE_DATES)
        if not old or [first, last] != [old[name] for name in LEAVE_DATES]:
            for name, message in employment.leave_contradictions(first, last, values["hire_date"], self.today):
                self.report.refuse(FileProblem(item.row, self.column_heading(name), message))
        for name, message in employment.contradictions(
            born=values["birth_date"],
            hired=values["hire_date"],
            status=values["status"],
            left=values["termination_date"],
            covered=covered,
            today=self.today,
        ):
            remedy = " Add it to the file, or give a default." if values[name] is None else ""
            self.report.refuse(FileProblem(item.row, self.column_heading(name), message + remedy))

    def _check_coverage(self, item: ImportItem, old: Values) -> None:
        if all(item.values[name] == old[name] for name in signals.EMPLOYMENT_FIELDS):
            return
        was, now = Employee(**old).snapshot(), Employee(**item.values).snapshot()
        if gap := employment.pay_gap(self.catalog, was, now, self.today):
            self.report.refuse(FileProblem(item.row, self.column_heading("pay_frequency"), gap))
        new, left = item.values, old["termination_date"]
        if new["deceased"] and not old["deceased"]:
            self._warn("deaths", item)
        elif new["termination_date"]:
            if not left:
                self._warn("leavers", item)
        elif (
            self.plan_year and (refused := why_excluded(self.plan_year, now)) and not why_excluded(self.plan_year, was)
        ):
            self._warn("hours" if refused.reason is Reason.TOO_FEW_HOURS else "class", item)
        elif new["leave_starts_on"] != old["leave_starts_on"] or old["status"] != new["status"] == Status.LEAVE:
            if not new["leave_is_paid"]:
                self._warn("leaves", item)
        elif left and new["hire_date"] <= left < self.today:
            self._warn("returns", item)

    def _warn(self, topic: str, item: ImportItem) -> None:
        self.affected[topic] += 1
        who = item.name if self.affected[topic] == 1 else f"{self.affected[topic]:,} people"
        self.report.notes[topic] = COVERAGE_WARNINGS[topic].format(who=who)

    def _find_changes(self, item: ImportItem, old: Values) -> None:
        item.pk, item.seen = old["pk"], digest(old[name] for name in FIELDS)
        names = [name for name in FIELDS if item.values[name] != old[name]]
        item.changes = tuple(
            FieldChange(label_of(FIELDS[name]), shown(FIELDS[name], old[name]), shown(FIELDS[name], item.values[name]))
            for name in names
        )
        if {"first_name", "last_name", "birth_date"} <= set(names):
            message = f"This ID belongs to {_name(old)}, who has another name and birth date. Is it the right ID?"
            self.report.refuse(FileProblem(item.row, self.column_heading("employee_id"), message))

    def _check_is_new(self, item: ImportItem, lookalikes: dict[object, Values]) -> None:
        same_number, same_person = (lookalikes.get(mark) for mark in _marks(item.values))
        if same_number:
            message = (
                f"{quoted(item.values['employee_id'])} differs only in leading zeros from {_name(same_number)}, who is "
                "on file. A spreadsheet may have dropped them: format the column as text."
            )
            self.report.refuse(FileProblem(item.row, self.column_heading("employee_id"), message))
        elif same_person:
            self.report.note(
                "twice",
                f"Row {item.row} is new, but has the name and birth date of {_name(same_person)}. If their ID has "
                "changed, change it on their page first.",
            )

    def _note_shared_emails(self, everyone: list[Values]) -> None:
        counts = Counter(each["email"] for each in everyone if each["email"] and each["status"] != Status.TERMINATED)
        if shared := [address for address, count in counts.items() if count > 1]:
            self.report.note(
                "emails",
                f"More than one employee has the email address {quoted(shared[0])}"
                + (f", and {len(shared) - 1:,} other addresses are shared too" if len(shared) > 1 else "")
                + ". Sign-in links go by email, so give each person their own.",
            )

    def as_json(self, item: ImportItem) -> dict[str, object]:
        values = dict(item.values)
        own = {"class": values.pop("employee_class"), "zip": values.pop("zip"), "facts": values.pop("facts")}
        own |= {
            name: values.pop(name) for name in ("deceased", "leave_is_paid", "sex", "address_1", "address_2", "city")
        }
        usual: dict[str, object] = {name: str(value) for name, value in values.items() if value is not None}
        return usual | {name: value for name, value in own.items() if value}

    def summary(self, item: ImportItem) -> str:
        values = item.values
        own = [self.groups.classes.get(values["employee_class"]), values["zip"] and f"ZIP code {values['zip']}"]
        own += [self.groups.facts.get(code) for code in values["facts"]]
        return (
            f"Born {long_date(values['birth_date'])}; hired {long_date(values['hire_date'])}; "
            f"{Status(values['status']).phrase}; {plain(values['weekly_hours'])} hours a week; "
            f"{round_dollars(values['annual_salary'])} a year, paid {Frequency(values['pay_frequency']).phrase}"
        ) + "".join(f"; {each}" for each in own if each)


def _name(values: Values) -> str:
    return f"{values['first_name']} {values['last_name']} ({values['employee_id']})"


def _marks(values: Values) -> tuple[object, object]:
    """Two ways in which someone under a new ID could be someone already on file."""
    name = f"{values['first_name']} {values['last_name']}".casefold()
    return values["employee_id"].casefold().lstrip("0"), (name, values["birth_date"])
