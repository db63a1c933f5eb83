from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from enrollment.journeys import journey
from policy.commands import iso_date, needs_migrating, reachable
from policy.demo import demo_data
from policy.models import Employer
from policy.plan_file import reading

MOST_PEOPLE = 50_000


def head_count(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= MOST_PEOPLE):
        raise ArgumentTypeError(f"give a whole number from 0 to {MOST_PEOPLE}")
    return int(text)


def prepare_database() -> None:
    """Someone's real database is refused before it is so much as migrated."""
    with reachable():
        if demo_data.holds_real_data(counting_accounts=True):
            raise CommandError(demo_data.NOT_A_DEMO)
        if needs_migrating():
            call_command("migrate", verbosity=0, interactive=False)


class Command(BaseCommand):
    help = "Load a fictional employer into an empty database, migrating it first. It is safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--plans", type=Path, metavar="FILE", help="a plan file; default: the demo's own employer")
        parser.add_argument("--today", type=iso_date, metavar="DATE", help="default: early in open enrollment")
        parser.add_argument("--people", type=head_count, default=0, metavar="N", help="how many employees to invent")

    def handle(self, *args: Any, **options: Any) -> None:
        path, today = options["plans"], options["today"]
        if today and not 2000 <= today.year <= 2099:
            raise CommandError("--today must be from 2000 to 2099.")
        try:
            plan_file = path and reading.read_whole(path)
            prepare_database()
            employer = Employer.load()
            if plan_file and employer.is_demo and employer.name != plan_file.employer.name:
                raise CommandError(
                    f"This database already holds a demo of {employer.name}. For another employer, set "
                    "BENEFITS_DATA_DIR to an empty folder."
                )
            is_new = demo_data.load(plan_file, today=today, invented=options["people"])
        except reading.Unusable as unusable:
            raise CommandError(f"{path} cannot be used, so nothing was saved.\n{unusable}") from None
        for name in settings.CHAT_FLOWS:
            journey(name).load_demo()
        if options["verbosity"]:
            moved = f" Its date is now {today}." if today else ""
            self.stdout.write("The demo data is loaded." if is_new else f"The demo was already loaded.{moved}")
