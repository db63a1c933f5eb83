import pytest

from enrollment.dashboard.links import admin_url
from enrollment.guide.steps.review import Submit
from enrollment.models import ChatSession, Question, Record
from tests.admin.visits import text
from tests.chat import FAMILY, Chat


def test_it_opens_a_chat_of_hrs_own_and_leaves_the_employees_alone(hr_client, hr_user, chat, alex):
    url = admin_url("enrollment_preview", alex.pk)
    assert "Start the preview" in text(hr_client.get(url))
    assert ChatSession.objects.count() == 1

    page = hr_client.post(url, follow=True)

    assert page.request["PATH_INFO"] == f"/chat/{ChatSession.objects.get(previewed_by=hr_user).key}/"
    assert "Hi Alex" in text(page)
    assert ChatSession.objects.get(is_current=True) == chat.session


def test_it_creates_no_record_and_no_question(hr_user, demo):
    reply = Chat(previewed_by=hr_user).send("I need a person", *FAMILY, Submit())

    assert "$566.03" in reply
    assert (Record.objects.count(), Question.objects.count()) == (0, 0)


@pytest.mark.parametrize("event", ["open_enrollment", "new_hire", "marriage"])
def test_hr_picks_the_employee_and_the_occasion_before_the_window_opens(hr_client, alex, set_date, event):
    set_date("2026-09-01")
    url = admin_url("enrollment_preview_start", year=2027)

    page = hr_client.post(url, {"employee": "alex rivera", "year": 2027, "event": event}, follow=True)

    session = ChatSession.objects.get()
    assert (session.employee, session.preview_request) == (alex, {"event": event, "plan_year": 2027})
    assert session.step != "eligibility", text(page)


@pytest.mark.parametrize(("typed", "message"), [("Nobody Here", "No employee has"), ("a", "Enter the ID")])
def test_a_name_that_is_not_one_employees_starts_nothing(hr_client, demo, typed, message):
    assert message in text(hr_client.post(admin_url("enrollment_preview_start"), {"employee": typed}))
    assert not ChatSession.objects.exists()
