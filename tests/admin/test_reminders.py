import threading
from smtplib import SMTPRecipientsRefused
from unittest.mock import patch

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.core.management import CommandError

from enrollment.dashboard import reminders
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


def failing_once(error):
    deliver, errors = EmailBackend.send_messages, [error]

    def send_messages(backend, messages):
        if errors:
            raise errors.pop()
        return deliver(backend, messages)

    return patch.object(EmailBackend, "send_messages", send_messages)


def test_only_eligible_people_who_have_not_finished_are_reminded(hr_client, chat, mailoutbox):
    chat.submit(*SINGLE)

    assert "Sent 1 reminder." in send(hr_client)
    assert recipients(mailoutbox) == ["dana"]
    assert mailoutbox[0].subject == "Choose your 2027 benefits by November 20"
    assert "http://127.0.0.1:8000/chat/" in mailoutbox[0].body


def test_the_email_says_where_they_stand(hr_client, chat, mailoutbox):
    chat.submit(*SINGLE)
    Chat().send(ChooseMedicalPlan(plan="HDHP_HSA"))
    Chat("E-3107").send(SINGLE[0])

    send(hr_client)

    bodies = {message.to[0].partition(".")[0]: message.body for message in mailoutbox}
    assert "What you submitted earlier stands" in bodies["alex"]
    assert "Your answers are saved" in bodies["dana"]


def test_nobody_gets_two_in_a_day(hr_client, set_date, mailoutbox):
    send(hr_client)
    assert "Nobody is due a reminder today" in send(hr_client)
    assert "sent: 0" in output("send_reminders")
    assert recipients(mailoutbox) == ["alex", "dana"]

    set_date("2026-11-06")
    assert "sent: 2" in output("send_reminders")


def test_two_senders_at_once_do_not_double_up(hr_client, demo, mailoutbox):
    deliver = EmailBackend.send_messages

    def as_a_colleague_presses_send(backend, messages):
        with patch.object(EmailBackend, "send_messages", deliver):
            output("send_reminders")
        return deliver(backend, messages)

    with patch.object(EmailBackend, "send_messages", as_a_colleague_presses_send):
        send(hr_client)

    assert recipients(mailoutbox) == ["alex", "dana"]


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


def test_an_outage_is_reported_and_skips_nobody(hr_client, demo, mailoutbox):
    with failing_once(ConnectionRefusedError()):
        assert "The mail server could not be used" in send(hr_client)
    with failing_once(TimeoutError()), pytest.raises(CommandError, match="Run it again"):
        output("send_reminders")

    assert "Sent 2 reminders" in send(hr_client)
    assert recipients(mailoutbox) == ["alex", "dana"]


def test_one_refused_address_does_not_stop_the_rest(hr_client, demo, mailoutbox):
    with failing_once(SMTPRecipientsRefused({})):
        assert "Already reminded 1 Not delivered" in send(hr_client)

    assert len(mailoutbox) == 1


def test_a_long_list_is_finished_after_the_page_has_answered(transactional_db, hr_client, demo, mailoutbox):
    with patch.multiple(reminders, BATCH=1, SECONDS_BEFORE_ANSWERING=0):
        assert "The reminders are going out" in send(hr_client)
        for thread in threading.enumerate():
            if thread.name == "reminders":
                thread.join()

    assert recipients(mailoutbox) == ["alex", "dana"]
