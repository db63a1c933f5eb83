"""Something wrong with a plan year's set-up."""

from dataclasses import dataclass
from enum import Enum, auto


class Severity(Enum):
    #: Worth HR's attention, and may be meant.
    WARNING = auto()
    #: Something is still to be entered. The admin takes it a page at a time, but a file must be whole.
    INCOMPLETE = auto()
    #: It may not be saved, though it could be priced.
    REFUSED = auto()
    #: It may not be saved, and nobody could be priced with it.
    BROKEN = auto()


@dataclass(frozen=True)
class Problem:
    #: From the outside in, such as ("benefit “medical”", "plan “PPO”", "rates row 2").
    place: tuple[str, ...]
    cause: str
    severity: Severity = Severity.BROKEN

    @property
    def is_warning(self) -> bool:
        return self.severity is Severity.WARNING

    def inside(self, *outer: str) -> "Problem":
        return Problem((*outer, *self.place), self.cause, self.severity)

    def __str__(self) -> str:
        return f"{', '.join(self.place)}: {self.cause}" if self.place else self.cause


def named(what: str, code: str) -> str:
    """One part of a place."""
    return f"{what} “{code}”"
