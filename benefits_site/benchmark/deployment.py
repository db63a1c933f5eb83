"""A scratch database, and real processes on it: servers, and jobs that run once."""

import json
import os
import re
import secrets
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from django.conf import settings
from django.core.management.base import CommandError

from benefits_site.benchmark import database

STARTUP_SECONDS = 120
#: A server has one web process unless it is started with this, since a blank variable counts as unset.
DEFAULT_PROCESSES = {"BENEFITS_PROCESSES": ""}


class BenchmarkError(CommandError):
    """The measuring itself went wrong. Its exit status differs from that of a missed target."""

    def __init__(self, message: str) -> None:
        super().__init__(message, returncode=2)


class Job(NamedTuple):
    result: Any
    cpu_seconds: float
    megabytes: float
    lines_printed: int


class Server:
    def __init__(self, environment: dict[str, str], log: Path) -> None:
        self.environment, self.log, self.port = environment, log, 0
        self.launch()

    def launch(self) -> None:
        with self.log.open("w") as log:
            command = [sys.executable, "-m", "benefits_site", "serve", "--port", "0"]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, cwd=self.log.parent)

    def wait_until_up(self) -> None:
        deadline = time.monotonic() + STARTUP_SECONDS
        while not (found := re.search(r"listening at http://127\.0\.0\.1:(\d+)/", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise BenchmarkError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        self.port = int(found[1])

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.launch()
        self.wait_until_up()

    def descendants(self, generation: int = 0) -> list[int]:
        """The IDs of the processes below this one. Its grandchildren are the worker's."""
        table = subprocess.run(["ps", "-A", "-o", "pid=,ppid="], capture_output=True, text=True, check=True).stdout
        parents = {int(pid): int(parent) for pid, parent in map(str.split, table.splitlines())}
        generations = [[self.process.pid]]
        while generations[-1] or len(generations) <= generation:
            generations.append([pid for pid, parent in parents.items() if parent in generations[-1]])
        return generations[generation] if generation else list(chain(*generations[1:]))

    def megabytes(self) -> float:
        """Of all its processes. On Linux, a page that they share counts once."""
        pids = [self.process.pid, *self.descendants()]
        if sys.platform == "linux":
            rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
            sizes = re.findall(r"^Pss: +(\d+)", rollups, re.MULTILINE)
        else:
            sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, pids))], text=True).split()
        return sum(map(int, sizes)) * 1024 / 1e6


class Deployment(ExitStack):
    """`postgres` is the URL of a server on which a database may be created. Without it, SQLite."""

    def __init__(self, postgres: str = "") -> None:
        super().__init__()
        self.postgres, self.name = postgres, f"benefits_benchmark_{secrets.token_hex(4)}"
        self.servers: list[Server] = []
        self.cookies: list[str] = []

    def __enter__(self) -> Self:
        if self.postgres:
            self._administer(f"CREATE DATABASE {self.name}")
            self.callback(self._administer, f"DROP DATABASE {self.name} WITH (FORCE)")
        self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="benefits-benchmark-")))
        self.environment = self._environment()
        if self.postgres:
            parts = urlsplit(self.postgres)
            self.environment["DATABASE_URL"] = f"{parts.scheme}://{parts.netloc}/{self.name}?{parts.query}"
        return self

    def start(self, *, people: int, processes: int = 1, **variables: str) -> None:
        """Start servers, with that many employees signed in."""
        self.environment |= variables
        self.cookies = self.run(database.seed, people).result
        for number in range(processes):
            self.servers.append(Server(self.environment, self.folder / f"server-{number}.log"))
            self.callback(self.servers[-1].kill)
        for server in self.servers:
            server.wait_until_up()

    def run(self, function: Callable[..., object], *arguments: str | int) -> Job:
        """Call it on this database, in a process of its own so that its peak memory is its own."""
        report, output = self.folder / "report.json", self.folder / "output"
        name = f"{function.__module__}.{function.__name__}"
        command = [sys.executable, "-m", "benefits_site.benchmark.job", str(report), name, json.dumps(arguments)]
        with output.open("w+b") as stdout:
            done = subprocess.run(command, env=self.environment, cwd=self.folder, stdout=stdout, stderr=subprocess.PIPE)
            if done.returncode:
                raise BenchmarkError(f"{name}{arguments} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
            stdout.seek(0)
            result, cpu_seconds, megabytes = json.loads(report.read_text())
            return Job(result, cpu_seconds, megabytes, sum(1 for _ in stdout))

    def audit(self) -> Any:
        return self.run(database.audit).result

    def query(self, statement: str) -> Any:
        """One row, without the wait of starting Django."""
        if not self.postgres:
            with closing(self._sqlite()) as sqlite:
                return sqlite.execute(statement).fetchone()
        import psycopg

        with psycopg.connect(self.environment["DATABASE_URL"]) as connection:
            return connection.execute(statement).fetchone()

    def stored_bytes(self) -> int:
        """The SQLite file's pages that are in use, indexes included."""
        with closing(self._sqlite()) as sqlite:
            names = ("page_count", "freelist_count", "page_size")
            pages, free, size = (int(sqlite.execute(f"PRAGMA {name}").fetchone()[0]) for name in names)
        return (pages - free) * size

    @contextmanager
    def outage(self) -> Iterator[None]:
        """PostgreSQL drops this database's connections and refuses new ones. SQLite is locked by another program."""
        if not self.postgres:
            with closing(self._sqlite()) as sqlite:
                sqlite.execute("BEGIN EXCLUSIVE")
                yield
            return
        self._administer(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS false")
        self._administer(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{self.name}'")
        try:
            yield
        finally:
            self._administer(f"ALTER DATABASE {self.name} ALLOW_CONNECTIONS true")

    def _environment(self) -> dict[str, str]:
        """None of the operator's own settings, so that no real database, mail server or model is reached."""
        ours = ("BENEFITS_", "OPENAI_", "DATABASE_URL")
        return {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
            "PYTHONPATH": str(settings.PACKAGE_DIR.parent),
            "DJANGO_SETTINGS_MODULE": "benefits_site.benchmark.settings",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "BENEFITS_ENV_FILE": os.devnull,
            "BENEFITS_ANSWER_MODEL_DIR": str(settings.ANSWER_MODEL_DIR),
            "BENEFITS_DATA_DIR": str(self.folder),
            "BENEFITS_DEMO": "1",
            "BENEFITS_PROCESSES": "1",
            "BENEFITS_MESSAGES_PER_MINUTE": "100000",
        }

    def _sqlite(self) -> sqlite3.Connection:
        return sqlite3.connect(self.folder / "benefits.sqlite3", timeout=20)

    def _administer(self, statement: str) -> None:
        import psycopg

        try:
            with psycopg.connect(self.postgres, autocommit=True, connect_timeout=10) as connection:
                connection.execute(statement)
        except psycopg.Error as error:
            raise BenchmarkError(f"PostgreSQL: {error}") from error
