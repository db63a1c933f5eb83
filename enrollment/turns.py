"""The one path that writes a session: load, interpret with no transaction open, apply, then write once."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import date, timedelta
from enum import Enum, auto
from functools import partial
from itertools import groupby
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import Q
from django.utils import timezone

from enrollment import turnstile
from enrollment.engine import Flow, Position, Reading, Reply, Step, Tool, Turn
from enrollment.engine.markdown import paragraphs
from enrollment.interpreters import privacy
from enrollment.interpreters.model.interpreter import Interpretation, ModelInterpreter, is_wanted, release_connection
from enrollment.interpreters.privacy.findings import Secret
from enrollment.journeys import Conflict, Journey, Moment, Outdated, journey
from enrollment.models import ChatSession, Message, ModelCall, StepState
from policy.models import Employee
from policy.rules.text import visible

LONGEST_MESSAGE = 2000
MINUTE = timedelta(minutes=1)
CLAIM_POLL_SECONDS = 0.2
#: How long after the model's deadline a claim is taken to be that of a process that died.
CLAIM_GRACE_SECONDS = 3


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
    #: How many of a button's calls were made before one was refused.
    taken: int = 0
    #: The replies to any questions in the message.
    answers: Sequence[Reply] = ()

    @property
    def said(self) -> str:
        return paragraphs(*(message.text for message in self.messages if message.role == Message.Role.USER))

    @property
    def reply(self) -> str:
        return paragraphs(*(message.text for message in self.messages if message.role == Message.Role.ASSISTANT))


def start(
    flow_name: str,
    employee: Employee | None = None,
    *,
    previewed_by: User | None = None,
    preview_request: dict[str, Any] | None = None,
    today: date | None = None,
) -> Result:
    """Open a conversation. It becomes the one that the employee resumes; their records stay."""
    moment = Moment.current(today)
    session = ChatSession(
        flow=flow_name,
        employee=employee,
        previewed_by=previewed_by,
        preview_request=preview_request,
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


def close_chats(old_addresses: Mapping[int, str], **signal: Any) -> None:
    """Receives `address_changed`. Only a current chat opens, so whoever has the new address reads none of these."""
    current = ChatSession.objects.filter(employee__in=list(old_addresses), is_current=True)
    current.update(is_current=False, has_unsubmitted_answers=False)


def load(session: ChatSession, moment: Moment | None = None) -> Flow:
    """The conversation as it stands, against today's catalog. Loading writes nothing."""
    saved = dict(StepState.objects.filter(session_id=session.pk).values_list("step", "data"))
    position = Position.model_validate(session.position)
    flow: Flow = journey(session.flow).flow(session, position, saved, moment or Moment.current())
    return flow


def has_expired(session: ChatSession, moment: Moment) -> bool:
    return moment.now - session.last_active_at > timedelta(minutes=settings.CHAT_IDLE_MINUTES)


def take(
    session: ChatSession,
    message: str | Tool | tuple[Tool, ...],
    *,
    seen_version: int | None = None,
    request_key: str = "",
    today: date | None = None,
    rate_limited: bool = True,
    interpreter: str | None = None,
    signed_in_with: str = "",
) -> Result:
    """Take typed text, or the calls that a button made. Raises `Rejected` for an unusable message.

    `seen_version` is the version that the sender's page showed. `interpreter` is "builtin" or "model", and
    defaults to the model when one is configured.
    """
    message = _checked(message) if isinstance(message, str) else message
    moment = Moment.current(today, signed_in_with)
    seen = session.version if seen_version is None else seen_version
    if seen != session.version:
        return _repeated_or_stale(session, seen, request_key, moment)
    rate_fields = _check_rate_limit(session, moment, rate_limited)

    this_journey, flow, expired = journey(session.flow), load(session, moment), has_expired(session, moment)
    said, built_in, secrets = _screen_and_read(message, this_journey, flow)
    interpreted = Interpretation(built_in)

    def apply_to(flow: Flow) -> Result:
        excluded = _memory_to_exclude(interpreted, flow)
        turn = Turn(flow).take(interpreted.reading, notice=privacy.notice(secrets), expired=expired)

        fields = _session_fields(this_journey, flow) | rate_fields | {"last_active_at": moment.now, "claimed_by": ""}
        asked = Message(
            session=session,
            turn=flow.position.turn,
            role=Message.Role.USER,
            text=said,
            namespace="" if turn.namespace == excluded else turn.namespace,
            request_key=request_key,
        )
        with transaction.atomic():
            messages = _write(session, this_journey, turn, fields, [asked, *_replies(session, turn)])
            ModelCall.objects.bulk_create(interpreted.model_calls)
        for name, value in fields.items():
            setattr(session, name, value)
        return Result(Status.TAKEN, session, flow, messages, len(interpreted.model_calls), turn.taken, turn.answers)

    try:
        if not built_in.pressed and is_wanted(interpreter, flow, interpreted.reading):
            with turnstile.stepping_aside(), _claimed(session, request_key, rate_fields):
                interpreted = ModelInterpreter(
                    session,
                    flow,
                    said,
                    interpreted.reading,
                    prompt_folder=this_journey.prompts,
                    guards=this_journey.guards,
                    expired=expired,
                ).read(moment.today)
        try:
            return apply_to(flow)
        except Outdated:
            if session.employee:
                session.employee.refresh_from_db()
            return apply_to(load(session, Moment.current(today, signed_in_with)))
    except Conflict:
        ModelCall.objects.bulk_create(interpreted.model_calls)
        return _repeated_or_stale(session, seen, request_key, moment)


