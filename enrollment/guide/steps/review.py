from datetime import datetime
from typing import TYPE_CHECKING, Any

from enrollment.engine import Button, Control, Go, Outcome, Refuse, State, Stay, Tool, derived, handles
from enrollment.engine.markdown import digest
from enrollment.guide.presenter import review as present
from enrollment.guide.steps.base import BenefitsStep
from enrollment.guide.steps.commit import CommitEnrollmentStep

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class Submit(Tool):
    """The employee plainly tells you to submit the enrollment as it was shown, with no change and no condition."""

    binding = True

    def describe(self, flow: "BenefitsFlow") -> str:
        return "Submit my enrollment"


class ReviewState(State):
    confirmed_at: datetime | None = None
    #: A digest of the review that was confirmed.
    confirmed_review: str = ""


class EnrollmentReviewStep(BenefitsStep[ReviewState]):
    """It keeps no copy of the application: each showing is assembled from step state and priced afresh."""

    name = "review"
    title = "Review and submit"
    memory = "review"
    consent_question = "Shall I submit this?"

    def is_ready(self) -> bool:
        return self.flow.first_open_step() == self.name

    @derived
    def disclosure(self) -> str:
        return present.review(self.case, self.flow.statement(), self.flow.held_statement())

    def question(self) -> str:
        if not self.flow.has_changes():
            return "That is what you have now, so there is nothing to submit. What would you like to change?"
        return "Would you like to change anything, or are you ready to **submit**?"

    def example(self) -> str:
        return "Tell me which benefit to change and to what, or say “submit”."

    def controls(self) -> list[Control]:
        return [Button("Submit my enrollment", Submit(), style="primary")] if self.flow.has_changes() else []

    def facts(self) -> dict[str, Any]:
        choices = {row.benefit.label: row.choice for row in self.flow.rows()}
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
