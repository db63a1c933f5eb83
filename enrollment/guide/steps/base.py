"""What the enrollment steps share."""

from dataclasses import replace
from typing import Any

from enrollment.engine import Ask, Button, Effect, Go, Outcome, Refuse, Step, Tool, derived
from enrollment.engine.flow import Json
from enrollment.engine.markdown import bullets, escape, listing, paragraphs, sentences
from enrollment.engine.repairs import Revisit
from enrollment.engine.steps import StateT
from enrollment.guide.draft import Draft, step_of
from enrollment.guide.people import Ambiguous
from enrollment.guide.presenter import phrases, plans
from enrollment.guide.states import BeneficiaryState, EligibilityState, HealthAccountState, HouseholdState
from enrollment.guide.steps import event_people
from enrollment.guide.tools.base import YearTool
from enrollment.guide.tools.household import StateReason
from policy.rules import hsa, offers
from policy.rules.benefits import Benefit, Plan
from policy.rules.case import Case
from policy.rules.codes import MEDICAL, Event, mid_sentence
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import StatementRow

NEEDS_AN_EVENT = (Reason.NEEDS_LIFE_EVENT, Reason.DOES_NOT_FIT_EVENT)


def naming_the_year(flow: Draft, outcome: Outcome, year: int) -> Outcome:
    """When two plan years are live, or another was asked about, each price and each change says which it is for."""
    live = [each.year for each in flow.context.catalog.live_years(flow.context.today)]
    if not outcome.text or (len(live) < 2 and flow.plan_year and flow.plan_year.year == year):
        return outcome
    return replace(outcome, text=paragraphs(f"**For {year}:**", outcome.text))


def _ask_which(call: Tool, ambiguous: Ambiguous) -> Refuse:
    """Offers the same call once for each person who has that name, with their ID in its place."""

    def meaning(value: Any, person_id: str) -> Any:
        if isinstance(value, dict):
            return {key: meaning(each, person_id) for key, each in value.items()}
        if isinstance(value, list):
            index = value.index(ambiguous.reference) if ambiguous.reference in value else None
            return [each if index not in (None, at) else meaning(each, person_id) for at, each in enumerate(value)]
        return person_id if value == ambiguous.reference else value

    calls = (call.model_validate(meaning(call.model_dump(), each.id)) for each in ambiguous.people)
    return Refuse(f"More than one person is called {escape(ambiguous.reference)}. Which do you mean?", tuple(calls))


class BenefitsStep(Step[StateT]):
    flow: Draft

    @property
    def case(self) -> Case:
        return self.flow.case

    @property
    def elections(self) -> Elections:
        return self.flow.elections

    def rows(self) -> list[StatementRow]:
        """The rows of the statement that it decides."""
        return []

    def answer(self) -> str:
        """The step's answer so far, in plain text, for a step that has no rows."""
        return ""


class ElectionStep(BenefitsStep[StateT]):
    """A step whose answer is part of the record.

    State holds what the employee said. Whether it still holds is worked out afresh on each turn, so no
    correction has to know which other answers it upsets.
    """

    def state_from(self, held: Elections) -> StateT:
        """The state that would have produced these elections."""
        raise NotImplementedError

    def state_for_new_year(self, last_year: Elections) -> StateT:
        return self.state_from(last_year)

    def initial_state(self) -> StateT:
        held = self.case.held if self.flow.has_case else None
        return self.state_from(held) if held else super().initial_state()

    def is_ready(self) -> bool:
        return self.flow.knows_household

    def postpones(self, call: Tool) -> str:
        return "" if self._other_year(call) else super().postpones(call)

    def _other_year(self, call: Tool) -> int | None:
        year = call.plan_year if isinstance(call, YearTool) else None
        return year if self.flow.has_case and year != self.case.plan_year.year else None

    def handle(self, call: Tool) -> Outcome:
        """A refused answer leaves nothing behind, even if the handler had saved some of it."""
        flow, saved = self.flow, dict(self.flow.saved)
        if (year := self._other_year(call)) and (instead := self._turn_to(year, call)):
            return instead
        before, year = self.elections, self.case.plan_year.year
        try:
            outcome = super().handle(call)
            if flow.saved != saved:
                offers.check_changes(self.case, self.elections)
                answered = dict(flow.saved)
                outcome = replace(outcome, text=paragraphs(outcome.text, event_people.after_an_answer(flow, before)))
                if isinstance(outcome, Go) and flow.saved != answered:
                    outcome = replace(outcome, step=flow.first_open_step())
                # A change that has begun keeps its reason, so that a window which closes meanwhile is noticed.
                if flow.state(EligibilityState).request is None:
                    flow.save(EligibilityState, request=flow.request())
                outcome = replace(outcome, text=paragraphs(outcome.text, self._side_effects(before)))
        except Refused as refused:
            flow.roll_back(saved)
            outcome = event_people.turned_down(flow, refused, call)
            if (
                isinstance(outcome, Refuse)
                and refused.reason in NEEDS_AN_EVENT
                and self.flow.position.step != EligibilityState.step
            ):
                outcome = replace(outcome, offers=(StateReason(),))
        except Ambiguous as ambiguous:
            flow.roll_back(saved)
            outcome = _ask_which(call, ambiguous)
        return naming_the_year(flow, outcome, year)

    def _turn_to(self, year: int, call: Tool) -> Outcome | None:
        """Make the named plan year the one under discussion, or say what stands in the way."""
        flow = self.flow
        request = flow.standing_request(year) or Request(event=Event.OPEN_ENROLLMENT, plan_year=year)
        other = flow.decide(request)
        if isinstance(other, Refused):
            return Refuse(phrases.refusal(Refused(Reason.YEAR_NOT_OPEN, year=year)))
        calls = (StateReason(event=request.event, plan_year=year, instead=True), call)
        if flow.saved.keys() - {EligibilityState.step} and flow.has_changes():
            here = self.case.plan_year.year
            return Ask(
                f"That is for {year}, and your {here} answers aren't submitted. Shall I drop them and go on?", calls
            )
        if other.held is None:
            return Ask(f"You haven't enrolled for {year} yet. Shall I start that now?", calls)
        flow.discard(flow.saved)
        flow.save(EligibilityState, request=request)
        return None

    def _side_effects(self, before: Elections) -> str:
        """What the answer has ended or started besides. A step that reopens gives its first reason for itself."""
        case, now, problems = self.case, self.elections, self.flow.settled().problems
        next_step = self.flow.first_open_step()
        ended = [
            escape(each.phrase)
            for each in case.plan_year.benefits
            if each.code in problems and before.takes(each.code) and each.code in now.choices
            if problems[each.code] is not self.flow.problem(next_step) or next_step == self.name
        ]
        adjustments = case.plan_year.adjustments
        started = [each for each in adjustments if case.holds(each.when, now) and not case.holds(each.when, before)]
        stopped = [each for each in adjustments if case.holds(each.when, before) and not case.holds(each.when, now)]
        ended += [escape(each.name) for each in stopped]
        return paragraphs(
            f"That also ends: {listing(ended)}." if ended else "",
            bullets(plans.adjustment(case, each) for each in started),
        )

    def saved(self, text: str = "") -> str:
        """A message with several answers in it is told once that they were saved."""
        return sentences(self.flow.once("Saved."), text)

    def onward(self, text: str) -> Go:
        return Go(self.flow.next_step(after=self), text)

    def benefit(self, code: str) -> Benefit:
        """Refuses a code that this plan year does not have."""
        return offered(self.flow, self.case, code)

    def read_back(self, benefit: Benefit) -> str:
        choice = self.elections.choice(benefit.code)
        return plans.chosen(self.case, self.elections, benefit, choice) if choice else ""


