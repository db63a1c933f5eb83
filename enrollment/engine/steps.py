"""Steps own their state and handle their own tools."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar, cast, get_args

from pydantic import BaseModel, ConfigDict

from enrollment.engine.controls import Control
from enrollment.engine.markdown import escape
from enrollment.engine.outcomes import Outcome
from enrollment.engine.tools import Handover, Tool

if TYPE_CHECKING:
    from enrollment.engine.flow import Flow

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

    def __init__(self, flow: "Flow") -> None:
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

    def question(self) -> str:
        """The open question, short enough to repeat after every aside."""
        raise NotImplementedError

    def introduction(self) -> str:
        """Said once on entry, before the disclosure and the question."""
        return ""

    def disclosure(self) -> str:
        """What the user must have seen before answering. It is shown again whenever its text changes."""
        return ""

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
