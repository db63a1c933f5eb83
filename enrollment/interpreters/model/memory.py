"""What a model remembers: one namespace's recent messages, and for some namespaces a summary of the older ones."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from enrollment.engine import Flow, Memory
from enrollment.engine.markdown import paragraphs
from enrollment.interpreters import privacy
from enrollment.interpreters.model.caller import Caller
from enrollment.interpreters.model.exchange import Failure, Request, Said
from enrollment.interpreters.model.prompts import prompt
from enrollment.models import ChatSession, Message, ModelCall

MOST_MESSAGES = 20
#: More is kept where a summary is owed, so that a run of failed summaries loses nothing.
MOST_AWAITING_SUMMARY = 200
LONGEST_SUMMARY = 2000
#: Stands for a reply that belongs to no namespace, so that its question does not look unanswered.
ANSWERED = "(The app replied.)"
_AMOUNT = re.compile(r"\$ ?\d(?:[\d,.]*\d)?")


class Remembered(NamedTuple):
    turn: int
    role: str
    text: str


@dataclass(frozen=True)
class Recollection:
    summary: str = ""
    messages: Sequence[Remembered] = ()

    def conversation(self) -> list[Said]:
        said = []
        for _, group in groupby(self.messages, lambda message: message.turn):
            turn = list(group)
            said += [Said("user", message.text) for message in turn if message.role == Message.Role.USER]
            reply = paragraphs(*(message.text for message in turn if message.role == Message.Role.ASSISTANT))
            said.append(Said("assistant", reply or ANSWERED))
        return said


def without_amounts(text: str) -> str:
    """The app's words as a model sees them. Pay can be worked out from an amount of cover, a premium or a limit."""
    return _AMOUNT.sub("[amount]", text)


def recall(session: ChatSession, flow: Flow, namespace: str) -> Recollection:
    if not namespace:
        return Recollection()
    memory = flow.position.memory_of(namespace)
    most = MOST_AWAITING_SUMMARY if namespace in flow.summarised else MOST_MESSAGES
    rows = Message.objects.filter(session=session, namespace=namespace, turn__gte=memory.since)
    latest = rows.order_by("-turn", "-id").values_list("turn", "role", "text")[:most]
    messages = [
        Remembered(turn, role, text if role == Message.Role.USER else without_amounts(text))
        for turn, role, text in reversed(latest)
    ]
    return Recollection(memory.summary, messages)


def due_for_summary(flow: Flow, namespace: str, recollection: Recollection) -> list[Remembered]:
    """The messages to fold into the summary. The cut falls between turns, so no reply loses its question."""
    if namespace not in flow.summarised:
        return []
    at, keeping = flow.summarised[namespace]
    messages = recollection.messages
    return [each for each in messages if each.turn < messages[-keeping].turn] if len(messages) >= at else []


def summarise(caller: Caller, step: str, earlier: str, messages: Sequence[Remembered]) -> Memory | None:
    """The memory that replaces these messages, or None to leave them as they are until the next turn."""
    lines = [f"Summary so far: {earlier}"] * bool(earlier) + [f"{each.role}: {each.text}" for each in messages]
    request = Request(prompt(Path(__file__).parent, "summary"), (Said("user", "\n\n".join(lines)),), temperature=0)
    try:
        answer, row = caller.ask(request, tier="intake", step=step, purpose=ModelCall.Purpose.SUMMARY, retry=False)
    except Failure:
        return None
    if not 0 < len(answer.text) <= LONGEST_SUMMARY:
        row.outcome = ModelCall.Outcome.UNREADABLE
        return None
    return Memory(since=messages[-1].turn + 1, summary=privacy.screen(answer.text)[0])
