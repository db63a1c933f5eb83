from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import notices, spreadsheet
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print who was offered, opened and acknowledged each version of a plan year's documents, as CSV."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--year", type=int, required=True, metavar="YYYY")

    def handle(self, *args: Any, **options: Any) -> None:
        if (year := options["year"]) not in notices.years():
            raise CommandError(f"There is no {year} plan year.")
        spreadsheet.write(self.stdout, notices.NoticeRow._fields, notices.rows(year))
