"""What `demo` and `serve` share: waitress, sized for many chats that each wait on a model."""

import ctypes
import errno
import gc
import platform
import signal
import socket
import sys
from argparse import ArgumentTypeError
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.adjustments import Adjustments
from waitress.server import create_server

from benefits_site import processes, worker
from enrollment.jobs import schedule

LARGEST_REQUEST = 64 * 1024 * 1024
FEWEST_CONNECTIONS = 1024
#: From glibc's malloc.h.
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("must be a number from 0 to 65535")
    return int(text)


def run(host: str, port: int, announce: Callable[[str], None], *, web_processes: int = 1) -> None:
    """Serve until stopped, with a worker beside. `announce` is given the address once it is taking requests."""
    sockets = _listen(host, port)
    address = f"http://{host}:{sockets[0].getsockname()[1]}"
    if not settings.HAS_SITE_URL:
        settings.SITE_URL = address
    sockets, *theirs = _one_set_each(sockets, web_processes)
    application = _load()
    schedule.install()
    others = [processes.Child("benefits_site.server.serve", each) for each in theirs]
    with processes.running([worker.child(), *others]):
        server = _create(application, sockets)
        announce(address)
        server.run()


def serve(sockets: list[socket.socket]) -> None:
    """A further web process. Python runs one thread at a time, so one process can use only one core."""
    _create(_load(), sockets).run()


def _listen(host: str, port: int) -> list[socket.socket]:
    try:
        addresses: list[Any] = Adjustments(host=host, port=port).listen
        return [socket.create_server(address, family=family) for family, _, _, address in addresses]
    except (OSError, ValueError) as error:
        in_use = getattr(error, "errno", None) == errno.EADDRINUSE
        reason = "it is in use. Choose another with --port" if in_use else error
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}.") from error


def _one_set_each(sockets: list[socket.socket], count: int) -> list[list[socket.socket]]:
    """On a shared socket, the process that wakes first takes nearly every connection. Linux can deal them out instead.

    The port was first bound without that option, so that another server on it is an error.
    """
    if sys.platform != "linux" or count == 1:
        return [sockets] * count
    addresses = [(each.getsockname(), each.family) for each in sockets]
    for each in sockets:
        each.close()
    return [
        [socket.create_server(address, family=family, reuse_port=True) for address, family in addresses]
        for _ in range(count)
    ]


def _load() -> Any:
    try:
        return get_internal_wsgi_application()
    except ImproperlyConfigured as error:
        raise CommandError(error) from error


def _create(application: Any, sockets: list[socket.socket]) -> Any:
    # Browsers keep idle connections open, so a small limit would shut people out while every thread is free.
    connections = max(4 * settings.SERVER_THREADS, FEWEST_CONNECTIONS)
    allow_open_files(2 * connections)
    _spare_memory()
    # A turn gives up the interpreter at each query. Beside a busy thread, it would wait 5 ms to get it back each time.
    sys.setswitchinterval(0.001)
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {"trusted_proxy": settings.TRUSTED_PROXY, "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    # On SystemExit, waitress lets the turns that are under way finish.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    return create_server(
        application,
        sockets=sockets,
        threads=settings.SERVER_THREADS,
        connection_limit=connections,
        # select() cannot watch a file descriptor above 1,023.
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        ident="",
        **proxy,
    )


def _spare_memory() -> None:
    # A turn that waits on a model outlives the first collection, and would otherwise stay for thousands of turns.
    gc.set_threshold(gc.get_threshold()[0], 1, 1)
    if platform.libc_ver()[0] == "glibc":
        # Python runs one thread at a time, so one heap is enough. A large block goes back to the system when freed.
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, 512 * 1024)


def allow_open_files(wanted: int) -> None:
    """Each chat holds a socket, and each thread a database file or a call to the model. macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))
