import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports.roster import NoSuchCoverage
from enrollment.payroll.runs import NotAPayDate
from enrollment.reconciliation.audit import Audit
from enrollment.reconciliation.differences import Difference
from enrollment.reconciliation.subjects import Bill, Register, Subject
from policy.commands import DatabaseCommand, iso_date, iso_month
from policy.directory.census.command import column_pair
from policy.directory.census.headings import IGNORE
from policy.directory.census.problems import FileProblem
from policy.directory.census.sheets import MOST_BYTES
from policy.rules.money import dollars


class Command(DatabaseCommand):
    help = "Compare payroll's register or a carrier's bill with what it should hold. It changes nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--payroll", type=Path, metavar="FILE", help="a deduction register; needs --pay-date")
        parser.add_argument("--pay-date", type=iso_date, metavar="YYYY-MM-DD")
        parser.add_argument("--bill", type=Path, metavar="FILE", help="a bill; needs --carrier and --month")
        parser.add_argument("--carrier", metavar="CODE")
        parser.add_argument("--month", type=iso_month, metavar="YYYY-MM")
        parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
        for flag, metavar, meaning in (
            ("--column", "HEADER=FIELD", "say what a column holds: a field, a benefit's code, or ignore"),
            ("--code", "CODE=BENEFIT", "say which benefit one of the file's codes or plans is, or ignore"),
        ):
            parser.add_argument(flag, action="append", type=column_pair, default=[], metavar=metavar, help=meaning)

    def handle(self, *args: Any, **options: Any) -> None:
        subject, path = _subject(options), options["payroll"] or options["bill"]
        for _, benefit in options["code"]:
            if benefit not in (IGNORE, *subject.benefits):
                raise CommandError(f"There is no benefit “{benefit}”. The benefits are {', '.join(subject.benefits)}.")
        audit = Audit(subject, dict(options["column"]), dict(options["code"]))
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            audit.report.refuse(FileProblem(None, None, f"Cannot open {path}: {error.strerror}."))
        else:
            audit.run(data)
        if options["json"]:
            self.stdout.write(json.dumps(_as_json(audit)))
        else:
            self._print(audit)
        if count := len(audit.report.errors):
            raise CommandError(f"{count:,} error{'s' * (count > 1)}. Nothing was compared.")

    def _print(self, audit: Audit) -> None:
        report, write = audit.report, self.stdout.write
        if report.ignored:
            write(f"Ignored columns: {', '.join(report.ignored)}")
        if codes := audit.unrecognized:
            write(f"Not recognized as a benefit (see --code and --column): {', '.join(codes[:50])}")
        for line in (
            *(f"Note: {note}" for note in (*audit.warnings, *report.notes.values())),
            *map(str, report.errors),
        ):
            write(line)
        if report.errors:
            write(f"Fields for --column HEADER=FIELD: {', '.join(audit.matcher.layout.by_name)}.")
            return
        for doubt in audit.doubts:
            write(f"Doubtful match in row {doubt.row}: {doubt.name}. {doubt.reason}")
        for each in audit.differences:
            write(_line(each))
        write(f"{audit.subject.title}: {audit.agreed:,} of {audit.people:,} people agree.")
        if audit.differences:
            sides = f"{dollars(audit.too_much)} too much and {dollars(audit.too_little)} too little"
            write(f"At stake: {dollars(audit.at_stake)}, of which {sides}.")


def _subject(options: dict[str, Any]) -> Subject:
    given = {name for name in ("payroll", "pay_date", "bill", "carrier", "month") if options[name]}
    try:
        if given == {"payroll", "pay_date"}:
            return Register(options["pay_date"])
        if given == {"bill", "carrier", "month"}:
            return Bill(options["carrier"], options["month"])
    except (NotAPayDate, NoSuchCoverage) as error:
        raise CommandError(error) from error
    raise CommandError("Give --payroll FILE with --pay-date, or else --bill FILE with --carrier and --month.")


def _line(found: Difference) -> str:
    ours, theirs = ("none" if each is None else dollars(each) for each in (found.ours, found.theirs))
    who = " ".join(filter(None, [found.employee_id, found.name, "(doubtful)" if found.doubt else ""]))
    return (
        f"{who}, {found.benefit_name}: ours {'unknown' if found.is_unpriced else ours}, theirs {theirs}. {found.cause}."
    )


def _as_json(audit: Audit) -> dict[str, object]:
    """With errors there is no list of differences, so that a failure cannot pass for a clean audit."""
    report = audit.report
    about = {
        "errors": [asdict(problem) for problem in report.errors],
        "ignored_columns": report.ignored,
        "unknown_codes": audit.unrecognized,
        "notes": [*audit.warnings, *report.notes.values()],
    }
    doubtful = [asdict(each) for each in audit.doubts]
    differences = [each.as_json() for each in audit.differences]
    found = {"differences": differences, "at_stake": f"{audit.at_stake:.2f}", "doubtful": doubtful}
    return {**({} if report.errors else found), **about}
