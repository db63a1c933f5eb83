"""Encryption for Social Security numbers, under keys that serve nothing else."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured


class Vault:
    """The keys as they are now. Make one for each piece of work, so that a rotation needs no restart."""

    def __init__(self) -> None:
        try:
            self._keys = MultiFernet([Fernet(key) for key in keys()])
        except ValueError:
            raise ImproperlyConfigured(f"{settings.SSN_KEY_FILE} is damaged. Restore it from a backup.") from None

    def seal(self, text: str) -> str:
        return self._keys.encrypt(text.encode()).decode()

    def open(self, sealed: str) -> str | None:
        """None if its key is lost."""
        try:
            return self._keys.decrypt(sealed).decode()
        except InvalidToken:
            return None


def keys() -> list[str]:
    """The newest first. Processes that make the file together get the same key."""
    if settings.SSN_KEYS:
        return list(settings.SSN_KEYS)
    if not settings.SSN_KEY_FILE.exists():
        _write([new_key()], os.link)
    return list(settings.SSN_KEY_FILE.read_text().split())


def new_key() -> str:
    return Fernet.generate_key().decode()


def replace_keys(newest_first: list[str]) -> None:
    _write(newest_first, os.replace)


def _write(newest_first: list[str], put_in_place: Callable[[str, Path], None]) -> None:
    handle, draft = tempfile.mkstemp(dir=settings.SSN_KEY_FILE.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.writelines(f"{key}\n" for key in newest_first)
            file.flush()
            os.fsync(file.fileno())
        put_in_place(draft, settings.SSN_KEY_FILE)
    except FileExistsError:
        pass
    finally:
        Path(draft).unlink(missing_ok=True)
