"""A flow is a registry of steps, together with one conversation's state."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, ClassVar, Self, TypeVar, cast

from pydantic import ValidationError

from enrollment.engine.controls import Button, Control
from enrollment.engine.markdown import digest
from enrollment.engine.outcomes import Effect, Outcome, Reply
from enrollment.engine.position import Position, Snapshot
from enrollment.engine.repairs import Accept, Decline, Repairs
from enrollment.engine.steps import BaseStep, EndStep, Handler, State, Step
from enrollment.engine.tools import StoredCall, Tool

Owner = TypeVar("Owner", bound="Flow | Handler")
Value = TypeVar("Value")
StepT = TypeVar("StepT", bound=BaseStep[Any])
Json = dict[str, Any]


def derived(method: Callable[[Owner], Value]) -> Callable[[Owner], Value]:
    """Remember a flow's or a step's result until any state changes."""

    @wraps(method)
    def remembered(self: Owner) -> Value:
        cache = (self if isinstance(self, Flow) else self.flow).cache
        key = (method, type(self))
        if key not in cache:
            cache[key] = method(self)
        return cast(Value, cache[key])

    return remembered


class Flow:
    #: A new conversation starts at the first. Order does not constrain transitions.
    step_classes: ClassVar[Sequence[type[BaseStep[Any]]]] = ()
    #: Handlers whose tools work at every step.
    shared: ClassVar[Sequence[type[Handler]]] = (Repairs,)
    #: Namespaces that are summarised: (at this many messages, keeping this many).
    summarised: ClassVar[Mapping[str, tuple[int, int]]] = {}
    #: Who answers when the user asks for a person.
    staff: ClassVar[str] = "a person"

    tools: ClassVar[dict[str, type[Tool]]]
    owners: ClassVar[dict[type[Tool], type[Handler]]]
    _receivers: ClassVar[dict[type[Tool], type[Handler]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._receivers = {tool: owner for owner in (*cls.shared, *cls.step_classes) for tool in owner.receivers}
        cls.owners = {tool: owner for tool, owner in cls._receivers.items() if tool in owner.handlers}
        cls.tools = {tool.tool_name: tool for tool in cls.owners}

    def __init__(self, position: Position | None = None, saved: Mapping[str, Json] | None = None) -> None:
        self.position = position or Position(step=self.step_classes[0].name)
        self.steps = {step.name: step(self) for step in self.step_classes}
        self.saved: dict[str, Json] = dict(saved or {})
        #: What this turn has asked to have stored so far.
        self.effects: list[Effect] = []
        self.cache: dict[object, object] = {}
        self._states: dict[str, State] = {}

    def fork(self) -> Self:
        """A copy to try calls on. What a subclass adds is shared with it, so that must be read-only."""
        twin = copy.copy(self)
        Flow.__init__(twin, self.position.model_copy(deep=True), self.saved)
        twin._states.update(self._states)
        return twin

    # State

    def __getitem__(self, step: type[StepT]) -> StepT:
        return cast(StepT, self.steps[step.name])

    def state_of(self, step: BaseStep[Any]) -> State:
        if step.name in self.saved:
            if step.name not in self._states:
                self._states[step.name] = step.state_class.model_validate(self.saved[step.name])
            return self._states[step.name]
        if step not in self.cache:
            self.cache[step] = step.initial_state()
        return cast(State, self.cache[step])

    def store(self, name: str, state: State) -> None:
        self.saved[name] = state.model_dump(mode="json", exclude_defaults=True)
        self._states[name] = state
        self.cache.clear()

    def discard(self, names: Iterable[str]) -> None:
        for name in list(names):
            self.saved.pop(name, None)
            self._states.pop(name, None)
        self.cache.clear()

    def restore(self, snapshot: Snapshot) -> None:
        self.discard(snapshot.states)
        self.saved.update({name: state for name, state in snapshot.states.items() if state is not None})
        self.position.deferred = snapshot.deferred

    def roll_back(self, saved: Mapping[str, Json]) -> None:
        self.discard(self.saved)
        self.saved.update(saved)

    def clear(self) -> None:
        self.discard(self.saved)
        self.position.deferred, self.position.shown = [], {}
        self.forget()

    def forget(self) -> None:
        self.position.memory, self.position.forgotten_at = {}, self.position.turn

    # Where things stand

    @property
    def current(self) -> Step[Any]:
        return cast(Step[Any], self.steps[self.position.step])

    @property
    def has_ended(self) -> bool:
        return isinstance(self.current, EndStep)

    def owner_of(self, call: Tool) -> Handler:
        owner = self._receivers[type(call)]
        return self.steps[owner.name] if issubclass(owner, BaseStep) else owner(self)

    def revive(self, stored: Iterable[StoredCall]) -> list[Tool]:
        """Stored calls as tools again. One that a later release no longer understands is dropped."""
        calls = []
        for call in stored:
            try:
                calls.append(self.tools[call.tool].model_validate(call.arguments))
            except (KeyError, ValidationError):
                continue
        return calls

    @property
    def last_call(self) -> Tool | None:
        return next(iter(self.revive(filter(None, [self.position.last_call]))), None)

    def has_seen(self, step: Step[Any]) -> bool:
        """Whether the user was shown this step's disclosure exactly as it stands now."""
        disclosure = step.disclosure()
        return not disclosure or self.position.shown.get(step.name) == digest(disclosure)

    def controls(self) -> list[Control]:
        controls: list[Control] = []
        if self.position.proposal:
            controls += [Button("Yes", Accept(), style="primary"), Button("No", Decline())]
        controls += [Button(call.describe(self), call) for call in self.revive(self.position.offers)]
        return [*controls, *self.current.controls()]

    # What a flow may override

    def greeting(self) -> str:
        return ""

    def summary(self) -> str:
        return "Nothing has been decided yet."

    def farewell(self) -> str:
        return "Your answers are saved. Come back whenever you like."

    def welcome_back(self) -> str:
        return "You were away for a while, so I've checked everything again. Your answers are kept."

    def ask_person(self, question: str) -> Outcome:
        return Reply("I can't reach a person from here.")

    def detour(self) -> Outcome | None:
        """Asked before and after each turn: has something changed that means we cannot stay here?"""
        return None

    def why_here(self) -> str:
        """Said on entering a step, if its earlier answer no longer holds."""
        return ""

    def may_visit(self, step: Step[Any]) -> bool:
        return step.applies() and step.is_ready() and not isinstance(step, EndStep)

    def previous_step(self) -> Step[Any] | None:
        steps = list(self.steps.values())
        earlier = reversed(steps[: steps.index(self.current)])
        return next((step for step in earlier if isinstance(step, Step) and self.may_visit(step)), None)
