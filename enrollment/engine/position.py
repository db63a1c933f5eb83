"""Where a conversation stands between turns, apart from the steps' own state."""

from typing import Any, Literal

from pydantic import BaseModel

from enrollment.engine.tools import StoredCall


class Memory(BaseModel):
    """One namespace's view of the transcript: a summary, then its messages from turn `since` on."""

    since: int = 0
    summary: str = ""


class Snapshot(BaseModel):
    """What one turn overwrote. None stands for a step that had saved nothing."""

    step: str
    states: dict[str, dict[str, Any] | None]
    deferred: list[StoredCall] = []
    #: What the turn did, as the user would say it.
    described: list[str] = []


class OpenOffer(BaseModel):
    """A change that was put to the user, as a yes-or-no question or as alternatives."""

    question: str = ""
    proposal: list[StoredCall] = []
    offers: list[StoredCall] = []


class Position(BaseModel):
    #: The version of this JSON and of the steps' state beside it. A migration rewrites both when it changes.
    format: Literal[3] = 3
    step: str
    #: Turns taken so far. The opening message is turn 0.
    turn: int = 0
    #: Whether the step already had its answer when the user came to it.
    revisiting: bool = False
    #: For each step, a digest of the disclosure that was last shown.
    shown: dict[str, str] = {}
    #: For a step that recaps, the text of that disclosure.
    shown_text: dict[str, str] = {}
    #: What the last reply asked in place of the step's question.
    asked: str = ""
    #: Calls that a yes would make. They last one turn, as do `offers`.
    proposal: list[StoredCall] = []
    offers: list[StoredCall] = []
    #: It outlasts asides, and no consent is taken until it is answered.
    unanswered: OpenOffer | None = None
    #: Answers given before their step could take them.
    deferred: list[StoredCall] = []
    #: What "it" or "that" would refer to in the next message.
    last_call: StoredCall | None = None
    last_call_refused: bool = False
    last_reply: str = ""
    misses: int = 0
    #: The last turn did something other than take an answer, so the next message may still be about it.
    stalled: bool = False
    undo: list[Snapshot] = []
    memory: dict[str, Memory] = {}
    #: Every memory was dropped at this turn.
    forgotten_at: int = 0

    def show_afresh(self) -> None:
        """Have the step's disclosure shown again, whole."""
        self.shown.pop(self.step, None)
        self.shown_text.pop(self.step, None)

    def memory_of(self, namespace: str) -> Memory:
        return self.memory.get(namespace) or Memory(since=self.forgotten_at)
