import pytest

from enrollment.guide.tools.elections import ChooseMedicalPlan
from policy.models import Employee
from tests.admin.visits import text
from tests.chat import SINGLE, Chat
from tests.exports.files import output

URL = "/admin/enrollment/progress/reminders/"


def send(client):
    return text(client.post(URL, follow=True))


def recipients(outbox):
    return sorted(address.partition(".")[0] for message in outbox for address in message.to)


def test_only_eligible_people_who_have_not_finished_are_reminded(hr_client, chat, mailoutbox):
    chat.submit(*SINGLE)
    mailoutbox.clear()

    assert "1 reminder is on its way." in send(hr_client)
    assert recipients(mailoutbox) == ["dana"]
    assert mailoutbox[0].subject == "Choose your 2027 benefits by November 20"
    assert "http://127.0.0.1:8000/benefits/" in mailoutbox[0].body


def test_the_email_says_where_they_stand(hr_client, chat, mailoutbox):
    chat.submit(*SINGLE)
    mailoutbox.clear()
    Chat().send(ChooseMedicalPlan(plan="HDHP_HSA"))
    Chat("E-3107").send(SINGLE[0])

    send(hr_client)

    bodies = {message.to[0].partition(".")[0]: message.body for message in mailoutbox}
    assert "What you submitted earlier stands" in bodies["alex"]
    assert "Your answers are saved" in bodies["dana"]


def test_nobody_gets_two_in_a_day(hr_client, set_date, mailoutbox):
    send(hr_client)
    assert "Nobody is due a reminder today" in send(hr_client)
    assert recipients(mailoutbox) == ["alex", "dana"]
    assert "sent: 0" in output("send_reminders")

    set_date("2026-11-06")
    assert "sent: 2" in output("send_reminders")


@pytest.mark.parametrize(
    ("today", "names"), [("2026-10-31", []), ("2026-11-21", []), ("2027-07-14", ["jesse"]), ("2027-07-15", [])]
)
def test_outside_open_enrollment_only_new_hires_are_reminded(hr_client, set_date, mailoutbox, today, names):
    set_date(today)
    send(hr_client)

    assert recipients(mailoutbox) == names
    assert all(message.subject.endswith("by July 14") for message in mailoutbox)


def test_a_shared_address_is_not_used(hr_client, demo, mailoutbox):
    Employee.objects.filter(employee_id="E-2040").update(email="alex.rivera@juniper.example")

    assert "No unique address 1, to reach another way" in send(hr_client)
    assert recipients(mailoutbox) == ["dana"]
