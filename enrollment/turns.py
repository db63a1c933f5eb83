"""The one path that writes a session: load, interpret with no transaction open, apply, then write once."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto
from itertools import groupby
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from enrollment.claims import claimed
from enrollment.engine import Flow, Position, Reading, Step, Tool, Turn
from enrollment.engine.markdown import paragraphs
from enrollment.interpreters import privacy
from enrollment.interpreters.model import interpreter as model
from enrollment.interpreters.model.interpreter import Interpretation
from enrollment.journeys import Conflict, Journey, Moment, journey
from enrollment.models import ChatSession, Message, ModelCall, StepState
from policy.models import Employee

LONGEST_MESSAGE = 2000
MINUTE = timedelta(minutes=1)


class Rejected(Exception):
    """The message was not taken, and nothing changed. The text says why, in words for the user."""


class TooFast(Rejected):
    pass


class Status(Enum):
    TAKEN = auto()
    #: The same request was already taken. The messages are that first reply.
    REPEATED = auto()
    #: The sender had not seen the latest turn, so nothing was applied.
    STALE = auto()


@dataclass(frozen=True)
class Result:
    status: Status
    session: ChatSession
    flow: Flow
    messages: list[Message] = field(default_factory=list)
    model_calls: int = 0

    @property
    def said(self) -> str:
        return paragraphs(*(message.text for message in self.messages if message.role == Message.Role.USER))

    @property
    def reply(self) -> str:
        return paragraphs(*(message.text for message in self.messages if message.role == Message.Role.ASSISTANT))


def start(
    flow_name: str, employee: Employee | None = None, *, previewed_by: User | None = None, today: date | None = None
) -> Result:
    """Open a conversation. It becomes the one that the employee resumes; their records stay."""
    moment = Moment.current(today)
    session = ChatSession(
        flow=flow_name,
        employee=employee,
        previewed_by=previewed_by,
        is_current=employee is not None and previewed_by is None,
        started_at=moment.now,
        last_active_at=moment.now,
        minute_began_at=moment.now,
    )
    turn = Turn(journey(flow_name).flow(session, None, {}, moment)).open()
    for name, value in _session_fields(journey(flow_name), turn.flow).items():
        setattr(session, name, value)
    others = ChatSession.objects.filter(flow=flow_name, employee=employee, is_current=True)
    try:
        with transaction.atomic():
            if session.is_current:
                others.update(is_current=False, has_unsubmitted_answers=False)
            session.save()
            messages = Message.objects.bulk_create(_replies(session, turn))
    except IntegrityError:
        # Another tab opened one at the same moment, and both can use that.
        session = others.get()
        return Result(Status.REPEATED, session, load(session, moment), list(session.messages.all()))
    return Result(Status.TAKEN, session, turn.flow, messages)


def load(session: ChatSession, moment: Moment | None = None) -> Flow:
    """The conversation as it stands, against today's catalog. Loading writes nothing."""
    saved = dict(StepState.objects.filter(session=session).values_list("step", "data"))
    position = Position.model_validate(session.position)
    flow: Flow = journey(session.flow).flow(session, position, saved, moment or Moment.current())
    return flow


def has_expired(session: ChatSession, moment: Moment) -> bool:
    return moment.now - session.last_active_at > timedelta(minutes=settings.CHAT_IDLE_MINUTES)


def take(
    session: ChatSession,
    message: str | Tool,
    *,
    seen_version: int | None = None,
    request_key: str = "",
    today: date | None = None,
    rate_limited: bool = True,
    interpreter: str | None = None,
) -> Result:
    """Take typed text, or the call that a button or a form made. Raises `Rejected` for an unusable message.

    `seen_version` is the version that the sender's page showed. `interpreter` is "builtin" or "model", and
    defaults to the model when one is configured.
    """
    message, secrets = _screened(message)
    moment = Moment.current(today)
    seen = session.version if seen_version is None else seen_version
    if seen != session.version:
        return _overtaken(session, seen, request_key, moment)
    pace = _pace(session, moment, rate_limited)

    this_journey, flow, woke = journey(session.flow), load(session, moment), has_expired(session, moment)
    said = message if isinstance(message, str) else message.describe(flow)
    heard = Interpretation(this_journey.read(said, flow) if isinstance(message, str) else Reading(calls=(message,)))
    try:
        if isinstance(message, str) and model.is_wanted(interpreter, flow, heard.reading):
            with claimed(session, request_key, pace):
                reader = model.ModelInterpreter(session, this_journey, flow, said, heard.reading, woke=woke)
                heard = reader.read(moment.today)
        barred = _memory_barred(heard, flow)
        turn = Turn(flow).take(heard.reading, notice=privacy.notice(secrets), woke=woke)

        fields = _session_fields(this_journey, flow) | pace | {"last_active_at": moment.now, "claimed_by": ""}
        asked = Message(
            session=session,
            turn=flow.position.turn,
            role=Message.Role.USER,
            text=said,
            namespace="" if turn.namespace == barred else turn.namespace,
            request_key=request_key,
        )
        with transaction.atomic():
            messages = _write(session, this_journey, turn, fields, [asked, *_replies(session, turn)])
            ModelCall.objects.bulk_create(heard.model_calls)
    except Conflict:
        ModelCall.objects.bulk_create(heard.model_calls)
        return _overtaken(session, seen, request_key, moment)
    for name, value in fields.items():
        setattr(session, name, value)
    return Result(Status.TAKEN, session, flow, messages, len(heard.model_calls))


