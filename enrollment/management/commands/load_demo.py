from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection

from enrollment.journeys import journey
from enrollment.management.database import needs_migrating, reachable
from policy.models import Employer
from policy.setup import demo_data

NOT_A_DEMO = (
    "This database holds data and is not a demo, so demo mode will not use it. "
    "For the demo, set BENEFITS_DATA_DIR to an empty folder and leave DATABASE_URL unset."
)


def holds_real_data() -> bool:
    """An HR account counts: it is the first thing that a real installation has."""
    tables = connection.introspection.table_names()
    if Employer._meta.db_table not in tables:
        return User._meta.db_table in tables and User.objects.exists()
    return demo_data.holds_real_data() or (not Employer.load().is_demo and User.objects.exists())


class Command(BaseCommand):
    help = "Load the fictional employer into an empty database, migrating it first. It is safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        with reachable():
            # Asked first, so that someone's real database is not even migrated.
            if holds_real_data():
                raise CommandError(NOT_A_DEMO)
            if needs_migrating():
                call_command("migrate", verbosity=0, interactive=False)
        for name in settings.CHAT_FLOWS:
            journey(name).load_demo()
        if options["verbosity"]:
            self.stdout.write("The demo data is loaded.")
