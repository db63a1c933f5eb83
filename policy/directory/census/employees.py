"""The census import."""

from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from django.db.models import Max, Q

from policy import catalog
from policy.audit.changes import FieldChange, label_of, shown
from policy.directory import employment, signals, ssns
from policy.directory.census import dates, names, other_rows
from policy.directory.census.classes_and_facts import ClassesAndFacts
from policy.directory.census.coverage_changes import CoverageChanges
from policy.directory.census.employee_rows import DATES, LAYOUT, LEAVE_DATES, ROW_NOTES, SSN, EmployeeReader
from policy.directory.census.headings import ImportField, Layout
from policy.directory.census.importer import Choices, Importer
from policy.directory.census.pay import PAY, HoursColumn
from policy.directory.census.problems import FileProblem, quoted, safe
from policy.directory.census.report import MOST_NAMED, ImportItem
from policy.directory.census.rows import FileRow
from policy.directory.census.saving import FIELDS, SaveEmployees, digest
from policy.directory.vault import Vault
from policy.models import Employee, Employer
from policy.rules.codes import Frequency, Status
from policy.rules.dates import long_date
from policy.rules.money import ZERO, plain, round_dollars

UNSTATED: dict[str, Any] = {name: each.get_default() for name, each in FIELDS.items()}
UNSTATED |= {"weekly_hours": ZERO, "annual_salary": ZERO}
#: A census can show no hours this long before a leave begins.
SOON = timedelta(days=14)
NAMES = ("first_name", "last_name")
SSNS_AT_ONCE = 2000

Values = dict[str, Any]


