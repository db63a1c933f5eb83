from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from benefits_site import server
from enrollment.answers import model_files
from policy.commands import needs_migrating, reachable
from policy.models import Employer

THIS_MACHINE = {"127.0.0.1", "localhost"}


class Command(BaseCommand):
    help = "Serve Benefits Guide, with its worker and schedule. Several of these may share one database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--port", type=server.port_number, default=8000, help="default: 8000")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["host"] not in THIS_MACHINE and not settings.HAS_SITE_URL:
            raise CommandError("To serve other machines, set BENEFITS_SITE_URL to the address that employees open.")
        with reachable():
            if needs_migrating():
                raise CommandError("The database is not up to date. Run the migrate command first.")
            is_demo = Employer.load().is_demo
        cautions = {
            **model_files.cautions(settings.ANSWER_MODEL_DIR),
            "BENEFITS_SITE_URL is not set, so this is a trial for this machine only.": not settings.HAS_SITE_URL,
            "BENEFITS_SITE_URL is not https, so nothing is encrypted.": settings.HAS_SITE_URL and not settings.HTTPS,
            "BENEFITS_DEBUG is on, so error pages show personal data.": settings.DEBUG,
            "Demo mode is on: anyone can sign in as anyone.": settings.DEMO and is_demo,
            "This database holds the demo's fictional employer. Real data needs its own.": is_demo
            and not settings.DEMO,
        }
        for caution, applies in cautions.items():
            if applies:
                self.stderr.write(caution, self.style.WARNING)
        server.run(options["host"], options["port"], self._announce, web_processes=settings.SERVER_PROCESSES)

    def _announce(self, address: str) -> None:
        self.stdout.write(f"Benefits Guide is listening at {address}/")
        self.stdout.flush()
