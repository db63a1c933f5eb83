"""DATABASE_URL and BENEFITS_EMAIL_URL as Django's settings. Both hold passwords, so no error quotes them."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from benefits_site.environment import Environment, require_extra

ENCODE = "Percent-encode any @, :, /, ? or # in the user and password."
BAD_POSTGRES_URL = (
    f"DATABASE_URL must look like postgres://user:password@host:5432/name, with only libpq's options. {ENCODE}"
)
BAD_EMAIL_URL = f"BENEFITS_EMAIL_URL must look like smtp+tls://user:password@host:587 or smtp+ssl://…:465. {ENCODE}"
STARTTLS_PORT, SSL_PORT = 587, 465
SMTP_PORTS = {"smtp": 25, "smtp+tls": STARTTLS_PORT, "smtp+ssl": SSL_PORT, "smtps": SSL_PORT}
TRIAL_BACKENDS = {"consolemail": "console", "filemail": "filebased", "memorymail": "locmem", "dummymail": "dummy"}


def database(url: str, env: Environment) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    if scheme in {"postgres", "postgresql"}:
        return _postgres(url, env)
    if scheme != "sqlite":
        raise ImproperlyConfigured("DATABASE_URL must begin with postgres:// or sqlite://.")
    name = unquote(rest.partition("?")[0].removeprefix("/"))
    if name != ":memory:" and not (rest.startswith("/") and Path(name).parent.is_dir() and not Path(name).is_dir()):
        raise ImproperlyConfigured("DATABASE_URL must name a file in a folder that exists, as sqlite:////path/to/file.")
    return sqlite(name, env)


def sqlite(path: Path | str, env: Environment) -> dict[str, Any]:
    return {
        "ENGINE": "benefits_site.sqlite",
        "NAME": path,
        # Concurrent writers need all three together: WAL, IMMEDIATE transactions and a long timeout.
        "OPTIONS": {
            # Without secure_delete, what is purged stays in the file until its pages are used again.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            "transaction_mode": "IMMEDIATE",
            "timeout": env.BENEFITS_DATABASE_WAIT_SECONDS or 20,
        },
        "CONN_MAX_AGE": None,
    }


def _postgres(url: str, env: Environment) -> dict[str, Any]:
    require_extra("psycopg_pool", "postgres", "PostgreSQL")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        parts = urlsplit(url)
        # libpq reads the rest, but would end a password at its first @.
        options = conninfo_to_dict(f"postgres://{parts.netloc.rpartition('@')[2]}{parts.path}?{parts.query}")
    except (ProgrammingError, ValueError):
        raise ImproperlyConfigured(BAD_POSTGRES_URL) from None
    name, port = str(options.pop("dbname", "")), str(options.pop("port", ""))
    if parts.fragment or "@" in parts.path or not re.fullmatch(r"[\d,]*", port) or not (name or "service" in options):
        raise ImproperlyConfigured(BAD_POSTGRES_URL)
    user, password = _credentials(parts)
    pool = {
        "min_size": 1,
        "max_size": env.BENEFITS_DATABASE_POOL,
        "timeout": env.BENEFITS_DATABASE_WAIT_SECONDS or 10,
        # The pool's pauses between attempts double. Starting afresh keeps them short, however long an outage lasts.
        "reconnect_timeout": 4,
    }
    return {
        "ENGINE": "benefits_site.postgresql",
        "NAME": name,
        "USER": user,
        "PASSWORD": password,
        "HOST": options.pop("host", ""),
        "PORT": port,
        "OPTIONS": {"connect_timeout": 5, **options, "pool": pool},
        "CONN_MAX_AGE": 0,
        # Such a cursor outlives its transaction, which PgBouncer in transaction mode does not allow.
        "DISABLE_SERVER_SIDE_CURSORS": True,
    }


class MailServer(NamedTuple):
    #: One of the modules in django.core.mail.backends.
    backend: str
    host: str = ""
    port: int = 0
    user: str = ""
    password: str = ""
    use_tls: bool = False
    use_ssl: bool = False
    folder: str = ""


def mail_server(url: str) -> MailServer:
    try:
        parts = urlsplit(url)
        port = parts.port
    except ValueError:
        raise ImproperlyConfigured(BAD_EMAIL_URL) from None
    if parts.scheme in TRIAL_BACKENDS:
        return MailServer(TRIAL_BACKENDS[parts.scheme], folder=unquote(parts.path[1:]))
    if parts.scheme not in SMTP_PORTS or not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment:
        raise ImproperlyConfigured(BAD_EMAIL_URL)
    usual = SMTP_PORTS[parts.scheme]
    # Each side would wait for the other to speak first, and every message would time out.
    if port != usual and SSL_PORT in (port, usual) and {port, usual} <= {*SMTP_PORTS.values()}:
        raise ImproperlyConfigured("In BENEFITS_EMAIL_URL, smtp+ssl:// goes with port 465, and smtp+tls:// with 587.")
    user, password = _credentials(parts)
    return MailServer(
        "smtp", parts.hostname, port or usual, user, password, use_tls=usual == STARTTLS_PORT, use_ssl=usual == SSL_PORT
    )


def _credentials(parts: SplitResult) -> tuple[str, str]:
    return unquote(parts.username or ""), unquote(parts.password or "")
