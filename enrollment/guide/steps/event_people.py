"""Adding and removing the people whom a life event happened to."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import cast

from enrollment.engine import Ask, Outcome, Refuse, Tool
from enrollment.engine.markdown import escape, listing, sentences
from enrollment.guide.draft import Draft
from enrollment.guide.people import referred_to
from enrollment.guide.presenter import life_events as present
from enrollment.guide.presenter import phrases
from enrollment.guide.presenter.household import still_beneficiaries
from enrollment.guide.states import BeneficiaryState, EligibilityState, HouseholdState, PersonDetails
from enrollment.guide.tools.elections import ReportHsaFacts
from enrollment.guide.tools.household import AddPeople, StateReason
from policy.rules import beneficiaries, hsa, life_events
from policy.rules.codes import MEDICAL, Event, Relationship
from policy.rules.elections import Elections, Person, shape_of
from policy.rules.identity import ids_of
from policy.rules.life_events import CHILD, PARTNER, RULES, SPOUSE
from policy.rules.refusals import Reason, Refused


def meant_by(details: PersonDetails, people: Sequence[Person]) -> list[Person]:
    """Everyone whom these details could mean. "My wife" may be on file as a domestic partner."""
    kind = details.relationship
    alike = [
        each
        for each in people
        if (kind is None or (kind is CHILD) == each.is_child) and details.birth_date in (None, each.birth_date)
    ]
    if details.name:
        return referred_to(details.whole_name, alike)
    return alike if kind else []


@dataclass
class EventPeople:
    flow: Draft
    event: Event
    day: date

    @property
    def household(self) -> HouseholdState:
        return self.flow.state(HouseholdState)

    def place(self, said: Sequence[PersonDetails] | None, includes_me: bool | None) -> str | Ask:
        """`said` is None if the employee has not said whom the event is about. Returns what was done."""
        rule, named = RULES[self.event], self.flow.case.window.people
        if not self.flow.covers_dependents:
            return ""
        if not self.flow.case.held and HouseholdState.step not in self.flow.saved and (held := self.flow.last_year()):
            family = held.people or ()
            self.flow.save(HouseholdState, tier=shape_of(family), people=family, covers=held.covers)
        if rule.brings:
            self._name(None)
            outcome = self._bring(rule.brings, said or ())
            self._name(named)
            self.name_also(self._known(said or ()) + life_events.affected(self.flow.case, self.flow.elections))
            self.ask_for_child()
            return outcome
        if rule.ends:
            return self._end(said)
        return self._release(said, includes_me) if rule.only_its_people else ""

    # Coming

    def _bring(self, relationship: Relationship, said: Sequence[PersonDetails]) -> str | Ask:
        born = self.day if self.event is Event.BIRTH else None
        partner = next((each for each in self.household.people if not each.is_child), None)
        if partner and relationship is not CHILD:
            return self._beside(partner, relationship, said)
        said = [
            each.model_copy(
                update={"relationship": each.relationship or relationship, "birth_date": each.birth_date or born}
            )
            for each in said
        ]
        known, new = self._known(said), [each for each in said if not self._known([each])]
        if self.event is Event.COURT_ORDER and known:
            self._cover_on_medical(known, is_on=True)
        text = f"I take that to be {listing(map(phrases.person, known))}, already in your household." if known else ""
        return sentences(text, self._tell(AddPeople(people=new)) if new else "")

    def _beside(self, partner: Person, relationship: Relationship, said: Sequence[PersonDetails]) -> str | Ask:
        """A marriage, or a partnership, for someone who already has a spouse or partner on file."""
        grown = [each for each in said if each.relationship is not CHILD and each.name]
        is_them = any(partner.first_name.casefold() == (each.name or "").split()[0].casefold() for each in grown)
        if (partner.relationship, relationship) != (PARTNER, SPOUSE):
            if grown and not is_them:
                raise Refused(Reason.ALREADY_HAS_PARTNER, name=partner.name, relationship=partner.relationship)
            return ""
        if not is_them:
            answer = StateReason(people=[PersonDetails(name=partner.name)])
            question = f"Is {escape(partner.name)}, your domestic partner, the person whom you married?"
            return Ask(sentences(question, "If not, ask me to remove them."), (answer,))
        married = partner.but(relationship=SPOUSE, tax_dependent=False)
        self._keep([married if each == partner else each for each in self.household.people])
        return f"{escape(partner.name)} is now your spouse, so their share of the premiums is no longer taxed."

    def _known(self, said: Sequence[PersonDetails]) -> list[Person]:
        """Those who are in the household already. A child needs a name for that, as there may be others."""
        found = (meant_by(each, self.household.people) for each in said if each.name)
        return [each[0] for each in found if len(each) == 1]

    def ask_for_child(self) -> str:
        """An event that is about a child cannot go on without one."""
        try:
            if self.household.tier and not self.household.missing():
                life_events.check_has_its_child(self.flow.case, self.flow.elections)
        except Refused as refused:
            child = PersonDetails(relationship=CHILD, birth_date=self.day if self.event is Event.BIRTH else None)
            self.flow.save(HouseholdState, unfinished=(child,))
            return phrases.refusal(refused)
        return ""

    # Going

    def _end(self, said: Sequence[PersonDetails] | None) -> str:
        rule, people = RULES[self.event], self.household.people
        former = [each for each in people if not each.is_child and rule.ends == (each.relationship,)]
        found, notes = self._find(said or ())
        for person in (each for each in found if not each.is_child and each.relationship not in rule.ends):
            raise Refused(Reason.OTHER_RELATIONSHIP, name=person.name, relationship=person.relationship)
        gone = [each for each in people if each in former or each in found]
        before = self.flow.elections
        self._keep([each for each in people if each not in gone])
        # Naming the former spouse does not say which children go with them.
        is_about_children = CHILD not in rule.ends
        is_answered = said is not None and (not said or not is_about_children or any(e.is_child for e in found))
        if (is_answered and not notes) or not self.flow.event_candidates():
            self.name_also(life_events.affected(self.flow.case, self.flow.elections), even_none=True)
        removed = f"I've removed {listing(escape(each.name) for each in gone)}." if gone else ""
        return sentences(removed, *notes, self.follow(), still_beneficiaries(before, self.flow.elections))

    def _release(self, said: Sequence[PersonDetails] | None, includes_me: bool | None) -> str:
        """Other coverage, or Medicare, lets those who have it leave."""
        flow = self.flow
        found, notes = self._find(said or ())
        if notes or (said is None and not includes_me and self.household.people):
            return sentences(*notes)
        window = flow.case.window
        is_mine = bool(includes_me) or (window.includes_employee and (window.people is not None or not said))
        self.name_also(found, even_none=True, includes_employee=is_mine and includes_me is not False)
        if self.event is Event.MEDICARE:
            has_hsa = includes_me is not False and is_mine and hsa.is_available(flow.case, flow.elections)
            return self._tell(ReportHsaFacts(part_a_from=self.day)) if has_hsa else ""
        if is_mine or not found or not flow.elections.takes(MEDICAL):
            return ""
        self._cover_on_medical(found, is_on=False)
        names = listing(escape(each.name) for each in found)
        return f"I've taken {names} off your medical plan. They stay on any others unless you remove them."

    def _find(self, said: Sequence[PersonDetails]) -> tuple[list[Person], list[str]]:
        """Those meant, and what to say of the rest. A spouse who was never on the plans needs no word."""
        held = self.flow.case.held
        people = list({each.id: each for each in (*((held and held.people) or ()), *self.household.people)}.values())
        found, notes = [], []
        for details in said:
            meant = meant_by(details, people)
            if len(meant) == 1:
                found += meant
            elif meant:
                notes.append(f"That could be {listing((phrases.person(each) for each in meant), 'or')}.")
            elif details.name and details.relationship not in (SPOUSE, PARTNER) and CHILD in RULES[self.event].ends:
                notes.append(f"Nobody called {escape(details.name)} is on your plans.")
        return found, notes

    def follow(self) -> str:
        """After any change to the household: someone who has died can be paid nothing."""
        flow = self.flow
        held, state = flow.case.held, flow.state(BeneficiaryState)
        if self.event is not Event.DEATH_OF_DEPENDENT or held is None:
            return ""
        dead = ids_of(held.people or ()) - ids_of(self.household.people)
        named = dict.fromkeys(escape(each.name) for each in (*state.primary, *state.contingent) if each.id in dead)
        if not named:
            return ""
        primary, contingent = (beneficiaries.without(each, dead) for each in (state.primary, state.contingent))
        flow.save(BeneficiaryState, primary=primary, contingent=contingent)
        now = f"Your beneficiaries are now {listing(map(phrases.share, primary))}, and you can change that."
        return sentences(
            f"{listing(named)} had a share of your life insurance.", now if primary else "I'll ask who should have it."
        )

    # Saving

    def _keep(self, people: Sequence[Person]) -> None:
        if tuple(people) != self.household.people:
            self.flow.save(HouseholdState, people=tuple(people), tier=shape_of(people))

    def _cover_on_medical(self, people: Sequence[Person], *, is_on: bool) -> None:
        covers, moved = self.household.covers, ids_of(people)
        listed = covers.get(MEDICAL, ids_of(self.household.people))
        on_it = (each.id for each in self.household.people if (is_on if each.id in moved else each.id in listed))
        self.flow.save(HouseholdState, covers=covers | {MEDICAL: tuple(on_it)})

    def _tell(self, call: Tool) -> str:
        return self.flow.owner_of(call).handle(call).text

    def _name(self, people: tuple[str, ...] | None, **more: object) -> None:
        request = self.flow.state(EligibilityState).request
        if request and request.event is self.event:
            self.flow.save(EligibilityState, request=request.but(people=people, **more))

    def name_also(self, people: Sequence[Person], *, even_none: bool = False, **more: object) -> None:
        if people or even_none:
            named = (*(self.flow.case.window.people or ()), *(each.id for each in people))
            self._name(tuple(dict.fromkeys(named)), **more)


def after_an_answer(flow: Draft, before: Elections) -> str:
    """Holds the household to the event. Whoever is first added or dropped is whom it is about, if nobody was named."""
    case, window = flow.case, flow.case.window
    if window.event not in RULES or window.event_date is None:
        return ""
    people = EventPeople(flow, window.event, window.event_date)
    life_events.check_who_stays(case, [each for each in people.household.people if each != before.person(each.id)])
    if window.people is None:
        people.name_also(life_events.affected(case, flow.elections))
    return sentences(people.follow(), people.ask_for_child())


def turned_down(flow: Draft, refused: Refused, call: Tool) -> Outcome:
    """A change that the event would permit for its own people is asked about, and not just refused."""
    window, text = flow.case.window, phrases.refusal(refused)
    if refused.reason is Reason.STARTS_NEXT_YEAR and flow.context.history.of(window.year + 1).elections:
        named = [details_of(each) for each in flow.elections.people or () if each.id in (window.people or ())]
        again = StateReason(event=window.event, event_date=window.event_date, plan_year=window.year + 1, people=named)
        flow.take_up_later(again)
    if refused.reason is not Reason.NOT_ITS_PERSON or window.event not in present.ALSO:
        return Refuse(text)
    people = [details_of(each) for each in cast(Sequence[Person], refused.facts["people"])]
    answer = StateReason(people=people, includes_me=None if people else True)
    question = present.ALSO[window.event].format(names=listing(escape(each.name or "") for each in people) or "you")
    rule = RULES[window.event]
    # Naming someone adds or removes them by itself, except where they may stay on some plans.
    return Ask(question, (answer,) if rule.brings or rule.ends else (answer, call))


def details_of(person: Person) -> PersonDetails:
    return PersonDetails(
        name=person.name, name_is_whole=True, relationship=person.relationship, birth_date=person.birth_date
    )
