from typing import Any

from django.core.management.base import CommandError

from enrollment.dashboard import reminders
from enrollment.dashboard.progress import Season
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Email everyone who has not finished enrolling and still can. Nobody gets two in a day."

    def handle(self, *args: Any, **options: Any) -> None:
        sent = refused = 0
        for season in Season.all():
            sending = reminders.ReminderRound(season)
            try:
                list(sending.steps())
            except reminders.MailServerDown as error:
                raise CommandError(f"{error} {sent + sending.sent:,} were sent. Run it again for the rest.") from error
            sent, refused = sent + sending.sent, refused + sending.refused
        self.stdout.write(f"Reminders sent: {sent:,}. Refused by the mail server: {refused:,}.")
