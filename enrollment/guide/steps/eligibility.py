from typing import Any

from enrollment.engine import Button, Control, EndStep, Field, Form, Go, Outcome, Refuse, State, Stay, handles
from enrollment.engine.markdown import escape, listing, paragraphs, sentences
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import eligibility as present
from enrollment.guide.presenter import phrases
from enrollment.guide.presenter.phrases import refusal
from enrollment.guide.states import EligibilityState
from enrollment.guide.steps.base import BenefitsStep, ways_to_change
from enrollment.guide.tools.household import StateReason
from policy.rules import eligibility
from policy.rules.case import Case
from policy.rules.codes import Event
from policy.rules.eligibility import Request
from policy.rules.refusals import Reason, Refused

LIFE_EVENTS = tuple((event.value, event.label) for event in Event if event.is_life_event)


class EligibilityStep(BenefitsStep[EligibilityState]):
    name = EligibilityState.step
    title = "Getting started"
    memory = "benefits-intake"
    clears_memory = False
    tier = "intake"

    def is_complete(self) -> bool:
        return self.flow.has_case and self.state.undated is None

    def question(self) -> str:
        if self.state.undated:
            return f"What was the date of the {self.state.undated.phrase}? Please include the year."
        if self.flow.is_enrolled:
            return "What would you like to change? Just tell me, or tell me about a life event and its date."
        return (
            "What brings you here: **open enrollment**, a **new job**, or a **life "
            "event** such as a marriage or a birth?"
        )

    def example(self) -> str:
        return "You can write a date like this: March 12, 2026." if self.state.undated else ""

    def answer(self) -> str:
        return present.reason(self.case.window) if self.state.request and self.flow.has_case else ""

    def controls(self) -> list[Control]:
        undated = self.state.undated
        life_event = Form(
            StateReason,
            (
                Field("event", "What happened", "select", LIFE_EVENTS, undated or "", required=True),
                Field("event_date", "Date", "date", required=True),
            ),
            submit="Continue",
            folded="" if undated else "I had a life event",
        )
        buttons = self._other_occasions()
        if self.flow.has_case and self.case.held and not undated:
            buttons += ways_to_change(self.flow)
        return [life_event, *buttons] if undated else [*buttons, life_event]

    def _other_occasions(self) -> list[Control]:
        flow, context = self.flow, self.flow.context
        labels = {Event.OPEN_ENROLLMENT: "Open enrollment", Event.NEW_HIRE: "I'm a new hire"}
        if flow.is_enrolled:
            del labels[Event.NEW_HIRE]
            running = flow.decide(Request(event=Event.NO_EVENT, plan_year=context.catalog.year_of(context.today)))
            if isinstance(running, Case) and (what := present.changeable_any_day(running)):
                labels[Event.NO_EVENT] = f"Change my {listing(what, 'or')}"
        events = [event for event in labels if isinstance(flow.decide(Request(event=event)), Case)]
        if flow.has_case and self.case.held:
            events = [event for event in events if event is not self.case.window.event]
        elif not events and not flow.is_enrolled:
            # Each then tells them why it is closed.
            events = list(labels)
        return [Button(labels[event], StateReason(event=event)) for event in events]

    def facts(self) -> dict[str, Any]:
        return {"already_enrolled": self.flow.is_enrolled, "life_event_awaiting_its_date": self.state.undated}

    @handles(StateReason)
    def state_reason(self, call: StateReason) -> Outcome:
        context = self.flow.context
        own_id = context.employee.employee_id
        if call.employee_id and _digits_and_letters(call.employee_id) != _digits_and_letters(own_id):
            return Refuse(
                f"You're signed in as {escape(context.employee.name)} ({escape(own_id)}), not "
                f"{escape(call.employee_id)}, so I haven't changed anything. I can only help with your own benefits."
            )
        event = call.event or (self.state.undated if call.event_date else None)
        if event is None:
            return Stay("Which kind of life event was it?" if call.event_date else "Thanks, that matches your sign-in.")

        dated = event.is_life_event
        request = Request(event=event, event_date=call.event_date if dated else None, plan_year=call.plan_year)
        decision = self.flow.decide(request)
        if isinstance(decision, Refused):
            return self._turn_down(request, decision)
        window = decision.window

        # Answers given for another plan year, or under another event's rules, are no guide to this one.
        was = self.case.window if self.flow.has_case else None
        if was and (
            was.year != window.year or (self.case.held and was.event != window.event and not window.unrestricted)
        ):
            self.flow.discard(self.flow.saved)
        self.save(request=request.model_copy(update={"plan_year": window.year}), undated=None)
        if self.case.held and not dated and self.flow.current is self:
            return Stay(present.accepted(self.case))
        return Go(self.flow.first_open_step(), present.accepted(self.case))

    def _turn_down(self, request: Request, refused: Refused) -> Outcome:
        context = self.flow.context
        if refused.reason is Reason.EVENT_UNDATED:
            self.save(undated=request.event)
            return Go(self.name)
        if refused.reason in (Reason.EVENT_IN_FUTURE, Reason.NOTHING_TO_CHANGE):
            return Refuse(refusal(refused))

        self.save(undated=None)
        has_other_way = refused.reason not in eligibility.ABOUT_THE_EMPLOYEE
        text = sentences(refusal(refused), phrases.reach_hr(context.catalog))
        if has_other_way and (offer := self._open_enrollment_instead()):
            return Refuse(paragraphs(text, f"Open enrollment for {offer.plan_year} is on now, though."), (offer,))
        if has_other_way and (self.flow.has_case or self.flow.is_enrolled):
            return Refuse(text)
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
