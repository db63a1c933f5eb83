from typing import TYPE_CHECKING

from enrollment.engine import EndStep, Go, LogicStep, Outcome, Refuse, State
from enrollment.engine.markdown import paragraphs
from enrollment.guide.presenter import review as present
from enrollment.guide.presenter.eligibility import next_year
from enrollment.guide.presenter.refusals import refusal
from enrollment.guide.steps.context import CreateRecord
from policy.rules.elections import Frozen
from policy.rules.refusals import Refused
from policy.rules.statement import Statement, record_id, verify

if TYPE_CHECKING:
    from enrollment.guide.flow import BenefitsFlow


class SubmittedRecord(Frozen):
    id: str
    statement: Statement


class CommitState(State):
    enrollment_record: SubmittedRecord | None = None


class CommitEnrollmentStep(LogicStep[CommitState]):
    name = "commit"
    flow: "BenefitsFlow"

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
            present.receipt(record.id, statement), next_year(context.catalog, self.flow.case, enrolled=has_next_year)
        )
        if context.preview:
            return Go(CompletedStep.name, paragraphs("**This is a preview: no record was created.**", receipt))
        return Go(CompletedStep.name, receipt, effects=(CreateRecord(record.id, sequence, statement),))


class CompletedStep(EndStep[State]):
    name = "completed"
    title = "Submitted"
    memory = "review"
    flow: "BenefitsFlow"

    def question(self) -> str:
        record = self.flow.record
        number = f" as **{record.id}**" if record else ""
        return f"This enrollment is already submitted{number}. To change it, choose **Make a change**."

    def facts(self) -> dict[str, object]:
        return {"submitted": True}
