"""HR approves a document, asks again or stops asking. None of them changes coverage, or decides a life event."""

from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from enrollment.ledger import booking
from enrollment.models import ProofRequest
from enrollment.notifications import addresses, mail, outbox
from enrollment.proofs import reminders
from policy.models import Employer


def version(request: ProofRequest) -> str:
    """Changes with anything that a decision rests on."""
    files = (str(each.pk) for each in request.files.all() if not each.returned_on)
    return " ".join([request.status, str(request.due_on), *files])


@transaction.atomic
def decide(
    request: ProofRequest, status: ProofRequest.Status, *, seen: str, note: str, due_on: date, today: date, by: User
) -> bool:
    """`due_on` is only for asking again. Returns whether the employee is emailed."""
    employee = booking.lock(request.employee_id)
    request.refresh_from_db()
    if seen != version(request):
        raise ValidationError("This has changed since you opened it, so nothing was saved. Look at it again.")
    if request.status == ProofRequest.Status.WITHDRAWN:
        raise ValidationError("This document is no longer needed.")
    request.note, request.decided_by, request.reminded_on = note, by, today
    if status == ProofRequest.Status.NEEDED:
        request.due_on = due_on
        request.files.filter(returned_on=None).update(returned_on=today)
    request.move_to(status, today)
    reminders.withdraw(request)
    booking.rebook(employee.pk, today)
    if is_reachable := addresses.is_reachable(employee):
        outbox.post(mail.compose("proof_decision", employee, Employer.load(), proof=request), employee)
    return is_reachable
