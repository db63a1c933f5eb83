from datetime import date

import pytest
from django.urls import reverse

from enrollment.guide.tools.elections import KeepTheRest
from enrollment.guide.tools.household import AddPeople, StateReason
from enrollment.ledger import decisions
from enrollment.models import Question
from tests.chat import FAMILY, SINGLE, Chat
from tests.views.visitor import Visitor

TODAY = date(2026, 11, 5)


def test_hr_s_answer_is_shown_as_text_and_only_to_who_asked(visitor, alex):
    assert "asked-person" in visitor.fill("ask_person", {"question": "Is Jo eligible?"}, htmx=True)["HX-Trigger"]
    assert f"Question {Question.objects.get().ticket} is with HR" in visitor.open().text
    url, shown = reverse("chat-updates", args=[visitor.session.key]), visitor.page.all("input", name="shown")[0]
    assert visitor.client.get(url, {"shown": shown["value"]}).status_code == 204

    Question.objects.update(answer="<b>Yes</b> *indeed*", answered_on=TODAY)
    assert b"&lt;b&gt;Yes&lt;/b&gt; *indeed*" in visitor.client.get(url, {"shown": shown["value"]}).content
    assert "You asked: Is Jo eligible? <b>Yes</b> *indeed*" in visitor.open().text
    assert visitor.page.all("details", **{"class": "news"})
    assert "Is Jo eligible" not in Visitor(Chat("E-3107").employee).page.text


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (None, "Until it is approved, you are covered and charged for $156,000."),
        ("approved", "Your supplemental life coverage is $234,000 from March 1, 2027."),
        ("denied", "The request for $234,000 was denied. Your coverage of $156,000 stays"),
        ("withdrawn", "The request for $234,000 is closed"),
    ],
)
def test_the_insurer_s_decision(chat, alex, outcome, told):
    request = chat.submit(*FAMILY).evidence_requests.get()
    if outcome:
        decisions.decide_evidence(request, outcome, approved_from=date(2027, 3, 1), today=TODAY)
    assert told in Visitor(alex).page.text


@pytest.mark.parametrize(("approved", "told"), [(True, "takes effect from March 1"), (False, "does not take effect")])
def test_the_life_event_s_decision(chat, alex, set_date, approved, told):
    chat.submit(*SINGLE)
    set_date("2027-03-05")
    born = date(2027, 3, 1)
    baby = AddPeople(people=[{"name": "Ana Rivera", "relationship": "child", "birth_date": born}])
    record = Chat().submit(StateReason(event="birth", event_date=born), baby, KeepTheRest())
    assert "Your life event is with HR" in Visitor(alex).page.text

    decisions.decide_event(record, approved=approved, today=date(2027, 3, 5), note="We have the certificate.")
    text = Visitor(alex).page.text
    assert f"Your change {record.public_id} {told}" in text
    assert "HR's note: We have the certificate." in text
