"""The privacy screen: what the chat must never store, log or send to a model is removed on the way in."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from decimal import Decimal
from enum import Enum
from typing import Any, TypeVar

from pydantic import BaseModel

from enrollment.engine import Reading
from enrollment.engine.markdown import listing
from enrollment.interpreters.privacy import health, names, numbers, phrases
from enrollment.interpreters.privacy.findings import REMOVED, Finding, Secret

CallT = TypeVar("CallT", bound=BaseModel)
#: Gives the names that must pass, such as those of the employer's plans. It is called only once something is found.
KnownNames = Callable[[], Iterable[str]]

_WORD = re.compile(r"\w+")
#: These hold names, or the catalog's codes such as "infertility". Only numbers are taken out of them.
_NAME_FIELDS = ("name", "names", "last_name", "who", "topic", "benefits", "plans")
#: The built-in interpreter may read these before they are dropped, since they say what a question is about.
_READ_BY_CODE = frozenset({Secret.HEALTH_DETAIL, Secret.PAY})
#: A question keeps these in a field that is never stored or sent, so that it can be answered.
_ANSWERED_BY_CODE = _READ_BY_CODE | {Secret.CONDITION, Secret.MEDICINE}


class SecretInNumberField(ValueError):
    """A field holds a secret number and nothing else. It has no room for a placeholder, so the call is turned away."""

    def __init__(self, secret: Secret) -> None:
        super().__init__(
            f"That number looks like {secret.value}, which I never need, so I haven't kept it. Nothing has changed."
        )


def screen(text: str, known: KnownNames = tuple) -> tuple[str, set[Secret]]:
    """The text with each secret replaced, and the kinds that were found."""
    return _without(text, _find(text, known))


def screen_and_read(
    text: str, read: Callable[[str], Reading], known: KnownNames = tuple
) -> tuple[str, Reading, set[Secret]]:
    """As `screen`, with the built-in reading. Nothing that was removed from the text is in what the reading stores."""
    findings = _find(text, known)
    kept, found = _without(text, findings)
    if not found:
        return kept, read(kept), found
    reading = read(_without(text, [each for each in findings if each.secret not in _READ_BY_CODE])[0])
    calls, guess, offers = (
        tuple(screen_call(call, known)[0] for call in part) for part in (reading.calls, reading.guess, reading.offers)
    )
    written = " ".join([reading.prose, *(call.model_dump_json() for call in (*calls, *guess, *offers))]).lower()
    is_quoted = any(text[start:end].lower() in written for start, end, _ in findings)
    reading = read(kept) if is_quoted else replace(reading, calls=calls, guess=guess, offers=offers)
    asked = _without(text, [each for each in findings if each.secret not in _ANSWERED_BY_CODE])[0]
    calls = tuple(call.model_copy(update=dict.fromkeys(_never_stored(call), asked)) for call in reading.calls)
    return kept, replace(reading, calls=calls), found


def _never_stored(call: BaseModel) -> list[str]:
    return [name for name, field in type(call).model_fields.items() if field.exclude]


def screen_call(call: CallT, known: KnownNames = tuple) -> tuple[CallT, set[Secret]]:
    """As `screen`, for every string in a button's or a form's call."""
    found: set[Secret] = set()
    return _screened(call, "", known, found), found


def notice(found: Collection[Secret]) -> str:
    if not found:
        return ""
    what = listing(secret.value for secret in Secret if secret in found)
    return (
        f"For your privacy, I removed what looked like {what} from your message. I never need that, and it isn't kept."
    )


def _find(text: str, known: KnownNames) -> list[Finding]:
    words = set(_WORD.findall(text.lower()))
    about_health = [*health.find(text, words), *phrases.find_health(text, words)]
    outside_names = names.outside_names(text, about_health, known()) if about_health else ()
    return [*numbers.find(text), *phrases.find_others(text, words), *outside_names]


def _without(text: str, findings: Iterable[Finding], placeholder: str = REMOVED) -> tuple[str, set[Secret]]:
    found: set[Secret] = set()
    pieces, done = [], 0
    for start, end, secret in sorted(findings, key=lambda each: (each.start, -each.end)):
        if end <= done:
            continue
        # Neighbours, such as a medicine and its dose, share one placeholder.
        if not found or text[done:start].strip():
            pieces += [text[done:start], placeholder]
        found.add(secret)
        done = end
    return "".join([*pieces, text[done:]]), found


def _screened(value: Any, field: str, known: KnownNames, found: set[Secret]) -> Any:
    if isinstance(value, BaseModel):
        fields = {name: _screened(each, name, known, found) for name, each in vars(value).items() if each is not None}
        return value.model_copy(update=fields) if found else value
    if isinstance(value, list | tuple):
        return type(value)(_screened(item, field, known, found) for item in value)
    if isinstance(value, str) and not isinstance(value, Enum):
        value, secrets = _name_alone(value) if field in _NAME_FIELDS else screen(value, known)
        found |= secrets
    elif isinstance(value, Decimal | int) and (finding := next(numbers.find(str(value)), None)):
        raise SecretInNumberField(finding.secret)
    return value


def _name_alone(typed: str) -> tuple[str, set[Secret]]:
    """Any word can be somebody's name, so only numbers are taken out. A placeholder would reach the carrier."""
    name, found = _without(typed, numbers.find(typed), placeholder="")
    if not found:
        return typed, found
    if not (name := " ".join(name.split()).strip(" ,;")):
        raise SecretInNumberField(found.pop())
    return name, found
