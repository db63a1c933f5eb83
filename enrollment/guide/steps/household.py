from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from enrollment.engine import Button, Control, Go, Outcome, Refuse, Tool, handles
from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.guide import people as known
from enrollment.guide.presenter import household as present
from enrollment.guide.presenter import phrases
from enrollment.guide.states import HouseholdState, PersonDetails
from enrollment.guide.steps import household_forms as forms
from enrollment.guide.steps.household_arrivals import Arrivals
from enrollment.guide.steps.household_plans import PlanLists
from enrollment.guide.tools.household import (
    SHAPE_LABELS,
    AddPeople,
    ChooseTier,
    ConfirmHousehold,
    RemovePeople,
    ReportOtherCover,
)
from enrollment.guide.tools.people import AnswerAboutPerson, EditPerson, JoinPlans
from policy.rules import household, life_events
from policy.rules.codes import Event, HouseholdShape, Relationship
from policy.rules.elections import Elections, Person, shape_of
from policy.rules.life_events import Change

SPARE_CHILD_ROWS = 2
#: Never a tier's name: each benefit has tiers of its own.
WHO = {
    HouseholdShape.EMPLOYEE_ONLY: "just you",
    HouseholdShape.EMPLOYEE_SPOUSE: "you and a spouse or partner",
    HouseholdShape.EMPLOYEE_CHILDREN: "you and your children",
    HouseholdShape.FAMILY: "the whole family",
}


