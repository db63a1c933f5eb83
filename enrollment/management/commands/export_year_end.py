from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import year_end
from enrollment.exports.roster import NoSuchCoverage
from enrollment.management.export_command import print_figures
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print each employee's W-2 figures for a calendar year, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--year", type=int, required=True, metavar="YYYY")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = year_end.rows(options["year"])
        except NoSuchCoverage as error:
            raise CommandError(error) from error
        print_figures(self, year_end.YearEndRow._fields, rows)
        if gap := year_end.gap(options["year"]):
            self.report(gap)
