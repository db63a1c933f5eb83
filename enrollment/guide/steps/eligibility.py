from dataclasses import replace
from typing import Any

from enrollment.engine import Ask, Button, Control, EndStep, Field, Form, Go, Outcome, Refuse, State, Stay, handles
from enrollment.engine.markdown import escape, listing, paragraphs, sentences
from enrollment.guide.controls import YES_OR_NO
from enrollment.guide.draft import Draft, step_of
from enrollment.guide.presenter import eligibility as present
from enrollment.guide.presenter import life_events, phrases
from enrollment.guide.presenter.phrases import refusal
from enrollment.guide.states import EligibilityState, HouseholdState, PersonDetails
from enrollment.guide.steps.base import BenefitsStep, ways_to_change
from enrollment.guide.steps.event_people import EventPeople, meant_by
from enrollment.guide.steps.occasion_switch import Switch, drop_answers
from enrollment.guide.tools.household import NameEventPeople, StateReason
from policy.rules import eligibility
from policy.rules.case import Case
from policy.rules.codes import HSA, Event
from policy.rules.eligibility import Request
from policy.rules.life_events import RULES
from policy.rules.refusals import Reason, Refused

LIFE_EVENTS = tuple((event.value, label) for event, label in life_events.HAPPENED.items())


class EligibilityStep(BenefitsStep[EligibilityState]):
    name = EligibilityState.step
    title = "Getting started"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"

    def is_complete(self) -> bool:
        return self.flow.has_case and self.state.undated is None and not self.flow.asks_who

    def question(self) -> str:
        if self.state.undated:
            return f"What was the date of the {self.state.undated.phrase}? Please include the year."
        if self.flow.asks_who:
            return life_events.WHO[self.case.window.event]
        if self._wants_form():
            return "What happened, and when?"
        if self.flow.is_enrolled:
            return "What would you like to change? Just tell me, or tell me about a life event and its date."
        return (
            "What brings you here: **open enrollment**, a **new job**, or a **life "
            "event** such as a marriage or a birth?"
        )

    def _wants_form(self) -> bool:
        return self.state.undated is not None or self.flow.last_call == StateReason()

    def example(self) -> str:
        return "You can write a date like this: March 12, 2026." if self.state.undated else ""

    def answer(self) -> str:
        return present.reason(self.case.window) if self.state.request and self.flow.has_case else ""

    def controls(self) -> list[Control]:
        undated = self.state.undated
        if self.flow.asks_who and not undated:
            return self._who()
        life_event = Form(
            StateReason,
            (
                Field("event", "What happened", "select", LIFE_EVENTS, undated or "", required=True),
                Field("event_date", "Date", "date", required=True),
            ),
            submit="Continue",
            folded="" if self._wants_form() else "I had a life event",
        )
        buttons = self._other_occasions()
        if self.flow.has_case and self.case.held and not undated:
            buttons += ways_to_change(self.flow)
        return [life_event, *buttons] if self._wants_form() else [*buttons, life_event]

    def _who(self) -> list[Control]:
        people, rule = self.flow.event_candidates(), RULES[self.case.window.event]
        if len(rule.ends) > 1:
            buttons = [Button(self.flow.name_of(each.id), NameEventPeople(names=[each.id])) for each in people]
            return [*buttons, Button("Nobody on my plans", NameEventPeople(), style="quiet")]
        label = "Children who leave your plans" if rule.ends else "Who else has it"
        names = Field("names", label, "checkboxes", tuple((each.id, self.flow.name_of(each.id)) for each in people))
        if rule.ends:
            return [Form(NameEventPeople, (names,), submit="Remove them"), Button("None of them", NameEventPeople())]
        me = Field("includes_me", "Do you have it yourself?", "radio", YES_OR_NO, required=True)
        return [Form(NameEventPeople, (me, names), submit="Continue")]

    def _other_occasions(self) -> list[Control]:
        flow, context = self.flow, self.flow.context
        labels = {Event.OPEN_ENROLLMENT: "Open enrollment", Event.NEW_HIRE: "I'm a new hire"}
        if flow.is_enrolled:
            del labels[Event.NEW_HIRE]
            running = flow.decide(Request(event=Event.NO_EVENT, plan_year=context.catalog.year_of(context.today)))
            # When that year is the one in hand, each of these has a button of its own.
            is_in_hand = isinstance(running, Case) and flow.has_case and self.case.window.year == running.window.year
            if isinstance(running, Case) and not is_in_hand and (what := present.changeable_any_day(running)):
                labels[Event.NO_EVENT] = f"Change my {running.window.year} {listing(what, 'or')}"
        events = [event for event in labels if isinstance(flow.decide(Request(event=event)), Case)]
        if flow.has_case and self.case.held:
            events = [event for event in events if event is not self.case.window.event]
        elif not events and not flow.is_enrolled:
            # Each then tells them why it is closed.
            events = list(labels)
        return [Button(labels[event], StateReason(event=event)) for event in events]

    def facts(self) -> dict[str, Any]:
        return {
            "already_enrolled": self.flow.is_enrolled,
            "life_event_awaiting_its_date": self.state.undated,
            "asking_whom_it_is_about": [each.name for each in self.flow.event_candidates()]
            if self.flow.asks_who
            else None,
        }

    @handles(StateReason)
    def state_reason(self, call: StateReason) -> Outcome:
        context = self.flow.context
        own_id = context.employee.employee_id
        if call.employee_id and _digits_and_letters(call.employee_id) != _digits_and_letters(own_id):
            return Refuse(
                f"You're signed in as {escape(context.employee.name)} ({escape(own_id)}), not "
                f"{escape(call.employee_id)}, so I haven't changed anything. I can only help with your own benefits."
            )
        state, saved = self.state, dict(self.flow.saved)
        if state.undated and call.event in (None, state.undated):
            about = call.people if state.about is None else [*state.about, *(call.people or ())]
            known = {"event": state.undated, "people": about, "includes_me": call.includes_me or state.includes_me}
            call = call.model_copy(update=known)
        try:
            return self._take_up(call, call.event) if call.event else self._add_to_event(call)
        except Refused as refused:
            self.flow.roll_back(saved)
            return Refuse(refusal(refused))

    @handles(NameEventPeople)
    def name_people(self, call: NameEventPeople) -> Outcome:
        people = [PersonDetails(name=name) for name in call.names or ()]
        return self.state_reason(StateReason(people=people, includes_me=call.includes_me))

    def _add_to_event(self, call: StateReason) -> Outcome:
        """Another date for the life event in hand, or its people."""
        window = self.case.window if self.flow.has_case else None
        if not (call.event_date or call.includes_me is not None or call.people is not None):
            return Stay("Thanks, that matches your sign-in.") if call.employee_id else Go(self.name)
        if window is None or window.event_date is None:
            return Stay("Which kind of life event was it?")
        if call.event_date or call.instead:
            return self._take_up(call, window.event)
        return self._with_people(EventPeople(self.flow, window.event, window.event_date), call, "")

    def _take_up(self, call: StateReason, event: Event) -> Outcome:
        flow = self.flow
        request = Request(event=event, event_date=call.event_date if event.is_life_event else None)
        was = self.case.window if flow.has_case else None
        if was and was.event is event and call.event_date is None:
            request = request.but(event_date=was.event_date)
        request = request.but(plan_year=call.plan_year or self._year_with(request, call.people or []))
        decision = flow.decide(request)
        if isinstance(decision, Refused):
            return self._turn_down(request, decision, call)
        window, people = decision.window, request.event_date and EventPeople(flow, event, request.event_date)
        if (first := self.state.undated) and first is not event and event.is_life_event and not call.instead:
            about = None if self.state.about is None else list(self.state.about)
            flow.take_up_later(StateReason(event=first, people=about, includes_me=self.state.includes_me))
        self.save(undated=None, about=None, includes_me=None)

        switch = was and Switch(flow, was, window, call)
        if switch and people and switch.is_taken_in:
            text = "Your enrollment is still open, so this needs no approval: choose whatever you now want."
            return self._with_people(people, call, text)
        if switch and switch.is_same:
            request = request.but(people=switch.was.people, includes_employee=switch.was.includes_employee)
            switch.move_birth()
        elif switch and switch.must_wait:
            flow.take_up_later(call.model_copy(update={"event": event}))
            return Go(flow.first_open_step(), present.kept_for_later(switch.was, window))
        elif switch:
            switch.leave_the_first()
        elif self.state.request and self.state.request.plan_year != window.year:
            drop_answers(flow)
        self.save(request=request.but(plan_year=window.year))
        if people:
            return self._with_people(people, call, present.accepted(self.case))
        if self.case.held and flow.current is self:
            return Stay(present.accepted(self.case))
        return Go(flow.first_open_step(), present.accepted(self.case))

    def _year_with(self, request: Request, said: list[PersonDetails]) -> int | None:
        """Someone who must go may have been added only for next year."""
        case = self.flow.decide(request) if said and request.event in RULES and RULES[request.event].ends else None
        for year, holding in self.flow.context.history.years.items():
            people = (holding.elections and holding.elections.people) or ()
            if isinstance(case, Case) and year >= case.window.year and any(meant_by(each, people) for each in said):
                return year
        return None

    def _with_people(self, people: EventPeople, call: StateReason, text: str) -> Outcome:
        flow = self.flow
        done = people.place(call.people, call.includes_me)
        if isinstance(done, Ask):
            return replace(done, text=paragraphs(text, done.text))
        window = self.case.window
        if window.unrestricted or self.case.held is None or flow.asks_who or (flow.moves_people and not self._is_own()):
            return Go(flow.first_open_step(), paragraphs(text, done))
        # The event is about a benefit, and not about who is in the household.
        flow.save(HouseholdState, awaits_event_changes=False)
        about = (step_of(each.code) for each in flow.open_benefits() if each.code != HSA and flow.may_change(each))
        first_open = flow.first_open_step()
        return Go(min([first_open, *about], key=flow.place_of), paragraphs(text, done))

    def _is_own(self) -> bool:
        """Whether it is the employee who has gained other coverage."""
        window = self.case.window
        return RULES[window.event].only_its_people and not RULES[window.event].brings and window.includes_employee

    # Refusing

    def _turn_down(self, request: Request, refused: Refused, call: StateReason) -> Outcome:
        context = self.flow.context
        if refused.reason is Reason.EVENT_UNDATED:
            if (first := self.state.undated) and first is not request.event and not call.instead:
                self.flow.take_up_later(call)
                return Go(self.name, f"I'll come to the {request.event.phrase} next.")
            about = None if call.people is None else tuple(call.people)
            self.save(undated=request.event, about=about, includes_me=call.includes_me)
            return Go(self.name)
        if refused.reason in (Reason.EVENT_IN_FUTURE, Reason.NOTHING_TO_CHANGE):
            return Refuse(refusal(refused))

        self.save(undated=None, about=None, includes_me=None)
        has_other_way = refused.reason not in eligibility.ABOUT_THE_EMPLOYEE
        text = sentences(refusal(refused), phrases.reach_hr(context.catalog))
        if has_other_way and (offer := self._open_enrollment_instead()):
            return Refuse(paragraphs(text, f"Open enrollment for {offer.plan_year} is on now, though."), (offer,))
        if has_other_way and (self.flow.has_case or self.flow.is_enrolled):
            return Refuse(text)
        if self.state.request and has_other_way:
            drop_answers(self.flow)
        self.save(request=request)
        return Go(IneligibleStep.name, text if self.flow.has_ended else "")

    def _open_enrollment_instead(self) -> StateReason | None:
        context = self.flow.context
        for year, plan_year in context.catalog.years.items():
            instead = Request(event=Event.OPEN_ENROLLMENT, plan_year=year)
            if plan_year.is_open(context.today) and isinstance(self.flow.decide(instead), Case):
                return StateReason(event=instead.event, plan_year=year)
        return None


class IneligibleStep(EndStep[State]):
    name = "ineligible"
    title = "Not eligible"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"
    reopened_by = (StateReason,)
    flow: Draft

    def introduction(self) -> str:
        decision = self.flow.decision()
        reason = refusal(decision) if isinstance(decision, Refused) else ""
        return paragraphs(reason, phrases.reach_hr(self.flow.context.catalog))

    def question(self) -> str:
        return "I can't enroll you right now, but I can answer questions or pass one to HR."

    def controls(self) -> list[Control]:
        decision = self.flow.decision()
        if isinstance(decision, Refused) and decision.reason in eligibility.ABOUT_THE_EMPLOYEE:
            return []
        return self.flow[EligibilityStep].controls()


def _digits_and_letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
