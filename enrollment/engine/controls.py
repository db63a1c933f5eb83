"""The buttons and forms that come with a question. Each one makes a tool call."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from enrollment.engine.tools import Tool

SAVE = "Save"


@dataclass(frozen=True)
class Button:
    label: str
    call: Tool
    detail: str = ""
    style: Literal["choice", "primary", "quiet"] = "choice"
    #: Whether it first saves what was entered in the step's open forms. Without it, it answers in their place.
    saves: bool = False


def as_typed(text: str) -> list[str]:
    """A label's words, however someone would type them. A question mark is kept, as it makes a question of a label."""
    return re.findall(r"\d[\d,.]*\d|[^\s.,:!\"“”()]+", re.sub("['’]", "", text.casefold()).replace("×", "x"))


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
    #: Its group is a blank row for those who need one more, so it starts folded.
    spare: bool = False

    def in_row(self, path: str, group: str, *, spare: bool = False) -> "Field":
        """As one of the fields of a list's item, such as `people.0`."""
        return replace(self, name=f"{path}.{self.name}", group=group, spare=spare)

    #: For radio buttons: (value, note) pairs, such as each option's price.
    notes: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Form:
    """Forms with the same `submit` share one button, which makes their calls in the order that they are listed."""

    tool: type[Tool]
    fields: tuple[Field, ...]
    submit: str = SAVE
    #: With a title, the form starts folded under it.
    folded: str = ""
    #: Shown with its fields, and folded with them. A form of nothing else is a menu.
    buttons: tuple[Button, ...] = ()


Control = Button | Form
