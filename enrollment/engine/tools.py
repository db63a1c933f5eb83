"""A tool call is the one thing that a button, a form, a model and the built-in interpreter all produce."""

import re
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, WithJsonSchema


def _plain_number(value: object) -> object:
    """Forms send what people type, such as "$1,200" or "70%"."""
    if isinstance(value, str):
        value = value.strip().removeprefix("$").removesuffix("%").strip()
        if re.fullmatch(r"-?\d{1,3}(,\d{3})+(\.\d*)?", value):
            value = value.replace(",", "")
        if not re.fullmatch(r"-?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})", value):
            raise ValueError("it is not a number")
    elif isinstance(value, int | float) and not -1e30 < value < 1e30:
        raise ValueError("it is too large")
    return value


# Pydantic's own schema for Decimal has a look-around pattern, which strict tool schemas forbid.
Number = Annotated[Decimal, BeforeValidator(_plain_number), WithJsonSchema({"type": "number"})]
ShortText = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120), WithJsonSchema({"type": "string"})
]


class Arguments(BaseModel):
    """A tool's arguments, or one object among them."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Tool(Arguments):
    """The docstring of a subclass is what a model reads. An optional field's default must be None."""

    tool_name: ClassVar[str]
    #: Changes no answer, so it is safe at any step.
    aside: ClassVar[bool] = False
    #: Gives consent, so it counts only alone, and only from a button or from words that code recognises.
    binding: ClassVar[bool] = False

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls.tool_name = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()

    def describe(self, flow: Any) -> str:
        """The call as the user would say it, in plain text, for the transcript and for "Did you mean...?"."""
        return self.tool_name.replace("_", " ").capitalize()


class Aside(Tool):
    aside = True


class Handover(Tool):
    """A call that only another step can make, with `Go(hand=...)`. No model, button or form can reach it."""


class StoredCall(BaseModel):
    """A call kept for a later turn."""

    tool: str
    arguments: dict[str, Any]

    @classmethod
    def of(cls, call: Tool) -> "StoredCall":
        return cls(tool=call.tool_name, arguments=call.model_dump(mode="json", exclude_none=True))
