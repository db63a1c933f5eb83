"""A missed deadline for a document moves no coverage. It is put to HR."""

from collections.abc import Iterator

from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from policy.rules.dates import long_date


def of_missed_deadlines(situation: Situation) -> Iterator[Task]:
    for request in (each for each in situation.proof_requests if each.is_overdue(situation.today)):
        yield situation.task(
            Task.Kind.REVIEW,
            f"proof:{request.pk}:{request.due_on}",
            f"The proof for {request.subject} ({request.document}) was due on {long_date(request.due_on)}, and has "
            "not come. Coverage has not changed. Under Proof requests, give more time, approve it if you have seen "
            "it on paper, or stop asking. To refuse the coverage, deny the life event or enter a correction.",
        )
