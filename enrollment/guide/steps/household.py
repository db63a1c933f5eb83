from typing import Any

from enrollment.engine import Button, Control, Outcome, Refuse, handles
from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.guide import controls
from enrollment.guide.presenter import phrases
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.steps import household_matching as matching
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.tools.household import (
    SHAPE_LABELS,
    AddPeople,
    ChooseTier,
    ConfirmHousehold,
    CoverPeople,
    RemovePeople,
    ReportOtherCover,
)
from policy.rules import household, life_events, offers
from policy.rules.codes import Event, HouseholdShape, Insured, Relationship
from policy.rules.elections import Elections, Person, shape_of
from policy.rules.life_events import Change
from policy.rules.refusals import Refused

SPARE_CHILD_ROWS = 3
#: Never a tier's name: each benefit has tiers of its own.
WHO = {
    HouseholdShape.EMPLOYEE_ONLY: "just you",
    HouseholdShape.EMPLOYEE_SPOUSE: "you and a spouse or partner",
    HouseholdShape.EMPLOYEE_CHILDREN: "you and your children",
    HouseholdShape.FAMILY: "the whole family",
}


class HouseholdStep(ElectionStep[HouseholdState]):
    name = HouseholdState.step
    title = "Household"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"

    def state_from(self, held: Elections) -> HouseholdState:
        return HouseholdState(
            tier=shape_of(held.people or ()),
            people=held.people or (),
            spouse_has_other_cover=held.spouse_has_other_cover,
            covers=held.covers,
            awaits_event_changes=self.case.window.event.is_life_event,
        )

    def applies(self) -> bool:
        return not self.flow.has_case or self.flow.covers_dependents

    def is_ready(self) -> bool:
        return self.flow.has_case

    def is_complete(self) -> bool:
        return self.flow.knows_household and not self.state.awaits_event_changes

    # Asking

    def question(self) -> str:
        state = self.state
        if state.tier is None:
            *others, last = (WHO[shape] for shape in self._shapes())
            return f"Who needs coverage: {', '.join([*others, f'or {last}'])}?"
        if state.unfinished:
            return sentences(*map(_ask_for_rest, state.unfinished), "If there's nobody else to add, just say so.")
        if missing := self.state.missing():
            children = sum(each.relationship is Relationship.CHILD for each in missing)
            partner = len(missing) > children
            another = "other " if any(person.is_child for person in state.people) else ""
            who = listing(filter(None, [partner * "your spouse or partner", bool(children) * f"each {another}child"]))
            return f"Please give me the full name and birth date of {who}."
        return f"{self._everyone()} Is there anyone to add or remove? To add someone, give their name and birth date."

    def _everyone(self) -> str:
        names = [escape(person.name) for person in self.state.people]
        return f"Your household is {listing(['you', *names]) if names else 'just you'}."

    def example(self) -> str:
        return "You could write: “Pat Lee, my wife, born May 4, 1988”." if self.state.missing() else ""

    def answer(self) -> str:
        if self.state.tier is None:
            return ""
        names = [person.name for person in self.elections.people or ()]
        return listing(["You", *names]) if names else phrases.capitalized(WHO[self.state.tier])

    def controls(self) -> list[Control]:
        state = self.state
        if state.tier is None:
            return self._shape_buttons()
        everyone = Button("That's everyone", ConfirmHousehold(), style="quiet")
        if missing := self.state.missing():
            spare = SPARE_CHILD_ROWS - 1 if state.tier.has_children and not state.children_expected else 0
            form = controls.people_form([*missing, *[PersonDetails(relationship=Relationship.CHILD)] * spare])
            return [form, everyone] if state.people else [form, *self._shape_buttons(besides=state.tier)]
        is_new_child = state.awaits_event_changes and self.case.window.event in (Event.BIRTH, Event.ADOPTION)
        row = PersonDetails(relationship=Relationship.CHILD if is_new_child else None)
        return [
            controls.people_form([row], folded="" if is_new_child else "Add someone"),
            *(
                Button(f"Remove {person.name}", RemovePeople(names=[person.name]))
                for person in state.people
                if self.flow.permits(self.elections.but(people=tuple(each for each in state.people if each != person)))
            ),
            everyone,
        ]

    def _shapes(self) -> list[HouseholdShape]:
        """Only households that some benefit could cover."""
        may_cover = {relationship for each in self.case.plan_year.benefits for relationship in each.dependents}
        partners, children = bool(may_cover & {*matching.PARTNERS}), Relationship.CHILD in may_cover
        return [shape for shape in HouseholdShape if shape.has_partner <= partners and shape.has_children <= children]

    def _shape_buttons(self, *, besides: HouseholdShape | None = None) -> list[Control]:
        return [
            Button(SHAPE_LABELS[shape], ChooseTier(tier=shape), style="quiet" if besides else "choice")
            for shape in self._shapes()
            if shape != besides
        ]

    def facts(self) -> dict[str, Any]:
        return {
            "tier": self.state.tier,
            "people": [person.model_dump(mode="json") for person in self.state.people],
            "still_to_describe": [each.model_dump(mode="json", exclude_none=True) for each in self.state.missing()],
        }

    # Answering

    @handles(ChooseTier)
    def choose_tier(self, call: ChooseTier) -> Outcome:
        tier, people = call.tier, self.state.people
        self._require_room(tier)
        kept = tuple(each for each in people if (tier.has_children if each.is_child else tier.has_partner))
        expected = min(max(call.children or 0, 0), household.MOST_PEOPLE)
        unfinished = self.state.unfinished if tier is self.state.tier else ()
        self.save(tier=tier, people=kept, unfinished=unfinished, children_expected=expected, awaits_event_changes=False)
        dropped = listing(escape(person.name) for person in people if person not in kept)
        return self.onward(sentences(f"Saved: coverage for **{WHO[tier]}**.", dropped and f"I've removed {dropped}."))

    @handles(AddPeople)
    def add(self, call: AddPeople) -> Outcome:
        state = self.state
        merged = matching.merge([*map(matching.details_of, state.people), *state.unfinished], call.given())
        people, unfinished, refusals = self._sort_out(merged)
        if refusals and self.flow.current is not self:
            return Refuse(paragraphs(*refusals))

        household.check(self.case, people)
        # A tier chosen by name promises people still to come; otherwise it follows from who is there.
        promised = state.tier if state.tier and self.state.missing() else HouseholdShape.EMPLOYEE_ONLY
        kinds = {each.relationship for each in merged}
        tier = HouseholdShape.covering(
            partner=promised.has_partner or not kinds.isdisjoint(matching.PARTNERS),
            children=promised.has_children or Relationship.CHILD in kinds,
        )
        self._require_room(tier)
        self.save(tier=tier, people=tuple(people), unfinished=tuple(unfinished), awaits_event_changes=False)
        if call.spouse_has_other_cover is not None:
            self.save(spouse_has_other_cover=call.spouse_has_other_cover)

        added = bullets(phrases.person(person) for person in people if person not in state.people)
        text = paragraphs(
            added and "Saved:", added, self._other_cover() if call.spouse_has_other_cover is not None else ""
        )
        return Refuse(paragraphs(text, *refusals)) if refusals else self.onward(text)

    def _sort_out(self, merged: list[PersonDetails]) -> tuple[list[Person], list[PersonDetails], list[str]]:
        """Those who can be saved, those who lack a detail, and why any were refused."""
        people, unfinished, refusals = [], [], []
        for details in merged:
            if details.relationship is None:
                details = details.model_copy(update={"relationship": self._only_relationship_left(merged)})
            person = matching.person_from(details)
            known = (*self.state.people, *self.case.history.people.values())
            if person and (same := next((each for each in known if each.name == person.name), None)):
                person = person.but(id=same.id, first_name=same.first_name, last_name=same.last_name)
            try:
                household.check(self.case, [person] if person else [])
            except Refused as refused:
                refusals.append(phrases.refusal(refused, "haven't added"))
                person, details = None, details.model_copy(update={"birth_date": None})
            if person:
                people.append(person)
            else:
                unfinished.append(details)
        return people, unfinished[: household.MOST_PEOPLE], refusals

    def _only_relationship_left(self, known: list[PersonDetails]) -> Relationship | None:
        tier = self.state.tier
        has_partner = any(each.relationship in matching.PARTNERS for each in known)
        if self.state.awaits_event_changes and self.case.window.event in (Event.BIRTH, Event.ADOPTION):
            return Relationship.CHILD
        if not self.state.missing():
            return None
        if tier is HouseholdShape.EMPLOYEE_CHILDREN or (tier is HouseholdShape.FAMILY and has_partner):
            return Relationship.CHILD
        return Relationship.SPOUSE if tier is HouseholdShape.EMPLOYEE_SPOUSE and not has_partner else None

    def _require_room(self, tier: HouseholdShape) -> None:
        """Say at once that someone can't be added, before asking for their details."""
        now = shape_of(self.case.held.people or ()) if self.case.held else tier
        if tier.has_partner and not now.has_partner:
            life_events.require(self.case, Change.ADD_PARTNER)
        if tier.has_children and not now.has_children:
            life_events.require(self.case, Change.ADD_CHILD)

    @handles(RemovePeople)
    def remove(self, call: RemovePeople) -> Outcome:
        state = self.state
        known = [*(person.name for person in state.people), *(each.name for each in state.unfinished if each.name)]
        names = [matching.find(name, known) for name in call.names]
        if not names:
            return Refuse("Tell me whom to remove.")
        self._settle(tuple(person for person in state.people if person.name not in names))
        return self.onward(f"I've removed {listing(map(escape, names))}. {self._everyone()}")

    @handles(ConfirmHousehold)
    def confirm(self, call: ConfirmHousehold) -> Outcome:
        people = self.elections.people or ()
        household.check_fits_divorce(self.case, people)
        self._settle(people)
        return self.onward(self._everyone())

    def _settle(self, people: tuple[Person, ...]) -> None:
        self.save(tier=shape_of(people), people=people, unfinished=(), children_expected=0, awaits_event_changes=False)

    @handles(ReportOtherCover)
    def report_other_cover(self, call: ReportOtherCover) -> Outcome:
        self.save(spouse_has_other_cover=call.has_other_cover)
        return self.onward(self._other_cover())

    def _other_cover(self) -> str:
        if self.state.spouse_has_other_cover is None:
            return "That's fine: it doesn't limit your choices."
        return f"Noted: your spouse or partner has {'' if self.state.spouse_has_other_cover else 'no '}other coverage."

    @handles(CoverPeople)
    def cover(self, call: CoverPeople) -> Outcome:
        benefit, everyone = self.benefit(call.benefit), [person.name for person in self.state.people]
        covered = [matching.find(name, everyone) for name in call.names or ()]
        people = [each for each in self.state.people if each.name in covered]
        self.save(covers=offers.cover(self.case, self.elections, benefit, people).covers)
        with_employee = ["you"] * (benefit.insures is Insured.EMPLOYEE)
        who = listing([*with_employee, *map(escape, covered)]) if covered else "you only" if with_employee else "nobody"
        return self.onward(sentences(f"Saved: {escape(benefit.phrase)} is for {who}.", self.read_back(benefit)))


def _ask_for_rest(details: PersonDetails) -> str:
    who = (
        escape(details.name)
        if details.name
        else f"your {details.relationship.phrase if details.relationship else 'dependent'}"
    )
    needs = [
        "" if details.name else "full name",
        "" if details.birth_date else "birth date",
        "" if details.relationship else "relationship to you (spouse, domestic partner or child)",
    ]
    return f"What is {who}'s {listing(filter(None, needs))}?"