class HouseholdStep(PlanLists):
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
        is_asking = self.state.awaits_event_changes or (self.flow.knows_household and self._is_asking_more())
        return self.flow.knows_household and not is_asking

    def _is_asking_more(self) -> bool:
        return bool(self.flow.doubt() or self._joining())

    # Asking

    def question(self) -> str:
        state = self.state
        if state.tier is None:
            *others, last = (WHO[shape] for shape in self._shapes())
            return f"Who needs coverage: {', '.join([*others, f'or {last}'])}?"
        if doubt := self.flow.doubt():
            return present.ask_doubt(doubt)
        if state.unfinished:
            return present.ask_for_rest(state.unfinished)
        if missing := state.missing():
            return present.ask_for_people(missing, state.people)
        if joining := self._joining():
            return f"Which plans should {present.names(joining)} join?"
        return f"{present.everyone(state.people)} Is there anyone to add, correct or remove?"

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
        if doubt := self.flow.doubt():
            yes, no = present.ANSWERS[doubt.kind]
            return [Button(yes, AnswerAboutPerson(answer=True)), Button(no, AnswerAboutPerson(answer=False))]
        everyone = Button("That's everyone", ConfirmHousehold(), style="quiet", saves=True)
        if waiting := [each.whole_name for each in state.unfinished if each.name]:
            everyone = Button(f"Go on without {listing(waiting)}", RemovePeople(names=waiting), style="quiet")
        edits = [forms.editing(self.flow, each, is_open=self._has_asked_to_edit(each)) for each in state.people]
        if missing := state.missing():
            spare = SPARE_CHILD_ROWS * (
                state.tier.has_children and not state.children_expected and not state.unfinished
            )
            others = [everyone] if state.people or state.unfinished else self._shape_buttons(besides=state.tier)
            return [*self._last_name_buttons(), *edits, forms.adding(missing, spare=spare), *others]
        if joining := self._joining():
            plans = (forms.joining(self.flow, each, self._plans_open_to(each)) for each in joining)
            return [*plans, Button("All of them", JoinPlans(every_plan=True), style="quiet")]
        row = PersonDetails(relationship=Relationship.CHILD if self._expects_a_child() else None)
        adding = forms.adding([row], folded="" if row.relationship else "Add someone")
        return [*edits, *[adding] * bool(life_events.ADDS & {*life_events.permitted(self.case)}), everyone]

    def _has_asked_to_edit(self, person: Person) -> bool:
        calls = self.flow.revive(list(filter(None, [self.flow.position.last_call])))
        asked = (each.who for each in calls if isinstance(each, EditPerson) and each.details == PersonDetails())
        return any(known.referred_to(who, self.state.people) == [person] for who in asked)

    def _last_name_buttons(self) -> list[Control]:
        first, last_name = next(iter(self.state.unfinished), None), self.case.employee.last_name
        if not (first and first.lacks_last_name and first.birth_date and first.relationship):
            return []
        own = [Button(last_name, AddPeople(people=[PersonDetails(last_name=last_name)]))] if last_name else []
        return [*own, Button(f"{first.name} is the whole name", AddPeople(people=[PersonDetails(name_is_whole=True)]))]

    def _expects_a_child(self) -> bool:
        return self.state.awaits_event_changes and self.case.window.event in (Event.BIRTH, Event.ADOPTION)

    def _shapes(self) -> list[HouseholdShape]:
        """Only households that some benefit could cover."""
        may_cover = {relationship for each in self.case.plan_year.benefits for relationship in each.dependents}
        partners, children = bool(may_cover - {Relationship.CHILD}), Relationship.CHILD in may_cover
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

    def handle(self, call: Tool) -> Outcome:
        before, outcome = self.elections, super().handle(call)
        return replace(outcome, text=paragraphs(outcome.text, present.still_beneficiaries(before, self.elections)))

    @handles(ChooseTier)
    def choose_tier(self, call: ChooseTier) -> Outcome:
        tier, people = call.tier, self.state.people
        self._require_room(tier)
        kept = tuple(filter(call.keeps, people))
        expected = min(max(call.children or 0, 0), household.MOST_PEOPLE)
        unfinished = self.state.unfinished if tier is self.state.tier else ()
        self.save(
            tier=tier,
            people=kept,
            unfinished=unfinished,
            children_expected=expected,
            partner_expected=call.partner,
            awaits_event_changes=False,
        )
        dropped = listing(escape(person.name) for person in people if person not in kept)
        return self.onward(
            sentences(self.saved(f"Coverage for **{WHO[tier]}**."), dropped and f"I've removed {dropped}.")
        )

    @handles(AddPeople)
    def add(self, call: AddPeople) -> Outcome:
        kept = self._keep_last_years_beside(call.given())
        if call.spouse_has_other_cover is not None:
            self.save(spouse_has_other_cover=call.spouse_has_other_cover)
        note = "" if call.spouse_has_other_cover is None else self._other_cover()
        return self._admit(self._arrivals(known.merged(self.state.unfinished, call.given())), sentences(note, kept))

    def _keep_last_years_beside(self, given: Sequence[PersonDetails]) -> str:
        """A new year's household starts empty, but a new child joins the family and does not replace it."""
        last_year = self.flow.last_year()
        if self.state.tier is None and last_year and (family := last_year.people):
            are_new = not any(known.referred_to(each.whole_name, family) for each in given if each.name)
            if are_new and all(each.relationship is Relationship.CHILD for each in given):
                self.flow.store(self.name, self.state_for_new_year(last_year))
                return f"I've kept {present.names(family)} as well."
        return ""

    def _arrivals(self, waiting: list[PersonDetails]) -> Arrivals:
        arrivals = Arrivals(self.case, self.state.people, waits_for_dates=self.flow.current is self)
        for details in waiting[: household.MOST_PEOPLE + 1]:
            relationship = details.relationship or self._only_relationship_left(waiting)
            arrivals.take(details.model_copy(update={"relationship": relationship}))
        return arrivals

    def _only_relationship_left(self, waiting: list[PersonDetails]) -> Relationship | None:
        tier = self.state.tier
        kinds = {*(each.relationship for each in self.state.people), *(each.relationship for each in waiting)}
        has_partner = bool(kinds - {Relationship.CHILD, None})
        if self._expects_a_child():
            return Relationship.CHILD
        if not self.state.missing():
            return None
        if tier is HouseholdShape.EMPLOYEE_CHILDREN or (tier is HouseholdShape.FAMILY and has_partner):
            return Relationship.CHILD
        if tier is not HouseholdShape.EMPLOYEE_SPOUSE or has_partner:
            return None
        # A domestic partner's coverage is taxed, so it is never assumed to be a spouse's.
        may_be_unmarried = any(Relationship.DOMESTIC_PARTNER in x.dependents for x in self.case.plan_year.benefits)
        return self.state.partner_expected or (None if may_be_unmarried else Relationship.SPOUSE)

    def _admit(self, arrivals: Arrivals, note: str = "", *, expects_children: bool = True) -> Outcome:
        state, people = self.state, (*self.state.people, *arrivals.added)
        household.check(self.case, people)
        # A tier chosen by name promises people still to come; otherwise it follows from who is there.
        promised = state.tier if state.tier and state.missing() else HouseholdShape.EMPLOYEE_ONLY
        kinds = {*(each.relationship for each in people), *(each.relationship for each in arrivals.unfinished)}
        tier = HouseholdShape.covering(
            partner=promised.has_partner or bool(kinds - {Relationship.CHILD, None}),
            children=(promised.has_children and expects_children) or Relationship.CHILD in kinds,
        )
        self._require_room(tier)
        for person in (each for each in arrivals.added if not (self.case.held and self.case.held.person(each.id))):
            life_events.require(self.case, Change.ADD_CHILD if person.is_child else Change.ADD_PARTNER)
        if arrivals.added or arrivals.unfinished or state.unfinished:
            self.save(tier=tier, people=people, unfinished=tuple(arrivals.unfinished), awaits_event_changes=False)

        added = bullets(map(phrases.person, arrivals.added))
        placed = [self._place(each, arrivals.plans.get(each.id)) for each in people if each.id in arrivals.plans]
        placed += [self._place(each, None) for each in arrivals.added if each.id not in arrivals.plans]
        text = paragraphs(added and self.saved(), added, sentences(*placed, *arrivals.notes, note))
        return Refuse(paragraphs(text, *arrivals.refusals)) if arrivals.refusals else self.onward(text)

    @handles(AnswerAboutPerson)
    def answer_doubt(self, call: AnswerAboutPerson) -> Outcome:
        doubt, rest = self.flow.doubt(), list(self.state.unfinished[1:])
        if doubt is None:
            return Refuse("I have no open question about anyone in your household.")
        details, person = doubt.details or PersonDetails(tax_dependent=call.answer), doubt.person
        if person is None:
            waiting = [details.model_copy(update={"disabled": True})] * call.answer
            note = "" if call.answer else f"Then I can't add {escape(details.whole_name)}."
            return self._admit(self._arrivals([*waiting, *rest]), note, expects_children=call.answer)
        if doubt.kind == "same_person" and not call.answer:
            return self._admit(self._arrivals([details.model_copy(update={"is_someone_else": True}), *rest]))
        if known.referred_to(details.whole_name, [person]):
            details = details.model_copy(update={"name": None, "last_name": None})
        note = self._edit(person, details) if person in self.state.people else ""
        arrivals = self._arrivals(rest)
        if not note:
            arrivals.take_known(_edited(person, details), details)
        return self._admit(arrivals, note, expects_children=self.state.children_expected > 0)

    @handles(EditPerson)
    def edit(self, call: EditPerson) -> Outcome:
        person = known.find(call.who, self.state.people)
        if call.details == PersonDetails():
            return Go(self.name, f"Correct {escape(person.name)}'s details below, or tell me what they should be.")
        return self.onward(self._edit(person, call.details))

    def _edit(self, was: Person, details: PersonDetails) -> str:
        if (person := _edited(was, details)) == was:
            return f"{phrases.person(was)} is unchanged."
        people = tuple(person if each == was else each for each in self.state.people)
        household.check(self.case, people)
        self.save(people=people, tier=self.state.tier if self.state.missing() else shape_of(people))
        return self.saved(present.edited(self.case, was, person))

    def _require_room(self, tier: HouseholdShape) -> None:
        """Say at once that someone can't be added, before asking for their details."""
        now = shape_of(self.case.held.people or ()) if self.case.held else tier
        if tier.has_partner and not now.has_partner:
            life_events.require(self.case, Change.ADD_PARTNER)
        if tier.has_children and not now.has_children:
            life_events.require(self.case, Change.ADD_CHILD)

    @handles(RemovePeople)
    def remove(self, call: RemovePeople) -> Outcome:
        if call.names and self.state.tier is None and (last_year := self.flow.last_year()):
            self.flow.store(self.name, self.state_for_new_year(last_year))
        state, held = self.state, (self.case.held and self.case.held.people) or ()
        if not call.names:
            return Refuse("Tell me whom to remove.")
        waiting = [each for each in state.unfinished if {each.name, each.whole_name} & {*call.names}]
        rest = [name for name in call.names if all(name not in (each.name, each.whole_name) for each in waiting)]
        # A life event may have taken them out already.
        gone = [
            known.find(name, state.people if known.referred_to(name, state.people) else (*held, *state.people))
            for name in rest
        ]
        self._settle(tuple(person for person in state.people if person not in gone))
        if unfinished := tuple(each for each in state.unfinished if each not in waiting):
            self.save(unfinished=unfinished)
        names = listing(map(escape, [*(each.name for each in gone), *(each.whole_name for each in waiting)]))
        return self.onward(f"I've removed {names}. {present.everyone(self.state.people)}")

    @handles(ConfirmHousehold)
    def confirm(self, call: ConfirmHousehold) -> Outcome:
        people = self.elections.people or ()
        life_events.check_who_stays(self.case, people)
        left_out = listing(escape(each.whole_name) for each in self.state.unfinished if each.name)
        if any(each.lacks_last_name and each.birth_date for each in self.state.unfinished) and not self.flow.doubt():
            return Refuse(f"I can't add {left_out} yet. To leave them out, ask me to remove them.")
        self._settle(people)
        self.save(joining=())
        return self.onward(sentences(left_out and f"I haven't added {left_out}.", present.everyone(people)))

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


def _edited(person: Person, details: PersonDetails) -> Person:
    person = known.renamed(person, details.name, details.last_name, is_whole=bool(details.name_is_whole))
    return person.but(**details.facts)
