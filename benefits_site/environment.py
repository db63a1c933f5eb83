"""Turns environment variables into settings. A bad value is refused by its name, and never echoed."""

import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar

import environ
from django.core.exceptions import ImproperlyConfigured

Number = TypeVar("Number", int, float)

env = environ.Env()


def read_file(name: str, default: Path) -> None:
    path = Path(text(name) or default)
    if text(name) and not path.exists():
        raise ImproperlyConfigured(f"{name} names a file that does not exist.")
    if path.is_file():
        env.read_env(path)


def text(name: str, default: str = "") -> str:
    """A variable that is set but empty counts as unset, as it does in a copied .env.example."""
    return str(env.ENVIRON.get(name, "")).strip() or default


def items(name: str, default: str = "") -> list[str]:
    return [item.strip() for item in text(name, default).split(",") if item.strip()]


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0.")
    return value in {"1", "true", "yes", "on"}


def number(name: str, default: Number, *, least: float = 1) -> Number:
    parse: Callable[[str], Number] = type(default)
    kind = "a whole number" if isinstance(default, int) else "a number"
    try:
        value = parse(text(name, str(default)))
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be {kind}.") from None
    if not least <= value < float("inf"):
        raise ImproperlyConfigured(f"{name} must be {least} or more.")
    return value


def pairs(name: str) -> dict[str, str]:
    parts = [item.partition("=") for item in items(name)]
    if not all(key.strip() and value.strip() for key, _, value in parts):
        raise ImproperlyConfigured(f"{name} must be a list of name=value, with commas between.")
    return {key.strip(): value.strip() for key, _, value in parts}


def site_url(name: str) -> str:
    url = text(name).rstrip("/")
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", url):
        raise ImproperlyConfigured(f"{name} must be an address with no path, such as https://benefits.example.com.")
    return url


def require(*names: str) -> None:
    if missing := [name for name in names if not text(name)]:
        raise ImproperlyConfigured(f"Set {' and '.join(missing)} too.")


def require_extra(module: str, extra: str, reason: str) -> None:
    if find_spec(module) is None:
        raise ImproperlyConfigured(
            f'{reason} needs the "{extra}" extra. In a checkout, install it with: pip install ".[{extra}]"'
        )


def sqlite(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "benefits_site.sqlite",
        "NAME": path,
        # Concurrent writers need all three together: WAL, IMMEDIATE transactions and a long timeout.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": number("BENEFITS_DATABASE_WAIT_SECONDS", 20.0),
        },
        "CONN_MAX_AGE": None,
    }


def database(url: str) -> dict[str, Any]:
    scheme = url.partition("://")[0]
    if scheme == "sqlite":
        return sqlite(env.db_url_config(url)["NAME"])
    if scheme not in {"postgres", "postgresql"}:
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    require_extra("psycopg_pool", "postgres", "PostgreSQL")
    try:
        config: dict[str, Any] = env.db_url_config(url)
    except ValueError:
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host:5432/name.") from None
    pool = {
        "min_size": 1,
        "max_size": number("BENEFITS_DATABASE_POOL", 20),
        "timeout": number("BENEFITS_DATABASE_WAIT_SECONDS", 10.0),
        # The pool's pauses between attempts double. Starting afresh keeps them short, however long an outage lasts.
        "reconnect_timeout": 4,
    }
    options = {"connect_timeout": 5, **config.get("OPTIONS", {}), "pool": pool}
    return config | {"ENGINE": "benefits_site.postgresql", "OPTIONS": options, "CONN_MAX_AGE": 0}


def email(name: str, default: str) -> dict[str, Any]:
    try:
        config: dict[str, Any] = env.email_url_config(text(name, default))
    except (ImproperlyConfigured, ValueError):
        raise ImproperlyConfigured(f"{name} must look like smtp+tls://user:password@host:587.") from None
    return config
