from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import CommandError, CommandParser

from enrollment.jobs import closing
from enrollment.ledger import defaults
from policy.commands import DatabaseCommand
from policy.models import PlanYear


class Command(DatabaseCommand):
    help = "Apply a plan year's default to everyone who did nothing. Preview it in the admin first. Safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("year", type=int, help="the plan year, such as 2027")

    def handle(self, *args: Any, **options: Any) -> None:
        year = PlanYear.objects.filter(year=options["year"]).first()
        if year is None:
            raise CommandError(f"There is no plan year {options['year']}.")
        if warning := defaults.nothing_to_keep(year):
            self.report(f"Warning: {warning}")
        try:
            job = closing.apply(year)
        except ValidationError as error:
            raise CommandError(f"Nothing was applied. {error.message}") from error
        self.stdout.write(self.run_job(job).outcome)
