"""What `demo` and `serve` share: waitress, sized for many chats that each wait on a model."""

import errno
import signal
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.server import create_server

from benefits_site import processes

LARGEST_REQUEST = 64 * 1024 * 1024
FEWEST_CONNECTIONS = 1024


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def run(host: str, port: int, announce: Callable[[str], None]) -> None:
    """Serve until stopped. `announce` is given the address once it is taking requests."""
    # Browsers keep idle connections open, so a small limit would shut people out while every thread is free.
    connections = max(4 * settings.SERVER_THREADS, FEWEST_CONNECTIONS)
    allow_open_files(2 * connections)
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    try:
        server: Any = create_server(
            get_internal_wsgi_application(),
            host=host,
            port=port,
            threads=settings.SERVER_THREADS,
            connection_limit=connections,
            # select() cannot watch a file descriptor above 1,023.
            asyncore_use_poll=True,
            max_request_body_size=LARGEST_REQUEST,
            ident="",
            **proxy,
        )
    except ImproperlyConfigured as error:
        raise CommandError(error) from error
    except (OSError, ValueError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "it is in use. Choose another with --port" if in_use else error
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error
    address = f"http://{host}:{getattr(server, 'effective_port', port)}"
    if not settings.HAS_SITE_URL:
        settings.SITE_URL = address
    # On SystemExit, waitress lets the turns that are under way finish.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with processes.running([processes.Child("benefits_site.worker.run")]):
        announce(address)
        server.run()


def allow_open_files(wanted: int) -> None:
    """Each chat holds a socket, and each thread a database file or a call to the model. macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))
