"""What a handler decides. Text is Markdown, written by code."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from enrollment.engine.tools import Tool


@dataclass(frozen=True)
class Effect:
    """Something to store beyond step state, applied in the turn's transaction."""

    #: Whether the answers that led to it can no longer be undone.
    final: ClassVar[bool] = True
    #: Whether it acts for the user, so that a model's word alone must not cause it.
    needs_asking: ClassVar[bool] = True


class Found(StrEnum):
    """How a question fared."""

    ANSWERED = auto()
    #: Something that may be related was offered.
    OFFERED = auto()
    NONE = auto()


@dataclass(frozen=True)
class Stay:
    """The call was accepted, and the conversation stays where it is."""

    text: str = ""
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Go:
    """Move to a step, and optionally hand it a call of its own to start with."""

    step: str
    text: str = ""
    hand: Tool | None = None
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Refuse:
    """The text names the value refused, the reason and what would be accepted. Offers become buttons."""

    text: str
    offers: tuple[Tool, ...] = ()
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True)
class Reply:
    """Answer an aside. The open question follows, unless the reply is `final`."""

    text: str
    offers: tuple[Tool, ...] = ()
    effects: tuple[Effect, ...] = ()
    final: bool = False
    #: Set when the aside was a question.
    found: Found | None = None
    #: The call to remember as the last one, where the one that was made is only the user's words.
    stands_for: Tool | None = None


@dataclass(frozen=True)
class Ask:
    """Ask for a yes or a no. A yes in the next message makes the calls."""

    text: str
    calls: tuple[Tool, ...]


Outcome = Stay | Go | Refuse | Reply | Ask
