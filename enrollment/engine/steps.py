"""Steps own their state and handle their own tools. `BaseFlow` holds them, for one conversation."""

import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, cast, get_args

from pydantic import BaseModel, ConfigDict

from enrollment.engine.controls import Control
from enrollment.engine.markdown import digest, escape
from enrollment.engine.outcomes import Effect, Outcome, Reply
from enrollment.engine.position import Position, Snapshot
from enrollment.engine.tools import Handover, Tool

Method = TypeVar("Method", bound=Callable[..., Outcome])


def handles(tool: type[Tool]) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        method.__dict__["handled_tool"] = tool
        return method

    return mark


class Handler:
    """Anything with `@handles` methods: a step, or tools that every step shares."""

    #: The method for each tool that a user can call.
    handlers: ClassVar[dict[type[Tool], str]] = {}
    #: The same, with its handovers too.
    receivers: ClassVar[dict[type[Tool], str]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {member.handled_tool: name for name, member in vars(cls).items() if hasattr(member, "handled_tool")}
        cls.receivers = cls.receivers | own
        cls.handlers = {tool: name for tool, name in cls.receivers.items() if not issubclass(tool, Handover)}

    def __init__(self, flow: "BaseFlow") -> None:
        self.flow = flow

    def handle(self, call: Tool) -> Outcome:
        return cast(Outcome, getattr(self, self.receivers[type(call)])(call))


class State(BaseModel):
    """Stored as JSON. Every field needs a default, so that state saved before it was added still opens."""

    model_config = ConfigDict(frozen=True)


StateT = TypeVar("StateT", bound=State)


class BaseStep(Handler, Generic[StateT]):
    name: ClassVar[str]
    state_class: ClassVar[type[State]] = State

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            for argument in get_args(base):
                if isinstance(argument, type) and issubclass(argument, State):
                    cls.state_class = argument

    @property
    def state(self) -> StateT:
        return cast(StateT, self.flow.state_of(self))

    def initial_state(self) -> StateT:
        """The state until something is saved."""
        return cast(StateT, self.state_class())

    def save(self, **changes: Any) -> None:
        self.flow.store(self.name, self.state.model_copy(update=changes))

    def applies(self) -> bool:
        return True

    def is_complete(self) -> bool:
        return False


class LogicStep(BaseStep[StateT]):
    """Runs as soon as it is reached, and never sees a model."""

    def run(self) -> Outcome:
        raise NotImplementedError


class Step(BaseStep[StateT]):
    """Asks, and waits for the user."""

    title: ClassVar[str]
    #: The namespace of messages that a model sees at this step.
    memory: ClassVar[str] = ""
    clears_memory: ClassVar[bool] = True
    tier: ClassVar[str] = "elections"
    temperature: ClassVar[float | None] = None
    #: Asked when a message seems to give consent, but not plainly.
    consent_question: ClassVar[str] = "Shall I go ahead?"

    def heading(self) -> str:
        """Its title for this user."""
        return self.title

    def question(self) -> str:
        """The open question, short enough to repeat after every aside."""
        raise NotImplementedError

    def introduction(self) -> str:
        """Said once on entry, before the disclosure and the question."""
        return ""

    def disclosure(self) -> str:
        """What the user must have seen before answering. It is shown again whenever its text changes."""
        return ""

    def recap_title(self) -> str:
        """With a title, a disclosure that was seen before shows only its changed lines, and the whole under this."""
        return ""

    def terms(self) -> str:
        """What consent here agrees to. It stands above the button that gives it. Put it in the disclosure too."""
        return ""

    def ask_consent(self, call: Tool) -> str:
        """For a step that takes more than one kind of consent."""
        return self.consent_question

    def controls(self) -> Sequence[Control]:
        return ()

    def example(self) -> str:
        """A hint at what to type, for when a message was not understood."""
        return ""

    def facts(self) -> dict[str, Any]:
        """All that a model is told of the case at this step, as JSON values."""
        return {}

    def is_ready(self) -> bool:
        """Whether it can take an answer now. An answer that comes too early is kept until it can."""
        return True

    def postpones(self, call: Tool) -> str:
        """What to say if this call has to wait, or nothing if it can be taken now."""
        if self.is_ready():
            return ""
        return f"I'll come back to that once I know a little more: {escape(call.describe(self.flow))}."

    def leave(self) -> str | None:
        """Called as the conversation moves to another step: drop half an answer here, and return what to say of it."""
        return None


class EndStep(Step[StateT]):
    """Where a conversation stops. Asides are still answered."""

    #: Tools that may take the conversation up again.
    reopened_by: ClassVar[tuple[type[Tool], ...]] = ()


StepT = TypeVar("StepT", bound=BaseStep[Any])


class BaseFlow:
    """All that a step may ask of any flow: the other steps, their state, and where the conversation stands."""

    #: A new conversation starts at the first. Order does not constrain transitions.
    step_classes: ClassVar[Sequence[type[BaseStep[Any]]]] = ()
    #: Who answers when the user asks for a person.
    staff: ClassVar[str] = "a person"

    def __init__(self, position: Position | None = None, saved: Mapping[str, dict[str, Any]] | None = None) -> None:
        self.position = position or Position(step=self.step_classes[0].name)
        self.steps = {step.name: step(self) for step in self.step_classes}
        self.saved: dict[str, dict[str, Any]] = dict(saved or {})
        #: What this turn has asked to have stored so far.
        self.effects: list[Effect] = []
        self.cache: dict[object, Any] = {}
        self._states: dict[str, State] = {}
        self._said: set[str] = set()

    def fork(self) -> Self:
        """A copy to try calls on. What a subclass adds is shared with it, so that must be read-only."""
        twin = copy.copy(self)
        BaseFlow.__init__(twin, self.position.model_copy(deep=True), self.saved)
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

    def roll_back(self, saved: Mapping[str, dict[str, Any]]) -> None:
        self.discard(self.saved)
        self.saved.update(saved)

    def clear(self) -> None:
        self.discard(self.saved)
        self.position.deferred, self.position.shown, self.position.shown_text = [], {}, {}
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

    @property
    def has_more_to_do(self) -> bool:
        """Whether the conversation should be resumed, and not begun again."""
        return not self.has_ended

    def has_seen(self, step: Step[Any]) -> bool:
        """Whether the user was shown this step's disclosure exactly as it stands now."""
        disclosure = step.disclosure()
        return not disclosure or self.position.shown.get(step.name) == digest(disclosure)

    def once(self, text: str) -> str:
        """The text, unless this turn has already said it."""
        is_new = text not in self._said
        self._said.add(text)
        return text if is_new else ""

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
