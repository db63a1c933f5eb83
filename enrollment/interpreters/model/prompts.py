"""What one step tells a model, and the tools that it offers."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import create_model

from enrollment.engine import EndStep, Flow, Step, Tool
from enrollment.engine.repairs import Decline
from enrollment.interpreters.model.exchange import Json


class HandOff(Tool):
    """The message gives or changes an answer that belongs to another step. That step will read it."""

    step: str


@cache
def prompt(folder: Path, name: str) -> str:
    return (folder / f"{name}.md").read_text(encoding="utf-8").strip()


def instructions(folder: Path, step: Step[Any], shared_facts: Json, step_facts: Json) -> str:
    """What changes least comes first, so that a server can cache it."""
    return "\n\n".join(
        [
            prompt(folder, "role"),
            f"# Facts for every step\n\n{_json(shared_facts)}",
            prompt(folder, step.name),
            f"# Facts for this step\n\n{_json(step_facts)}",
        ]
    )


def _json(facts: Json) -> str:
    return json.dumps(facts, ensure_ascii=False, default=str, separators=(",", ":"))


def steps_of(flow: Flow) -> list[Json]:
    return [{"step": step.name, "title": step.title} for step in _answerable(type(flow))]


def facts_of(step: Step[Any]) -> Json:
    """A step that is handed a message too early has no facts yet. Its calls are kept until it is ready."""
    return step.facts() if step.is_ready() else {}


def situation(step: Step[Any], summary: str) -> Json:
    flow, facts = step.flow, Json()
    if step is not flow.current:
        facts["handed_over_from"] = flow.current.title
    elif proposed := flow.revive(flow.position.proposal):
        own = [call for call in proposed if isinstance(by := flow.owner_of(call), Step) and by.memory == step.memory]
        facts["awaiting_yes_or_no_to"] = [call.describe(flow) for call in own] or "something outside this step"
    else:
        facts["open_question"] = step.question()
    return facts | ({"summary_of_earlier_messages": summary} if summary else {})


def tools_of(step: Step[Any]) -> dict[str, type[Tool]]:
    """Its own tools, the shared ones, and a way to hand the message on, which a message can use only once."""
    flow = step.flow
    # A plain yes or no to a proposal is read by code, and shared consent is never a model's to give.
    shared = [tool for handler in flow.shared for tool in handler.handlers if not tool.binding and tool is not Decline]
    if step is not flow.current:
        tools = [*step.handlers]
    elif isinstance(step, EndStep):
        tools = [*step.handlers, *step.reopened_by, *(tool for tool in shared if tool.aside)]
    else:
        tools = [*step.handlers, *shared, *_hand_off(type(flow), step.name)]
    return {tool.tool_name: tool for tool in tools}


def _answerable(flow: type[Flow]) -> list[type[Step[Any]]]:
    return [step for step in flow.step_classes if issubclass(step, Step) and step.handlers]


@cache
def _hand_off(flow: type[Flow], here: str) -> list[type[HandOff]]:
    others = {
        step.name: [tool.tool_name for tool in step.handlers if not tool.binding]
        for step in _answerable(flow)
        if step.name != here
    }
    others = {name: tools for name, tools in others.items() if tools}
    if not others:
        return []
    can_do = "\n".join(f"- {name}: {', '.join(tools)}" for name, tools in others.items())
    choices: Any = Literal[tuple(others)]
    doc = f"{HandOff.__doc__} The steps, with what each can do:\n{can_do}"
    return [create_model(HandOff.__name__, __base__=HandOff, __doc__=doc, step=(choices, ...))]
