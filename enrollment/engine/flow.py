"""A flow: its steps, the tools that they share, and which of them handles each call."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, ClassVar, TypeVar

from pydantic import ValidationError

from enrollment.engine.controls import Button, Control
from enrollment.engine.repairs import Accept, Decline, Repairs
from enrollment.engine.steps import BaseFlow, BaseStep, Handler
from enrollment.engine.tools import StoredCall, Tool

logger = logging.getLogger(__name__)

Owner = TypeVar("Owner", bound=BaseFlow | Handler)
Value = TypeVar("Value")
Json = dict[str, Any]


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

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        if self.position.proposal:
            controls += [Button("Yes", Accept(), style="primary"), Button("No", Decline())]
        controls += [Button(call.describe(self), call) for call in self.revive(self.position.offers)]
        return [*controls, *self.current.controls()]
