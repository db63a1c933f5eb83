"""What the passing of a day changes."""

from datetime import date

from enrollment.ledger.booking import BATCH, Changes, rebook_each
from enrollment.models import Record
from policy import catalog as catalogs


def run(today: date) -> tuple[int, Changes]:
    """Returns how many people were checked, and what changed. A missed day is made up by the next run."""
    recent = Record.objects.filter(plan_year__year__gte=catalogs.current().year_of(today) - 1)
    employee_ids = list(recent.order_by("employee_id").values_list("employee", flat=True).distinct())
    total = Changes()
    for start in range(0, len(employee_ids), BATCH):
        changes = rebook_each(employee_ids[start : start + BATCH], today)
        total.rebooked |= changes.rebooked
        total.tasks_opened += changes.tasks_opened
        total.tasks_withdrawn += changes.tasks_withdrawn
    return len(employee_ids), total
