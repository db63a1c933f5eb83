"""Documents that must be acknowledged, and the record of who saw which version."""

import csv
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from enrollment.dashboard.links import admin_url
from enrollment.engine.repairs import Accept
from enrollment.guide.journey import BenefitsJourney
from enrollment.guide.tools.consent import AcknowledgeNotices
from enrollment.guide.tools.elections import MakeChange, Submit
from enrollment.models import Document, NoticeReceipt, Record
from tests.admin.visits import text
from tests.answers.asking import pdf
from tests.chat import SINGLE, Chat, elect
from tests.consent.papers import publish
from tests.model_server import call, model_server
from tests.views.visitor import Visitor


def acknowledged():
    return list(NoticeReceipt.objects.exclude(acknowledged_at=None).order_by("pk").values_list("version", flat=True))


@pytest.mark.parametrize(
    "attempt", [[Submit()], ["submit"], ["looks good", "yes"], ["I have read it, submit"]], ids=str
)
def test_nothing_is_submitted_before_the_acknowledgement(chat, attempt):
    publish()

    chat.send(*SINGLE, *attempt)

    assert (Record.objects.count(), acknowledged()) == (0, [])


@pytest.mark.parametrize("answer", [AcknowledgeNotices(), "yes", "I've read them", "I acknowledge."], ids=str)
def test_one_answer_covers_what_is_required_of_this_enrollment(chat, answer):
    required = [publish("Arbitration", benefit="medical", plan="PPO_STANDARD"), publish()]
    optional = publish("Guide", required=False)
    publish("Another plan's", benefit="medical", plan="HDHP_HSA")
    publish("Another year's", year=2028)

    chat.submit(*SINGLE, answer)

    assert sorted(acknowledged()) == [each.pk for each in required]
    assert {each.version for each in NoticeReceipt.objects.all()} == {*required, optional}


def test_each_version_is_acknowledged_once_and_only_after_it_is_shown(chat):
    publish()
    chat.send(*SINGLE)
    second = publish()

    assert "I haven't recorded that" in chat.send(AcknowledgeNotices())
    assert second.get_absolute_url() in chat.reply
    chat.submit(AcknowledgeNotices())
    chat.submit(MakeChange(), elect(dental="premium"))
    third = publish()
    assert "acknowledgement first" in chat.send(MakeChange(), elect(dental="waived"), Submit())
    chat.submit(AcknowledgeNotices())
    assert acknowledged() == [second.pk, third.pk]


def test_a_notice_that_is_required_during_the_submit_holds_it_back(chat, monkeypatch):
    chat.send(*SINGLE)
    read = BenefitsJourney.read
    monkeypatch.setattr(BenefitsJourney, "read", lambda *args: publish() and read(*args))

    assert "Privacy notice" in chat.send("submit")
    assert not Record.objects.exists()


def test_a_model_can_neither_submit_past_a_notice_nor_acknowledge_it(chat, settings):
    publish()
    chat.send(*SINGLE)

    with model_server(settings) as server:
        server.script(call(Submit()), call(AcknowledgeNotices()))
        assert "acknowledgement first" in chat.send("submit")
        assert chat.send("whatever you think").endswith("Have you read it?")
    assert (Record.objects.count(), acknowledged()) == (0, [])

    chat.submit(Accept())


def test_a_preview_records_nothing(demo, hr_user):
    publish()
    chat = Chat(previewed_by=hr_user)

    assert "no record was created" in chat.send(*SINGLE, AcknowledgeNotices(), Submit())
    assert not NoticeReceipt.objects.exists()


def exported(year=2027):
    call_command("export_notices", f"--year={year}", stdout=(out := StringIO()))
    return out.getvalue()


def test_the_file_says_who_saw_which_version_and_when(chat, hr_client):
    upload = {"title": "=Rights", "about": "2027//", "must_acknowledge": "on"}
    hr_client.post(admin_url("enrollment_document_upload"), upload | {"file": SimpleUploadedFile("a.pdf", pdf("Text"))})
    visitor = Visitor(chat.employee, url="/benefits/")
    NoticeReceipt.objects.update(offered_at="2026-11-01T12:00Z")
    visitor.open("/benefits/")
    url = publish("=Rights").get_absolute_url()
    hr_client.get(url)
    visitor.client.get(url)
    NoticeReceipt.objects.exclude(opened_at=None).update(opened_at="2026-11-02T12:00Z")
    visitor.client.get(url)
    chat.send(*SINGLE)
    visitor.open()
    visitor.press(AcknowledgeNotices())

    first, second = csv.DictReader(StringIO(exported()))

    assert list(first.values()) == [
        *("E-1042", "Alex Rivera", "'=Rights", "", "", "1"),
        *("2026-11-01T04:00:00-08:00", "", "", ""),
    ]
    assert (second["version"], second["opened_at"]) == ("2", "2026-11-02T04:00:00-08:00")
    assert second["offered_at"] <= second["acknowledged_at"]
    assert second["signed_in_with"] == NoticeReceipt.objects.last().signed_in_with != ""
    page = admin_url("enrollment_noticereceipt_changelist")
    assert "=Rights 2 1 1 1 =Rights 1 1 0 0" in text(hr_client.get(page))
    assert hr_client.get(page, {"year": 2027, "download": ""}).getvalue().decode() == exported()
    assert "There is no 1999 plan year." in text(hr_client.get(page, {"year": 1999, "download": ""}))
    with pytest.raises(CommandError, match="There is no 1999 plan year"):
        exported(1999)


@pytest.mark.parametrize("press", [{"required": "no"}, {"withdrawn": "yes"}], ids=str)
def test_hr_can_lift_the_requirement(chat, hr_client, press):
    publish()

    hr_client.post(admin_url("enrollment_document_change", Document.objects.get().pk), press)

    assert chat.submit(*SINGLE).agreement
