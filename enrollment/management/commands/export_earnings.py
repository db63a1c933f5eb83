from typing import Any

from enrollment.exports import earnings
from enrollment.management.export_command import PayRunCommand, print_figures


class Command(PayRunCommand):
    help = "Print the cash credits and the imputed income of one pay date, as CSV."

    def handle(self, *args: Any, **options: Any) -> None:
        # Reissuing the run from here would outdate the deductions file that payroll already has.
        rows = earnings.rows(options["pay_date"], self.paychecks(options, reissue=False), preview=options["preview"])
        print_figures(self, earnings.EarningsRow._fields, rows)
