"""The scenario file format. docs/replay.md describes it."""

import json
from datetime import date
from pathlib import Path
from typing import Annotated, Any

from django.conf import settings
from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag, ValidationError, field_validator

from policy.plan_file.quotes import InventedEmployee

DEFAULT_FILE = Path(__file__).parent / "scenarios" / "family-22-turns.json"

IsoDate = Annotated[
    date,
    BeforeValidator(lambda value: date.fromisoformat(value) if isinstance(value, str) else value),
    Field(ge=date(1900, 1, 1), le=date(2999, 12, 31)),
]


class UnusableScenario(Exception):
    """The text names the file, the field and the cause."""


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Expectation(Strict):
    step: str | None = None
    says: list[str] = []
    never_says: list[str] = []
    state: dict[str, Any] = {}


class ScriptedTurn(Strict):
    say: str
    expect: Expectation = Expectation()
    rubric: str = ""
    wait_minutes: float = Field(default=0, ge=0, le=10_000_000)
    today: IsoDate | None = None
    new_session: bool = False


class Scenario(Strict):
    name: str = ""
    flow: str = "benefits"
    #: A plan file, in place of the demo's own employer. `read` finds it beside the scenario's file or from here.
    plans: Annotated[Path, Field(strict=False)] | None = None
    #: An ID, or a person to invent.
    employee: Annotated[
        Annotated[str, Tag("(ID)")] | Annotated[InventedEmployee, Tag("(object)")],
        Discriminator(lambda value: "(ID)" if isinstance(value, str) else "(object)"),
    ] = "E-1042"
    today: IsoDate | None = None
    turns: list[ScriptedTurn] = Field(min_length=1)

    @field_validator("flow")
    @classmethod
    def is_registered(cls, flow: str) -> str:
        if flow not in settings.CHAT_FLOWS:
            raise ValueError(f"there is no flow named {flow!r}; the flows are {', '.join(settings.CHAT_FLOWS)}")
        return flow


def read(path: Path) -> list[Scenario]:
    try:
        content = json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise UnusableScenario(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise UnusableScenario(f"{path}: not valid JSON in UTF-8: {error}") from error
    if content == []:
        raise UnusableScenario(f"{path}: the list holds no scenario")

    scenarios = []
    for index, item in enumerate(content if isinstance(content, list) else [content]):
        try:
            scenario = Scenario.model_validate(item)
        except ValidationError as error:
            prefix = [index] if isinstance(content, list) else []
            faults = (f"{path}: {_path([*prefix, *each['loc']])}: {_cause(each)}" for each in error.errors())
            raise UnusableScenario("\n".join(faults)) from error
        plans = scenario.plans
        if plans and (path.parent / plans).is_file():
            plans = path.parent / plans
        name = scenario.name or f"{path.name} #{index + 1}"
        scenarios.append(scenario.model_copy(update={"name": name, "plans": plans}))
    return scenarios


def _path(location: list[int | str]) -> str:
    parts = (part for part in location if not str(part).startswith("("))
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in parts).lstrip(".") or "top level"


def _cause(error: Any) -> str:
    plain = {"extra_forbidden": "unknown field", "model_type": "should be an object", "missing": "is required"}
    return plain.get(error["type"], str(error["msg"]).removeprefix("Value error, "))
