"""What an import would do, or did."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from policy.audit.changes import FieldChange
from policy.directory.census.headings import Column, ImportField
from policy.directory.census.problems import BadFile, FileProblem

MOST_ERRORS = 1000
MOST_NAMED = 20


@dataclass(slots=True)
class ImportItem:
    """An employee or a provider, as the file gives it."""

    row: int
    values: dict[str, Any]
    name: str = ""
    #: The row on file that it matches.
    pk: int | None = None
    #: A digest of that row, as it was compared.
    seen: str = ""
    changes: tuple[FieldChange, ...] = ()
    #: Apart from `values`, which are shown and compared.
    sealed_ssn: str = ""
    #: Unlikely values, by field. Each is an error unless HR has already entered that same value by hand.
    doubts: tuple[tuple[str, FileProblem], ...] = ()


@dataclass
class ImportReport:
    columns: list[Column] = field(default_factory=list)
    missing: list[ImportField] = field(default_factory=list)
    items: list[ImportItem] = field(default_factory=list)
    #: The names of those on file whom the file leaves out.
    absent: list[str] = field(default_factory=list)
    #: A sentence for each person whose coverage the file would end.
    losing_coverage: list[str] = field(default_factory=list)
    errors: list[FileProblem] = field(default_factory=list)
    #: By topic, so that each assumption is mentioned once.
    notes: dict[str, str] = field(default_factory=dict)
    applied: bool = False

    @property
    def new(self) -> list[ImportItem]:
        return [item for item in self.items if item.pk is None]

    @property
    def changed(self) -> list[ImportItem]:
        return [item for item in self.items if item.changes]

    @property
    def unchanged(self) -> list[ImportItem]:
        return [item for item in self.items if item.pk is not None and not item.changes]

    @property
    def ignored(self) -> list[str]:
        return [column.heading for column in self.columns if column.field is None]

    @property
    def has_work(self) -> bool:
        return not self.errors and any(item.pk is None or item.changes for item in self.items)

    def findings(self) -> dict[str, list[Any]]:
        """What else HR should see, by its key in JSON. Each is a dataclass that reads as a sentence."""
        return {}

    def fingerprint(self) -> str:
        """Equal for two runs only when they would write the same things."""
        digest = hashlib.sha256()
        for item in self.items:
            if item.pk is None or item.changes:
                digest.update(repr((item.pk, item.changes or item.values)).encode())
        return digest.hexdigest()

    def refuse(self, problem: FileProblem) -> None:
        if problem.row is None and problem in self.errors:
            return
        if len(self.errors) == MOST_ERRORS:
            raise BadFile(f"Reading stopped after {MOST_ERRORS:,} errors. Correct these, then try again.")
        self.errors.append(problem)

    def note_rows(self, topic: str, text: str, numbers: Sequence[int]) -> None:
        if numbers:
            listed = ", ".join(map(str, numbers[:MOST_NAMED])) + " and more" * (len(numbers) > MOST_NAMED)
            self.note(topic, f"{text}: row{'s' * (len(numbers) > 1)} {listed}.")

    def note(self, topic: str, text: str) -> None:
        self.notes.setdefault(topic, text)
