"""A flow: its steps, the tools that they share, and which of them handles each call."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, ClassVar, TypeVar

from pydantic import ValidationError

from enrollment.engine.controls import Button, Control, Form, as_typed
from enrollment.engine.repairs import Accept, Decline, Repairs, Revisit, StartOver, Undo
from enrollment.engine.steps import BaseFlow, BaseStep, Handler, Step
from enrollment.engine.tools import StoredCall, Tool

logger = logging.getLogger(__name__)

Owner = TypeVar("Owner", bound=BaseFlow | Handler)
Value = TypeVar("Value")
Json = dict[str, Any]
_UNDO, _START_OVER = Button("Undo", Undo()), Button("Start over", StartOver())


def derived(method: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Remember a flow's or a step's result until any state changes."""

    @wraps(method)
    def remembered(self: Owner) -> Value:
        cache = (self if isinstance(self, BaseFlow) else self.flow).cache
        key = (method, type(self))
        if key not in cache:
            cache[key] = method(self)
        value: Value = cache[key]
        return value

    return remembered


class Flow(BaseFlow):
    """Subclass it and list the steps. It finds the handler of each tool."""

    #: Handlers whose tools work at every step.
    shared: ClassVar[Sequence[type[Handler]]] = (Repairs,)
    #: Namespaces that are summarised: (at this many messages, keeping this many).
    summarised: ClassVar[Mapping[str, tuple[int, int]]] = {}

    tools: ClassVar[dict[str, type[Tool]]]
    owners: ClassVar[dict[type[Tool], type[Handler]]]
    _receivers: ClassVar[dict[type[Tool], type[Handler]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._receivers = {tool: owner for owner in (*cls.shared, *cls.step_classes) for tool in owner.receivers}
        cls.owners = {tool: owner for tool, owner in cls._receivers.items() if tool in owner.handlers}
        cls.tools = {tool.tool_name: tool for tool in cls.owners}

    def owner_of(self, call: Tool) -> Handler:
        owner = self._receivers[type(call)]
        return self.steps[owner.name] if issubclass(owner, BaseStep) else owner(self)

    def revive(self, stored: Iterable[StoredCall]) -> list[Tool]:
        """Stored calls as tools again. One that a later release no longer understands is logged and dropped."""
        calls = []
        for call in stored:
            try:
                calls.append(self.tools[call.tool].model_validate(call.arguments))
            except (KeyError, ValidationError):
                # Its arguments, and so the error's text, may hold a name or an amount.
                logger.warning("A stored call to %s could not be read, and was dropped.", call.tool)
        return calls

    @property
    def last_call(self) -> Tool | None:
        return next(iter(self.revive(filter(None, [self.position.last_call]))), None)

    def open_question(self) -> str:
        return self.position.asked or ("" if self.has_ended else self.current.question())

    def controls(self) -> list[Control]:
        """What was just offered comes first. Until that is answered, no button gives consent."""
        position, own = self.position, list(self.step_controls())
        offered = [Button(call.describe(self), call) for call in self.revive(position.offers)]
        consents = [each for each in own if isinstance(each, Button) and each.call.binding]
        if position.proposal:
            offered = [Button("Yes", Accept(), style="primary"), Button("No", Decline()), *offered]
        elif consents and position.unanswered and position.offers:
            offered.append(Button("No", Decline()))
        else:
            consents = []
        labels = {each.label for each in (*offered, *consents)}
        return [*offered, *(each for each in own if isinstance(each, Form) or each.label not in labels)]

    def step_controls(self) -> Sequence[Control]:
        """A flow overrides this to add what it offers at several steps."""
        return self.current.controls()

    def toolbar(self) -> list[Button]:
        """The buttons beside the message box."""
        if self.has_ended:
            return []
        return [_UNDO, _START_OVER] if self.position.undo else [_START_OVER]

    def button_named(self, text: str) -> Button | None:
        """The button whose label was typed. If two share it, the words are left to the interpreter."""
        words, buttons = as_typed(text), self.toolbar()
        for control in self.controls():
            buttons += control.buttons if isinstance(control, Form) else [control]
        if named := [each for each in buttons if as_typed(each.label) == words]:
            return named[0] if all(each.call == named[0].call for each in named) else None
        # A side panel has one of these for each step.
        for step in self.steps.values() if words[:1] in (["change"], ["open"]) else ():
            if isinstance(step, Step) and as_typed(step.heading()) == words[1:] and self.may_visit(step):
                return Button(text, Revisit(step=step.name))
        return None
