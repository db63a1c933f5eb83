"""What calls would store, found by making them on a copy of the conversation.

Two readings can differ in form and agree in effect: "Sam" and "Sam Rivera", or an amount with and without "a year".
"""

from collections.abc import Iterator, Sequence
from copy import copy as shallow_copy
from typing import Any

from pydantic import BaseModel

from enrollment.engine import Flow, Reading, Tool, Turn

Stored = dict[tuple[object, ...], Any]


class Rehearsal:
    def __init__(self, flow: Flow, calls: Sequence[Tool]) -> None:
        copy = _fork(flow)
        turn = Turn(copy).take(Reading(calls=tuple(calls)))
        self.effects = turn.effects
        self._flow, self._copy, self._changed = flow, copy, turn.changed_steps
        self._deferred = [call for call in copy.position.deferred if call not in flow.position.deferred]

    @property
    def stores_nothing(self) -> bool:
        return not (self._changed or self.effects or self._deferred)

    def is_part_of(self, other: "Rehearsal") -> bool:
        """Whether everything that these calls store, the other's would store too."""
        before, mine, theirs = (_stored(flow, self._changed) for flow in (self._flow, self._copy, other._copy))
        changes = (path for path in before.keys() | mine.keys() if before.get(path) != mine.get(path))
        return (
            all(mine.get(path) == theirs.get(path) for path in changes)
            and all(effect in other.effects for effect in self.effects)
            and all(call in other._deferred for call in self._deferred)
        )


def _fork(flow: Flow) -> Flow:
    fork = shallow_copy(flow)
    Flow.__init__(fork, flow.position.model_copy(deep=True), flow.saved)
    return fork


def _stored(flow: Flow, steps: Sequence[str]) -> Stored:
    return dict(field for name in steps for field in _fields(flow.state_of(flow.steps[name]), (name,)))


def _fields(value: Any, path: tuple[object, ...]) -> Iterator[tuple[tuple[object, ...], Any]]:
    if isinstance(value, BaseModel | dict):
        for key, item in dict(value).items():
            yield from _fields(item, (*path, key))
    else:
        yield path, _AnyOrder(value) if isinstance(value, list | tuple) else value


class _AnyOrder(list[Any]):
    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, list) and len(self) == len(other) and all(self.count(x) == other.count(x) for x in self)
        )

    def __ne__(self, other: object) -> bool:
        return not self == other
