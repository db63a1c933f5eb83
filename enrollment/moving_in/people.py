"""Whom one employee's rows name: dependents and beneficiaries, each with the ID that they already have."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Record
from enrollment.moving_in.columns import SELF, Fault, Row
from policy.directory.census.problems import quoted
from policy.rules.beneficiaries import WHOLE, equal_parts
from policy.rules.codes import Relationship
from policy.rules.dates import age_on, long_date
from policy.rules.elections import Employee, Person, Share
from policy.rules.household import MOST_PEOPLE, PARTNER_AGES
from policy.rules.identity import are_near, are_similar
from policy.rules.money import CENT, ZERO, plain, to_cents

RELATIONSHIPS = frozenset(Relationship)


def is_own(row: Row, employee: Employee) -> bool:
    """Some systems repeat the employee's name on their own rows."""
    if row.relationship not in ("", SELF):
        return False
    is_another = row.first_name and not are_similar(row.first_name, employee.first_name)
    if row.relationship == SELF and not (is_another and row.last_name.casefold() != employee.last_name.casefold()):
        return True
    if row.birth_date == employee.birth_date or not (is_another or row.birth_date):
        return True
    if row.relationship:
        raise Fault(row, "employee_id", f"This ID belongs to {employee.name}, but the row names {quoted(row.name)}.")
    raise Fault(row, "relationship", f"The name or birth date is not {employee.name}'s, so say how they are related.")


def dependents(rows: Sequence[Row], file: EmployeeFile, latest_birth: date) -> dict[int, Person]:
    """The person on each of these rows, by its number."""
    found: dict[int, Person] = {}
    first_rows: dict[str, Row] = {}
    people: dict[str, Person] = {}
    # The fullest rows come first, so that one with less on it finds its person.
    for row in sorted(rows, key=lambda row: (not row.birth_date, not row.last_name)):
        _check(row, latest_birth)
        same = [each for each in people.values() if _is_named(each, row)]
        alike = [each for each in same if row.birth_date in (None, each.birth_date)]
        if len(alike) == 1:
            person = alike[0]
        elif not row.birth_date:
            raise Fault(row, "birth_date", f"{row.name} needs a birth date.")
        elif same and (first := first_rows[same[0].id]).benefit != row.benefit:
            raise Fault(row, "birth_date", f"Row {first.number} gives another birth date for {row.name}.")
        else:
            facts = {"birth_date": row.birth_date, "relationship": row.relationship}
            person = Person.named(row.first_name, row.last_name, taken=people, **facts)
        if person.relationship != row.relationship:
            raise Fault(row, "relationship", f"Row {first_rows[person.id].number} gives another for {row.name}.")
        if row.disabled or row.tax_dependent is not None:
            is_claimed = person.tax_dependent if row.tax_dependent is None else row.tax_dependent
            person = person.but(
                disabled=person.is_child and (person.disabled or row.disabled), tax_dependent=is_claimed
            )
        first_rows.setdefault(person.id, row)
        people[person.id] = found[row.number] = person

    partners = [first_rows[each.id] for each in people.values() if not each.is_child]
    if len(partners) > 1:
        message = f"{partners[0].name}, in row {partners[0].number}, is already their spouse or partner."
        raise Fault(partners[1], "relationship", message)
    if len(people) > MOST_PEOPLE:
        raise Fault(rows[-1], "employee_id", f"One employee can have up to {MOST_PEOPLE} dependents.")
    people = _as_on_file(people, file) if file.records else people
    return {number: people[person.id] for number, person in found.items()}


def _check(row: Row, latest_birth: date) -> None:
    if row.relationship not in RELATIONSHIPS:
        message = f"{quoted(row.relationship)} cannot be covered. Use Spouse, Domestic partner or Child."
        raise Fault(row, "relationship", message)
    if not row.first_name:
        raise Fault(row, "first_name", "A dependent needs a first name.")
    if born := row.birth_date:
        ages = range(PARTNER_AGES.stop) if row.relationship == Relationship.CHILD else PARTNER_AGES
        if age_on(born, latest_birth) not in ages:
            whose = Relationship(row.relationship).phrase
            raise Fault(row, "birth_date", f"{long_date(born)} cannot be a {whose}'s birth date.")


