"""Which of a model's calls are applied, and which are put to the user first.

The model's word alone saves nothing. Code must find the same answer in the message: through the built-in
interpreter, or by tracing each argument to a plain instruction.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from enrollment.engine import Flow, Reading, Tool, Turn
from enrollment.interpreters.model.guards import Guards
from enrollment.interpreters.model.tracing import Words, is_open_ended, leaves

FieldPath = tuple[object, ...]


class Rehearsal:
    """What calls would store, found by making them on a copy of the conversation.

    Two readings can differ in form and agree in effect: "Sam" and "Sam Rivera", or an amount with and without "a year".
    """

    def __init__(self, flow: Flow, calls: Sequence[Tool]) -> None:
        fork = flow.fork()
        turn = Turn(fork).take(Reading(calls=tuple(calls)))
        before, after = (_stored(each, turn.changed_steps) for each in (flow, fork))
        self.changes = {
            path: after.get(path) for path in before | after if not _same(before.get(path), after.get(path))
        }
        self.steps = set(turn.changed_steps)
        self.effects = [each for each in turn.effects if each.needs_asking]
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


def _stored(flow: Flow, steps: Sequence[str]) -> dict[FieldPath, Any]:
    return dict(field for name in steps for field in _fields(flow.state_of(flow.steps[name]), (name,)))


def _fields(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, Any]]:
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


class Vetting:
    def __init__(self, flow: Flow, guards: Guards, words: Words, built_in: Reading) -> None:
        self.flow, self.guards, self.words, self.built_in = flow, guards, words, built_in

    def reading(self, proposed: Sequence[Tool]) -> Reading:
        proposed = [self._quoted(call) for call in proposed]
        answers = [call for call in proposed if not call.binding]
        consent = tuple(call for call in proposed if call.binding)[:1]
        if consent and self.built_in.calls == consent and all(call.aside for call in answers):
            return Reading(calls=consent)
        if not answers:
            return Reading(guess=consent)

        applied = [call for call in self._supported(answers) if not self._is_doubted(call)]
        guess = [call for call in answers if call not in applied]
        offers = []
        if guess:
            # What code made of the message goes beside the question: its answer to an aside, or its own reading.
            others = [call for call in self.built_in.calls if call not in answers and not call.binding]
            offers = [] if applied else [call for call in others if not call.aside]
            if (asides := [call for call in others if call.aside]) and not any(call.aside for call in applied):
                applied, guess = [*applied, *asides], [call for call in guess if not call.aside]
        # There is at least one other call or guess, so the turn holds the consent back, and says so.
        return Reading(calls=(*applied, *consent), guess=tuple(guess), offers=tuple(offers))

    def _quoted(self, call: Tool) -> Tool:
        fields = self.guards.quotes.intersection(type(call).model_fields)
        if same := next((each for each in self.built_in.calls if type(each) is type(call)), None):
            return call.model_copy(update={name: getattr(same, name) for name in fields})
        return call.model_copy(update={name: self.words.text for name in fields if getattr(call, name)})

    def _is_doubted(self, call: Tool) -> bool:
        return not call.aside and self.guards.doubts(call, self.words.text, self.flow)

    def _supported(self, calls: list[Tool]) -> list[Tool]:
        if all(call in self.built_in.calls for call in calls):
            return calls
        # Calls may agree with the built-in reading only when taken together.
        if len(calls) > 1 and all(map(self._is_traced, calls)) and self._agrees(Rehearsal(self.flow, calls)):
            return calls
        kept: list[Tool] = []
        for call in calls:
            if call in self.built_in.calls or self._is_supported(call, after=kept):
                kept.append(call)
        return kept

    def _is_supported(self, call: Tool, after: list[Tool]) -> bool:
        rehearsal = Rehearsal(self.flow, [*after, call])
        if rehearsal.stores_nothing:
            return self._is_traced(call)
        if self._agrees(rehearsal) or (after and rehearsal.is_part_of(Rehearsal(self.flow, after))):
            # A call that is refused adds nothing to those before it, and its refusal would repeat the arguments.
            return not after or self._is_traced(call)
        return self.flow.owner_of(call) is self.flow.current and self.guards.is_stated(call, self.words, self.built_in)

    def _agrees(self, rehearsal: Rehearsal) -> bool:
        return self._built_in_rehearsal is not None and rehearsal.is_part_of(self._built_in_rehearsal)

    @cached_property
    def _built_in_rehearsal(self) -> Rehearsal | None:
        """The built-in reading. Its guess counts too when a word that it did not know was all that held it back."""
        guess = self.built_in.guess if self.built_in.guess and self.words.is_instruction else ()
        calls = [call for call in (*self.built_in.calls, *guess) if not call.binding]
        return Rehearsal(self.flow, calls) if calls else None

    def _is_traced(self, call: Tool) -> bool:
        return all(map(self.words.traces, self._literals(call)))

    def _literals(self, call: Tool) -> list[Any]:
        """Its amounts, dates and names, but for any that the built-in interpreter also found."""
        found = [value for each in self.built_in.calls for _, value in leaves(each)]
        values = [value for name, value in leaves(call) if name not in self.guards.quotes and value not in found]
        return [value for value in values if is_open_ended(value)]
