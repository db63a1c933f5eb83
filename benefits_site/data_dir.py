"""The folder that holds the SQLite database and the secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

UNUSABLE = "BENEFITS_DATA_DIR must be a folder that this user can write to."


def made(folder: Path) -> Path:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{UNUSABLE} {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(UNUSABLE)
    return folder


def secret_key(folder: Path) -> str:
    """Read the folder's key, making it on first use. Processes that start together get the same one."""
    path = made(folder) / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        finally:
            Path(draft).unlink()
    return path.read_text().strip()
