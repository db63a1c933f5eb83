"""Telling whether a beneficiary who is named is a dependent, one named before, or someone new."""

from collections.abc import Collection, Sequence
from decimal import Decimal

from enrollment.guide.people import Ambiguous, referred_to
from enrollment.guide.tools.elections import ShareGiven
from policy.rules.codes import Relationship
from policy.rules.elections import Person, Share
from policy.rules.identity import are_similar, ids_of

#: What people call each kind of dependent. Someone may say "partner" of a spouse.
CALLED = {
    Relationship.SPOUSE: {"spouse", "wife", "husband", "partner"},
    Relationship.DOMESTIC_PARTNER: {"domestic partner", "partner", "girlfriend", "boyfriend", "fiance", "fiancee"},
    Relationship.CHILD: {"child", "kid", "son", "daughter", "stepchild", "stepson", "stepdaughter"},
}
#: Their names have no first and last.
NOT_PEOPLE = {"trust", "estate", "charity"}


def relationship(said: str | None) -> str:
    return " ".join((said or "").casefold().replace("_", " ").split()).removeprefix("my ")


def may_be_related(said: str | None, person: Person) -> bool:
    return relationship(said) in {"", *CALLED[person.relationship]}


def share_for(
    given: ShareGiven, percent: Decimal, people: Sequence[Person], named: Sequence[Share], *, taken: Collection[str]
) -> Share:
    """What was entered is what is saved. A known person only fills in what was left out."""
    said, others = relationship(given.relationship), [each for each in named if each.id not in ids_of(people)]
    row = next((each for each in named if each.id == given.id), None)
    is_edit = row is not None and row in others and are_similar(row.first_name, given.name)
    # A row that is typed over still shows the birth date of whoever was in it.
    born = None if row and not is_edit and given.birth_date == row.birth_date else given.birth_date
    is_whole = said in NOT_PEOPLE or given.name.casefold().split()[-1] in NOT_PEOPLE
    new = Share.named(
        given.name,
        given.last_name or ("" if is_whole else None),
        taken={*taken, *ids_of(people), *ids_of(named)},
        birth_date=born,
        relationship=said or "other",
        percent=percent,
    )
    if is_edit:
        return new.but(id=given.id)

    candidates: list[Person | Share] = [each for each in people if may_be_related(said, each)]
    # A first name with another relationship is someone else, but a whole name with one is a correction.
    candidates += [each for each in others if said in ("", each.relationship) or each.is_called(given.whole_name)]
    same = _the_one_meant(given, [each for each in candidates if born is None or each.birth_date in (None, born)])
    if isinstance(same, Person):
        return new.but(id=same.id, relationship=same.relationship.value).corrected([same])
    if same:
        return same.but(percent=percent, relationship=said or same.relationship, birth_date=born or same.birth_date)
    return new


def _the_one_meant(given: ShareGiven, candidates: Sequence[Person | Share]) -> Person | Share | None:
    # The answer to "Which do you mean?" puts an ID in place of the first name.
    found = [each for each in candidates if each.id == given.name] or referred_to(given.whole_name, candidates)
    found = [each for each in found if each.id == given.id] or found
    if len(found) > 1:
        raise Ambiguous(given.name, found)
    return found[0] if found else None
