import re
from datetime import timedelta

import pytest
from django.core import serializers
from django.core.mail import EmailMessage
from django.core.management import CommandError
from django.db import transaction
from django.utils import timezone
from django_q.models import OrmQ

from benefits_site.models import SignInLink
from enrollment.models import Email, MailSender
from enrollment.notifications import delivery, outbox, smtp
from policy.models import Employee, Employer
from tests.admin.visits import text
from tests.exports.files import output
from tests.mail_server import DROP, STALL, STALL_SECONDS, MailServer
from tests.worker import run_queue, send_mail

OUTBOX = "/admin/enrollment/email/"


@pytest.fixture
def server(db, settings):
    server = MailServer()
    server.controller.start()
    settings.EMAIL_BACKEND = "enrollment.notifications.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_TIMEOUT = "127.0.0.1", server.port, STALL_SECONDS * 0.7
    yield server
    server.controller.stop()


def post(subject="Hello", employee=None, **options):
    outbox.post(EmailMessage(subject, "The body", to=["pat@example.com"]), employee, **options)


def later():
    """Every wait has passed."""
    Email.objects.update(due_at=timezone.now())
    MailSender.objects.update(next_message_at=timezone.now())


def subjects(server):
    return [message["Subject"] for message in server.received]


def test_mail_rolls_back_with_its_cause(db):
    with transaction.atomic():
        post()
        assert Email.objects.count() == OrmQ.objects.count() == 1
        transaction.set_rollback(True)

    assert Email.objects.count() == OrmQ.objects.count() == 0


@pytest.mark.parametrize(
    ("stage", "fault"),
    [
        ("MAIL", "421 Too many connections"),
        ("MAIL", "530 Sign in first"),
        ("RCPT", "451 Try later, pat@example.com"),
        ("DATA", "452 Slow down"),
        ("RCPT", STALL),
        ("RCPT", DROP),
        ("DATA", DROP),
    ],
)
def test_a_passing_fault_is_waited_out_and_the_message_arrives_once(server, caplog, stage, fault):
    server.faults[stage] = [fault]
    post()
    delivery.Sender().send_for(60)
    assert (subjects(server), Email.objects.get().status) == ([], "waiting")

    later()
    send_mail()

    assert (subjects(server), Email.objects.get().body) == (["Hello"], "")
    assert "was not sent" in caplog.text
    assert "pat@" not in caplog.text


def test_a_server_that_is_slow_to_confirm_gets_no_second_copy(server, monkeypatch):
    server.faults["DATA"] = [STALL, STALL]
    post("Slow")
    send_mail()
    monkeypatch.setattr(smtp, "CONFIRMATION_SECONDS", 0.05)
    post("Never confirmed")
    send_mail()

    slow, unconfirmed = Email.objects.order_by("pk")
    assert (slow.status, slow.attempts) == ("sent", 1)
    assert (unconfirmed.status, "may have arrived" in unconfirmed.problem) == ("failed", True)


def test_a_refusal_is_listed_for_hr_who_corrects_the_address_and_sends_it_again(server, hr_client, alex):
    server.faults["RCPT"] = ["550 No such user"]
    post("First", alex)
    post("Second")
    run_queue()

    assert subjects(server) == ["Second"]
    assert "1 Email not delivered" in text(hr_client.get("/admin/"))
    assert "refused the address (550)" in text(hr_client.get(OUTBOX))

    Employee.objects.filter(pk=alex.pk).update(email="right@example.com")
    hr_client.post(f"{OUTBOX}{Email.objects.get(subject='First').pk}/")
    run_queue()
    assert server.received[-1]["To"] == "right@example.com"


def test_mail_that_never_gets_through_is_given_up(server):
    server.faults["RCPT"] = ["451 Later"]
    post(lifetime=timedelta(seconds=4))
    send_mail()

    assert Email.objects.get().status == "failed"


def test_urgent_mail_goes_first_and_bulk_mail_last_at_the_set_rate(server, settings):
    settings.EMAILS_PER_MINUTE = 1
    post("Reminder", bulk=True)
    post("Receipt")
    post("Link", urgent=True)

    delivery.Sender().send_for(0.2)
    delivery.Sender().send_for(0.2)
    assert subjects(server) == ["Link"]

    settings.EMAILS_PER_MINUTE = 10**9
    later()
    send_mail()
    assert subjects(server) == ["Link", "Receipt", "Reminder"]


def test_held_mail_waits_and_can_be_withdrawn_until_it_leaves(server):
    post("Undone", key="first", hold=timedelta(hours=1))
    post("Stands", key="second", hold=timedelta(hours=1))
    run_queue()
    assert (outbox.withdraw("first"), subjects(server)) == (1, [])

    later()
    send_mail()
    assert (outbox.withdraw("second"), subjects(server)) == (0, ["Stands"])


def test_one_process_sends_at_a_time_and_a_dead_ones_message_is_taken_over(server):
    post()
    dead, now = delivery.Sender(), timezone.now()
    MailSender.objects.create(pk=1, holder=dead.id, held_until=now + delivery.CLAIM, next_message_at=now)
    dead._claim(Email.objects.get().pk)
    assert not delivery.Sender().send_for(1)

    delivery.release()
    later()
    send_mail()
    assert subjects(server) == ["Hello"]


def test_a_sign_in_link_survives_try_later_and_is_never_stored(server, client, alex):
    server.faults["DATA"] = ["451 Try later"]
    client.post("/sign-in/", {"email": alex.email, "next": "/chat/"})
    send_mail()
    stored = serializers.serialize("json", [*Email.objects.all(), *SignInLink.objects.all()])
    later()
    send_mail()

    token = re.search(r"token=(\S+)", server.received[0].get_content())[1]
    assert "token" not in stored
    assert token not in serializers.serialize("json", [*Email.objects.all(), *SignInLink.objects.all()])
    assert client.post("/sign-in/link/", {"token": token}).url == "/chat/"


def test_the_reminder_command_needs_no_worker_and_loses_nobody_in_an_outage(server, demo, monkeypatch):
    monkeypatch.setattr("policy.jobs.running.TASK_SECONDS", 0.3)
    server.faults["MAIL"] = ["421 Closed"]
    with pytest.raises(CommandError, match=r"try later \(421\)\. 0 were sent, and 2 are in the outbox"):
        output("send_reminders")

    later()
    server.faults["RCPT"] = ["550 No such user"]
    assert "Reminders sent: 1. Refused by the mail server: 1." in output("send_reminders")


def test_demo_mode_does_not_use_up_real_peoples_reminders(demo):
    Employer.objects.update(is_demo=False)
    for command in ("send_reminders", "worker"):
        with pytest.raises(CommandError, match="demo"):
            output(command)
