"""The enrollment flow: its steps, and where the conversation goes next."""

from typing import Any

from enrollment.engine import Button, Control, Go, Outcome, Position, Step
from enrollment.engine.flow import Json
from enrollment.engine.markdown import bullets, escape, paragraphs, sentences
from enrollment.engine.repairs import Repairs, Undo
from enrollment.guide.context import Context
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import eligibility, phrases, review, standing
from enrollment.guide.presenter.phrases import no_longer_valid, refusal
from enrollment.guide.steps.about_you import AboutYouStep
from enrollment.guide.steps.ancillary import AncillaryStep
from enrollment.guide.steps.base import start_afresh
from enrollment.guide.steps.beneficiaries import BeneficiaryStep
from enrollment.guide.steps.dependent_care import DependentCareStep
from enrollment.guide.steps.eligibility import EligibilityStep, IneligibleStep
from enrollment.guide.steps.health_account import HealthAccountStep
from enrollment.guide.steps.helpdesk import Helpdesk
from enrollment.guide.steps.household import HouseholdStep
from enrollment.guide.steps.medical_plan import MedicalPlanStep, PlanEvaluationStep, PreferencesStep
from enrollment.guide.steps.review import CommitEnrollmentStep, CompletedStep, EnrollmentReviewStep
from enrollment.guide.steps.shortcuts import Shortcuts
from enrollment.guide.steps.tickets import open_ticket
from enrollment.guide.tools.elections import DiscardDraft, KeepTheRest, SameAsLastYear, WaiveEverything
from policy.rules.dates import long_date
from policy.rules.eligibility import ABOUT_THE_EMPLOYEE, ABOUT_THE_SET_UP
from policy.rules.refusals import Refused
from policy.rules.statement import Pending, record_id


