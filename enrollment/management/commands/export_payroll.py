from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import payroll, spreadsheet
from enrollment.management.export_command import PayRunCommand


class Command(PayRunCommand):
    help = "Print one pay date's deductions as CSV, and store them as what payroll takes."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--layout", metavar="NAME", help="one that HR has saved")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            layout = payroll.layout_named(options["layout"])
        except payroll.BadLayout as error:
            raise CommandError(error) from error
        rows = payroll.cells(options["pay_date"], self.paychecks(options, reissue=True), layout)
        spreadsheet.write(self.stdout, payroll.header(layout), rows)
