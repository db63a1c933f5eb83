import json

import pytest

from enrollment.replay.judge import Grade
from tests.model_server import call, error, model_server, say

GRADED = {"turns": [{"say": "open enrollment", "rubric": "Gives the deadline."}, {"say": "just me"}]}


@pytest.fixture
def server(settings):
    with model_server(settings) as running:
        yield running


def test_a_reply_with_a_rubric_is_graded(replay, server):
    server.script(call(Grade(reason="It gives the date.", passed=True)))
    run = replay(GRADED, "--judge", "--interpreter", "builtin", "--json")
    assert run.status == 0
    assert [turn["verdict"] for turn in run.turns] == [{"passed": True, "reason": "It gives the date."}, None]
    (request,) = server.requests
    material = {"message": "open enrollment", "reply": run.turns[0]["reply"], "rubric": "Gives the deadline."}
    assert (json.loads(request.said), request.model, request["store"]) == (material, "gpt-4o", False)


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (call(Grade(reason="No date.", passed=False)), "rubric: No date."),
        (say("Looks fine."), "rubric: not graded: invalid arguments"),
        (error(401), "rubric: not graded: key not accepted"),
    ],
    ids=["failed", "unusable", "down"],
)
def test_a_bad_grade_or_none_fails_the_turn(replay, server, reply, failure):
    server.script(reply)
    run = replay(GRADED, "--judge", "--interpreter", "builtin")
    assert run.status == 1
    assert failure in run.out


def test_a_good_grade_does_not_excuse_the_saved_state(replay, server):
    server.script(call(Grade(reason="Fine.", passed=True)))
    turn = {"say": "hello", "rubric": "Greets.", "expect": {"state": {"event": "birth"}}}
    assert replay({"turns": [turn]}, "--judge", "--interpreter", "builtin").status == 1


def test_the_interpreter_defaults_to_the_configured_model(replay, server):
    server.otherwise = say("Of course.")
    assert replay({"turns": [{"say": "hello"}]}, "--json").turns[0]["model_calls"] == 1


@pytest.mark.parametrize("flag", ["--judge", "--interpreter model"])
def test_a_flag_that_needs_a_key_says_so(replay, flag):
    assert replay(*flag.split()) == (2, "", f"{flag} needs OPENAI_API_KEY to be set.")
