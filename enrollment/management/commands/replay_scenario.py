from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction

from enrollment.journeys import journey
from enrollment.management.commands.load_demo import prepare_database
from enrollment.replay import output, runner, scenario
from enrollment.replay.scenario import Scenario, UnusableScenario
from policy.demo import people
from policy.models import Employee
from policy.plan_file import reading

FAILED, UNUSABLE = 1, 2


class Command(BaseCommand):
    help = "Replay scripted conversations on fresh demo data, and check each reply and the saved state."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="default: the 22-turn enrollment")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each scenario")
        parser.add_argument("--interpreter", choices=["builtin", "model"], help="default: the configured one")
        parser.add_argument("--judge", action="store_true", help="have the model grade each reply against its rubric")
        parser.add_argument("--keep", action="store_true", help="use the demo's own database, and keep the result")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            paths = options["files"] or [scenario.DEFAULT_FILE]
            scenarios = [(path, each) for path in paths for each in scenario.read(path)]
        except UnusableScenario as error:
            raise CommandError(error, returncode=UNUSABLE) from error
        if not settings.OPENAI_API_KEY and (options["judge"] or options["interpreter"] == "model"):
            flag = "--judge" if options["judge"] else "--interpreter model"
            raise CommandError(f"{flag} needs OPENAI_API_KEY to be set.", returncode=UNUSABLE)
        keep = options["keep"]
        self._check_database(keep=keep)
        for path, each in scenarios:
            self._check_scenario(path, each)

        failed = 0
        for plans, group in groupby((each for _, each in scenarios), lambda each: each.plans):
            with _isolated(keep=keep):
                self._load_demo(plans)
                for each in group:
                    with _isolated(keep=keep):
                        report = runner.run(each, interpreter=options["interpreter"], judged=options["judge"])
                    self.stdout.write(output.as_json(report) if options["json"] else output.as_transcript(report))
                    failed += not report.passed
        if failed:
            raise CommandError(f"{failed} of {len(scenarios)} scenarios missed an expectation.", returncode=FAILED)

    def _check_database(self, *, keep: bool) -> None:
        if keep and not settings.DEMO:
            raise CommandError("--keep works in demo mode only. Set BENEFITS_DEMO=1.", returncode=UNUSABLE)
        if not keep and not settings.THROWAWAY:
            raise CommandError(
                "Run this through manage.py or benefits-guide, which give it a throwaway database.", returncode=UNUSABLE
            )
        try:
            prepare_database()
        except CommandError as error:
            raise CommandError(error, returncode=UNUSABLE) from error

    def _check_scenario(self, path: Path, each: Scenario) -> None:
        try:
            if each.plans:
                reading.read_whole(each.plans)
        except reading.Unusable as unusable:
            raise CommandError(f"{path}: plans: {each.plans}: {unusable}", returncode=UNUSABLE) from None
        if not journey(each.flow).needs_employee or not isinstance(each.employee, str):
            return
        is_known = any(each.employee == person.employee_id for person in people.juniper_staff())
        if not is_known and not Employee.objects.filter(employee_id=each.employee).exists():
            message = f"{path}: employee: the demo has no employee {each.employee!r} (in {each.name!r})"
            raise CommandError(message, returncode=UNUSABLE)

    def _load_demo(self, plans: Path | None) -> None:
        try:
            call_command("load_demo", plans=plans, verbosity=0)
        except CommandError as error:
            raise CommandError(error, returncode=UNUSABLE) from error


@contextmanager
def _isolated(*, keep: bool) -> Iterator[None]:
    """Unless a replay is kept, it leaves the demo data fresh for the next scenario, and no mail in the outbox."""
    if keep:
        yield
        return
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
