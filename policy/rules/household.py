"""Who may be covered."""

from collections.abc import Sequence

from policy.rules.case import Case
from policy.rules.codes import Event, Relationship
from policy.rules.dates import age_on
from policy.rules.elections import Person
from policy.rules.refusals import Reason, Refused

MOST_PEOPLE = 20
#: Outside these a partner's birth date is far likelier to be a typing slip than true.
PARTNER_AGES = range(16, 116)


def check(case: Case, people: Sequence[Person]) -> None:
    if len(people) > MOST_PEOPLE:
        raise Refused(Reason.TOO_MANY_PEOPLE, count=len(people), most=MOST_PEOPLE)
    check_names_differ([person.name for person in people])
    partners = [person.name for person in people if not person.is_child]
    if len(partners) > 1:
        raise Refused(Reason.TWO_PARTNERS, names=partners)
    already_covered = (case.held.people or ()) if case.held else ()
    for person in people:
        if person not in already_covered:
            check_person(case, person)


def check_names_differ(names: Sequence[str]) -> None:
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise Refused(Reason.REPEATED_NAME, name=name)


def check_person(case: Case, person: Person) -> None:
    born = person.birth_date
    if born > case.today:
        raise Refused(Reason.BORN_IN_FUTURE, name=person.name, born=born)
    age = age_on(born, case.starts_on)
    if age >= PARTNER_AGES.stop or not (person.is_child or age in PARTNER_AGES):
        raise Refused(Reason.UNLIKELY_AGE, name=person.name, born=born, age=age, relationship=person.relationship)
    if (ages_out := case.plan_year.ages_out_on(person)) and ages_out <= case.starts_on:
        limit = case.plan_year.age_limit()
        raise Refused(Reason.CHILD_TOO_OLD, name=person.name, born=born, age=age, limit=limit, start=case.starts_on)


def check_fits_divorce(case: Case, people: Sequence[Person]) -> None:
    if case.window.event is Event.DIVORCE and case.held:
        for person in case.held.people or ():
            if person.relationship is Relationship.SPOUSE and any(other.name == person.name for other in people):
                raise Refused(Reason.EX_SPOUSE_COVERED, name=person.name)
