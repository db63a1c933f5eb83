"""Django's SQLite backend, with a queue for this process's writers.

SQLite's own writers poll for the lock, less often the longer they have waited, so in a crowd the first to come starve.
"""

import threading
from collections.abc import Callable
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

READS = ("SELECT", "PRAGMA", "EXPLAIN")
_queues: dict[str, threading.Lock] = {}


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held: threading.Lock | None = None
        self.execute_wrappers.append(self._in_turn)

    def _in_turn(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if self._held is None and not sql.lstrip().startswith(READS):
            queue = _queues.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
            if not queue.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._held = queue
        try:
            return execute(sql, *details)
        finally:
            self._give_way()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._give_way()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._give_way()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._give_way(closed=True)

    def _give_way(self, *, closed: bool = False) -> None:
        if self._held and (closed or not self.connection.in_transaction):
            queue, self._held = self._held, None
            queue.release()
