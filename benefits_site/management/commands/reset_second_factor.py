from typing import Any

from axes.utils import reset
from django.contrib.auth.models import User
from django.core.management.base import CommandError, CommandParser

from benefits_site.sign_in import second_factor
from policy.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Let someone in HR who has lost their authenticator app and their recovery codes set up new ones."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        user = User.objects.filter(username=username).first()
        if user is None:
            raise CommandError(f"No account has the username {username!r}. Capital letters count.")
        second_factor.remove(user)
        reset(username=username)
        self.stdout.write(f"{username} will set up a new second factor after next signing in with their password.")
