from typing import Any

from enrollment.jobs import daily
from policy.commands import DatabaseCommand
from policy.models import Employer


class Command(DatabaseCommand):
    help = (
        "Ends coverage for leavers and for people who are no longer eligible, and opens HR's dated tasks: COBRA "
        "notices, including those for children who reach the age limit. The worker runs it daily. It is safe to repeat."
    )

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(self.run_job(daily.start(Employer.load().today())).outcome)
