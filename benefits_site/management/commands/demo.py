from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from benefits_site import server
from enrollment.answers import model_files

INVENTED_PEOPLE = 12


class Command(BaseCommand):
    help = "Load a fictional employer and serve it on this machine, with one-click sign-in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=server.port_number, default=8000, help="default: 8000")
        parser.add_argument("--plans", type=Path, metavar="FILE", help="show the employer of this plan file")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.DEMO:
            raise CommandError("Run this through manage.py or benefits-guide, which turn on demo mode.")
        plans = options["plans"]
        call_command("load_demo", plans=plans, people=INVENTED_PEOPLE if plans else 0, verbosity=0)
        for caution, applies in model_files.cautions(settings.ANSWER_MODEL_DIR).items():
            if applies:
                self.stderr.write(caution, self.style.WARNING)
        server.run("127.0.0.1", options["port"], self._announce)

    def _announce(self, address: str) -> None:
        reader = "a language model" if settings.OPENAI_API_KEY else "the built-in interpreter (no OPENAI_API_KEY)"
        self.stdout.write(f"The Benefits Guide demo is at {address}/")
        self.stdout.write(f"Messages are read by {reader}. Email is printed here. Press Ctrl+C to stop.")
        self.stdout.flush()
