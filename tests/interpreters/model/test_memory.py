import json
import logging

import pytest
import time_machine
from django.apps import apps
from django.utils import timezone

from enrollment.engine.repairs import AskPerson, Revisit
from enrollment.guide.tools.elections import NameBeneficiaries
from tests.model_server import call, error, hand_off, say

REMARKS = [f"remark {letter}" for letter in "abcdefghijkl"]


@pytest.fixture(autouse=True)
def chatty(server):
    server.otherwise = say("Of course.")


def summaries(server):
    return [request for request in server.requests if not request.tools]


def test_intake_is_summarised_at_14_messages_keeping_8(chat, server):
    server.summary = say("They made some remarks.")
    chat.send(*REMARKS[:7])
    assert summaries(server) == []

    chat.send(REMARKS[7])
    (summary,) = summaries(server)
    assert [remark for remark in REMARKS if remark in summary.text] == REMARKS[:3]
    assert (summary.model, summary["store"]) == ("gpt-4o", False)

    chat.send(REMARKS[8])
    request = server.requests[-1]
    assert "They made some remarks." in request["instructions"]
    assert [item["role"] for item in request["input"]] == ["user", "assistant"] * 5 + ["user"]
    assert [remark for remark in REMARKS if remark in request.text] == REMARKS[3:9]
    assert chat.session.messages.filter(role="user").count() == 9

    chat.send(*REMARKS[9:11])
    assert "They made some remarks." in summaries(server)[1].text


@pytest.mark.parametrize("failure", [error(500), say(" "), say("long " * 1000)], ids=["error", "empty", "long"])
def test_a_failed_summary_loses_nothing(chat, server, failure):
    server.summary = failure
    assert "Of course." in chat.send(*REMARKS)
    assert summaries(server)
    last = next(request for request in reversed(server.requests) if request.tools)
    assert [remark for remark in REMARKS if remark in last.text] == REMARKS


def test_other_namespaces_keep_their_recent_messages_and_are_never_summarised(chat, server):
    chat.advance_to("medical_plan").send(*REMARKS)
    assert summaries(server) == []
    assert [remark for remark in REMARKS if remark in server.requests[-1].text] == REMARKS[1:]


def test_a_step_clears_its_memory_on_entry_but_intake_does_not(chat, server):
    chat.send("remark a")
    chat.advance_to("medical_plan").send("remark b")
    chat.advance_to("health_account").send(Revisit(step="medical_plan"), "remark c")
    assert "remark b" not in server.requests[-1].text
    chat.send(Revisit(step="household"), "remark d")
    assert "remark a" in server.requests[-1].text


def test_expiry_drops_memory(chat, server, settings):
    chat.send("remark a")
    with time_machine.travel(timezone.now().timestamp() + 60 * settings.CHAT_IDLE_MINUTES + 1):
        chat.send("remark b", "remark c")
    assert not any("remark a" in request.text for request in server.requests[1:])


@pytest.mark.parametrize(
    ("text", "percent", "requests"),
    [
        ("Beneficiaries should be my brother Zed Ames 100%", 100, 1),
        ("Beneficiaries should be my brother Zed Ames 100%", 55, 1),
        ("que Zed Ames herede todo", None, 2),
    ],
    ids=["saved", "asked first", "handed off by the model"],
)
def test_a_change_of_beneficiary_stays_out_of_the_dependent_care_memory(chat, server, text, percent, requests):
    chat.advance_to("dependent_care").send("remark a")
    names_zed = call(NameBeneficiaries(shares=[{"name": "Zed Ames", "percent": percent}]))
    server.script(*[hand_off("beneficiaries")] * (requests - 1), names_zed)
    chat.send(text)
    assert chat.result.model_calls == requests
    assert "Zed Ames" in chat.reply
    handed = server.requests[-1]
    assert list(handed.tools) == ["name_beneficiaries", "edit_beneficiary", "remove_beneficiary"]
    assert "remark a" not in handed.text

    chat.send("remark b")
    assert "remark a" in server.requests[-1].text
    assert "Zed" not in server.requests[-1].text


def test_planted_secrets_reach_no_request_row_or_log_line(chat, server, caplog):
    caplog.set_level(logging.DEBUG)
    planted = "My SSN is 219-09-9999, my card is 4111 1111 1111 1111, I have diabetes and I take Ozempic."
    server.script(call(AskPerson(question="it")), error(400), say("Of course."))
    chat.send(f"Ask HR about this. {planted}", f"Open enrollment. {planted}", planted, AskPerson(question=planted))
    chat.send(*REMARKS[:7])
    assert summaries(server)

    rows = [list(model._base_manager.values()) for model in apps.get_app_config("enrollment").get_models()]
    everything = json.dumps([server.requests, rows, caplog.text], default=str).lower()
    assert "my ssn is [removed]" in everything
    assert [each for each in ("219-09", "1111 1111", "diabetes", "ozempic") if each in everything] == []
