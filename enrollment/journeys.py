"""A journey connects a flow to the database. The CHAT_FLOWS setting registers each one by name."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from enrollment.engine import Effect, Flow, Position, Reading
from enrollment.engine.flow import Json
from enrollment.interpreters.model.guards import Guards
from enrollment.models import ChatSession
from policy.models import Employer

FlowT = TypeVar("FlowT", bound=Flow)


@dataclass(frozen=True)
class Moment:
    """The business date may be a demo's or a scenario's. Idle time always runs on the real clock."""

    employer: Employer
    now: datetime
    today: date
    #: The date that the caller asked for, if any. It is for a flow that does not follow the employer's calendar.
    scripted_date: date | None = None
    #: How the sender of the message signed in. It is blank for a script.
    signed_in_with: str = ""

    @classmethod
    def current(cls, today: date | None = None, signed_in_with: str = "") -> "Moment":
        employer, now = Employer.load(), timezone.now()
        return cls(employer, now, today or employer.today(now), today, signed_in_with)


class Conflict(Exception):
    """An effect found that the world had changed since the turn read it. Nothing of the turn is stored."""


class Outdated(Conflict):
    """What changed is something that the flow reads, so the turn is taken once more, on what now stands."""


class Journey(ABC, Generic[FlowT]):
    #: The folder with role.md, and a Markdown prompt for each step.
    prompts: ClassVar[Path]
    #: Whether a session belongs to a signed-in employee.
    needs_employee: ClassVar[bool] = False
    #: The business date of a scenario that names none.
    demo_date: ClassVar[date]
    #: What this flow adds to the checks on a language model.
    guards: ClassVar[Guards] = Guards()

    @abstractmethod
    def flow(self, session: ChatSession, position: Position | None, saved: dict[str, Json], moment: Moment) -> FlowT:
        """Read all that the flow needs now, since steps never touch the database."""

    @abstractmethod
    def read(self, text: str, flow: FlowT) -> Reading:
        """The built-in interpreter."""

    @abstractmethod
    def apply(self, effect: Effect, session: ChatSession, flow: FlowT) -> None:
        """Store an effect, inside the turn's transaction."""

    @abstractmethod
    def state_view(self, flow: FlowT) -> Json:
        """What a scenario's `state` is compared with."""

    @abstractmethod
    def load_demo(self) -> None:
        """Safe to repeat."""

    def is_outdated(self, session: ChatSession, flow: FlowT) -> bool:
        """For a conversation that has ended or not begun: whether what it says is no longer true."""
        return False

    def note_shown(self, session: ChatSession, flow: FlowT) -> None:
        """Store what the reply has put before the user, inside the turn's transaction."""

    def session_fields(self, flow: FlowT) -> dict[str, Any]:
        """Columns of the session to keep up to date, for lists and dashboards."""
        return {}


def journey(name: str) -> Journey[Any]:
    found: Journey[Any] = import_string(settings.CHAT_FLOWS[name])()
    return found
