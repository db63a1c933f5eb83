"""Sorting the people whom an employee describes into those who can be added now, and those who must wait."""

from dataclasses import dataclass, field

from enrollment.engine.markdown import escape
from enrollment.guide import people as known
from enrollment.guide.presenter import household as present
from enrollment.guide.presenter import phrases
from enrollment.guide.states import PersonDetails
from policy.rules import household, life_events
from policy.rules.case import Case
from policy.rules.elections import Person
from policy.rules.identity import are_similar, ids_of
from policy.rules.refusals import Reason, Refused

WRONG_DATES = (Reason.BORN_IN_FUTURE, Reason.UNLIKELY_AGE, Reason.NOT_THE_NEWBORN)


@dataclass
class Arrivals:
    case: Case
    #: The household so far. Adding never changes any of them.
    people: tuple[Person, ...]
    #: Whether someone whose birth date is refused waits for a right one.
    waits_for_dates: bool
    added: list[Person] = field(default_factory=list)
    #: By a person's ID: the benefits that were named for them.
    plans: dict[str, list[str]] = field(default_factory=dict)
    unfinished: list[PersonDetails] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)

    def take(self, details: PersonDetails) -> None:
        same = known.lookalike(self.case, details, self.people)
        if same and known.agrees(details, same):
            self.take_known(same, details)
        elif same is None and (person := details.as_person(self._ids_in_use())):
            self._add(person, details)
        else:
            self.unfinished.append(details)

    def take_known(self, person: Person, details: PersonDetails) -> None:
        """Someone who was in the household before comes back with the same ID."""
        if person.id not in ids_of(self.people):
            self._add(person, details)
        elif details.plans is None:
            self.notes.append(f"{escape(person.name)} is already in your household.")
        else:
            self.plans[person.id] = details.plans

    def _ids_in_use(self) -> set[str]:
        return ids_of((*self.people, *self.added)) | self.case.history.people.keys()

    def _add(self, person: Person, details: PersonDetails) -> None:
        try:
            household.check(self.case, [person])
            life_events.check_who_stays(self.case, [person])
        except Refused as refused:
            self.refusals.append(phrases.refusal(refused, "haven't added"))
            if refused.reason is Reason.CHILD_TOO_OLD:
                self.unfinished += [details] if known.doubt_about(self.case, details, self.people) else []
            elif self.waits_for_dates and refused.reason in WRONG_DATES:
                self.unfinished.append(details.model_copy(update={"birth_date": None}))
            return
        self.added.append(person)
        if details.plans is not None:
            self.plans[person.id] = details.plans
        for other in self.people if person.is_child and not details.is_someone_else else ():
            if other.is_child and are_similar(other.first_name, person.first_name):
                self.notes.append(present.namesake(other))
        self.notes.append(present.under_review(self.case, person))
