"""Saving checked elections, as a job. An item holds one employee's rows, and is priced again when its turn comes."""

from collections.abc import Iterator, Mapping
from datetime import date

from pydantic import TypeAdapter

from enrollment.ledger import records
from enrollment.ledger.booking import lock_each
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Dependent, Record
from enrollment.moving_in import replacing
from enrollment.moving_in.columns import Row
from enrollment.moving_in.cover import Cover, Move
from policy import catalog
from policy.audit import history
from policy.directory import ssns
from policy.directory.census.saving import Item, Saving, digest
from policy.models import Employee, Employer
from policy.models.people import ADDRESS
from policy.rules import elections

ROWS = TypeAdapter(list[Row])


def seen(employee: elections.Employee, file: EmployeeFile, catalog_version: str) -> str:
    """All that an employee's part of the preview depends on."""
    return digest([*vars(employee).values(), len(file.records), catalog_version])


def details_of(cover: Cover) -> dict[ssns.Who, dict[str, str]]:
    """The sex and address that the rows give for each dependent. The employee's own come from the census."""
    found: dict[ssns.Who, dict[str, str]] = {}
    for who, row in _people(cover):
        if row.details and who[1] != ssns.EMPLOYEE:
            found.setdefault(who, {}).update(row.details)
    return found


def ssns_of(cover: Cover) -> dict[ssns.Who, str]:
    return {who: row.sealed_ssn for who, row in _people(cover) if row.sealed_ssn}


def _people(cover: Cover) -> Iterator[tuple[ssns.Who, Row]]:
    for code in cover.starts:
        for row in (row for row in cover.rows[code] if not row.is_waiver):
            person = cover.person_on.get(row.number)
            yield (cover.file.employee_id, person.id if person else ssns.EMPLOYEE), row


def with_new_details(details: Mapping[ssns.Who, dict[str, str]]) -> list[Dependent]:
    """The dependents for whom these differ from what is stored, changed and not saved."""
    changed = []
    for row in Dependent.objects.filter(employee__in={employee for employee, _ in details}):
        given = details.get((row.employee_id, row.key), {})
        if any(getattr(row, name) != value for name, value in given.items()):
            vars(row).update(given)
            changed.append(row)
    return changed


class SaveElections(Saving):
    noun = "elections"
    list_url_name = "admin:enrollment_movein_changelist"
    piece_size = 100

    def still_as_compared(self, items: list[Item]) -> list[Item]:
        ids = [each["values"]["employee"] for each in items]
        self.employees: dict[int, Employee] = {each.pk: each for each in lock_each(ids)}
        self.snapshots = {pk: each.snapshot() for pk, each in self.employees.items()}
        self.files = {pk: EmployeeFile(pk) for pk in ids} | EmployeeFile.of_each(ids)
        version = catalog.current().version
        now = {pk: seen(each, self.files[pk], version) for pk, each in self.snapshots.items()}
        return [each for each in items if now.get(each["values"]["employee"]) == each["seen"]]

    def save(self, items: list[Item], cause: history.Cause, *, added: bool) -> None:
        given = [each["values"] for each in items]
        plan_year, cutover = catalog.current().years[given[0]["year"]], date.fromisoformat(given[0]["cutover"])
        move = Move(plan_year, cutover, Employer.load().today())
        covers = [
            Cover(
                move, self.snapshots[each["employee"]], ROWS.validate_json(each["rows"]), self.files[each["employee"]]
            )
            for each in given
        ]
        submissions = [found for each in covers if (found := replacing.outcome(each).submission)]
        origin = {"source": Record.Source.IMPORT, "entered_by": self.job.started_by, "reason": self.job.title}
        records.store(submissions, list(self.employees.values()), self.files, **origin)

        changed = with_new_details({who: own for each in covers for who, own in details_of(each).items()})
        # An upsert would be quicker, but would use up an ID for each row.
        for row in changed:
            row.save(update_fields=["sex", *ADDRESS])
        ssns.store({who: sealed for each in covers for who, sealed in ssns_of(each).items()})
