"""Comparing a turn with what its scenario expected."""

import json
from typing import Any

from enrollment.replay.scenario import Expectation


def failures(expect: Expectation, *, step: str, reply: str, state: dict[str, Any]) -> list[str]:
    found = []
    if expect.step is not None and expect.step != step:
        found.append(f"step: expected {expect.step}, got {step}")
    reply = reply.casefold()
    found += [f"says: the reply lacks {text!r}" for text in expect.says if text.casefold() not in reply]
    found += [f"never_says: the reply has {text!r}" for text in expect.never_says if text.casefold() in reply]
    for key, expected in expect.state.items():
        if key not in state:
            found.append(f"state.{key}: there is no such key; the keys are {', '.join(state)}")
        elif not matches(expected, state[key]):
            found.append(f"state.{key}: expected {json.dumps(expected)}, got {json.dumps(state[key])}")
    return found


def matches(expected: Any, actual: Any) -> bool:
    """An object is compared on the keys given, and a list in any order."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and matches(expected[key], actual[key]) for key in expected
        )
    if isinstance(expected, list):
        return isinstance(actual, list) and len(expected) == len(actual) and _pair_off(expected, actual)
    # Python takes True for 1, and JSON does not.
    return isinstance(expected, bool) is isinstance(actual, bool) and bool(expected == actual)


def _pair_off(expected: list[Any], actual: list[Any]) -> bool:
    if not expected:
        return True
    first, *rest = expected
    candidates = (index for index, item in enumerate(actual) if matches(first, item))
    return any(_pair_off(rest, actual[:index] + actual[index + 1 :]) for index in candidates)
