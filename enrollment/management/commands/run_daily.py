from typing import Any

from enrollment.ledger import booking
from enrollment.models import Task
from policy.commands import DatabaseCommand
from policy.models import Employer
from policy.rules.dates import long_date


class Command(DatabaseCommand):
    help = (
        "Ends coverage for leavers and for people who are no longer eligible, and opens HR's dated tasks: COBRA "
        "notices, including those for children who reach the age limit. Run it once a day. It is safe to repeat."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        today = Employer.load().today()
        checked, changes = booking.rebook_everyone(today)
        self.stdout.write(
            f"{long_date(today)}\n"
            f"People checked: {checked:,}\n"
            f"People whose coverage changed: {len(changes.rebooked):,}\n"
            f"Tasks opened: {changes.tasks_opened:,}\n"
            f"Tasks withdrawn: {changes.tasks_withdrawn:,}\n"
            f"Tasks overdue: {Task.objects.filter(done_on=None, due_on__lt=today).count():,}"
        )
