from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import payroll
from enrollment.exports.command import ExportCommand, iso_date


class Command(ExportCommand):
    help = "Print the deductions that are due on one pay date, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pay-date", type=iso_date, required=True, metavar="YYYY-MM-DD")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = payroll.rows(options["pay_date"])
        except payroll.NotAPayDate as error:
            raise CommandError(error) from error
        self.write_csv(payroll.Row._fields, rows)
