"""Two `serve` processes on one database. `manage.py benchmark resilience` runs these checks at full size."""

import os
import signal
import socket
import time

import pytest

from benefits_site.benchmark import faults
from benefits_site.benchmark.deployment import DEFAULT_PROCESSES, Deployment
from benefits_site.benchmark.script import ENROLLMENT
from benefits_site.benchmark.visitor import Visitor, at_once

MESSAGES_A_MINUTE = len(ENROLLMENT) + 1


@pytest.fixture(scope="module")
def deployment():
    with Deployment(os.environ.get("TEST_DATABASE_URL", "")) as deployment:
        limits = {"BENEFITS_MESSAGES_PER_MINUTE": str(MESSAGES_A_MINUTE), "BENEFITS_DATABASE_WAIT_SECONDS": "2"}
        deployment.start(people=16, processes=2, **limits)
        yield deployment


def test_twenty_simultaneous_submits_make_one_record(deployment):
    assert faults.simultaneous_submits(deployment, 20) == []


def test_an_outage_gives_a_clear_error_and_the_chat_resumes(deployment):
    assert faults.outage(deployment) == []


def test_the_limit_on_messages_holds_across_processes(deployment):
    visitor = Visitor(deployment).open_chat()
    visitor.say_all(["Hello"] * MESSAGES_A_MINUTE)
    assert [visitor.send("Hello").status for _ in deployment.servers] == [429, 429]


def test_the_limit_on_sign_in_links_holds_across_processes(deployment):
    visitor = Visitor(deployment)
    answers = at_once(lambda _: visitor.request("/sign-in/", {"email": "dana.okafor@juniper.example"}), range(8))
    assert sorted(answer.status for answer in answers) == [200] * 5 + [429] * 3


def test_killing_the_servers_in_mid_turn_loses_nothing(deployment):
    crashes = faults.Crashes(deployment)
    assert crashes.run(1) == []
    assert crashes.mid_turn


def eventually(is_so):
    for _ in range(600):
        if is_so():
            return True
        time.sleep(0.1)
    return False


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def test_a_server_restarts_its_processes_and_none_outlives_it():
    with Deployment(os.environ.get("TEST_DATABASE_URL", "")) as deployment:
        deployment.start(people=4, **DEFAULT_PROCESSES)
        server = deployment.servers[0]
        first = max(server.descendants(generation=1))
        os.kill(first, signal.SIGKILL)

        assert eventually(lambda: "Starting it again" in server.log.read_text())
        assert [Visitor(deployment).open_chat().send("Hello").status for _ in range(4)] == [200] * 4
        server.kill()
        assert eventually(lambda: not is_listening(server.port))


@pytest.mark.parametrize(
    "damage",
    [{"said": []}, {"said": [[1, "Hello"]] * 2}, {"answered": [0]}, {"version": 2}, {"records": [9]}],
    ids=str,
)
def test_the_audit_notices_a_damaged_turn(damage):
    visitor = Visitor.__new__(Visitor)
    visitor.key, visitor.said = "chat", ["Hello"]
    whole = {"said": [[1, "Hello"]], "answered": [0, 1], "version": 1, "records": []}
    assert faults.discrepancies({"chats": {"chat": whole}}, [visitor]) == []
    assert len(faults.discrepancies({"chats": {"chat": whole | damage}}, [visitor])) == 1
