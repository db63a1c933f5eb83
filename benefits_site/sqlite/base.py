"""Django's SQLite backend, with files that only their owner can read, and a queue for this process's writers.

SQLite's own writers poll for the lock, less often the longer they have waited, so in a crowd the first to come starve.
With the stock backend some time out, which `benchmark writers` shows.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base

READS = ("SELECT", "PRAGMA", "EXPLAIN")
OWNER_ONLY = 0o600
#: Any write empties every other connection's cache, so a large one for each of a server's threads only takes memory.
REQUEST_CACHE_KB, JOB_CACHE_KB = 64, 8000
_write_locks: dict[str, threading.Lock] = {}


def _keep_private(database: Path) -> None:
    """It holds salaries and session keys. SQLite gives a new journal the database's own permissions."""
    # If this fails for a reason that matters, SQLite then reports it as a database error.
    with suppress(OSError):
        database.touch(OWNER_ONLY, exist_ok=False)
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            database.with_name(database.name + suffix).chmod(OWNER_ONLY)


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._write_lock: threading.Lock | None = None
        self.execute_wrappers.append(self._execute_with_write_lock)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.is_in_memory_db():
            _keep_private(Path(self.settings_dict["NAME"]))
        connection = super().get_new_connection(conn_params)
        is_for_requests = threading.current_thread() is not threading.main_thread()
        connection.execute(f"PRAGMA cache_size=-{REQUEST_CACHE_KB if is_for_requests else JOB_CACHE_KB}")
        return connection

    def _execute_with_write_lock(self, execute: Callable[..., Any], sql: str, *details: Any) -> Any:
        if self._write_lock is None and not sql.lstrip().startswith(READS):
            lock = _write_locks.setdefault(str(self.settings_dict["NAME"]), threading.Lock())
            if not lock.acquire(timeout=self.settings_dict["OPTIONS"]["timeout"]):
                raise OperationalError("database is locked")
            self._write_lock = lock
        try:
            return execute(sql, *details)
        finally:
            self._release_write_lock()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self._release_write_lock()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._release_write_lock()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._release_write_lock(closed=True)

    def _release_write_lock(self, *, closed: bool = False) -> None:
        if self._write_lock and (closed or not self.connection.in_transaction):
            lock, self._write_lock = self._write_lock, None
            lock.release()
