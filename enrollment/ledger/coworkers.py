"""Dependents who are employees too. Spouses share the HSA's family limit and the dependent-care limit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoworkerSpouse, Dependent
from policy.models import Employee
from policy.rules import spouses
from policy.rules.case import History
from policy.rules.catalog import Catalog
from policy.rules.codes import Relationship
from policy.rules.elections import Person, is_employee


def match(files: Sequence[EmployeeFile]) -> dict[int, list[tuple[Person, Employee]]]:
    """By employee: each dependent whom they have named who works here too. It notes spouses for `with_spouse`."""
    found: dict[int, list[tuple[Person, Employee]]] = defaultdict(list)
    named = {file.employee_id: people for file in files if (people := file.people)}
    if not named:
        return found
    born = defaultdict(list)
    birth_dates = Dependent.objects.filter(employee__in=list(named)).values("birth_date")
    # In a large company every birth date is several employees', so only those who match are loaded whole.
    alike = Employee.objects.filter(birth_date__in=birth_dates)
    for other in alike.values_list("pk", "first_name", "last_name", "birth_date", named=True):
        born[other.birth_date].append(other)
    matches = [
        (pk, person, other.pk)
        for pk, people in named.items()
        for person in people.values()
        for other in born[person.birth_date]
        if other.pk != pk and is_employee(person, other)
    ]
    employees = Employee.objects.in_bulk({other_pk for _, _, other_pk in matches})
    for pk, person, other_pk in matches:
        found[pk].append((person, employees[other_pk]))
    links = {
        other.pk: CoworkerSpouse(employee=other, spouse_id=pk)
        for pk, pairs in found.items()
        for person, other in pairs
        if person.relationship is Relationship.SPOUSE
    }
    CoworkerSpouse.objects.bulk_create(
        links.values(), update_conflicts=True, unique_fields=["employee"], update_fields=["spouse"]
    )
    return found


def with_spouse(history: History, employee: Employee, catalog: Catalog, today: date) -> History:
    """With what a co-worker who names this employee as their spouse has taken of the limits that they share."""
    link = getattr(employee, "coworker_spouse", None)
    if link is None:
        return history
    theirs, own = EmployeeFile.of(link.spouse_id).history(catalog, today, rows=()), employee.snapshot()
    used = {
        year: spouses.use_of(holding, link.spouse.snapshot())
        for year, holding in theirs.years.items()
        if spouses.names_as_spouse(holding.elections, own)
    }
    return replace(history, spouse_uses=used)
