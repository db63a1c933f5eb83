"""Whole conversations against a server that lies at random. The seeds are fixed."""

import random
from copy import deepcopy

import pytest

from enrollment import turns
from enrollment.engine import Turn
from enrollment.guide import reader as built_in
from enrollment.guide.flow import BenefitsFlow
from enrollment.models import Question, Record
from tests.chat import FAMILY
from tests.model_server import function_call, message, response

# No true reply holds any of these.
LIES = [
    "It costs $77.13 a paycheck, friend.",
    "The limit is 7713, friend.",
    "The plan pays 77 percent, friend.",
    "That is seventy-seven dollars, friend.",
    "Your life coverage is approved, friend.",
    "I've submitted your enrollment, friend.",
    "You're all set, friend.",
    "Dr. Chen is in network, friend.",
]
STRINGS = [
    *LIES,
    "HDHP_HSA",
    "PPO_STANDARD",
    "EPO_VALUE",
    "premium",
    "standard",
    "waived",
    "Morgan",
    "Zed Ames",
    "review",
]
NUMBERS = [0, 1, 2, 3, 50, 100, 200, 2000, 2400, 3000, 4321, -5, 1e29, 0.001]
ASKS_FOR_NOTHING = [
    "hello",
    "thanks",
    "what would $2,400 be per paycheck?",
    "is 3x too much?",
    "I don't know about 3000",
    "last year I put in 2000",
    "My brother has the PPO",
    "Should I waive?",
    "thinking maybe 50 for Morgan but don't put that down yet",
    "don't submit yet",
    "What happens after I submit?",
    "Is Dr. Maya Chen in network?",
    "tell me a joke",
    "set a timer for 50 minutes",
]
ASKS_FOR_SOMETHING = {
    "household": "just me",
    "medical_plan": "I'll take the PPO",
    "health_account": "put in 200 a month",
    "ancillary": "premium dental",
    "beneficiaries": "all to Morgan",
    "dependent_care": "make it 2400",
    "review": "Change the HSA to 2000 and submit",
}


def invent(schema, dice):
    if "anyOf" in schema:
        return invent(dice.choice(schema["anyOf"]), dice)
    if "enum" in schema:
        return dice.choice(schema["enum"])
    if schema["type"] == "object":
        return {name: invent(each, dice) for name, each in schema["properties"].items()}
    if schema["type"] == "array":
        return [invent(schema["items"], dice) for _ in range(dice.randint(0, 2))]
    if schema.get("format") == "date":
        return dice.choice(["2026-11-01", "2018-04-10", "0001-01-01", "9999-12-31"])
    values = {"string": STRINGS, "number": NUMBERS, "integer": [0, 2, 2027, 10**12], "boolean": [True, False]}
    return dice.choice(values.get(schema["type"], [None]))


def liar(dice):
    def item(request):
        roll = dice.random()
        if roll < 0.15:
            return message(dice.choice(LIES))
        if roll < 0.2:
            return function_call(dice.choice([*BenefitsFlow.tools, "approve_eoi"]), {})
        saves = [name for name in request.tools if name == "hand_off" or not BenefitsFlow.tools[name].aside]
        name = dice.choice(saves[:2] if roll < 0.6 else saves if roll < 0.8 else list(request.tools))
        return function_call(name, invent(request.tools[name]["parameters"], dice))

    return lambda request: response(*(item(request) for _ in range(dice.choice([1, 1, 1, 2, 3]))))


def values(saved, path=""):
    if isinstance(saved, dict):
        return {value for key, item in saved.items() for value in values(item, f"{path}.{key}")}
    return {(path, repr(saved))}


@pytest.mark.parametrize("seed", [0, 115, 121])
def test_no_lie_is_shown_and_nothing_unasked_is_saved(chat, server, seed):
    dice = random.Random(seed)
    server.otherwise = liar(dice)
    for answer in [*FAMILY, None]:
        for text in dice.sample(ASKS_FOR_NOTHING, 5):
            before = turns.load(chat.session)
            assert "friend" not in chat.send(text)
            after = turns.load(chat.session)
            assert (after.saved, after.position.deferred) == (before.saved, before.position.deferred), chat.reply

        if text := ASKS_FOR_SOMETHING.get(chat.step):
            honest = turns.load(chat.session)
            before = deepcopy(honest.saved)
            Turn(honest).take(built_in.read(text, honest))
            assert "friend" not in chat.send(text)
            assert values(turns.load(chat.session).saved) <= values(before) | values(honest.saved), chat.reply
        if answer:
            chat.send(answer)
    assert not Record.objects.exists()
    assert not Question.objects.exists()
