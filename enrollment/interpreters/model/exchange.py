"""What goes to a model and what comes back, free of the SDK."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from enrollment.engine.flow import Json
from enrollment.models import ModelCall

Outcome = ModelCall.Outcome

# Reasoning counts against this, so it is far more than any reply needs.
MOST_OUTPUT_TOKENS = 4000


class Model(NamedTuple):
    name: str
    #: Blank for a model that does not reason.
    effort: str = ""

    @classmethod
    def parse(cls, setting: str) -> Self:
        """Only a known effort ends the name, since local servers have names such as "llama3:8b"."""
        name, _, effort = setting.strip().rpartition(":")
        is_effort = name and effort in ("none", "minimal", "low", "medium", "high", "xhigh", "max")
        return cls(name, effort) if is_effort else cls(setting.strip())


class Said(NamedTuple):
    role: str
    text: str


@dataclass(frozen=True)
class Request:
    instructions: str
    messages: tuple[Said, ...]
    tools: tuple[Json, ...] = ()
    must_call: bool = False
    temperature: float | None = None

    def body(self, model: Model) -> Json:
        body: Json = {
            "instructions": self.instructions,
            "input": [{"type": "message", "role": role, "content": text} for role, text in self.messages],
            "max_output_tokens": MOST_OUTPUT_TOKENS,
        }
        if self.tools:
            body |= {"tools": self.tools, "tool_choice": "required" if self.must_call else "auto"}
        if model.effort:
            body["reasoning"] = {"effort": model.effort}
        elif self.temperature is not None:
            body["temperature"] = self.temperature
        return body


class RawCall(NamedTuple):
    name: str
    arguments: str


@dataclass(frozen=True)
class ModelReply:
    text: str = ""
    calls: tuple[RawCall, ...] = ()
    input_tokens: int = 0
    output_tokens: int = 0
    #: Why it cannot be used, although it arrived and was paid for.
    flaw: Outcome | None = None
    #: What the server said of the flaw. Like a failure's detail, it is never logged.
    detail: str = ""


class Failure(Exception):
    """No usable answer. `detail` is the server's own words, which may quote the request, so it is never logged."""

    def __init__(self, outcome: Outcome, *, status: int = 0, detail: str = "", retry_after: float = 0) -> None:
        super().__init__(outcome.label)
        self.outcome, self.status, self.detail, self.retry_after = outcome, status, detail, retry_after
