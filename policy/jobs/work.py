"""What a long job must say about itself."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from typing import Any

from policy.models import Job


class Stop(Exception):
    """Ends a job, and rolls back the piece that raised it. Its text is shown to HR."""


class Work(ABC):
    """Items and outputs are JSON. An instance lasts a few seconds, so it keeps nothing that the job needs."""

    #: A piece should take about 0.1 s: on SQLite, every chat waits for it.
    piece_size = 50
    #: Work that only reads runs outside a transaction, and holds nobody up.
    writes = True

    def __init__(self, job: Job) -> None:
        self.job, self.arguments = job, job.arguments

    def items(self) -> Iterable[Any]:
        """Everything to be done, such as primary keys. It is not asked if the job was started with its items."""
        return ()

    @abstractmethod
    def do(self, items: list[Any]) -> Any:
        """Does one piece, in the transaction that records it as done, and returns its output."""

    @abstractmethod
    def finish(self) -> str:
        """Runs in the transaction that ends the job, and says how it went."""

    def next_url(self) -> str:
        """Where HR goes from the finished job's page."""
        return ""

    def outputs(self) -> list[Any]:
        return list(self.job.pieces.filter(is_done=True).values_list("output", flat=True))

    def totals(self) -> Counter[str]:
        """For work whose every output is a dictionary of counts."""
        return sum(map(Counter, self.outputs()), Counter[str]())
