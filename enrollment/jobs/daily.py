"""The daily run, which brings coverage, HR's tasks and pay runs up to today. A missed day is made up by the next."""

from collections.abc import Iterable
from datetime import date

from enrollment.ledger import booking
from enrollment.models import Record, Task
from enrollment.payroll import runs
from enrollment.proofs import reminders
from policy import catalog
from policy.jobs import running
from policy.jobs.work import Work
from policy.models import Employer, Job
from policy.rules.dates import long_date


def start(today: date) -> Job:
    return running.start(DailyRun, f"Daily run for {long_date(today)}", key=str(today))


class DailyRun(Work):
    def items(self) -> Iterable[int]:
        today = Employer.load().today()
        runs.begin_closing(today)
        last_year = catalog.current().year_of(today) - 1
        recent = Record.objects.filter(plan_year__year__gte=last_year)
        return recent.order_by("employee_id").values_list("employee", flat=True).distinct()

    def do(self, items: list[int]) -> dict[str, int]:
        today = Employer.load().today()
        changes = booking.rebook_each(items, today)
        runs.close_for(items, today)
        reminders.send(items, today)
        return {"changed": len(changes.rebooked), "opened": changes.tasks_opened, "withdrawn": changes.tasks_withdrawn}

    def finish(self) -> str:
        today, totals = Employer.load().today(), self.totals()
        runs.close(today)
        return (
            f"{long_date(today)}\n"
            f"People checked: {self.job.done:,}\n"
            f"People whose coverage changed: {totals['changed']:,}\n"
            f"Tasks opened: {totals['opened']:,}\n"
            f"Tasks withdrawn: {totals['withdrawn']:,}\n"
            f"Tasks overdue: {Task.objects.filter(done_on=None, due_on__lt=today).count():,}"
        )
