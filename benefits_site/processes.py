"""The processes that `serve` and `demo` start beside their own. Each is restarted if it dies, and ends with them."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.process import BaseProcess
from typing import Any

import django
from django.conf import settings
from django.db import connection
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)

RESTART_SECONDS = 1
STOP_SECONDS = 10


class Child:
    """Runs a function, named by its dotted path because it can be imported only once Django is set up."""

    def __init__(self, function: str, *arguments: Any) -> None:
        self.function, self.arguments = function, arguments

    def start(self) -> None:
        # A fork shares the loaded code's memory. It is unsafe on macOS, and once there are threads, as in a restart.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        context = multiprocessing.get_context("fork") if can_fork else multiprocessing.get_context("spawn")
        self.process: BaseProcess = context.Process(
            target=_run, args=[settings.SITE_URL, self.function, *self.arguments]
        )
        self.process.start()

    def kill(self) -> None:
        """With whatever it has started."""
        if sys.platform != "win32" and self.process.pid:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.kill()
        self.process.join()


@contextmanager
def running(children: list[Child]) -> Iterator[None]:
    stopping = threading.Event()

    def restart_the_dead() -> None:
        while not stopping.wait(RESTART_SECONDS):
            for child in (each for each in children if not each.process.is_alive()):
                logger.error("%s ended with code %s. Starting it again.", child.function, child.process.exitcode)
                child.kill()
                child.start()

    # A connection must not be shared, and a pool has threads.
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]
    for child in children:
        child.start()
    watcher = threading.Thread(target=restart_the_dead, name="children", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        for child in children:
            child.process.terminate()
        for child in children:
            child.process.join(STOP_SECONDS)
            child.kill()


def _run(site_url: str, function: str, *arguments: Any) -> None:
    if sys.platform != "win32":
        # A group of its own can be ended as one, and leaves Ctrl+C to the parent.
        os.setsid()
    threading.Thread(target=_die_with_parent, name="parent", daemon=True).start()
    django.setup()
    settings.SITE_URL = site_url
    import_string(function)(*arguments)


def _die_with_parent() -> None:
    """A parent that is killed outright would otherwise leave this process holding its port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
