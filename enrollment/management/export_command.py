"""What the commands that print a file for payroll or a carrier share."""

import os
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports import spreadsheet
from enrollment.exports.unknown_costs import UnknownCosts
from enrollment.models import Paycheck
from enrollment.payroll import differences, runs
from policy.commands import DatabaseCommand, iso_date
from policy.rules.dates import long_date


class PayRunCommand(DatabaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--pay-date", type=iso_date, required=True, metavar="YYYY-MM-DD")
        parser.add_argument("--preview", action="store_true", help="print what it would be now, and store nothing")
        add_by(parser)

    def paychecks(self, options: dict[str, Any], *, reissue: bool) -> Iterable[Paycheck]:
        day = options["pay_date"]
        try:
            runs.check(day)
        except runs.NotAPayDate as error:
            raise CommandError(error) from error
        if options["preview"]:
            return runs.preview(day)
        if not reissue and (run := runs.run_of(day)) and run.exported_at:
            return runs.stored(run)
        issued = runs.export(day, asked_by(options))
        # Standard output is the file.
        self.stderr.write(_report(day, issued), style_func=str)
        return runs.stored(issued.run)


def print_figures(command: DatabaseCommand, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    unknown = UnknownCosts()
    spreadsheet.write(command.stdout, header, unknown.among(rows))
    if unknown.message:
        command.report(unknown.message)


def add_by(parser: CommandParser) -> None:
    parser.add_argument("--by", metavar="NAME", help="who is asking; the system account, unless given")


def asked_by(options: dict[str, Any]) -> str:
    account = os.environ.get("USER") or os.environ.get("USERNAME") or "Someone"
    return str(options["by"] or f"{account}, at the command line")[:200]


def _report(day: date, issued: runs.Issued) -> str:
    run = f"The run of {long_date(day)}"
    if issued.run.is_final:
        return f"{run} is closed, so this is the file as it stood."
    if not issued.is_new:
        return f"{run} was exported by someone else at the same time. This is their file."
    if not issued.replaced:
        return f"{run} is stored. It counts as what payroll takes, unless you export it again by that date."
    count = sum(1 for _ in differences.between(issued.replaced, runs.stored(issued.run)))
    return f"{run} is replaced. {count:,} {'row differs' if count == 1 else 'rows differ'} from the last export."
