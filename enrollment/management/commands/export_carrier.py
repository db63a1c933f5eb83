from typing import Any

from django.core.management.base import CommandError, CommandParser

from enrollment.exports.carriers import files, making
from enrollment.management.export_command import add_by, asked_by
from enrollment.models import CarrierFile
from policy.commands import DatabaseCommand, iso_date
from policy.models import Carrier, Employer


class Command(DatabaseCommand):
    help = "Print a carrier's enrollment file. The members who lack something are listed first, on standard error."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--carrier", required=True, metavar="CODE")
        parser.add_argument("--format", required=True, type=str.lower, choices=CarrierFile.Format.values)
        parser.add_argument("--as-of", type=iso_date, metavar="YYYY-MM-DD", help="today, unless given")
        parser.add_argument("--changes", action="store_true", help="only what differs from the last file sent")
        parser.add_argument("--mark-sent", action="store_true", help="keep it, and compare the next file with it")
        parser.add_argument("--without-ssns", action="store_true", help="leave out Social Security numbers")
        add_by(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        by, as_of = asked_by(options), options["as_of"] or Employer.load().today()
        try:
            job = making.start(
                _carrier(options["carrier"]),
                options["format"],
                as_of,
                changes_only=options["changes"],
                with_ssns=not options["without_ssns"],
                by=by,
            )
            file = making.file_of(self.run_job(job))
            self._print(file, by)
            self.report(job.outcome)
            if options["mark_sent"] and file.members:
                files.mark_sent(file, by)
                self.report(f"{file} is marked as sent.")
        except files.NoFile as error:
            raise CommandError(error) from error

    def _print(self, file: CarrierFile, by: str) -> None:
        for gap in files.gaps_in(file):
            self.report(f"{gap.employee_id}, {gap.name} ({gap.relationship}) lacks: {gap.lacks}.")
        # An 834 must have a member.
        if file.members or file.format == CarrierFile.Format.CSV:
            for text in files.text_of(file, ssns_for=by):
                self.stdout.write(text, ending="")
        # A full disk or a closed pipe must fail before the file counts as sent.
        self.stdout.flush()


def _carrier(code: str) -> Carrier:
    carriers = {each.code: each for each in Carrier.objects.all()}
    if found := carriers.get(code) or next((x for x in carriers.values() if x.code.lower() == code.lower()), None):
        return found
    known = f"There are: {', '.join(carriers)}." if carriers else "Add one under Set-up, or to the plan file."
    raise CommandError(f"There is no carrier “{code}”. {known}")