class BenefitsFlow(Draft):
    # Up to the review, they are in the order that they are asked.
    step_classes = (
        EligibilityStep,
        HouseholdStep,
        AboutYouStep,
        PreferencesStep,
        PlanEvaluationStep,
        MedicalPlanStep,
        HealthAccountStep,
        AncillaryStep,
        BeneficiaryStep,
        DependentCareStep,
        EnrollmentReviewStep,
        CommitEnrollmentStep,
        CompletedStep,
        IneligibleStep,
    )
    shared = (Repairs, Helpdesk, Shortcuts)
    summarised = {"benefits-intake": (14, 8)}
    staff = "HR"

    def __init__(
        self, context: Context, position: Position | None = None, saved: dict[str, Json] | None = None
    ) -> None:
        super().__init__(context, position, saved)
        # A preview has its occasion already, so it opens at the first thing that the employee would be asked.
        if (
            position is None
            and context.request
            and self.has_case
            and self.first_question() != EnrollmentReviewStep.name
        ):
            self.position.step = self.first_question()
        elif position is None and not self.has_case and context.standing.refusal:
            self.position.step = IneligibleStep.name

    # Transitions

    @property
    def current(self) -> Step[Any]:
        """The later steps need a case. If it was lost between turns, this is where the next turn will go."""
        step = super().current
        if self.has_case or self.record or isinstance(step, EligibilityStep | IneligibleStep):
            return step
        return self[EligibilityStep] if self.is_enrolled else self[IneligibleStep]

    def detour(self) -> Outcome | None:
        if self.record:
            return None
        decision, here = self.decision(), self.position.step
        if isinstance(decision, Refused):
            return None if here == IneligibleStep.name else self._lose_eligibility(decision)
        if here == IneligibleStep.name:
            return Go(self.first_open_step(), "You can enroll after all." if decision else "")
        first_open = self.first_open_step()
        if self.place_of(first_open) < self.place_of(here) or not self.current.applies():
            return Go(first_open)
        return None

    def _lose_eligibility(self, refused: Refused) -> Outcome | None:
        if self[EligibilityStep].state.undated:
            return None
        keeps_answers = refused.reason in (*ABOUT_THE_EMPLOYEE, *ABOUT_THE_SET_UP)
        if keeps_answers or not self.is_enrolled or EligibilityStep.name not in self.saved:
            return Go(IneligibleStep.name)
        text = "Your change was not submitted, so your current benefits stand."
        return start_afresh(self, sentences(refusal(refused), text, phrases.reach_hr(self.context.catalog)))

    def why_here(self) -> str:
        problem = None if self.current.is_complete() else self.problem(self.current.name)
        return no_longer_valid(problem) if problem else ""

    def may_visit(self, step: Step[Any]) -> bool:
        is_reached = not self.has_ended and self.place_of(step.name) <= self.place_of(self.first_question())
        return is_reached and super().may_visit(step)

    # What is said outside any one step

    def toolbar(self) -> list[Button]:
        undo = [each for each in super().toolbar() if isinstance(each.call, Undo)]
        return [*undo, *[Button("Discard", DiscardDraft())] * (self.has_draft and not self.has_ended)]

    def step_controls(self) -> list[Control]:
        controls = list(super().step_controls())
        if self.has_ended or not self.has_case or self.position.step == EligibilityStep.name:
            return controls
        is_opening = not self.case.held and self.saved.keys() <= {EligibilityStep.name, PlanEvaluationStep.name}
        is_reconsidering = self.case.held and self.position.step == MedicalPlanStep.name
        if self.case.window.unrestricted and (is_opening or is_reconsidering):
            controls.append(Button("Waive everything", WaiveEverything(), style="quiet"))
        if self.last_year() and not self.case.held and MedicalPlanStep.name not in self.saved:
            return [Button("Same as last year", SameAsLastYear(), "At this year's prices"), *controls]
        if self.current.is_complete() or (self.current is self[HouseholdStep] and self.case.held):
            controls.append(Button("Keep the rest as it is", KeepTheRest(), style="quiet", saves=True))
        return controls

    def greeting(self) -> str:
        held = self.held_statement() if self.has_case else None
        if held is None and self.context.request and self.has_case:
            return paragraphs(standing.hello(self.context.standing), eligibility.accepted(self.case))
        if held is None:
            return standing.greeting(self.context.standing)
        return standing.welcome_back(self.context.standing, self.case, held)

    @property
    def has_unsubmitted_answers(self) -> bool:
        """Unlike `has_draft`, looking around without changing anything does not count."""
        if not self.has_case:
            return self.has_draft and bool(self.saved.keys() - {EligibilityStep.name})
        return self.has_draft and (self.has_changes() or self.case.window.event.is_life_event)

    def why_unsubmitted(self) -> str:
        """In plain text, for answers that can no longer be submitted."""
        if not isinstance(refused := self.decision(), Refused) or not self.has_unsubmitted_answers:
            return ""
        request = self.request()
        return standing.unsubmitted(self.context.standing, refused, request.plan_year if request else None)

    @property
    def record_is_overtaken(self) -> bool:
        """Whether a decision, a later record or an ending has made this conversation's receipt untrue."""
        if self.record is None:
            return False
        now, statement = self.context.standing, self.record.statement
        waiting = {line.benefit for line in now.history.of(statement.plan_year).lines if now.awaits_insurer(line)}
        return (
            self.record.id != record_id(statement, self.context.records)
            or (Pending.LIFE_EVENT_APPROVAL in statement.pending and not now.awaits_hr(statement.plan_year))
            or any(each.needs_evidence and each.line.benefit not in waiting for each in statement.quotes)
            or (now.ending is not None and now.employee != statement.employee)
        )

    def summary(self) -> str:
        status = f"This is submitted as **{self.record.id}**." if self.record else "**Not submitted yet.**"
        if not self.rows():
            answers = [step.answer() for step in (self[EligibilityStep], self[HouseholdStep]) if self.has_case]
            return paragraphs("You haven't chosen any benefits yet.", bullets(map(escape, filter(None, answers))))
        if not self.record and not self.has_changes():
            status = "This is what you have now."
        return paragraphs(review.elections_table(self.statement()), review.people(self.elections), status)

    def farewell(self) -> str:
        if self.record or not self.has_case or not self.has_changes():
            return "Come back whenever you like."
        deadline = self.case.window.deadline
        by = f" by {long_date(deadline)}" if deadline else ""
        return f"Your answers are saved, but **they are not submitted yet**. Come back{by} to finish."

    def welcome_back(self) -> str:
        return (
            "Welcome back. You were away for a while, so I've checked your eligibility and prices again. "
            "Your answers are kept, and I haven't submitted anything."
        )

    def ask_person(self, question: str) -> Outcome:
        return open_ticket(self, question)
