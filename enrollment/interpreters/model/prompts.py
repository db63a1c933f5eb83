"""What one step tells a model, and the tools that it offers."""

import json
from functools import cache
from pathlib import Path
from typing import Any, Literal

from pydantic import create_model

from enrollment.engine import EndStep, Flow, Step, Tool
from enrollment.engine.flow import Json
from enrollment.engine.markdown import bullets
from enrollment.engine.repairs import Decline


class HandOff(Tool):
    """The message gives or changes an answer that belongs to another step. That step will read it."""

    step: str


@cache
def prompt(folder: Path, name: str) -> str:
    return (folder / f"{name}.md").read_text(encoding="utf-8").strip()


def instructions(folder: Path, step: str, shared_facts: str, step_facts: str) -> str:
    """What changes least comes first, so that a server can cache it."""
    return "\n\n".join(
        [
            prompt(folder, "role"),
            f"# Facts for every step\n\n{shared_facts}",
            prompt(folder, step),
            f"# Facts for this step\n\n{step_facts}",
        ]
    )


def as_json(facts: Json) -> str:
    return json.dumps(facts, ensure_ascii=False, default=str, separators=(",", ":"))


def step_titles(flow: Flow) -> dict[str, str]:
    return {step.name: step.title for step in _answerable(type(flow))}


def facts_of(step: Step[Any]) -> Json:
    """A step that is handed a message too early has no facts yet. Its calls are kept until it is ready."""
    return step.facts() if step.is_ready() else {}


def situation(flow: Flow, step: Step[Any], summary: str) -> Json:
    facts = Json()
    if step is not flow.current:
        facts["handed_over_from"] = flow.current.title
    elif proposed := flow.revive(flow.position.proposal):
        own = [call for call in proposed if isinstance(by := flow.owner_of(call), Step) and by.memory == step.memory]
        facts["awaiting_yes_or_no_to"] = [call.describe(flow) for call in own] or "something outside this step"
    else:
        facts["open_question"] = step.question()
    return facts | ({"summary_of_earlier_messages": summary} if summary else {})


def tools_of(flow: Flow, step: Step[Any]) -> dict[str, type[Tool]]:
    """Its own tools, the shared ones, and a way to hand the message on, which a message can use only once."""
    shared = shared_tools(type(flow))
    if step is not flow.current:
        tools = [*step.handlers]
    elif isinstance(step, EndStep):
        tools = [*step.handlers, *step.reopened_by, *(tool for tool in shared if tool.aside)]
    else:
        tools = [*step.handlers, *shared, *_hand_off(_others(flow, step))]
    return {tool.tool_name: tool for tool in tools}


def shared_tools(flow: type[Flow]) -> list[type[Tool]]:
    """A plain yes or no to a proposal is read by code, and shared consent is never a model's to give."""
    return [tool for handler in flow.shared for tool in handler.handlers if not tool.binding and tool is not Decline]


def _answerable(flow: type[Flow]) -> list[type[Step[Any]]]:
    return [step for step in flow.step_classes if issubclass(step, Step) and step.handlers]


def _others(flow: Flow, here: Step[Any]) -> tuple[tuple[str, str], ...]:
    """Each other step that can take an answer, with the names of its tools."""
    steps = (step for step in _answerable(type(flow)) if step.name != here.name)
    tools = ((step.name, ", ".join(tool.tool_name for tool in step.handlers if not tool.binding)) for step in steps)
    return tuple((name, names) for name, names in tools if names)


@cache
def _hand_off(others: tuple[tuple[str, str], ...]) -> list[type[HandOff]]:
    if not others:
        return []
    choices: Any = Literal[tuple(name for name, _ in others)]
    can_do = bullets(f"{name}: {tools}" for name, tools in others)
    doc = f"{HandOff.__doc__} The steps, with what each can do:\n{can_do}"
    return [create_model(HandOff.__name__, __base__=HandOff, __doc__=doc, step=(choices, ...))]
