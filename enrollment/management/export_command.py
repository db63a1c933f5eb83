"""What the commands that print one pay date's file share."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import spreadsheet
from enrollment.exports.payday import NotAPayDate
from policy.commands import DatabaseCommand, iso_date


class PayDateCommand(DatabaseCommand):
    header: Sequence[str]

    def rows(self, pay_date: date) -> Iterable[Sequence[object]]:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pay-date", type=iso_date, required=True, metavar="YYYY-MM-DD")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            rows = self.rows(options["pay_date"])
        except NotAPayDate as error:
            raise CommandError(error) from error
        spreadsheet.write(self.stdout, self.header, rows)
