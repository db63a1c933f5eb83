"""Who may be covered."""

from collections.abc import Sequence
from typing import Any

from policy.rules.case import Case
from policy.rules.dates import age_on, birthday, month_end
from policy.rules.elections import Elections, Person
from policy.rules.identity import Born, Correction, Named, are_near, are_similar
from policy.rules.refusals import Reason, Refused

MOST_PEOPLE = 20
#: Outside these a partner's birth date is far likelier to be a typing slip than true.
PARTNER_AGES = range(16, 116)


def check(case: Case, people: Sequence[Person]) -> None:
    if len(people) > MOST_PEOPLE:
        raise Refused(Reason.TOO_MANY_PEOPLE, count=len(people), most=MOST_PEOPLE)
    check_listed_once(people)
    partners = [person.name for person in people if not person.is_child]
    if len(partners) > 1:
        raise Refused(Reason.TWO_PARTNERS, names=partners)
    for person in people:
        if person != (case.held and case.held.person(person.id)):
            check_person(case, person)


def check_listed_once(people: Sequence[Named]) -> None:
    for index, person in enumerate(people):
        for other in people[:index]:
            if other.id == person.id or (person.birth_date and other.is_alike(person)):
                raise Refused(Reason.REPEATED_NAME, name=person.name)


def corrections(case: Case, elections: Elections) -> tuple[Correction, ...]:
    """One for each dependent whose name or birth date is not as it is on file."""
    found = []
    for person in elections.people or ():
        if (was := case.on_file(person.id)) and was.details != person.details:
            ages_out = {each.code: case.plan_year.ages_out_on(person, each) for each in case.plan_year.benefits}
            last_days = {code: month_end(day) for code, day in ages_out.items() if day}
            found.append(Correction(**_identity(person), was=Born(**_identity(was)), last_days=last_days))
    return tuple(found)


def _identity(person: Person) -> dict[str, Any]:
    return person.model_dump(include=set(Named.model_fields))


def check_person(case: Case, person: Person) -> None:
    born = person.birth_date
    if born > case.today:
        raise Refused(Reason.BORN_IN_FUTURE, name=person.name, born=born)
    age = age_on(born, case.starts_on)
    if age >= PARTNER_AGES.stop or not (person.is_child or age in PARTNER_AGES):
        raise Refused(Reason.UNLIKELY_AGE, name=person.name, born=born, age=age, relationship=person.relationship)
    was = case.on_file(person.id)
    if was and not (are_similar(was.first_name, person.first_name) or are_near(was.birth_date, born)):
        raise Refused(Reason.SOMEONE_ELSE, name=person.name, was=was.name)
    if is_too_old(case, person):
        limit = case.plan_year.age_limit()
        raise Refused(Reason.CHILD_TOO_OLD, name=person.name, born=born, age=age, limit=limit, start=case.starts_on)


def is_too_old(case: Case, person: Person) -> bool:
    return case.plan_year.has_outgrown(person, case.starts_on)


def needs_review(case: Case, person: Person) -> bool:
    """HR looks once at a disabled child: when first named as one past the age limit, or in the year they reach it."""
    if not (person.is_child and person.disabled):
        return False
    plan_year, was = case.plan_year, case.on_file(person.id)
    ages_out = birthday(person.birth_date, plan_year.age_limit())
    is_known = was and was.disabled and (case.held or ages_out < plan_year.starts_on)
    return ages_out <= plan_year.ends_on and not is_known


def needs_tax_status(case: Case, person: Person) -> bool:
    """Whether a child could be on a plan in the year they turn 27, or later, and nobody has asked who claims them."""
    if not person.is_child or person.tax_dependent is not None:
        return False
    plan_year, first = case.plan_year, max(person.but(tax_dependent=False).taxed_from, case.starts_on)
    is_covered = first <= (plan_year.last_day_for(person) or plan_year.ends_on)
    return is_covered and (case.window.unrestricted or person != case.on_file(person.id))
