"""Emailing people about the documents that they owe: when they submit, each week, and just before the deadline."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date

from enrollment.ledger import proof_requests
from enrollment.models import ProofRequest, Record
from enrollment.notifications import addresses, mail, outbox
from policy.models import Employer
from policy.rules.dates import DAY

EVERY, LAST_CALL = 7 * DAY, 2 * DAY


def ask(record: Record) -> None:
    """Call it in the transaction that stores a record from the chat."""
    if proof_requests.open_for(record):
        send([record.employee_id], record.submitted_on)


def send(employee_ids: Iterable[int], today: date) -> int:
    """One email for each person who is due one, which lists all that they owe. Returns how many."""
    owed = defaultdict(list)
    needed = ProofRequest.objects.filter(status=ProofRequest.Status.NEEDED, due_on__gte=today)
    for request in needed.filter(employee__in=employee_ids).select_related("employee"):
        owed[request.employee].append(request)
    due = [employee for employee, requests in owed.items() if _is_due(requests, today)]
    if not due:
        return 0
    employer, people = Employer.load(), addresses.reachable(due)
    needed.filter(employee__in=people).update(reminded_on=today)
    outbox.withdraw(*(_key(each.pk) for each in people))
    outbox.post_each(
        outbox.draft(
            mail.compose("proof_needed", each, employer, proofs=owed[each], due_on=min(x.due_on for x in owed[each])),
            each,
            key=_key(each.pk),
            bulk=True,
            lifetime=DAY,
        )
        for each in people
    )
    return len(people)


def withdraw(request: ProofRequest) -> None:
    """One that has not left would now be untrue. The next daily run writes another for whatever is still owed."""
    if outbox.withdraw(_key(request.employee_id)):
        ProofRequest.objects.filter(employee=request.employee_id).exclude(pk=request.pk).update(reminded_on=None)


def _is_due(requests: Sequence[ProofRequest], today: date) -> bool:
    return any(
        each.reminded_on is None
        or each.reminded_on + EVERY <= today
        or each.reminded_on < each.due_on - LAST_CALL <= today
        for each in requests
    )


def _key(employee_pk: int) -> str:
    return f"proof {employee_pk}"
