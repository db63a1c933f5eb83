"""Answering several steps at once from what the employee already has."""

from enrollment.engine import Go, Handler, Outcome, Refuse, handles
from enrollment.guide.draft import Draft
from enrollment.guide.steps.base import ElectionStep
from enrollment.guide.steps.eligibility import EligibilityStep
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.tools.elections import KeepTheRest, SameAsLastYear
from enrollment.guide.tools.household import StateReason
from policy.rules.codes import ACCOUNT, HSA, Event


class Shortcuts(Handler):
    flow: Draft

    @handles(KeepTheRest)
    def keep_the_rest(self, call: KeepTheRest) -> Outcome:
        flow = self.flow
        if flow.last_year() and not flow.case.held:
            return self.same_as_last_year(SameAsLastYear())
        if flow[EligibilityStep].state.undated:
            flow[EligibilityStep].save(undated=None)
        if flow.has_case and flow[HouseholdStep].state.awaits_event_changes:
            flow[HouseholdStep].save(awaits_event_changes=False)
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

        for step in flow.steps.values():
            if isinstance(step, ElectionStep) and step.name not in flow.saved:
                flow.store(step.name, step.state_for_new_year(last_year))
        has_fsa = any(each.kind == ACCOUNT and each.code != HSA for each in flow.case.plan_year.benefits)
        text = "I've filled in last year's choices at this year's prices." + " FSAs never carry over." * has_fsa
        return Go(flow.first_open_step(), text)
