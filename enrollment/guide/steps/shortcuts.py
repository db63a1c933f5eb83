"""Answering several steps at once, and taking every answer back."""

from enrollment.engine import Ask, Go, Handler, Outcome, Refuse, Reply, handles
from enrollment.engine.markdown import sentences
from enrollment.guide.draft import Draft, step_of
from enrollment.guide.presenter import phrases
from enrollment.guide.states import (
    AncillaryState,
    DependentCareState,
    EligibilityState,
    HealthAccountState,
    MedicalPlanState,
    ReviewState,
)
from enrollment.guide.steps.base import ElectionStep, start_afresh
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.tools.elections import DiscardDraft, KeepTheRest, SameAsLastYear, WaiveEverything
from enrollment.guide.tools.household import ChooseTier, NameEventPeople, StateReason
from policy.rules import offers
from policy.rules.case import Case
from policy.rules.codes import ACCOUNT, HEALTH_ACCOUNTS, HSA, MEDICAL, SEPARATIONS, WAIVED, Event, HouseholdShape
from policy.rules.elections import WAIVER
from policy.rules.eligibility import Request
from policy.rules.money import ZERO
from policy.rules.refusals import Refused


class Shortcuts(Handler):
    flow: Draft

    @handles(KeepTheRest)
    def keep_the_rest(self, call: KeepTheRest) -> Outcome:
        flow = self.flow
        has_gaps = any(isinstance(each, ElectionStep) and name not in flow.saved for name, each in flow.steps.items())
        has_gaps |= flow.current.name == AncillaryState.step and not flow.current.is_complete()
        if flow.last_year() and not flow.case.held and has_gaps:
            return self.same_as_last_year(SameAsLastYear())
        if flow[EligibilityStep].state.undated:
            flow[EligibilityStep].save(undated=None)
        # A former spouse has gone already, so keeping the rest keeps the children. Other events still need a name.
        if flow.asks_who and flow.case.window.event in SEPARATIONS:
            flow[EligibilityStep].handle(NameEventPeople())
        if flow.has_case and flow[HouseholdStep].state.awaits_event_changes:
            flow[HouseholdStep].save(awaits_event_changes=False)
        if flow.has_case and flow[HouseholdStep].state.joining:
            flow[HouseholdStep].save(joining=())
        if not flow.current.is_complete() and flow.current.name == flow.first_open_step() != "review":
            return Refuse(flow.why_here() or "I don't have an answer to keep for this step yet.")
        return Go(flow.first_open_step(), "I've kept the rest as it is.")

    @handles(SameAsLastYear)
    def same_as_last_year(self, call: SameAsLastYear) -> Outcome:
        flow = self.flow
        if not flow.has_case or flow.case.window.event is Event.NO_EVENT:
            outcome = flow[EligibilityStep].handle(StateReason(event=Event.OPEN_ENROLLMENT))
            if not flow.has_case or isinstance(outcome, Refuse):
                return outcome
        last_year = flow.last_year()
        if last_year is None:
            return Refuse("I have no enrollment on file for you from last year, so let's choose afresh.")
        if not flow.case.window.unrestricted:
            return Refuse("Last year's elections can only be copied during open enrollment.")

        chosen = flow.state(AncillaryState).choices
        for step in flow.steps.values():
            if isinstance(step, ElectionStep) and (step.name not in flow.saved or step.name == AncillaryState.step):
                flow.store(step.name, step.state_for_new_year(last_year))
        # That step holds several benefits, and those that are answered already stand.
        flow.save(AncillaryState, choices=flow.state(AncillaryState).choices | chosen)
        has_fsa = any(each.kind == ACCOUNT and each.code != HSA for each in flow.case.plan_year.benefits)
        text = "I've filled in last year's choices at this year's prices." + " FSAs never carry over." * has_fsa
        return Go(flow.first_open_step(), text)

    @handles(WaiveEverything)
    def waive_everything(self, call: WaiveEverything) -> Outcome:
        """It only fills in the draft. The review, which says what is left, is the one confirmation."""
        flow, saved = self.flow, dict(self.flow.saved)
        if not flow.has_case or flow.case.window.event is Event.NO_EVENT:
            outcome = flow[EligibilityStep].handle(StateReason(event=self._occasion_to_enroll()))
            if not flow.has_case or isinstance(outcome, Refuse | Ask):
                return outcome
        if not flow.knows_household:
            flow[HouseholdStep].handle(ChooseTier(tier=HouseholdShape.EMPLOYEE_ONLY))
        optional = [each.code for each in flow.case.plan_year.benefits if not each.automatic]
        others = {code: WAIVER for code in optional if step_of(code) == AncillaryState.step}
        flow.save(EligibilityState, request=flow.request())
        if MEDICAL in optional:
            flow.save(MedicalPlanState, selected_plan=WAIVED)
        flow.save(HealthAccountState, amounts={code: ZERO for code in optional if code in HEALTH_ACCOUNTS})
        flow.save(AncillaryState, choices=flow.state(AncillaryState).choices | others)
        flow.save(DependentCareState, annual=ZERO)
        try:
            offers.check_changes(flow.case, flow.elections)
        except Refused as refused:
            flow.roll_back(saved)
            return Refuse(sentences("I haven't waived anything.", phrases.refusal(refused)))
        flow.position.deferred = []
        step = flow.first_open_step()
        return Go(step, "" if step == ReviewState.step else "Everything that you can turn down is marked as waived.")

    def _occasion_to_enroll(self) -> Event:
        is_new = isinstance(self.flow.decide(Request(event=Event.NEW_HIRE)), Case)
        return Event.NEW_HIRE if is_new else Event.OPEN_ENROLLMENT

    @handles(DiscardDraft)
    def discard_draft(self, call: DiscardDraft) -> Outcome:
        flow = self.flow
        stands = "What you submitted earlier stands." if flow.is_enrolled else "You have not enrolled."
        if not flow.has_draft:
            return Reply(f"There is no draft to discard. {stands}")
        return start_afresh(flow, f"I've discarded your draft. {stands} **Undo** brings the draft back.")