def _memory_to_exclude(interpreted: Interpretation, flow: Flow) -> str | None:
    """A message about another step's answer stays out of this step's memory, even if that step never acts on it."""
    here, owners = flow.current.memory, map(flow.owner_of, interpreted.reading.guess)
    guesses_elsewhere = any(isinstance(owner, Step) and owner.memory != here for owner in owners)
    return here if interpreted.handed_off or guesses_elsewhere else None


def _screen_and_read(
    message: str | Tool | tuple[Tool, ...], this_journey: Journey[Any], flow: Flow
) -> tuple[str, Reading, set[Secret]]:
    """What may be kept of the message, what code makes of it, and the kinds of secret that it held."""
    known = partial(this_journey.guards.known_names, flow)

    def read(text: str) -> Reading:
        button = flow.button_named(text)
        return Reading(calls=(button.call,), pressed=True) if button else this_journey.read(text, flow)

    try:
        if isinstance(message, str):
            return privacy.screen_and_read(message, read, known)
        screened = [privacy.screen_call(call, known) for call in ([message] if isinstance(message, Tool) else message)]
    except privacy.SecretInNumberField as error:
        raise Rejected(str(error)) from None
    calls, secrets = tuple(call for call, _ in screened), {secret for _, found in screened for secret in found}
    return "\n".join(call.describe(flow) for call in calls), Reading(calls=calls, pressed=True), secrets


def _checked(text: str) -> str:
    # This also drops a NUL and half of a surrogate pair, which a database may not store.
    text = visible(text.replace("\r\n", "\n")).strip()
    if not text:
        raise Rejected("That message was empty. Type something, or use the buttons.")
    if len(text) > LONGEST_MESSAGE:
        raise Rejected(
            f"That message has {len(text):,} characters, and I can take up to {LONGEST_MESSAGE:,}. "
            "Please shorten it. Nothing has changed."
        )
    return text


def _check_rate_limit(session: ChatSession, moment: Moment, rate_limited: bool) -> dict[str, Any]:
    """Raises `TooFast`, or returns the session's fields with this message counted."""
    if moment.now - session.minute_began_at >= MINUTE:
        return {"minute_began_at": moment.now, "turns_this_minute": 1}
    if rate_limited and session.turns_this_minute >= settings.CHAT_MESSAGES_PER_MINUTE:
        raise TooFast("That's a lot of messages in one minute. Please wait a moment, then send it again.")
    return {"turns_this_minute": session.turns_this_minute + 1}


@contextmanager
def _claimed(session: ChatSession, request_key: str, rate_fields: dict[str, Any]) -> Iterator[None]:
    """Claim the turn while a model reads it, so that a repeat of the request waits and makes no second call.

    Raises `Conflict` if the turn has been taken meanwhile.
    A different request does not wait: whichever writes first wins, and its write ends the claim.
    `rate_fields` is stored at once, so that the rate limit counts messages that are still with the model.
    """
    this_turn = ChatSession.objects.filter(pk=session.pk, version=session.version)
    while not this_turn.exclude(_held_by(request_key)).update(
        claimed_by=request_key, claimed_at=timezone.now(), **rate_fields
    ):
        if not this_turn.exists():
            raise Conflict
        release_connection()
        time.sleep(CLAIM_POLL_SECONDS)
    try:
        yield
    except Exception:
        with suppress(DatabaseError):
            this_turn.filter(claimed_by=request_key).update(claimed_by="")
        raise


def _held_by(request_key: str) -> Q:
    lapsed = timezone.now() - timedelta(seconds=settings.MODEL_DEADLINE_SECONDS + CLAIM_GRACE_SECONDS)
    return Q(claimed_by=request_key, claimed_at__gt=lapsed) if request_key else Q()


def _session_fields(this_journey: Journey[Any], flow: Flow) -> dict[str, Any]:
    position = flow.position
    stored = {"format": position.format} | position.model_dump(mode="json", exclude_defaults=True)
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
    this_journey.note_shown(session, turn.flow)
    return Message.objects.bulk_create(messages)


def _repeated_or_stale(session: ChatSession, seen: int, request_key: str, moment: Moment) -> Result:
    session.refresh_from_db()
    first = list(session.messages.filter(turn=seen + 1))
    if request_key and first and first[0].request_key == request_key:
        return Result(Status.REPEATED, session, load(session, moment), first)
    return Result(Status.STALE, session, load(session, moment))
