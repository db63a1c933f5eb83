from typing import Any

from django.core.management.base import BaseCommand, CommandError

from enrollment.dashboard import reminders
from enrollment.dashboard.progress import Season
from policy.commands import reachable


class Command(BaseCommand):
    help = "Email everyone who has not finished enrolling and still can. Nobody gets two in a day."

    @reachable()
    def handle(self, *args: Any, **options: Any) -> None:
        sent = refused = 0
        for season in Season.all():
            sending = reminders.Round(season)
            try:
                list(sending.steps())
            except reminders.MailServerDown as error:
                raise CommandError(f"{error} {sent + sending.sent:,} were sent. Run it again for the rest.") from error
            sent, refused = sent + sending.sent, refused + sending.refused
        self.stdout.write(f"Reminders sent: {sent:,}. Refused by the mail server: {refused:,}.")
