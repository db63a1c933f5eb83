"""HR's task list follows from the file: a task opens with its cause, and is withdrawn if the cause goes away."""

from collections.abc import Sequence
from datetime import date

from enrollment.ledger.hr_tasks import cobra, dependents, payroll_checks, proofs, qualifying, reviews
from enrollment.ledger.hr_tasks.situation import Situation
from enrollment.models import Task
from policy.audit import history

FINDERS = (
    cobra.for_endings,
    cobra.for_death,
    cobra.for_children,
    cobra.for_lost_eligibility,
    reviews.of_next_year,
    reviews.of_records_built_on_a_denial,
    reviews.of_employment,
    dependents.of_corrected_birth_dates,
    dependents.of_disabled_children,
    dependents.of_coworkers,
    proofs.of_missed_deadlines,
    qualifying.of_each_year,
    payroll_checks.of_missing_calendars,
    payroll_checks.of_the_hsa,
)


def bring_into_step(situations: Sequence[Situation], today: date) -> tuple[int, int]:
    """Returns how many tasks were opened, and how many withdrawn. One that HR has done stays done."""
    wanted = {task.cause: task for find in FINDERS for situation in situations for task in find(situation)}
    reopened, withdrawn, reworded = [], [], []
    for task in Task.objects.filter(employee__in=[situation.employee.pk for situation in situations]):
        now = wanted.pop(task.cause, None)
        if now and task.withdrawn:
            task.done_on, task.withdrawn, task.detail, task.due_on = None, False, now.detail, now.due_on
            reopened.append(task)
        elif now and not task.done_on and task.detail != now.detail:
            task.detail, task.due_on = now.detail, now.due_on
            reworded.append(task)
        elif not now and not task.done_on and not payroll_checks.is_left_to_hr(task):
            task.done_on, task.withdrawn = today, True
            withdrawn.append(task)
    cause = history.Cause("Coverage changed")
    history.create(list(wanted.values()), cause)
    history.update(reopened + withdrawn + reworded, ["done_on", "withdrawn", "detail", "due_on"], cause)
    return len(wanted) + len(reopened), len(withdrawn)
