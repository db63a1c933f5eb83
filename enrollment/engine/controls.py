"""The buttons and forms that come with a question. Each one makes a tool call."""

from dataclasses import dataclass
from typing import Literal

from enrollment.engine.tools import Tool


@dataclass(frozen=True)
class Button:
    label: str
    call: Tool
    detail: str = ""
    style: Literal["choice", "primary", "quiet"] = "choice"


@dataclass(frozen=True)
class Field:
    """`name` is a path into the tool's arguments, such as `people.0.name`. A blank field is left out."""

    name: str
    label: str
    kind: Literal["text", "money", "number", "date", "select", "radio", "checkboxes", "hidden"] = "text"
    #: (value, label) pairs. For a text field they are suggestions.
    options: tuple[tuple[str, str], ...] = ()
    value: str | tuple[str, ...] = ""
    required: bool = False
    #: Neighbouring fields with one group share a fieldset of that name.
    group: str = ""


@dataclass(frozen=True)
class Form:
    tool: type[Tool]
    fields: tuple[Field, ...]
    submit: str = "Save"
    #: With a title, the form starts folded under it.
    folded: str = ""


Control = Button | Form