class CensusImporter(Importer):
    title = "Census import"
    saving = SaveEmployees

    def __init__(self, choices: Choices, *args: Any) -> None:
        super().__init__(choices, *args)
        self.row_of: dict[str, int] = {}
        self.default_termination: date | None = None
        self.catalog = catalog.current()
        self.groups = ClassesAndFacts(self.catalog, self.today)
        plan_year = self.catalog.year_on(self.today) or self.catalog.year_of_interest(self.today)
        self.coverage = CoverageChanges(self.report, plan_year, self.today)
        self.vault = Vault() if Employer.load().keeps_ssns else None
        self.reader: EmployeeReader | None = None
        self.hours, self.dependents = HoursColumn(), other_rows.Dependents()
        self.dependents_rows: list[int] = []

    @cached_property
    def layout(self) -> Layout:
        """With no classes set up, a “Class” column means something else, and is ignored like any other."""
        own = [each for each in LAYOUT.fields if each.name != "class" or self.groups.classes]
        own += [SSN] if self.vault else []
        # A fact must not take the heading of one of the usual columns.
        return Layout(
            [*own, *(replace(x, aliases="") if LAYOUT.recognizes(x.aliases) else x for x in self.groups.fact_fields())]
        )

    def missing_fields(self, present: set[str]) -> list[ImportField]:
        if present & set(PAY) != {"pay_rate"}:
            return super().missing_fields(present)
        unit = [] if "pay_per" in present else [self.layout.by_name["pay_per"]]
        return [*super().missing_fields(present | {"annual_salary"}), *unit]

    def is_remark(self, row: FileRow) -> bool:
        return other_rows.is_remark(row)

    def read(self, row: FileRow) -> ImportItem | None:
        if self.reader is None:
            is_headings = other_rows.is_more_headings(row)
            headings = {name: row.heading(name) for name in DATES if name in row.columns}
            if is_headings:
                headings |= {x: safe(row.cell(x)) for x in headings if dates.states_the_order(row.cell(x))}
            self.reader = EmployeeReader(self.today, self.epoch, self.groups, headings)
            if is_headings:
                self.report.note_rows("headings", "Skipped as a second row of headings", [row.number])
                return None
        if self.dependents.has(row, id_is_taken=row.cell("employee_id").casefold() in self.row_of):
            self.dependents_rows.append(row.number)
            return None
        item = self.reader.item(row)
        self.hours.see(row)
        if self.vault:
            item.sealed_ssn = row.sealed_ssn(self.vault)
        if employee_id := item.values["employee_id"]:
            first_row = self.row_of.setdefault(employee_id.casefold(), row.number)
            if first_row != row.number:
                row.refuse("employee_id", f"{quoted(employee_id)} is a duplicate: row {first_row} has the same ID.")
        if "termination_date" in self.defaults and not self.default_termination and not row.cell("termination_date"):
            style = dates.DateStyle(self.today.year + employment.YEARS_AHEAD, self.epoch)
            self.default_termination = row.optional("termination_date", style.read)
        return item

    def judge_columns(self) -> None:
        report = self.report
        skipped = "Skipped as dependents, who come in with the import of current elections"
        report.note_rows("dependents", skipped, self.dependents_rows)
        for topic, rows in self.reader.noted.items() if self.reader else ():
            report.note_rows(topic, ROW_NOTES[topic], rows)
        if problem := self.hours.problem():
            too_long = set(self.hours.too_long)
            report.errors = [x for x in report.errors if not (x.column == problem.column and x.row in too_long)]
            report.items.clear()
            report.refuse(problem)
        elif self.hours.is_unlabelled:
            report.note("weekly", f"“{self.hours.heading}” was read as hours a week, not hours per pay period.")

    def compare(self) -> None:
        report = self.report
        on_file = {each["employee_id"].casefold(): each for each in Employee.objects.values("pk", *FIELDS).iterator()}
        absent = [each for folded, each in on_file.items() if folded not in self.row_of]
        lookalikes = {mark: each for each in absent for mark in _marks(each)}
        with_lines = Employee.objects.filter(coverage_lines__isnull=False).order_by().values_list("employee_id")
        last_day = Max("coverage_lines__ends_on", filter=Q(coverage_lines__replaced_on=None), default=date.min)
        covered_until = dict(with_lines.annotate(last_day=last_day))
        frequencies = Counter(filter(None, (item.values.get("pay_frequency") for item in report.items)))
        # A leaver who is not on file may have no pay frequency, and no paycheck depends on it.
        unstated = UNSTATED | {"pay_frequency": max(frequencies, key=frequencies.__getitem__, default="biweekly")}
        sound = []
        for item in report.items:
            old = on_file.get(item.values["employee_id"].casefold())
            item.values = self._merged(item.values, old, unstated)
            item.name, errors_before = _name(item.values), len(report.errors)
            self._check(item, old, covered=item.values["employee_id"] in covered_until)
            if old and old["employee_id"] in covered_until:
                self._check_coverage(item, old, covered_until[old["employee_id"]])
            if old:
                self._find_changes(item, old)
            else:
                self._check_is_new(item, lookalikes)
            if len(report.errors) == errors_before:
                sound.append(item)
        report.items = sound
        self._find_new_ssns()
        self._note_rows_and_names()
        report.absent = [_name(each) for each in absent]
        if self.groups.classes and (count := sum(not item.values["employee_class"] for item in sound)):
            who = "1 employee has" if count == 1 else f"{count:,} employees have"
            report.note("classless", f"{who} no class, and will be offered only what is open to every class.")
        self._note_shared_emails([*(item.values for item in sound), *absent])

    def _merged(self, given: Values, old: Values | None, unstated: Values) -> Values:
        values: Values = {name: given[name] if name in given else (old or unstated)[name] for name in FIELDS}
        facts = (old or UNSTATED)["facts"] | given["facts"]
        values["facts"] = {code: True for code, is_true in facts.items() if is_true}
        if old:
            values["employee_id"] = old["employee_id"]
            self._merge_names(values, old)
            if "address_2" not in given and values["address_1"].casefold() != old["address_1"].casefold() != "":
                values["address_2"] = ""
            self._merge_leave(values, given, old)
        # The same pay, written as a rate in one export and as a salary in another, is no change.
        if "is_hourly" not in given and (not old or old["annual_salary"] != values["annual_salary"]):
            values["is_hourly"] = given.get("has_hourly_rate", values["is_hourly"])
        left = values["termination_date"]
        if values["status"] == Status.TERMINATED:
            values["termination_date"] = left or (old and old["termination_date"]) or self.default_termination
        elif left and left < values["hire_date"]:
            values["termination_date"] = None  # It ended an earlier spell of employment.
        elif old and old["status"] == Status.TERMINATED and "termination_date" not in given:
            values["termination_date"] = None
        return values

    def _merge_names(self, values: Values, old: Values) -> None:
        if not values["last_name"] and values["first_name"].casefold() in (old[x].casefold() for x in NAMES):
            values |= {name: old[name] for name in NAMES}
        for name in NAMES:
            new = values[name]
            is_damaged = not new.isalpha() and names.is_damaged_form(new, old[name])
            # An export in capitals must not turn van der Berg into VAN DER BERG.
            if is_damaged or new in ("", old[name].upper(), old[name].lower()):
                values[name] = old[name]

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

    def _check_coverage(self, item: ImportItem, old: Values, covered_until: date) -> None:
        if all(item.values[name] == old[name] for name in signals.EMPLOYMENT_FIELDS):
            return
        was, now = Employee(**old).snapshot(), Employee(**item.values).snapshot()
        if gap := employment.pay_gap(self.catalog, was, now, self.today):
            self.report.refuse(FileProblem(item.row, self.column_heading("pay_frequency"), gap))
        if covered_until >= min(filter(None, (self.today, old["termination_date"], item.values["termination_date"]))):
            self.coverage.note(item, old, was, now)

    def _find_new_ssns(self) -> None:
        """The preview says that a number changes, and shows no digit of it."""
        known = [(item.pk, item) for item in self.report.items if item.pk and item.sealed_ssn]
        for start in range(0, len(known), SSNS_AT_ONCE):
            batch = dict(known[start : start + SSNS_AT_ONCE])
            kept = ssns.of(batch)
            for who in ssns.differing({(pk, ssns.EMPLOYEE): item.sealed_ssn for pk, item in batch.items()}):
                was = "the one on file" if who in kept else "none"
                batch[who[0]].changes += (FieldChange(SSN.label, was, "the one in this file"),)

    def _note_rows_and_names(self) -> None:
        report = self.report
        never = [x.row for x in report.items if (x.values["termination_date"] or date.max) < x.values["hire_date"]]
        report.note_rows("never started", "Read as a cancelled hire, with no coverage", never)
        rows = set(self.reader.noted["damaged"] if self.reader else ())
        if damaged := [f"{item.name} in row {item.row}" for item in report.items if item.row in rows]:
            listed = "; ".join(damaged[:MOST_NAMED]) + "; and more" * (len(damaged) > MOST_NAMED)
            report.notes["damaged"] = f"{ROW_NOTES['damaged']}: {listed}."

    def _find_changes(self, item: ImportItem, old: Values) -> None:
        item.pk, item.seen = old["pk"], digest(old[name] for name in FIELDS)
        changed = [name for name in FIELDS if item.values[name] != old[name]]
        item.changes = tuple(
            FieldChange(label_of(FIELDS[name]), shown(FIELDS[name], old[name]), shown(FIELDS[name], item.values[name]))
            for name in changed
        )
        if {"first_name", "last_name", "birth_date"} <= set(changed):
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
        del values["is_hourly"]
        usual: dict[str, object] = {name: str(value) for name, value in values.items() if value is not None}
        return usual | {name: value for name, value in own.items() if value}

    def summary(self, item: ImportItem) -> str:
        values = item.values
        street = ", ".join(filter(None, (values[name] for name in ("address_1", "address_2", "city"))))
        own = [self.groups.classes.get(values["employee_class"]), values["sex"] and f"sex {values['sex']}", street]
        own += [values["zip"] and f"ZIP code {values['zip']}", item.sealed_ssn and "with a Social Security number"]
        own += [self.groups.facts.get(code) for code in values["facts"]]
        return (
            f"Born {long_date(values['birth_date'])}; hired {long_date(values['hire_date'])}; "
            f"{Status(values['status']).phrase}; {plain(values['weekly_hours'])} hours a week; "
            f"{round_dollars(values['annual_salary'])} a year, paid {Frequency(values['pay_frequency']).phrase}"
        ) + "".join(f"; {each}" for each in own if each)


def _name(values: Values) -> str:
    return f"{values['first_name']} {values['last_name']}".rstrip() + f" ({values['employee_id']})"


def _marks(values: Values) -> tuple[object, object]:
    """Two ways in which someone under a new ID could be someone already on file."""
    name = f"{values['first_name']} {values['last_name']}".casefold()
    return values["employee_id"].casefold().lstrip("0"), (name, values["birth_date"])
