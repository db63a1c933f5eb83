"""However a call goes wrong, the built-in interpreter takes the turn, inside the deadline."""

import socket
import time
from dataclasses import replace
from typing import get_args

import pytest
from openai.types import ReasoningEffort

from enrollment.engine import Flow
from enrollment.guide.tools.elections import ChooseMedicalPlan
from enrollment.guide.tools.household import StateReason
from enrollment.interpreters.model import caller
from enrollment.interpreters.model.exchange import Model
from enrollment.models import ModelCall
from tests.model_server import Reply, call, error, function_call, message, no_such_model, refusal, response, say

GOOD = call(StateReason(event="open_enrollment"))
HALF_A_CALL = response(function_call("state_reason", "{"))


def outcomes():
    return list(ModelCall.objects.order_by("pk").values_list("outcome", flat=True))


@pytest.mark.parametrize(
    ("reply", "outcome", "attempts"),
    [
        *((error(status), "server_error", 4) for status in (408, 409, 500, 502, 503)),
        (error(429), "rate_limited", 4),
        (error(429, headers={"Retry-After": "120"}), "rate_limited", 1),
        (error(429, "insufficient_quota"), "no_quota", 1),
        *((error(status), "bad_request", 1) for status in (400, 404, 422)),
        *((error(status), "bad_key", 1) for status in (401, 403)),
        (Reply(b"<html>Sign in to the proxy</html>", headers={"Content-Type": "text/html"}), "unreadable", 1),
        (Reply(b'{"output": [{"type": "mess'), "unreadable", 1),
        (Reply(b'{"output": "none"}'), "unreadable", 1),
        (Reply(b" " * 2_000_000), "unreadable", 1),
        (response(), "unreadable", 1),
        (error(429, "credit_balance_exhausted", type="insufficient_quota"), "no_quota", 1),
        (error(429, headers={"retry-after-ms": "9000"}), "rate_limited", 1),
        (response(message("Hello"), status="failed"), "server_error", 4),
        (response(status="failed", error={"code": "rate_limit_exceeded", "message": "Slow down"}), "rate_limited", 4),
        (response(status="failed", error={"code": "invalid_prompt", "message": "No"}), "bad_request", 1),
        (response(status="incomplete", incomplete_details={"reason": "content_filter"}), "refused", 1),
        (refusal(), "refused", 1),
        (response(message("Open enrollment is"), status="incomplete"), "cut_off", 1),
        (HALF_A_CALL, "invalid_arguments", 2),
        (call(ChooseMedicalPlan(plan="PPO_STANDARD")), "unknown_tool", 1),
    ],
    ids=lambda value: getattr(value, "status", value),
)
def test_an_unusable_reply_costs_one_turn_and_the_next_tries_again(chat, server, reply, outcome, attempts):
    server.otherwise = reply
    chat.send("It's open enrollment")
    assert chat.step == "household"
    assert outcomes() == [outcome] * attempts
    assert chat.result.model_calls == len(server.requests) == attempts

    server.otherwise = say("Of course.")
    assert "Of course." in chat.send("one moment")


@pytest.mark.parametrize("reply", [GOOD.after(60), replace(GOOD, drip=0.05)], ids=["silent", "dripping"])
def test_a_slow_server_is_given_up_on_and_then_left_alone(chat, server, settings, reply):
    settings.MODEL_DEADLINE_SECONDS = 0.2
    server.otherwise = reply
    chat.send("It's open enrollment", "just me")
    assert chat.step == "preferences"
    assert outcomes() == ["timeout"]


def test_retries_share_the_turns_deadline(chat, server, settings):
    settings.MODEL_DEADLINE_SECONDS = 1
    server.script(error(500).after(0.1), GOOD.after(0.95))
    chat.send("It's open enrollment")
    assert outcomes()[-1] == "timeout"


