"""The 22 turns through the real SDK, and what is sent on the way."""

import json
import re

import pytest

from enrollment.answers.library import Library
from enrollment.engine import Step
from enrollment.guide.flow import BenefitsFlow
from enrollment.guide.journey import BenefitsJourney
from enrollment.interpreters.model import client, prompts
from enrollment.models import Message, ModelCall
from enrollment.replay import runner, scenario
from tests.model_script import FAMILY_REPLIES
from tests.model_server import error

STEPS = {step.name: step for step in BenefitsFlow.step_classes if issubclass(step, Step)}
STRICT_KEYWORDS = {"type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf"}
STRICT_KEYWORDS |= {"title", "description", "format"}


def replay():
    report = runner.run(scenario.read(scenario.DEFAULT_FILE)[0])
    assert [(turn.say, turn.failures) for turn in report.turns if turn.failures] == []
    return report


def test_the_22_turns_pass_and_each_request_holds_only_its_own_step(demo, server):
    server.script(*FAMILY_REPLIES)
    report = replay()

    rows = list(ModelCall.objects.order_by("pk"))
    assert sum(turn.model_calls for turn in report.turns) == len(server.requests) == len(rows) == 22
    assert {(row.outcome, row.input_tokens, row.output_tokens) for row in rows} == {("used", 100, 10)}
    assert len({STEPS[row.step].memory for row in rows}) == 7
    for row, request in zip(rows, server.requests, strict=True):
        step = STEPS[row.step]
        is_intake = row.step in ("eligibility", "household", "preferences")
        expected = ("gpt-4o", None) if is_intake else ("gpt-5.1", {"effort": "low"})
        assert (request.model, request.get("reasoning")) == expected
        assert request["store"] is False
        assert not {"previous_response_id", "temperature"} & set(request)
        assert {item["type"] for item in request["input"]} == {"message"}
        assert prompts.prompt(BenefitsJourney.prompts, row.step) in request["instructions"]

        others = {tool.tool_name for other in STEPS.values() if other is not step for tool in other.handlers}
        assert not (others | {"accept", "clear_answers"}) & set(request.tools)
        foreign = Message.objects.exclude(namespace__in=[step.memory, ""]).exclude(text=request.said)
        assert [message.text for message in foreign if message.text in request.text] == []
        if row.step in ("medical_plan", "health_account", "ancillary", "dependent_care"):
            assert not re.search("Morgan|Sam |Riley|Rivera|1987", request.text)
        assert not re.search("78,?000|Alex", request["instructions"])


def test_the_22_turns_finish_when_the_model_is_down_throughout(demo, server):
    server.otherwise = server.summary = error(503)
    assert replay().turns[-1].completed
    assert set(ModelCall.objects.values_list("outcome", flat=True)) == {"server_error"}


def assert_strict(schema):
    assert set(schema) <= STRICT_KEYWORDS
    assert {"type", "anyOf"} & set(schema)
    assert schema.get("format", "date") == "date"
    if schema.get("type") == "object":
        assert schema["additionalProperties"] is False
        assert schema["required"] == list(schema["properties"])
    nested = [*schema.get("properties", {}).values(), *schema.get("anyOf", ())]
    for each in [*nested, *filter(None, [schema.get("items")])]:
        assert_strict(each)


def test_every_tool_has_a_strict_schema(chat):
    tools = BenefitsFlow.tools | prompts.tools_of(chat.result.flow, chat.result.flow.current)
    assert "hand_off" in tools
    for name, tool in tools.items():
        sent = json.loads(json.dumps(client.schema(tool, name)))
        assert (sent["type"], sent["strict"], sent["parameters"]["type"]) == ("function", True, "object")
        assert len(sent["description"]) > len(name)
        assert_strict(sent["parameters"])


@pytest.mark.parametrize("name", ["role", *STEPS])
def test_a_prompt_holds_no_figure_and_names_only_real_tools_and_fields(name):
    text = prompts.prompt(BenefitsJourney.prompts, name)
    assert not re.search(r"[\d$%]", text)
    fields = {field for tool in BenefitsFlow.tools.values() for field in tool.model_fields}
    assert set(re.findall(r"`(\w+)`", text)) <= {*BenefitsFlow.tools, *fields, "hand_off", "percent"}


def test_the_answer_model_starts_loading_while_a_question_is_with_the_language_model(chat, server, monkeypatch):
    requests_so_far = []
    monkeypatch.setattr(Library, "get_ready", lambda *_: requests_so_far.append(len(server.requests)))
    server.otherwise = error(400)

    chat.send("Open enrollment.")
    assert requests_so_far == []
    before = len(server.requests)
    chat.send("Is an MRI covered?")
    assert requests_so_far == [before]
    assert len(server.requests) > before
