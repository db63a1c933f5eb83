import pytest
from django.core.management import CommandError, call_command

from tests.model_server import Reply, error, function_call, no_such_model, response, say

WORKS = response(function_call("order_pencils", {"count": 12}))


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
        (say("Pencils are nice."), "needs a model that can call tools"),
        (response(function_call("order_pencils", "{")), "wrong arguments"),
    ],
    ids=lambda value: getattr(value, "status", value),
)
def test_a_fault_is_named_in_plain_words(server, capsys, reply, advice):
    server.script(WORKS, WORKS, reply, WORKS)
    with pytest.raises(CommandError, match=r"stand in for: elections\."):
        call_command("check_model")
    assert advice in capsys.readouterr().out


def test_the_key_is_never_printed(server, settings, capsys):
    server.otherwise = error(401, text=f"Incorrect API key: {settings.OPENAI_API_KEY}")
    with pytest.raises(CommandError):
        call_command("check_model")
    assert settings.OPENAI_API_KEY not in capsys.readouterr().out


def test_with_no_key():
    with pytest.raises(CommandError, match="OPENAI_API_KEY is not set"):
        call_command("check_model")
