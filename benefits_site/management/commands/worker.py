import signal
import time
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from benefits_site import processes, worker
from policy.commands import DatabaseCommand
from policy.demo.demo_data import NOT_A_DEMO, holds_real_data


class Command(DatabaseCommand):
    help = "Send mail, do long jobs and run the schedule, until stopped. serve and demo start one of their own."

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.DEMO and holds_real_data(counting_accounts=True):
            raise CommandError(NOT_A_DEMO)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt), processes.running([worker.child()]):
            self.stdout.write("The Benefits Guide worker is running.")
            self.stdout.flush()
            while True:
                time.sleep(60)
