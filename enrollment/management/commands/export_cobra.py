from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import cobra
from enrollment.exports.roster import NoSuchCoverage
from enrollment.management.export_command import print_figures
from policy.commands import DatabaseCommand, iso_date


class Command(DatabaseCommand):
    help = "Print who loses a health plan through a COBRA event, with a last covered day between two dates, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        for flag in ("--from", "--to"):
            parser.add_argument(flag, type=iso_date, required=True, metavar="YYYY-MM-DD", help="this day is included")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = cobra.rows(options["from"], options["to"])
        except NoSuchCoverage as error:
            raise CommandError(error) from error
        print_figures(self, cobra.CobraRow._fields, rows)
        for note in cobra.notes():
            self.report(note)
