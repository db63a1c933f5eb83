from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import transaction
from django.db.models import QuerySet

from enrollment.models import CarrierFilePart
from policy.audit.history import batches
from policy.commands import DatabaseCommand
from policy.directory import vault
from policy.models import Ssn


class Command(DatabaseCommand):
    help = "Make a new key for Social Security numbers, and encrypt them all again with it. It is safe to repeat."

    def add_arguments(self, parser: CommandParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument("--drop-old", action="store_true", help="then take the earlier keys out of the key file")
        choice.add_argument("--print-key", action="store_true", help="only print a new key, for BENEFITS_SSN_KEYS")

    def needs_database(self, options: dict[str, Any]) -> bool:
        return not options["print_key"]

    def handle(self, *args: Any, **options: Any) -> None:
        if options["print_key"]:
            self.stdout.write(vault.new_key())
            return
        if not settings.SSN_KEYS:
            vault.replace_keys([vault.new_key(), *vault.keys()])
        elif options["drop_old"]:
            raise CommandError(
                "The keys come from BENEFITS_SSN_KEYS. Run this alone, then take the old ones out there."
            )
        done, lost = _seal_again(Ssn.objects.all())
        _seal_again(CarrierFilePart.objects.exclude(sealed=""))
        if options["drop_old"]:
            vault.replace_keys(vault.keys()[:1])
        place = "the first key in BENEFITS_SSN_KEYS" if settings.SSN_KEYS else f"a new key, in {settings.SSN_KEY_FILE}"
        self.stdout.write(f"Numbers now encrypted with {place}: {done:,}. Back that key up.")
        if lost:
            self.stdout.write(f"Numbers left as they were, because their key is missing: {lost:,}.")


def _seal_again(rows: QuerySet[Any]) -> tuple[int, int]:
    """How many were sealed again, and how many could not be opened."""
    keys, done, lost = vault.Vault(), 0, 0
    for pks in batches(list(rows.values_list("pk", flat=True))):
        with transaction.atomic():
            for pk, sealed in rows.filter(pk__in=pks).select_for_update().values_list("pk", "sealed"):
                if text := keys.open(sealed):
                    done += rows.filter(pk=pk).update(sealed=keys.seal(text))
                else:
                    lost += 1
    return done, lost
