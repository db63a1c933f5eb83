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
    Tool,
    derived,
    handles,
)
from enrollment.engine.markdown import digest, folded, paragraphs
from enrollment.engine.repairs import Revisit
from enrollment.guide.context import Acknowledge, CreateRecord, Reopen
from enrollment.guide.draft import Draft
from enrollment.guide.presenter import consent, life_events
from enrollment.guide.presenter import review as present
from enrollment.guide.presenter.eligibility import next_year
from enrollment.guide.presenter.phrases import refusal
from enrollment.guide.presenter.standing import first_paycheck
from enrollment.guide.states import CommitState, ReviewState, SubmittedRecord
from enrollment.guide.steps.base import BenefitsStep, start_afresh, ways_to_change
from enrollment.guide.tools.consent import AcknowledgeNotices, GiveWaiverReason
from enrollment.guide.tools.elections import MakeChange, Submit
from enrollment.guide.tools.household import StateReason
from policy.rules.codes import ADJUSTMENT
from policy.rules.consent import WaiverReason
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
        return paragraphs(
            present.review(self.case, statement, self.flow.held_statement(), paycheck, later_years),
            consent.titled(consent.WAIVER_NOTICE, self.flow.terms().waiver_notice),
            consent.documents(self.flow.notices()),
            self._agreement(),
        )

    def _agreement(self) -> str:
        """Folded, because the page shows it whole above Submit."""
        return consent.folded_under(consent.AGREEMENT, self.flow.terms().agreement)

    def terms(self) -> str:
        may_submit = self.flow.has_changes() and not self.flow.unacknowledged()
        return consent.titled(consent.AGREEMENT, self.flow.terms().agreement) if may_submit else ""

    def ask_consent(self, call: Tool) -> str:
        if waiting := self.flow.unacknowledged() if isinstance(call, AcknowledgeNotices) else []:
            return consent.ask_to_acknowledge(waiting)
        return self.consent_question

    @property
    def _asks_why(self) -> bool:
        return self.flow.is_new_waiver and self.state.waiver_reason is None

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
        if waiting := self.flow.unacknowledged():
            return consent.ask_to_acknowledge(waiting)
        ready = "Nothing is submitted yet. Ready to submit?"
        if self.case.held:
            ready = "This change is not submitted yet, so your current benefits stand. Ready to submit it?"
        return paragraphs(ready, "Why are you waiving medical? (Optional)" * self._asks_why)

    def example(self) -> str:
        return "Tell me which benefit to change and to what, or say “submit”."

    def controls(self) -> list[Control]:
        if not self.flow.has_changes():
            return [*ways_to_change(self.flow), Button("I had a life event", StateReason())]
        statement = self.flow.statement()
        price = f"{dollars(statement.total)} a paycheck" if statement.total > 0 else ""
        menu = Form(Revisit, (), folded="Change an answer", buttons=tuple(ways_to_change(self.flow)))
        if self.flow.unacknowledged():
            buttons = [Button(AcknowledgeNotices().describe(self.flow), AcknowledgeNotices(), style="primary")]
        else:
            buttons = [Button(each.label, GiveWaiverReason(reason=each)) for each in WaiverReason if self._asks_why]
            buttons.append(Button(Submit().describe(self.flow), Submit(), price, style="primary"))
        return [*buttons, *[menu] * bool(menu.buttons)]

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
            return Stay(self._has_changed("I haven't submitted it"))
        if self.flow.unacknowledged():
            return Refuse("I haven't submitted it, because HR needs your acknowledgement first.")
        self.save(confirmed_at=self.flow.context.now, confirmed_review=digest(self.disclosure()))
        return Go(CommitEnrollmentStep.name)

    @handles(AcknowledgeNotices)
    def acknowledge(self, call: AcknowledgeNotices) -> Outcome:
        """The review names each version, so having seen it as it stands is having been offered these."""
        if self.flow.current is not self or not (waiting := self.flow.unacknowledged()):
            return Reply("There is nothing to acknowledge now.")
        if not self.flow.has_seen(self):
            return Stay(self._has_changed("I haven't recorded that"))
        versions = tuple(each.id for each in waiting)
        self.save(acknowledged=(*self.state.acknowledged, *versions))
        return Stay("Thanks, that is acknowledged.", () if self.flow.context.preview else (Acknowledge(versions),))

    @handles(GiveWaiverReason)
    def give_waiver_reason(self, call: GiveWaiverReason) -> Outcome:
        if not self.flow.is_new_waiver:
            return Refuse("I haven't saved a reason, because this doesn't waive medical coverage.")
        self.save(waiver_reason=call.reason)
        return Stay(f"Noted as your reason for waiving medical: {call.reason.phrase}.")

    def _has_changed(self, consequence: str) -> str:
        earlier = self.flow.position.shown_text.get(self.name)
        is_reworded = earlier and not earlier.endswith(self._agreement())
        what = "The agreement" if is_reworded else "Something"
        return f"{what} has changed since you last saw the review, so {consequence}. Please check it again."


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
        terms, reason = self.flow.terms(), self.flow.state(ReviewState).waiver_reason or ""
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
        return Go(CompletedStep.name, receipt, effects=(CreateRecord(record.id, sequence, statement, terms, reason),))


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
