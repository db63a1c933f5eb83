"""What calls would store, found by making them on a copy of the conversation.

Two readings can differ in form and agree in effect: "Sam" and "Sam Rivera", or an amount with and without "a year".
"""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from enrollment.engine import Flow, Reading, Tool, Turn

Path = tuple[object, ...]


class Rehearsal:
    def __init__(self, flow: Flow, calls: Sequence[Tool]) -> None:
        fork = flow.fork()
        turn = Turn(fork).take(Reading(calls=tuple(calls)))
        before, after = (_stored(each, turn.changed_steps) for each in (flow, fork))
        self.changes = {
            path: after.get(path) for path in before | after if not _same(before.get(path), after.get(path))
        }
        self.steps = set(turn.changed_steps)
        self.effects = turn.effects
        self.deferred = [call for call in fork.position.deferred if call not in flow.position.deferred]

    @property
    def stores_nothing(self) -> bool:
        return not (self.steps or self.effects or self.deferred)

    def is_part_of(self, other: "Rehearsal") -> bool:
        """Whether everything that these calls store, the other's would store too."""
        return (
            self.steps <= other.steps
            and all(path in other.changes and _same(value, other.changes[path]) for path, value in self.changes.items())
            and all(effect in other.effects for effect in self.effects)
            and all(call in other.deferred for call in self.deferred)
        )


def _stored(flow: Flow, steps: Sequence[str]) -> dict[Path, Any]:
    return dict(field for name in steps for field in _fields(flow.state_of(flow.steps[name]), (name,)))


def _fields(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, BaseModel | dict):
        for key, item in dict(value).items():
            yield from _fields(item, (*path, key))
    else:
        yield path, value


def _same(one: Any, other: Any) -> bool:
    """The order of a list, such as that of the children, is no difference."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(one.count(item) == other.count(item) for item in one)
    return bool(one == other)
