from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import aca, spreadsheet
from enrollment.exports.roster import NoSuchCoverage
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print each employee's offer of medical coverage by month, for the 1095-C, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--year", type=int, required=True, metavar="YYYY", help="a calendar year")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = aca.rows(options["year"])
        except NoSuchCoverage as error:
            raise CommandError(error) from error
        spreadsheet.write(self.stdout, aca.AcaRow._fields, rows)
        for note in aca.notes(options["year"]):
            self.report(note)