class BenefitChoiceStep(ElectionStep[StateT]):
    """A step that decides benefits. It is passed over for someone who has nothing to decide there."""

    def applies(self) -> bool:
        return not self.flow.has_case or bool(self.flow.unanswered_at(self.name) or self.flow.decided_at(self.name))

    def is_complete(self) -> bool:
        return self.flow.has_case and not self.flow.unanswered_at(self.name)

    def is_ready(self) -> bool:
        unanswered = self.flow.knows_household and self.flow.unanswered_at(self.name)
        waits = unanswered and all(offers.is_waiting(self.case, self.elections, each) for each in unanswered)
        return self.flow.knows_household and not waits

    def rows(self) -> list[StatementRow]:
        codes = [code for code, _ in self.flow.statement().offered if step_of(code) == self.name]
        return [row for row in self.flow.rows() if row.benefit in codes]

    def on_offer(self) -> list[Json]:
        """Enough for a model to tell benefits and plans apart. It gets no prices, as it may never state one."""
        return [
            {"benefit": benefit.code, "name": benefit.name, "other_names": list(benefit.aliases), "kind": benefit.kind}
            | ({"automatic": True} if benefit.automatic else {})
            | {"plans": [_plan_facts(benefit, plan) for plan in self.flow.plans_of(benefit)]}
            for benefit in self.flow.decided_at(self.name)
        ]


def _plan_facts(benefit: Benefit, plan: Plan) -> Json:
    facts: Json = {"code": plan.code, "name": plan.name, "other_names": list(plan.aliases)}
    if benefit.code == MEDICAL:
        facts |= {"hsa_eligible": plan.hsa_eligible, "out_of_network": plan.terms.out_of_network}
    return facts


def ways_to_change(flow: Draft) -> list[Button]:
    return [
        Button(f"Change {mid_sentence(each.heading())}", Revisit(step=each.name)) for each in changeable_steps(flow)
    ]


@derived
def changeable_steps(flow: Draft) -> list[ElectionStep[Any]]:
    """Those whose answer the employee may change today."""
    case = flow.case
    steps = [each for each in flow.steps.values() if isinstance(each, ElectionStep) and flow.may_visit(each)]
    if case.window.event is Event.NO_EVENT:
        names = [HouseholdState.step] * bool(flow.elections.people)
        names += [BeneficiaryState.step, *[HealthAccountState.step] * hsa.is_available(case, flow.elections)]
        steps = [each for each in steps if each.name in names]
    return [each for each in steps if any(map(flow.may_change, flow.decided_at(each.name))) or not each.rows()]


def start_afresh(flow: Draft, text: str, effects: tuple[Effect, ...] = ()) -> Go:
    """Clear the conversation, and take up the next occasion that was kept for later."""
    later = flow.state(EligibilityState).later
    flow.clear()
    if later[1:]:
        flow.save(EligibilityState, later=later[1:])
    return Go(EligibilityState.step, text, next(iter(flow.revive(later)), None), effects)


def offered(flow: Draft, case: Case, code: str) -> Benefit:
    if code not in case.plan_year.by_code:
        name = mid_sentence(flow.benefit_name(code))
        raise Refused(Reason.NOT_OFFERED, benefit=name, year=case.plan_year.year)
    return case.plan_year.by_code[code]
