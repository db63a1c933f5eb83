from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from enrollment.journeys import journey
from policy.demo_data import NotADemoDatabase


class Command(BaseCommand):
    help = "Load the fictional employer into an empty database, migrating it first. It is safe to repeat."

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)
        try:
            for name in settings.CHAT_FLOWS:
                journey(name).load_demo()
        except NotADemoDatabase as error:
            raise CommandError(
                "This database holds data and is not a demo, so nothing was loaded. "
                "Set BENEFITS_DATA_DIR to an empty folder for the demo."
            ) from error
        if options["verbosity"]:
            self.stdout.write("The demo data is loaded.")
