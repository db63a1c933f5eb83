"""Saving checked elections, as a job. An item holds one employee's statement, just as it was previewed."""

import base64
import gc
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic_core import from_json

from enrollment.ledger import records
from enrollment.ledger.booking import lock_each
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.ledger.records import Submission
from enrollment.models import Dependent, Record
from enrollment.moving_in.columns import Row
from enrollment.moving_in.cover import Cover, whole_year
from policy import catalog
from policy.audit import history
from policy.directory import ssns
from policy.directory.census.saving import Item, Saving, digest
from policy.models import Employee, Employer
from policy.rules import elections
from policy.rules.case import Case, History
from policy.rules.statement import Statement
from policy.rules.values import FORMAT


def seen(employee: elections.Employee, file: EmployeeFile, catalog_version: str) -> str:
    """All that an employee's part of the preview depends on."""
    return digest([*vars(employee).values(), *file.states.values(), len(file.revisions), catalog_version])


def values_of(cover: Cover, statement: Statement | None) -> dict[str, Any]:
    """An item's."""
    details: dict[str, dict[str, str]] = {}
    sealed = {}
    for person_id, row in _people(cover):
        # The employee's own sex and address come from the census.
        if row.details and person_id != ssns.EMPLOYEE:
            details.setdefault(person_id, {}).update(row.details)
        if row.sealed_ssn:
            sealed[person_id] = row.sealed_ssn
    text = packed(statement) if statement else ""
    return {"employee": cover.file.employee_id, "statement": text, "details": details or None, "ssns": sealed or None}


def packed(statement: Statement) -> str:
    """A whole company's statements are in memory at once, so each is compressed."""
    # Setting up zlib's usual 256 KB of tables takes longer than compressing a statement.
    squeeze = zlib.compressobj(level=1, wbits=12, memLevel=4)
    text = statement.model_dump_json(exclude_defaults=True)
    return base64.b64encode(squeeze.compress(text.encode()) + squeeze.flush()).decode()


def content_of(text: str) -> dict[str, Any]:
    """An item's statement, as a record stores it."""
    content: dict[str, Any] = from_json(zlib.decompress(base64.b64decode(text)))
    return {"format": FORMAT} | content


def _people(cover: Cover) -> Iterator[tuple[str, Row]]:
    for code in cover.starts:
        for row in (row for row in cover.rows[code] if not row.is_waiver):
            person = cover.person_on.get(row.number)
            yield person.id if person else ssns.EMPLOYEE, row


def by_person(values: list[dict[str, Any]], name: str) -> dict[ssns.Who, Any]:
    """These items' "details" or "ssns"."""
    return {(each["employee"], key): value for each in values for key, value in (each[name] or {}).items()}


def with_other_details(details: Mapping[ssns.Who, dict[str, str]]) -> Iterator[Dependent]:
    for row in Dependent.objects.filter(employee__in={employee for employee, _ in details}):
        if any(getattr(row, name) != value for name, value in details.get((row.employee_id, row.key), {}).items()):
            yield row


@contextmanager
def without_collecting() -> Iterator[None]:
    """Nearly all that a batch makes is in use until it ends, so looking for garbage meanwhile would only cost time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class SaveElections(Saving):
    noun = "elections"
    list_url_name = "admin:enrollment_movein_changelist"
    piece_size = 300

    def do(self, items: list[Item]) -> dict[str, Any]:
        with without_collecting():
            return super().do(items)

    def still_as_compared(self, items: list[Item]) -> list[Item]:
        ids = [each["values"]["employee"] for each in items]
        self.employees: list[Employee] = lock_each(ids)
        self.files = {pk: EmployeeFile(pk) for pk in ids} | EmployeeFile.of_each(ids)
        self.catalog, self.today = catalog.current(), Employer.load().today()
        now = {each.pk: seen(each.snapshot(), self.files[each.pk], self.catalog.version) for each in self.employees}
        return [each for each in items if now.get(each["values"]["employee"]) == each["seen"]]

    def save(self, items: list[Item], cause: history.Cause, *, added: bool) -> None:
        values = [each["values"] for each in items]
        contents = {each["employee"]: content_of(each["statement"]) for each in values if each["statement"]}
        submissions = [self._submission(pk, content) for pk, content in contents.items()]
        origin = {"source": Record.Source.IMPORT, "entered_by": self.job.started_by, "reason": self.job.title}
        records.store(submissions, self.employees, self.files, **origin)

        details, alike = by_person(values, "details"), defaultdict(list)
        for row in with_other_details(details):
            alike[tuple(details[row.employee_id, row.key].items())].append(row.pk)
        for given, pks in alike.items():
            Dependent.objects.filter(pk__in=pks).update(**dict(given))
        ssns.store(by_person(values, "ssns"))

    def _submission(self, pk: int, content: dict[str, Any]) -> Submission:
        statement, file = Statement.model_validate(content), self.files[pk]
        plan_year, employee = self.catalog.years[statement.plan_year], statement.employee
        held = file.before_leaving(employee.last_day_employed(self.today)).holding(plan_year)
        window, before = whole_year(plan_year.starts_on), History(years={plan_year.year: held})
        case = Case(plan_year=plan_year, employee=employee, today=self.today, window=window, history=before)
        return Submission(pk, case, statement, len(file.records) + 1, content)
