import threading
from smtplib import SMTPRecipientsRefused
from unittest.mock import patch

import pytest

from enrollment.guide.tools.elections import Submit
from enrollment.models import Record
from enrollment.notifications import delivery
from policy.models import Employee, Employer
from tests.chat import FAMILY, Chat


@pytest.fixture
def submit(demo, django_capture_on_commit_callbacks):
    def submit(wait=True, **options):
        with django_capture_on_commit_callbacks(execute=True):
            Chat(**options).send(*FAMILY, Submit())
        if wait:
            delivery.wait_for_background()

    return submit


def test_submitting_emails_a_receipt_without_salary_or_birth_dates(submit, mailoutbox):
    Employer.objects.update(name='Smith, "Jones" & Muñoz')
    submit()

    (receipt,) = mailoutbox
    assert (receipt.to, receipt.reply_to) == (["alex.rivera@juniper.example"], ["benefits@juniper.example"])
    assert Record.objects.get().public_id in receipt.subject
    for words in ("HSA Advantage HDHP, family ($125.00", "$566.03", "$562.91", 'Smith, "Jones" & Muñoz'):
        assert words in receipt.body
    assert not any(private in receipt.body for private in ("234,000", "156,000", "2018"))


@pytest.mark.parametrize(
    "broken", ["django.core.mail.EmailMessage.send", "enrollment.notifications.mail.render_to_string"]
)
def test_a_failure_is_logged_without_the_address_and_the_record_stands(submit, caplog, broken):
    with patch(broken, side_effect=SMTPRecipientsRefused({"alex.rivera@juniper.example": (550, b"No")})):
        submit()

    assert f"the receipt for {Record.objects.get().public_id}: SMTPRecipientsRefused" in caplog.text
    assert "alex.rivera" not in caplog.text


def test_submitting_does_not_wait_for_the_mail_server(submit):
    submitted, waited = threading.Event(), []
    with patch("django.core.mail.EmailMessage.send", lambda message: waited.append(submitted.wait(10))):
        submit(wait=False)
        submitted.set()
        delivery.wait_for_background()

    assert waited == [True]


def test_a_preview_or_a_shared_address_gets_none(submit, hr_user, mailoutbox):
    submit(previewed_by=hr_user)
    Employee.objects.filter(employee_id="E-2040").update(email="alex.rivera@juniper.example")
    submit()

    assert (Record.objects.count(), mailoutbox) == (1, [])