def _is_named(person: Person, row: Row) -> bool:
    return person.first_name.casefold() == row.first_name.casefold() and (
        row.last_name.casefold() in ("", person.last_name.casefold())
    )


def _as_on_file(people: dict[str, Person], file: EmployeeFile) -> dict[str, Person]:
    """A corrected name or birth date keeps its ID. What the employee has said of someone outweighs the file."""
    unmatched, said, versions = file.people, set[str](), list[Person]()
    for record in file.records:
        named = record.statement.elections.people or ()
        if record.source != Record.Source.IMPORT:
            said |= {each.id for each in named if each not in versions}
        versions += named
    found: dict[str, Person] = {}
    for is_match in (Person.is_alike, _is_corrected):
        for own_id, person in people.items():
            ids = (each.id for each in versions if each.id in unmatched and is_match(each, person))
            if own_id not in found and (known := unmatched.pop(next(ids, ""), None)):
                found[own_id] = known if known.id in said else person.but(id=known.id)
    taken = {*file.people, *people}
    for own_id, person in people.items():
        if own_id not in found and own_id in file.people:
            found[own_id] = person.but(id=Person.named(person.name, taken=taken, **_facts(person)).id)
    return people | found


def _facts(person: Person) -> dict[str, Any]:
    return {"birth_date": person.birth_date, "relationship": person.relationship}


def _is_corrected(was: Person, now: Person) -> bool:
    is_near = are_similar(was.first_name, now.first_name) and are_near(was.birth_date, now.birth_date)
    is_half_same = was.birth_date == now.birth_date or was.first_name.casefold() == now.first_name.casefold()
    return was.is_child == now.is_child and (was.is_called(now.name) or (is_near and is_half_same))


def shares(rows: Sequence[Row], household: Sequence[Person]) -> tuple[Share, ...]:
    """The primary beneficiaries, or the contingent ones."""
    # A system that keeps them by policy lists the same people for each.
    rows = list({(row.name.casefold(), row.birth_date, row.percent): row for row in rows}.values())
    if len(rows) > MOST_PEOPLE:
        raise Fault(rows[-1], "benefit", f"One employee can have up to {MOST_PEOPLE} beneficiaries of each kind.")
    found: dict[str, Share] = {}
    for row, percent in zip(rows, _percents(rows), strict=True):
        if not row.name:
            raise Fault(row, "first_name", "A beneficiary needs a name.")
        own = [each for each in household if _is_named(each, row) and row.birth_date in (None, each.birth_date)]
        if len(own) == 1:
            known = {name: getattr(own[0], name) for name in ("id", "first_name", "last_name", "birth_date")}
            share = Share(**known, relationship=own[0].relationship.phrase, percent=percent)
        else:
            names = (row.first_name, row.last_name) if row.first_name else (row.last_name, "")
            relationship = row.relationship.replace("_", " ") or "other"
            share = Share.named(*names, birth_date=row.birth_date, relationship=relationship, percent=percent)
        if found.setdefault(share.id, share) is not share:
            raise Fault(row, "percent", f"{row.name} has two shares. One list of beneficiaries serves every policy.")
    return tuple(found.values())


def _percents(rows: Sequence[Row]) -> list[Decimal]:
    if len(rows) == 1 and rows[0].percent is None:
        return [WHOLE]
    for row in (row for row in rows if not row.percent):
        raise Fault(row, "percent", f"{row.name or 'A beneficiary'} needs a share, such as 50.")
    given = [row.percent or ZERO for row in rows]
    # A spreadsheet stores 50% as 0.5.
    scale = WHOLE if abs(sum(given, ZERO) - 1) <= CENT else 1
    percents = [to_cents(each * scale) for each in given]
    total = sum(percents, ZERO)
    if not rows or total == WHOLE:
        return percents
    if len(set(percents)) == 1 and abs(total - WHOLE) < CENT * 10 * len(rows):
        return equal_parts(WHOLE, len(rows))
    raise Fault(rows[-1], "percent", f"The shares of this kind of beneficiary come to {plain(total)}%, not 100%.")