def test_a_failed_connection_pauses_calls_for_a_while(chat, server, settings, monkeypatch):
    server.otherwise = Reply(hangs_up=True)
    chat.send("hello", "It's open enrollment")
    assert outcomes() == ["no_connection"] * 4

    later = time.monotonic() + settings.MODEL_PAUSE_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    server.otherwise = say("Of course.")
    assert "Of course." in chat.send("one moment")


def test_a_refused_connection(chat, server, settings):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        settings.OPENAI_BASE_URL = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        chat.send("It's open enrollment")
    assert chat.step == "household"
    assert outcomes() == ["no_connection"] * 4
    assert caller.is_paused()


def test_a_retry_can_succeed_and_obeys_a_short_retry_after(chat, server, monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    server.script(error(429, headers={"Retry-After": "2"}), error(500), GOOD)
    chat.send("It's open enrollment")
    assert outcomes() == ["rate_limited", "server_error", "used"]
    assert waits[0] == 2


def test_invalid_arguments_go_back_once_with_the_cause(chat, server):
    server.script(response(function_call("state_reason", {"event": "yearly"})), GOOD)
    chat.send("It's open enrollment")
    assert outcomes() == ["invalid_arguments", "used"]
    assert "event: Input should be" in server.requests[1]["input"][-1]["content"]
    assert server.requests[1].said == "It's open enrollment"


def test_commentary_is_left_out_of_the_answer(chat, server):
    server.script(
        response(message("Let me think.") | {"phase": "commentary"}, message("Of course.") | {"phase": "final_answer"})
    )
    assert chat.send("one moment").startswith("Of course.")


@pytest.mark.parametrize(
    "gone",
    [
        no_such_model(),
        error(404, "DeploymentNotFound", "The API deployment for this resource does not exist."),
        error(400, "400", "/responses: Invalid model name passed in model=gpt-4o."),
    ],
    ids=["OpenAI", "Azure", "LiteLLM"],
)
def test_a_retired_model_gives_way_to_its_successor_for_good(chat, server, caplog, gone):
    server.otherwise = lambda request: gone if request.model == "gpt-4o" else say("Of course.")
    assert "Of course." in chat.send("one moment")
    chat.send("one moment")
    assert [request.model for request in server.requests] == ["gpt-4o", "gpt-6-luna", "gpt-6-luna"]
    assert server.requests[-1]["reasoning"] == {"effort": "low"}
    assert "no model gpt-4o, so the intake tier moves on to gpt-6-luna" in caplog.text


def test_a_tier_with_no_model_left(chat, server):
    server.otherwise = no_such_model()
    chat.send("It's open enrollment", "just me, thanks")
    assert chat.step == "preferences"
    assert len(server.requests) == 3


def test_a_crash_over_a_models_call_is_logged_without_its_text(chat, server, monkeypatch, caplog):
    def crash(flow):
        raise ValueError(server.requests[0].said)

    monkeypatch.setattr(Flow, "fork", crash)
    server.script(call(StateReason(event="new_hire")))
    chat.send("It's open enrollment")
    assert chat.state["event"] == "open_enrollment"
    assert "ValueError" in caplog.text
    assert "It's open enrollment" not in caplog.text


def test_no_call_is_made_for_a_button_or_when_the_built_in_interpreter_is_asked_for(chat, server):
    chat.send(StateReason(event="open_enrollment"))
    chat.send("just me", interpreter="builtin")
    assert (chat.step, server.requests) == ("preferences", [])


def test_a_colon_in_a_models_name_is_not_an_effort():
    assert [*map(Model.parse, ["llama3:8b", "llama3:8b:low"])] == [("llama3:8b", ""), ("llama3:8b", "low")]


def test_every_effort_that_the_sdk_names_is_known():
    efforts = get_args(get_args(ReasoningEffort)[0])
    assert "max" in efforts
    assert tuple(Model.parse(f"gpt-6-sol:{effort}").effort for effort in efforts) == efforts
