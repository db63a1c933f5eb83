import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from enrollment.guide.tools.elections import Submit
from enrollment.models import Record
from tests.views.visitor import Html, Visitor


def test_reloading_resumes(visitor):
    visitor.say("open enrollment")
    session = visitor.session
    assert "You said: open enrollment" in visitor.open().text
    assert "My whole family" in visitor.page.text
    assert (visitor.session, visitor.session.version) == (session, 1)


def test_a_turn_returns_only_what_is_new(visitor):
    changes = Html(visitor.say("open enrollment", htmx=True))
    assert "Who needs coverage" in changes.text
    assert "Not submitted yet" in changes.text
    assert "What brings you here" not in changes.text
    assert changes.form("choice")["values"]["seen_version"] == ["1"]


def test_a_turn_takes_at_most_twelve_statements_however_long_the_chat(visitor, settings):
    settings.CHAT_MESSAGES_PER_MINUTE = 1000
    visitor.say("open enrollment")
    counts = []
    for version in range(1, 21):
        with CaptureQueriesContext(connection) as queries:
            values = {"text": "just me" if version % 2 else "my whole family", "seen_version": version}
            assert visitor.post("composer", values, htmx=True).status_code == 200
        counts.append(len(queries))
    assert counts[-2:] == counts[2:4]
    assert max(counts) <= 12


def test_a_repeated_request_gets_the_first_reply(visit_at):
    visitor = visit_at("review")
    first, second = (Html(visitor.press(Submit(), htmx=True)) for _ in range(2))
    assert (first.status, second.status) == (200, 200)
    assert Record.objects.get().public_id in second.text
    assert first.text == second.text


def test_a_different_message_from_an_old_page_is_not_mistaken_for_a_repeat(visitor):
    visitor.say("open enrollment", htmx=True)
    changes = Html(visitor.say("I'm a new hire", htmx=True))
    assert changes.status == 409
    assert "You said: open enrollment" in changes.text
    assert "had moved on" in changes.text
    assert visitor.session.version == 1


def test_a_stale_tab_without_javascript_catches_up_and_keeps_its_text(visitor, alex):
    Visitor(alex).say("open enrollment")
    page = visitor.say("open enrollment")
    assert page.status == 409
    assert "Who needs coverage" in page.text
    assert ">open enrollment</textarea>" in page.source


@pytest.mark.parametrize(("text", "cause"), [("  ", "was empty"), ("x" * 2001, "2,001 characters")])
def test_an_unusable_message_is_explained_and_kept(visitor, text, cause):
    page = visitor.say(text)
    assert (page.status, visitor.session.version) == (422, 0)
    assert cause in page.text
    assert f">{text}</textarea>" in page.source


def test_too_many_messages(visitor, settings):
    settings.CHAT_MESSAGES_PER_MINUTE = 1
    visitor.say("hello")
    page = visitor.say("open enrollment")
    assert (page.status, visitor.session.version) == (429, 1)
    assert "wait a moment" in page.text


@pytest.mark.parametrize(("version", "status"), [("", 400), ("-1", 400), ("²", 400), ("9" * 30, 400), ("7", 409)])
def test_a_tampered_version_changes_nothing(visitor, version, status):
    page = visitor.post("composer", {"text": "open enrollment", "seen_version": version})
    assert (page.status, visitor.session.version) == (status, 0)


def test_the_form_leads_after_two_misses(visitor):
    assert "Answer here instead" not in visitor.say("blorp").text
    page = visitor.say("florp")
    assert "Answer here instead" in page.text
    assert "open" in page.all("details", **{"class": "folded"})[0]
    assert "Answer here instead" not in visitor.say("open enrollment").text
