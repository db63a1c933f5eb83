import pytest
from django.core.management import CommandError, call_command

from tests.chat import elect
from tests.model_server import Reply, call, error, function_call, no_such_model, response, say

WORKS = call(elect(dental="D7"))


def test_each_model_of_each_tier_is_tried(server, capsys):
    server.script(no_such_model(), WORKS, WORKS, WORKS)
    call_command("check_model")
    lines = {line.split(":")[0].strip(): line for line in capsys.readouterr().out.splitlines()}
    assert "no such model" in lines["gpt-4o"]
    assert "The chat uses this one" in lines["gpt-6-luna"]
    assert "The chat uses this one" in lines["gpt-5.1"]
    assert "next in line" in lines["gpt-6-sol"]


@pytest.mark.parametrize(
    ("reply", "advice"),
    [
        (error(401), "did not accept the key"),
        (error(429, "insufficient_quota"), "billing"),
        (error(404, text="Not found"), "usually ends in /v1"),
        (error(400, text="Unsupported parameter: reasoning"), "HTTP 400: Unsupported parameter"),
        (Reply(b"<html></html>"), "a proxy may be answering"),
        (Reply(hangs_up=True), "could not be reached"),
        (say("Gold is nice."), "needs a model that can call tools"),
        (response(function_call("elect_benefits", "{")), "wrong arguments"),
        (call(elect(dental="gold")), "context is too small"),
        (response(status="incomplete", incomplete_details={"reason": "content_filter"}), "content filter"),
        (response(status="failed", error={"code": "server_error", "message": "Overloaded"}), "later. (Overloaded)"),
    ],
    ids=lambda value: getattr(value, "status", value),
)
def test_a_fault_is_named_in_plain_words(server, capsys, reply, advice):
    server.script(WORKS, WORKS, reply, WORKS)
    with pytest.raises(CommandError, match=r"stand in for: elections\."):
        call_command("check_model")
    assert advice in capsys.readouterr().out


def test_it_sends_a_real_steps_request_and_warns_of_a_shutdown(server, capsys):
    server.otherwise, server.shutdown_dates = WORKS, {"gpt-4o": "2027-01-14"}
    call_command("check_model")
    (warned,) = [line for line in capsys.readouterr().out.splitlines() if "shuts down" in line]
    assert "gpt-4o" in warned
    assert "2027-01-14" in warned
    assert {"elect_benefits", "compare_plans", "look_up"} <= set(server.requests[0].tools)
    assert "# Your role" in server.requests[0]["instructions"]
    assert not any("$ref" in str(each["tools"]) for each in server.requests), "Ollama drops it."


def test_the_key_is_never_printed(server, settings, capsys):
    server.otherwise = error(401, text=f"Incorrect API key: {settings.OPENAI_API_KEY}")
    with pytest.raises(CommandError):
        call_command("check_model")
    assert settings.OPENAI_API_KEY not in capsys.readouterr().out


def test_with_no_key():
    with pytest.raises(CommandError, match="OPENAI_API_KEY is not set"):
        call_command("check_model")
