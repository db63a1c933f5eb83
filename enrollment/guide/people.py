"""Telling whom an employee means, and whether someone they describe is a person already known."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from enrollment.guide.states import HouseholdState, PersonDetails
from policy.rules import household
from policy.rules.case import Case
from policy.rules.codes import Relationship
from policy.rules.dates import long_date
from policy.rules.elections import Person
from policy.rules.identity import Named, are_near, are_similar, split_name
from policy.rules.refusals import Reason, Refused

NamedT = TypeVar("NamedT", bound=Named)


class Ambiguous(Exception):
    """A name that more than one person answers to."""

    def __init__(self, reference: str, people: Sequence[Named]) -> None:
        super().__init__(reference)
        self.reference, self.people = reference, people


def referred_to(reference: str, people: Sequence[NamedT]) -> list[NamedT]:
    """Everyone whose ID or whole name this is, or else whose name begins with it."""
    wanted, everyone = " ".join(reference.casefold().split()), {each.id: each for each in people}.values()
    exact = [each for each in everyone if wanted in (each.id, each.name.casefold())]
    return exact or [each for each in everyone if each.name.casefold().startswith(f"{wanted} ")]


def find(reference: str, people: Sequence[NamedT], unknown: Reason = Reason.UNKNOWN_PERSON) -> NamedT:
    found = referred_to(reference, people)
    if len(found) > 1:
        raise Ambiguous(reference, found)
    if not found:
        raise Refused(unknown, name=reference, names=list(dict.fromkeys(each.name for each in people)) or ["nobody"])
    return found[0]


def label(reference: str, people: Sequence[Named]) -> str:
    """A name for an ID, in plain text, with a birth date if someone else has that name too."""
    person = next((each for each in people if each.id == reference), None)
    if person is None:
        return reference
    is_shared = any(each.is_called(person.name) and each.id != person.id for each in people)
    return f"{person.name} (born {long_date(person.birth_date)})" if is_shared and person.birth_date else person.name


def renamed(person: NamedT, name: str | None, last_name: str | None, *, is_whole: bool = False) -> NamedT:
    """One word changes only the first name, unless it is said to be the whole name."""
    first, last = (name or person.first_name, last_name) if last_name or not name else split_name(name)
    return person.but(first_name=first, last_name=last or ("" if is_whole else person.last_name))


# People who are described a piece at a time


def merged(unfinished: Sequence[PersonDetails], given: Sequence[PersonDetails]) -> list[PersonDetails]:
    """Each detail given either completes someone unfinished, or begins a new person. Nobody saved is touched."""
    found, untouched = list(unfinished), dict(enumerate(unfinished))
    for details in given:
        said = details.model_dump(exclude_none=True)
        if said.keys() in ({"last_name"}, {"name_is_whole"}):
            lacking = [index for index, each in untouched.items() if each.lacks_last_name]
            # One last name answers for all who were asked about, but having none is said of one person.
            indexes = lacking if details.last_name else lacking[:1]
        else:
            fitting = [index for index, each in untouched.items() if _fits(each, details)]
            indexes = sorted(fitting, key=lambda index: _disagrees(untouched[index], details))[:1]
            found += [] if indexes else [details]
        for index in indexes:
            old = untouched.pop(index)
            if details.name and old.name:
                fuller = max(details, old, key=lambda each: len(each.whole_name.split()))
                said |= {"name": fuller.name, "last_name": fuller.last_name}
            found[index] = old.model_copy(update=said)
    return found


def _fits(old: PersonDetails, new: PersonDetails) -> bool:
    one, other = (f"{each.whole_name.casefold()} " for each in (old, new))
    names_fit = not (old.name and new.name) or one.startswith(other) or other.startswith(one)
    return names_fit and _may_be_same_kind(old.relationship, new.relationship)


def _disagrees(old: PersonDetails, new: PersonDetails) -> tuple[bool, bool]:
    """A sort key, by which a matching name comes first and then a birth date that does not differ."""
    return not (old.name and new.name), old.birth_date not in (None, new.birth_date)


def _may_be_same_kind(one: Relationship | None, other: Relationship | None) -> bool:
    return None in (one, other) or (one is Relationship.CHILD) == (other is Relationship.CHILD)


def lookalike(case: Case, details: PersonDetails, people: Sequence[Person]) -> Person | None:
    """The one, in the household or once in it, whom these details may describe. An exact match comes first."""
    present = {each.id: each for each in people}
    former = [each for each in case.history.people.values() if details.name and each.id not in present]
    alike = [each for each in (*people, *former) if _may_be(details, each, is_present=each.id in present)]
    exact = next((each for each in alike if agrees(details, each)), None)
    return exact or (alike[0] if alike and not details.is_someone_else else None)


def _may_be(details: PersonDetails, person: Person, *, is_present: bool) -> bool:
    born, is_similar = details.birth_date, are_similar(details.name or "", person.first_name)
    if is_present and details.relationship not in (None, Relationship.CHILD) and not person.is_child:
        return is_similar or not details.name or born == person.birth_date
    is_near = born is None or are_near(born, person.birth_date)
    is_same_kind = _may_be_same_kind(details.relationship, person.relationship)
    return is_similar and (born == person.birth_date or (is_near and is_same_kind))


def agrees(details: PersonDetails, person: Person) -> bool:
    """Whether all that was said is already true of this person."""
    is_named = not details.name or bool(referred_to(details.whole_name, [person]))
    return is_named and all(value == (getattr(person, name) or False) for name, value in details.facts.items())


@dataclass(frozen=True)
class Doubt:
    """A yes-or-no question that must be answered before the household is settled."""

    kind: Literal["same_person", "disabled", "tax_dependent"]
    #: Someone who is not added until it is answered.
    details: PersonDetails | None = None
    #: Someone already known.
    person: Person | None = None


def doubt_about(case: Case, details: PersonDetails, people: Sequence[Person]) -> Doubt | None:
    if person := lookalike(case, details, people):
        return Doubt("same_person", details, person)
    if details.disabled is None and (child := details.as_person()) and household.is_too_old(case, child):
        return Doubt("disabled", details)
    return None


def open_doubt(case: Case, state: HouseholdState) -> Doubt | None:
    if state.unfinished:
        return doubt_about(case, state.unfinished[0], state.people)
    child = next((each for each in state.people if household.needs_tax_status(case, each)), None)
    return Doubt("tax_dependent", person=child) if child else None
