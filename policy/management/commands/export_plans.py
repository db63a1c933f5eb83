from typing import Any

from django.core.management.base import CommandError, CommandParser

from policy import catalog
from policy.commands import DatabaseCommand
from policy.models import Employer
from policy.plan_file import writing


class Command(DatabaseCommand):
    help = "Print one plan year as a plan file, which imports back with no change."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--year", type=int, help="the year in which it starts; default: the current or coming one")

    def handle(self, *args: Any, **options: Any) -> None:
        current = catalog.current()
        usual = current.year_of_interest(Employer.load().today())
        year = options["year"] or (usual.year if usual else 0)
        plan_file = writing.on_file(year)
        if plan_file is None:
            there = f"On file: {', '.join(map(str, current.years))}." if current.years else "None is on file yet."
            raise CommandError(f"There is no {f'{year} ' if year else ''}plan year. {there}")
        self.stdout.write(writing.as_toml(plan_file), ending="")
