"""The privacy screen: what the chat must never store, log or send to a model is removed on the way in."""

from collections.abc import Collection
from decimal import Decimal
from enum import Enum
from typing import Any, TypeVar

from pydantic import BaseModel

from enrollment.engine.markdown import listing
from enrollment.interpreters.privacy import health, numbers
from enrollment.interpreters.privacy.findings import REMOVED, Secret

CallT = TypeVar("CallT", bound=BaseModel)


class SecretInNumberField(ValueError):
    """A number has no room for a placeholder, so the whole call must be turned away."""


def screen(text: str) -> tuple[str, set[Secret]]:
    """The text with each secret replaced, and the kinds that were found."""
    found: set[Secret] = set()
    pieces, done = [], 0
    for start, end, secret in sorted([*numbers.find(text), *health.find(text)], key=lambda each: (each[0], -each[1])):
        if end <= done:
            continue
        # Neighbours, such as a medicine and its dose, share one placeholder.
        if not found or text[done:start].strip():
            pieces += [text[done:start], REMOVED]
        found.add(secret)
        done = end
    return "".join([*pieces, text[done:]]), found


def screen_call(call: CallT) -> tuple[CallT, set[Secret]]:
    """The same for every string in a button's or a form's call."""
    found: set[Secret] = set()
    return _screened(call, found), found


def _screened(value: Any, found: set[Secret]) -> Any:
    if isinstance(value, BaseModel):
        fields = {name: _screened(field, found) for name, field in vars(value).items() if field is not None}
        return value.model_copy(update=fields) if found else value
    if isinstance(value, list | tuple):
        return type(value)(_screened(item, found) for item in value)
    if isinstance(value, str) and not isinstance(value, Enum):
        value, secrets = screen(value)
        found |= secrets
    elif isinstance(value, Decimal | int) and (finding := next(numbers.find(str(value)), None)):
        raise SecretInNumberField(
            f"That number looks like {finding.secret.value}, which I never need, so I haven't kept it. "
            "Nothing has changed."
        )
    return value


def notice(found: Collection[Secret]) -> str:
    if not found:
        return ""
    what = listing(secret.value for secret in Secret if secret in found)
    return (
        f"For your privacy, I removed what looked like {what} from your message. I never need that, and it isn't kept."
    )
