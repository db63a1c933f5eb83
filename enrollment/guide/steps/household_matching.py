"""Fitting what an employee says about people, often a piece at a time, to the people already known."""

from collections.abc import Sequence

from enrollment.guide.states import PersonDetails
from policy.rules.codes import Relationship
from policy.rules.elections import Person
from policy.rules.refusals import Reason, Refused

PARTNERS = (Relationship.SPOUSE, Relationship.DOMESTIC_PARTNER)


def matching(name: str, names: Sequence[str]) -> str | None:
    """The full name that this is, or is the first name of. None if there is no such person, or several."""
    wanted = name.casefold()
    found = [each for each in names if each.casefold() == wanted]
    found = found or [each for each in names if each.casefold().startswith(f"{wanted} ")]
    return found[0] if len(found) == 1 else None


def find(name: str, names: Sequence[str]) -> str:
    if found := matching(name, names):
        return found
    raise Refused(Reason.UNKNOWN_PERSON, name=name, names=["you", *names])


def details_of(person: Person) -> PersonDetails:
    return PersonDetails(name=person.name, **person.model_dump(exclude={"id", "first_name", "last_name"}))


def person_from(details: PersonDetails) -> Person | None:
    if details.name and details.relationship and details.birth_date:
        return Person.named(**details.model_dump(exclude_none=True))
    return None


def merge(known: Sequence[PersonDetails], given: Sequence[PersonDetails]) -> list[PersonDetails]:
    """Each detail given either completes or corrects one known person, or begins a new one."""
    merged, untouched = list(known), dict(enumerate(known))
    for details in given:
        index = _same_person(details, untouched)
        if index is None:
            merged.append(details)
            continue
        old = untouched.pop(index)
        update = details.model_dump(exclude_none=True)
        if details.name and old.name and matching(details.name, [old.name]):
            update["name"] = old.name
        merged[index] = old.model_copy(update=update)
    return merged


def _same_person(details: PersonDetails, known: dict[int, PersonDetails]) -> int | None:
    by_name = {each.name: index for index, each in known.items() if each.name}
    if details.name and (name := matching(details.name, list(by_name))):
        return by_name[name]
    for index, each in known.items():
        both_partners = details.relationship in PARTNERS and each.relationship in PARTNERS
        if both_partners and (not details.name or not each.name or details.birth_date == each.birth_date):
            return index
        same_kind = None in (details.relationship, each.relationship) or details.relationship == each.relationship
        fills_name = details.name and each.name and matching(each.name, [details.name])
        if same_kind and person_from(each) is None and (fills_name or not (details.name and each.name)):
            return index
    return None
