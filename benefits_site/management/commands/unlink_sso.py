from typing import Any

from django.core.management.base import CommandError, CommandParser

from benefits_site.models import Identity
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Forget which company account is someone's, so that their next single sign-on is matched by address."

    def add_arguments(self, parser: CommandParser) -> None:
        whose = parser.add_mutually_exclusive_group(required=True)
        whose.add_argument("address", nargs="?", help="the email address that HR has for them")
        whose.add_argument("--all", action="store_true", help="everyone, as after registering a new client")

    def handle(self, *args: Any, **options: Any) -> None:
        links = (
            Identity.objects.all() if options["all"] else Identity.objects.filter(address=options["address"].lower())
        )
        count = links.delete()[0]
        if not count and not options["all"]:
            raise CommandError("No company account is linked to that address.")
        self.stdout.write(f"Unlinked {count:,} {'account' if count == 1 else 'accounts'}.")