def _memory_barred(heard: Interpretation, flow: Flow) -> str | None:
    """A message about another step's answer stays out of this step's memory, even if that step never acts on it."""
    here, owners = flow.current.memory, map(flow.owner_of, heard.reading.guess)
    guesses_elsewhere = any(isinstance(owner, Step) and owner.memory != here for owner in owners)
    return here if heard.handed_off or guesses_elsewhere else None


def _screened(message: str | Tool) -> tuple[str | Tool, set[privacy.Secret]]:
    try:
        return privacy.screen(_checked(message)) if isinstance(message, str) else privacy.screen_call(message)
    except privacy.SecretInNumberField as error:
        raise Rejected(str(error)) from None


def _checked(text: str) -> str:
    # PostgreSQL cannot store a NUL, and neither database can store half of a surrogate pair.
    text = text.replace("\r\n", "\n").replace("\0", "").encode(errors="replace").decode().strip()
    if not text:
        raise Rejected("That message was empty. Type something, or use the buttons.")
    if len(text) > LONGEST_MESSAGE:
        raise Rejected(
            f"That message has {len(text):,} characters, and I can take up to {LONGEST_MESSAGE:,}. "
            "Please shorten it. Nothing has changed."
        )
    return text


def _pace(session: ChatSession, moment: Moment, rate_limited: bool) -> dict[str, Any]:
    if moment.now - session.minute_began_at >= MINUTE:
        return {"minute_began_at": moment.now, "turns_this_minute": 1}
    if rate_limited and session.turns_this_minute >= settings.CHAT_MESSAGES_PER_MINUTE:
        raise TooFast("That's a lot of messages in one minute. Please wait a moment, then send it again.")
    return {"turns_this_minute": session.turns_this_minute + 1}


def _session_fields(this_journey: Journey[Any], flow: Flow) -> dict[str, Any]:
    position = flow.position
    stored = position.model_dump(mode="json", exclude_defaults=True)
    return {"step": position.step, "position": stored, "version": position.turn, **this_journey.session_fields(flow)}


def _replies(session: ChatSession, turn: Turn) -> list[Message]:
    return [
        Message(
            session=session,
            turn=turn.position.turn,
            role=Message.Role.ASSISTANT,
            text=paragraphs(*(part.text for part in parts)),
            namespace=namespace,
        )
        for namespace, parts in groupby(turn.parts, lambda part: part.namespace)
    ]


def _write(
    session: ChatSession, this_journey: Journey[Any], turn: Turn, fields: dict[str, Any], messages: list[Message]
) -> list[Message]:
    as_read = ChatSession.objects.filter(pk=session.pk, version=session.version, is_current=session.is_current)
    if not as_read.update(**fields):
        raise Conflict
    saved, changed = turn.flow.saved, turn.changed_steps
    if cleared := [name for name in changed if name not in saved]:
        StepState.objects.filter(session=session, step__in=cleared).delete()
    if states := [StepState(session=session, step=name, data=saved[name]) for name in changed if name in saved]:
        StepState.objects.bulk_create(
            states, update_conflicts=True, unique_fields=["session", "step"], update_fields=["data"]
        )
    for effect in turn.effects:
        this_journey.apply(effect, session, turn.flow)
    return Message.objects.bulk_create(messages)


def _overtaken(session: ChatSession, seen: int, request_key: str, moment: Moment) -> Result:
    session.refresh_from_db()
    first = list(session.messages.filter(turn=seen + 1))
    if request_key and first and first[0].request_key == request_key:
        return Result(Status.REPEATED, session, load(session, moment), first)
    return Result(Status.STALE, session, load(session, moment))
