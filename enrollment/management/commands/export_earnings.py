from typing import Any

from enrollment.exports import earnings, spreadsheet
from enrollment.management.export_command import PayRunCommand


class Command(PayRunCommand):
    help = "Print the cash credits of one pay date's run, as CSV."

    def handle(self, *args: Any, **options: Any) -> None:
        # Reissuing the run from here would outdate the deductions file that payroll already has.
        rows = earnings.rows(self.paychecks(options, reissue=False))
        spreadsheet.write(self.stdout, earnings.EarningsRow._fields, rows)
