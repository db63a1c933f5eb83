from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import roster, spreadsheet
from policy.commands import DatabaseCommand, iso_date
from policy.models import Employer


class Command(DatabaseCommand):
    help = "Print who is covered on which plan on one day, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--as-of", type=iso_date, metavar="YYYY-MM-DD", help="today, unless given")
        parser.add_argument(
            "--only",
            action="append",
            default=[],
            metavar="BENEFIT[:CODE]",
            help="a benefit, plan or carrier, such as dental, medical:PPO_STANDARD or carrier:CODE; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = roster.rows(options["as_of"] or Employer.load().today(), options["only"])
        except roster.NoSuchCoverage as error:
            raise CommandError(error) from error
        spreadsheet.write(self.stdout, roster.RosterRow._fields, rows)
