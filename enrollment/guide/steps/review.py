"""The review, the submission, and what follows it."""

from typing import Any

from enrollment.engine import (
    Button,
    Control,
    EndStep,
    Form,
    Go,
    LogicStep,
    Outcome,
    Refuse,
    Reply,
    State,
    Stay,
    derived,
    handles,
)
from enrollment.engine.markdown import digest, folded, paragraphs
from enrollment.engine.repairs import Revisit
from enrollment.guide.context import CreateRecord, Reopen
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import life_events
from enrollment.guide.presenter import review as present
from enrollment.guide.presenter.eligibility import next_year
from enrollment.guide.presenter.phrases import refusal
from enrollment.guide.presenter.standing import first_paycheck
from enrollment.guide.states import CommitState, ReviewState, SubmittedRecord
from enrollment.guide.steps.base import BenefitsStep, start_afresh, ways_to_change
from enrollment.guide.tools.elections import MakeChange, Submit
from enrollment.guide.tools.household import StateReason
from policy.rules.codes import ADJUSTMENT
from policy.rules.money import dollars
from policy.rules.refusals import Refused
from policy.rules.statement import StatementRow, record_id, verify


class EnrollmentReviewStep(BenefitsStep[ReviewState]):
    """It keeps no copy of the application: each showing is assembled from step state and priced afresh."""

    name = ReviewState.step
    title = "Review and submit"
    memory = "review"
    consent_question = "Shall I submit this?"

    def is_ready(self) -> bool:
        return self.flow.first_open_step() == self.name

    @derived
    def disclosure(self) -> str:
        statement = self.flow.statement()
        if not self.flow.has_changes():
            return folded("All your benefits", present.elections_table(statement), present.people(self.elections))
        paycheck = first_paycheck(self.flow.context.standing, statement)
        later_years = life_events.carried(self.flow.carried(), awaits_hr=self.case.window.needs_approval)
        return present.review(self.case, statement, self.flow.held_statement(), paycheck, later_years)

    def recap_title(self) -> str:
        """The review of a change, or of no coverage, is short already."""
        return "" if self.case.held or not present.has_cover(self.flow.statement()) else "The whole review"

    def rows(self) -> list[StatementRow]:
        """Surcharges and credits belong to no one step."""
        return [row for row in self.flow.rows() if row.quote and row.quote.line.kind == ADJUSTMENT]

    def question(self) -> str:
        if not self.flow.has_changes():
            return (
                "Nothing differs from what you have now, so there is nothing to submit. What would you like to change?"
            )
        if self.case.held:
            return "This change is not submitted yet, so your current benefits stand. Ready to submit it?"
        return "Nothing is submitted yet. Ready to submit?"

    def example(self) -> str:
        return "Tell me which benefit to change and to what, or say “submit”."

    def controls(self) -> list[Control]:
        if not self.flow.has_changes():
            return [*ways_to_change(self.flow), Button("I had a life event", StateReason())]
        statement = self.flow.statement()
        price = f"{dollars(statement.total)} a paycheck" if statement.total > 0 else ""
        menu = Form(Revisit, (), folded="Change an answer", buttons=tuple(ways_to_change(self.flow)))
        return [Button(Submit().describe(self.flow), Submit(), price, style="primary"), *[menu] * bool(menu.buttons)]

    def facts(self) -> dict[str, Any]:
        # An amount of cover could give away the salary.
        choices = {
            row.name: "Elected" if row.quote and row.quote.line.amount else row.choice for row in self.flow.rows()
        }
        return {"elections": choices, "pending": self.flow.statement().pending, "submitted": False}

    @handles(Submit)
    def submit(self, call: Submit) -> Outcome:
        if self.flow.current is not self:
            return Go(self.flow.first_open_step(), "I haven't submitted anything: you'll see a full review first.")
        if not self.flow.has_changes():
            return Refuse("Your current enrollment stands.")
        if not self.flow.has_seen(self):
            return Stay(
                "Something has changed since you last saw the review, so I haven't submitted it. Please check it again."
            )
        self.save(confirmed_at=self.flow.context.now, confirmed_review=digest(self.disclosure()))
        return Go(CommitEnrollmentStep.name)


class CommitEnrollmentStep(LogicStep[CommitState]):
    name = CommitState.step
    flow: Draft

    def run(self) -> Outcome:
        context = self.flow.context
        try:
            # The case is decided afresh on every turn, so this rechecks eligibility and the window too.
            statement = verify(self.flow.case, self.flow.elections)
        except Refused as refused:
            return Refuse(paragraphs("I haven't submitted it.", refusal(refused)))
        sequence = context.records + 1
        record = SubmittedRecord(id=record_id(statement, sequence), statement=statement)
        self.save(enrollment_record=record)
        has_next_year = context.history.of(statement.plan_year + 1).elections is not None
        receipt = paragraphs(
            present.receipt(record.id, self.flow.case, statement),
            first_paycheck(context.standing, statement),
            next_year(context.catalog, self.flow.case, enrolled=has_next_year),
            life_events.still_to_submit(self.flow.waiting_occasions()),
        )
        if context.preview:
            return Go(CompletedStep.name, paragraphs("**This is a preview: no record was created.**", receipt))
        return Go(CompletedStep.name, receipt, effects=(CreateRecord(record.id, sequence, statement),))


class CompletedStep(EndStep[State]):
    name = "completed"
    title = "Submitted"
    memory = "review"
    reopened_by = (MakeChange,)
    flow: Draft

    def question(self) -> str:
        record = self.flow.record
        number = f" as **{record.id}**" if record else ""
        return f"This enrollment is already submitted{number}. To change it, choose **Make a change**."

    def controls(self) -> list[Control]:
        if self.flow.context.preview:
            return []
        if waiting := self.flow.waiting_occasions():
            return [Button(f"Go on with: {waiting[0]}", MakeChange(), style="primary")]
        return [Button("Make a change", MakeChange())]

    def facts(self) -> dict[str, object]:
        return {"submitted": True}

    @handles(MakeChange)
    def make_change(self, call: MakeChange) -> Outcome:
        if not self.flow.record:
            return Reply("Tell me what to change.")
        if self.flow.context.preview:
            return Reply("A preview makes no record, so there is nothing to change.")
        return start_afresh(self.flow, "What you submitted stands until you submit a change.", (Reopen(),))
