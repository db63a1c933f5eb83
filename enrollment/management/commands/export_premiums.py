from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import premiums
from enrollment.exports.roster import NoSuchCoverage
from enrollment.management.export_command import print_figures
from policy.commands import DatabaseCommand, iso_month


class Command(DatabaseCommand):
    help = "Print the monthly premium of each employee's plans, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--month", type=iso_month, required=True, metavar="YYYY-MM")
        parser.add_argument("--carrier", metavar="CODE", help="only this carrier's plans")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = premiums.rows(options["month"], options["carrier"])
        except NoSuchCoverage as error:
            raise CommandError(error) from error
        print_figures(self, premiums.PremiumRow._fields, rows)
