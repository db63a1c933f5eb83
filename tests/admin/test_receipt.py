import pytest

from enrollment.guide.tools.elections import Submit
from enrollment.models import Record
from policy.models import Employee, Employer
from tests.chat import FAMILY, Chat


@pytest.fixture
def submit(demo):
    return lambda **options: Chat(**options).send(*FAMILY, Submit())


def test_submitting_emails_a_receipt_without_salary_or_birth_dates(submit, mailoutbox):
    Employer.objects.update(name='Smith, "Jones" & Muñoz')
    submit()

    (receipt,) = mailoutbox
    assert (receipt.to, receipt.reply_to) == (["alex.rivera@juniper.example"], ["benefits@juniper.example"])
    assert Record.objects.get().public_id in receipt.subject
    for words in ("HSA Advantage HDHP, family ($125.00", "$566.03", "$562.91", 'Smith, "Jones" & Muñoz'):
        assert words in receipt.body
    assert not any(private in receipt.body for private in ("234,000", "156,000", "2018"))


def test_a_preview_or_a_shared_address_gets_none(submit, hr_user, mailoutbox):
    submit(previewed_by=hr_user)
    Employee.objects.filter(employee_id="E-2040").update(email="alex.rivera@juniper.example")
    submit()

    assert (Record.objects.count(), mailoutbox) == (1, [])
