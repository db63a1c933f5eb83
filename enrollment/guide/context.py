"""What a turn is told about the world, and what it may ask to have stored."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from enrollment.answers.library import Library
from enrollment.engine import Effect
from policy.rules.case import History
from policy.rules.catalog import Catalog
from policy.rules.consent import Terms
from policy.rules.elections import Employee
from policy.rules.eligibility import Request
from policy.rules.standing import OnFile, Standing
from policy.rules.statement import Statement


@dataclass(frozen=True, kw_only=True)
class Context:
    catalog: Catalog
    employee: Employee
    today: date
    now: datetime
    history: History = field(default_factory=History)
    on_file: OnFile = field(default_factory=OnFile)
    #: How many records the employee has, in any year.
    records: int = 0
    #: Unique to the session. Ticket numbers derive from it.
    session_key: str = ""
    #: HR is trying the chat as this employee, so nothing is stored beyond the conversation.
    preview: bool = False
    #: The occasion that HR chose to preview.
    request: Request | None = None
    library: Library = field(default_factory=Library)
    #: The number of each ticket from today that still waits, by its question. It reads the database.
    tickets_today: Callable[[], Mapping[str, str]] = dict
    #: The versions of documents that they have acknowledged. It reads the database.
    acknowledged: Callable[[], Collection[int]] = tuple
    signed_in_with: str = ""

    @cached_property
    def standing(self) -> Standing:
        return Standing(
            catalog=self.catalog, employee=self.employee, today=self.today, history=self.history, on_file=self.on_file
        )


@dataclass(frozen=True)
class CreateRecord(Effect):
    record_id: str
    sequence: int
    statement: Statement
    terms: Terms
    waiver_reason: str


@dataclass(frozen=True)
class Acknowledge(Effect):
    versions: tuple[int, ...]


class Reopen(Effect):
    """It stores nothing. Being final, it keeps Undo from bringing back the answers that were submitted."""


@dataclass(frozen=True)
class OpenQuestion(Effect):
    final = False

    ticket: str
    step: str
    text: str


@dataclass(frozen=True)
class NoteUnanswered(Effect):
    final = needs_asking = False

    text: str
    had_offers: bool
