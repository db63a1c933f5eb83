from datetime import date
from decimal import Decimal

import pytest

from enrollment.dashboard.links import admin_url
from enrollment.models import CoverageLine, EvidenceDecision, Record
from tests.admin.visits import listed, text
from tests.chat import FAMILY, Chat
from tests.ledger.desk import Desk

QUEUE = "/admin/enrollment/evidencerequest/"


@pytest.fixture
def url(chat):
    return admin_url("enrollment_evidencerequest_change", chat.submit(*FAMILY).evidence_requests.get().pk)


def life_on(day):
    return CoverageLine.objects.in_force_on(day).get(benefit="life").line.cover_in_force


def test_the_queue_has_the_oldest_first_with_amounts_and_days(hr_client, set_date):
    set_date("2026-11-10")
    Chat("E-3107").submit(*FAMILY)
    set_date("2026-11-02")
    Chat().submit(*FAMILY)
    set_date("2026-11-14")

    assert (
        "Alex Rivera E-1042 Supplemental life For the employee 2027 $234,000 $156,000 Nov. 2, 2026 12 Waiting "
        "Dana Okafor E-3107 Supplemental life For the employee 2027 $312,000 $208,000 Nov. 10, 2026 4 Waiting"
    ) in text(hr_client.get(QUEUE))


def test_an_approval_is_in_force_from_its_date_and_leaves_the_record_alone(hr_client, hr_user, url, mailoutbox):
    record = Record.objects.values().get()

    hr_client.post(url, {"outcome": "approved", "approved_from": "2027-03-01"})

    assert (life_on(date(2027, 2, 28)), life_on(date(2027, 3, 1))) == (156000, 234000)
    assert Record.objects.values().get() == record
    assert EvidenceDecision.objects.get().decided_by == hr_user
    assert listed(hr_client, "evidencerequest") == []
    assert len(listed(hr_client, "evidencerequest", show="approved")) == 1
    assert "in force from March 1, 2027" in mailoutbox[-1].body
    assert "hr-test Added EOI decision" in text(hr_client.get(admin_url("policy_audit")))


@pytest.mark.parametrize(("outcome", "words"), [("denied", "did not approve"), ("withdrawn", "was withdrawn")])
def test_otherwise_the_guaranteed_amount_stays_and_the_employee_is_told(hr_client, url, mailoutbox, outcome, words):
    hr_client.post(url, {"outcome": outcome})

    assert life_on(date(2027, 12, 31)) == 156000
    assert mailoutbox[-1].to == ["alex.rivera@juniper.example"]
    assert words in mailoutbox[-1].body


def test_an_unsound_decision_is_refused_with_the_reason(hr_client, url):
    for outcome, day, words in [
        ("approved", "", "Give the date"),
        ("approved", "2026-10-31", "between November 5, 2026"),
        ("approved", "2028-01-01", "December 31, 2027"),
        ("approved", "2027-02-30", "Enter a valid date"),
        ("denied", "2027-03-01", "A denied request has no such date"),
        ("maybe", "", "Select a valid choice"),
    ]:
        page = hr_client.post(url, {"outcome": outcome, "approved_from": day})
        assert words in str(page.context["form"].errors)
    assert not EvidenceDecision.objects.exists()


def test_a_second_decision_changes_nothing(hr_client, url, mailoutbox):
    mailoutbox.clear()
    hr_client.post(url, {"outcome": "denied"})

    page = hr_client.post(url, {"outcome": "approved", "approved_from": "2027-03-01"})

    assert "A decision is already recorded" in text(page)
    assert (EvidenceDecision.objects.get().outcome, len(mailoutbox)) == ("denied", 1)


def test_there_is_nowhere_to_type_a_health_detail(hr_client, url):
    assert list(hr_client.get(url).context["form"].fields) == ["outcome", "approved_from"]


def test_a_mistaken_decision_is_taken_back_and_the_trail_keeps_it(hr_client, url, set_date):
    hr_client.post(url, {"outcome": "approved", "approved_from": "2027-01-01"})
    set_date("2027-01-20")

    hr_client.post(url, {"reopen": ""})

    assert life_on(date(2027, 1, 1)) == 156000
    assert Desk(Record.objects.get().employee).paycheck("01-31")["arrears"] == Decimal("-3.12")
    assert len(listed(hr_client, "evidencerequest")) == 1
    assert "hr-test Deleted EOI decision" in text(hr_client.get(admin_url("policy_audit")))
    assert "no decision to take back" in text(hr_client.post(url, {"reopen": ""}, follow=True))


def test_a_decision_that_a_later_record_rests_on_stays(hr_client, url, alex):
    hr_client.post(url, {"outcome": "denied"})
    Desk(alex).submit(hsa=100)

    assert "was priced on this decision" in text(hr_client.post(url, {"reopen": ""}, follow=True))
    assert EvidenceDecision.objects.exists()
