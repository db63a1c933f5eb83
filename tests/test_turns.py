"""The turn service: a turn happens once, wholly or not at all."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection, connections
from django.utils import timezone

from enrollment import turns
from enrollment.guide.journey import BENEFITS
from enrollment.guide.tools.elections import Submit
from enrollment.guide.tools.household import ChooseTier, StateReason
from enrollment.interpreters.model import client
from enrollment.models import ChatSession, Message, ModelCall, Record, StepState
from enrollment.turns import Status
from tests.chat import Chat
from tests.model_server import call, model_server

OPEN_ENROLLMENT = call(StateReason(event="open_enrollment"))


@pytest.fixture
def server(settings):
    with model_server(settings) as running:
        running.otherwise = OPEN_ENROLLMENT
        yield running


def another_tab(chat):
    return ChatSession.objects.get(pk=chat.session.pk)


def rows():
    return [list(model.objects.values()) for model in (ChatSession, StepState, Message, Record)]


def what_is_held():
    return connection.in_atomic_block or (connection.vendor != "sqlite" and connection.connection is not None)


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta), tick=False)


def test_a_repeated_request_gets_the_first_reply(chat):
    racing = another_tab(chat)
    first = chat.send("It's open enrollment", seen_version=0, request_key="k")
    chat.send("just me")
    before = rows()
    for session in (another_tab(chat), racing):
        again = turns.take(session, "It's open enrollment", seen_version=0, request_key="k")
        assert (again.status, again.reply) == (Status.REPEATED, first)
    assert rows() == before


def test_a_repeated_submit_makes_one_record(chat):
    racing = another_tab(chat.advance_to("review"))
    chat.send(Submit(), request_key="k")
    assert turns.take(racing, Submit(), request_key="k").status is Status.REPEATED
    assert Record.objects.count() == 1


@pytest.mark.parametrize("has_reloaded", [True, False])
def test_a_stale_tab_changes_nothing_and_catches_up(chat, has_reloaded):
    chat.send("It's open enrollment")
    stale = another_tab(chat)
    chat.send("just me", request_key="first")
    before = rows()
    session = another_tab(chat) if has_reloaded else stale
    result = turns.take(session, ChooseTier(tier="family"), seen_version=1, request_key="second")
    assert (result.status, result.session.version, result.flow.position.step) == (Status.STALE, 2, "preferences")
    assert rows() == before


def test_a_turn_cannot_land_on_a_session_that_was_just_replaced(chat):
    turns.start(BENEFITS, chat.employee)
    assert turns.take(chat.session, "It's open enrollment").status is Status.STALE
    assert not StepState.objects.exists()


def test_the_message_that_wakes_a_session_keeps_the_answers_and_never_submits(chat):
    state = chat.advance_to("review").state
    with later(minutes=46):
        assert "You were away" in chat.send(Submit())
        assert chat.state == state
        chat.submit()


def test_a_session_is_still_awake_just_inside_the_idle_time(chat):
    chat.advance_to("review")
    with later(minutes=44):
        assert chat.submit().public_id.startswith("BEN-2027-")


def test_the_rate_limit_holds_across_requests_and_lifts_after_a_minute(chat, settings):
    settings.CHAT_MESSAGES_PER_MINUTE = 2
    with later(minutes=2):
        for _ in range(2):
            turns.take(another_tab(chat), "hello")
        before = rows()
        with pytest.raises(turns.TooFast):
            turns.take(another_tab(chat), "It's open enrollment")
        assert rows() == before
        with later(minutes=1):
            assert turns.take(another_tab(chat), "It's open enrollment").status is Status.TAKEN


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), (" \r\n\0", "empty"), ("a" * 2001, "2,001 characters")],
    ids=["", "blank", "long"],
)
def test_an_unusable_message_is_rejected_with_its_cause(chat, text, cause):
    before = rows()
    with pytest.raises(turns.Rejected, match=cause):
        chat.send(text)
    assert rows() == before


@pytest.mark.parametrize(("text", "stored"), [("a" * 2000, "a" * 2000), ("h\0i \ud83d", "hi")], ids=["longest", "odd"])
def test_the_longest_and_the_oddest_messages_are_stored(chat, text, stored):
    chat.send(text)
    assert chat.session.messages.get(role="user").text == stored


def test_a_crash_in_mid_turn_leaves_nothing_and_the_chat_goes_on(chat, monkeypatch):
    def crash(*args, **kwargs):
        raise ConnectionError

    chat.advance_to("review")
    before = rows()
    with monkeypatch.context() as patch:
        patch.setattr(Message.objects, "bulk_create", crash)  # the last write, after the record's
        with pytest.raises(ConnectionError):
            chat.send(Submit())
    assert rows() == before
    chat.submit()


def test_the_claim_of_a_process_that_died_lapses(chat, server, settings, monkeypatch):
    lifetime = timedelta(seconds=settings.MODEL_DEADLINE_SECONDS + turns.CLAIM_GRACE_SECONDS)
    with later(seconds=0) as clock:
        ChatSession.objects.update(claimed_by="k", claimed_at=timezone.now())
        began = timezone.now()
        monkeypatch.setattr(turns.time, "sleep", lambda seconds: clock.shift(5))
        chat.send("It's open enrollment", request_key="k")
        assert timezone.now() - began >= lifetime
    assert (chat.step, another_tab(chat).claimed_by) == ("household", "")


def test_a_different_message_does_not_wait_for_a_claim(chat, server, monkeypatch):
    monkeypatch.setattr(turns, "release_connection", lambda: pytest.fail("It waited."))
    ChatSession.objects.update(claimed_by="other", claimed_at=timezone.now())
    chat.send("It's open enrollment", request_key="k")
    assert chat.step == "household"


@pytest.mark.django_db(transaction=True)
def test_a_repeat_waits_for_the_first_and_neither_holds_a_connection(demo, server, monkeypatch):
    chat, repeat_is_waiting, held = Chat(), threading.Event(), []
    send, release = client.send, turns.release_connection

    def slow_send(*args):
        held.append(what_is_held())
        assert repeat_is_waiting.wait(20)
        return send(*args)

    def wait():
        release()
        held.append(what_is_held())
        repeat_is_waiting.set()

    def press_enter(session):
        try:
            return turns.take(session, "It's open enrollment", seen_version=0, request_key="k")
        finally:
            connections.close_all()

    monkeypatch.setattr(client, "send", slow_send)
    monkeypatch.setattr(turns, "release_connection", wait)
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(press_enter, [another_tab(chat), another_tab(chat)])

    assert {first.status, second.status} == {Status.TAKEN, Status.REPEATED}
    assert first.reply == second.reply
    assert len(server.requests) == ModelCall.objects.count() == Message.objects.filter(role="user").count() == 1
    assert not any(held)


def test_a_chat_with_no_key_never_imports_the_sdk(settings):
    program = (
        "import sys, django; django.setup();"
        "from enrollment import turns, urls; from enrollment.management.commands import replay_scenario;"
        "from enrollment.interpreters.model.caller import warm_up; warm_up(); sys.exit('openai' in sys.modules)"
    )
    root = settings.ASSETS_DIR
    assert subprocess.run([sys.executable, "-c", program], cwd=root, check=False).returncode == 0
