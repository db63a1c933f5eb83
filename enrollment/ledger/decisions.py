"""HR records what the insurer decided, or decides on a life event. Coverage follows."""

from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from enrollment.ledger import carrying
from enrollment.ledger.booking import lock, rebook
from enrollment.ledger.employee_file import EmployeeFile, RecordState, requested_line
from enrollment.models import EventDecision, EvidenceDecision, EvidenceRequest, Record
from policy.rules.dates import long_date


@transaction.atomic
def decide_evidence(
    request: EvidenceRequest, outcome: str, *, approved_from: date | None = None, today: date, by: User | None = None
) -> EvidenceDecision:
    record = request.record
    lock(record.employee_id)
    if EvidenceDecision.objects.filter(request=request).exists():
        raise ValidationError("A decision is already recorded for this item.")
    if outcome != EvidenceDecision.Outcome.APPROVED:
        approved_from = None
    elif approved_from is None:
        raise ValidationError("Give the date from which the insurer approved the coverage.")
    else:
        approved_from = _approval_starts(request, approved_from)
    decision = EvidenceDecision.objects.create(
        request=request, outcome=outcome, approved_from=approved_from, decided_on=today, decided_by=by
    )
    rebook(record.employee_id, today)
    return decision


def _approval_starts(request: EvidenceRequest, letter_date: date) -> date:
    """An insurer may approve before the election starts, or only once it has been renewed for another year."""
    file, line = EmployeeFile.of(request.record.employee_id), requested_line(request)
    asked = [each for each in file.evidence_requests if each.benefit == request.benefit] or [request]
    first = min(line.starts_on, *(each.record.submitted_on for each in asked))
    last = max(requested_line(each).ends_on for each in asked)
    if not first <= letter_date <= last:
        raise ValidationError(
            f"The approval must be dated between {long_date(first)}, when the coverage was asked for, "
            f"and {long_date(last)}, when the plan year ends."
        )
    return max(letter_date, line.starts_on)


@transaction.atomic
def reopen_evidence(request: EvidenceRequest, *, today: date) -> None:
    """Take back a decision that was entered by mistake. The audit trail keeps it, and arrears settle the premiums."""
    lock(request.record.employee_id)
    decision = EvidenceDecision.objects.filter(request=request, automatic=False).first()
    if decision is None:
        raise ValidationError("This item has no decision to take back.")
    later = Record.objects.filter(employee=request.record.employee_id, sequence__gt=request.record.sequence)
    code = request.benefit
    asked = request.record.statement.elections.choice(code)
    for record in later:
        if code in record.statement.changed or record.statement.elections.choice(code) != asked:
            raise ValidationError(f"{record} was priced on this decision. Enter a correction instead.")
    decision.delete()
    rebook(request.record.employee_id, today)


@transaction.atomic
def decide_event(
    record: Record, *, approved: bool, today: date, by: User | None = None, note: str = ""
) -> EventDecision:
    lock(record.employee_id)
    if not record.needs_approval or EventDecision.objects.filter(record=record).exists():
        raise ValidationError("This record has no life event waiting for a decision.")
    file = EmployeeFile.of(record.employee_id)
    earlier = [each for each in file.waiting(record.statement.plan_year) if each.pk < record.pk]
    if approved and earlier:
        raise ValidationError(f"This change builds on {earlier[0]}, which is still waiting. Decide that one first.")
    decision = EventDecision.objects.create(
        record=record, approved=approved, note=note, decided_on=today, decided_by=by
    )
    if approved:
        carrying.carry(record, today)
    else:
        # Later life events that built on it are denied too, so that they leave the queue.
        file = EmployeeFile.of(record.employee_id)
        fallen = [each for each in file.of_year(record.statement.plan_year, RecordState.DENIED) if each.pk > record.pk]
        for later in (each for each in fallen if each.needs_approval and not hasattr(each, "event_decision")):
            note = f"It built on {record}, which was denied."
            EventDecision.objects.create(record=later, approved=False, note=note, decided_on=today, decided_by=by)
        carrying.carry_again(file, fallen, today)
    rebook(record.employee_id, today)
    return decision
