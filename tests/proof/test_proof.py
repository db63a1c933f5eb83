"""From HR's settings to the purge, through the pages."""

import re
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest
from django.contrib.auth.models import Permission, User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client

from benefits_site.sign_in.accounts import BACKEND, user_for
from enrollment.models import EventDecision, ProofFile, ProofRequest, ProofSettings
from enrollment.proofs import formats, reminders
from policy.models import Employee
from tests.chat import FAMILY
from tests.ledger.desk import PPO, Desk
from tests.policy.rules.cases import person
from tests.proof.files import photo

PAGE, QUEUE = "/benefits/proof/", "/admin/enrollment/proofrequest/"
MORGAN = person("Morgan Rivera", "spouse", date(1987, 3, 12))
SAM = person("Sam Rivera", "child", date(2018, 4, 10))
BABY = person("Noa Rivera", "child", date(2027, 3, 1))


@pytest.fixture(autouse=True)
def decode_in_this_process(monkeypatch):
    monkeypatch.setattr(formats, "check", lambda content: (formats.format_of(content), formats.decode(content)))


@pytest.fixture
def desk(alex):
    """Alex is enrolled alone, and HR requires proof of every dependent, a marriage and a birth."""
    ProofSettings.objects.create(pk=1, relationships=["spouse", "child"], events=["marriage", "birth"])
    desk = Desk(alex)
    desk.submit(medical=PPO)
    return desk


@pytest.fixture
def phone(alex):
    client = Client()
    client.force_login(user_for(alex), BACKEND)
    return client


@pytest.fixture
def proof(desk):
    """For Morgan, added in open enrollment on November 5."""
    submit(desk, people=(MORGAN,))
    return ProofRequest.objects.get()


def submit(desk, *occasion, **choices):
    reminders.ask(record := desk.submit(*occasion, **choices))
    return record


def asked():
    return [(each.subject, each.status) for each in ProofRequest.objects.all()]


def upload(client, proof, content, name="IMG_1.jpg"):
    return client.post(PAGE, {"proof": proof.pk, "file": SimpleUploadedFile(name, content)}, follow=True)


def form_of(hr_client, proof):
    return {"seen": re.search(r'name="seen" value="([^"]*)"', hr_client.get(f"{QUEUE}{proof.pk}/").text)[1]}


def decide(hr_client, proof, decision, **fields):
    data = form_of(hr_client, proof) | {"status": decision} | fields
    return hr_client.post(f"{QUEUE}{proof.pk}/", data, follow=True)


def lines(desk):
    return list(desk.employee.coverage_lines.values_list("pk", "replaced_on"))


def test_nothing_is_asked_by_default(chat, phone):
    chat.submit(*FAMILY)
    assert asked() == []
    assert "HR needs no documents" in phone.get(PAGE).text


def test_submitting_in_the_chat_asks_for_what_hr_has_ticked(chat, hr_client, phone, mailoutbox):
    hr_client.post(f"{QUEUE}settings/", {"relationships": ["child"], "days_to_upload": 10, "days_kept": 90})
    chat.submit(*FAMILY)

    assert sorted(asked()) == [("Riley Rivera", "needed"), ("Sam Rivera", "needed")]
    assert mailoutbox[-1].subject == "Upload your documents for your benefits by November 15"
    for page in ("/benefits/", "/chat/"):
        assert "HR needs a document for Sam Rivera" in phone.get(page).text


def test_a_dependent_is_asked_about_once_and_only_while_on_a_plan(desk, proof):
    submit(desk, people=(MORGAN,), dental="basic")
    assert asked() == [("Morgan Rivera", "needed")]
    submit(desk, people=())
    assert asked() == [("Morgan Rivera", "withdrawn")]
    submit(desk.on("2026-11-10"), people=(MORGAN,))
    assert asked() == [("Morgan Rivera", "needed")]
    assert ProofRequest.objects.get().due_on == date(2026, 12, 10)


def test_someone_covered_before_proof_was_required_is_not_new(desk):
    desk.submit(people=(MORGAN,))
    submit(desk, people=(MORGAN, SAM))
    assert asked() == [("Sam Rivera", "needed")]


@pytest.mark.parametrize(("event", "brought"), [("marriage", MORGAN), ("birth", BABY)])
def test_an_events_document_stands_for_the_person_it_brings_and_no_other(desk, event, brought):
    record = submit(desk.on("2027-03-05"), event, "2027-03-01", people=(brought, SAM))
    assert asked() == [(f"the {event}", "needed"), ("Sam Rivera", "needed")]

    desk.approve(record, approved=False)
    assert {status for _, status in asked()} == {"withdrawn"}
    again = submit(desk, event, "2027-03-01", people=(brought, SAM), dental="basic")
    assert again.proof_requests.count() == 2
    assert [each for each in asked() if each[1] == "needed"] == [("Sam Rivera", "needed"), (f"the {event}", "needed")]


def test_a_request_ends_with_coverage_and_does_not_give_a_termination_away(desk, proof):
    desk.leave("2026-11-30")
    assert asked() == [("Morgan Rivera", "needed")]
    desk.on("2026-12-01").run_daily()
    assert asked() == [("Morgan Rivera", "withdrawn")]


def test_hr_asks_again_and_then_approves_beside_the_life_event(desk, phone, hr_client, mailoutbox):
    record = submit(desk.on("2027-03-05"), "marriage", "2027-03-01", people=(MORGAN,))
    proof, before = ProofRequest.objects.get(), lines(desk)
    upload(phone, proof, photo())
    assert "Your document for the marriage is with HR" in phone.get("/benefits/").text
    assert "Proof to review" in hr_client.get("/admin/").text
    event_page = hr_client.get(f"/admin/enrollment/lifeevent/{record.pk}/").text
    assert f'src="{ProofFile.objects.get().get_absolute_url()}preview/"' in event_page

    assert "Say what is wrong" in decide(hr_client, proof, "needed", due_on="2027-04-20").text
    assert "Give a deadline" in decide(hr_client, proof, "needed", note="Blurred", due_on="2027-03-04").text
    decide(hr_client, proof, "needed", note="The <seal> is cut off.", due_on="2027-04-20")
    assert "by April 20, 2027. HR&#x27;s note: The &lt;seal&gt; is cut off." in phone.get("/benefits/").text
    assert "HR's note: The <seal> is cut off." in mailoutbox[-1].body

    upload(phone, proof, photo("PDF"))
    assert "The life event still needs your decision" in decide(hr_client, proof, "approved").text
    assert "HR approved the document for the marriage" in phone.get("/benefits/").text
    assert (lines(desk), EventDecision.objects.count()) == (before, 0)
    assert "has just been closed" in upload(phone, proof, photo("PNG")).text


def test_hr_decides_only_on_the_files_that_they_saw(proof, phone, hr_client):
    upload(phone, proof, photo())
    old_form = form_of(hr_client, proof)
    phone.post(PAGE, {"proof": proof.pk, "remove": ProofFile.objects.get().pk})
    assert asked() == [("Morgan Rivera", "needed")]
    upload(phone, proof, photo("PNG"))

    response = hr_client.post(f"{QUEUE}{proof.pk}/", old_form | {"status": "approved"}, follow=True)
    assert "has changed since you opened it" in response.text
    assert asked() == [("Morgan Rivera", "uploaded")]


def test_hr_can_stop_asking_and_the_daily_run_does_not_start_again(desk, proof, phone, hr_client):
    desk.on("2026-12-06").run_daily()
    decide(hr_client, proof, "closed")
    desk.on("2026-12-07").run_daily()
    assert (desk.tasks(), asked()) == ([], [("Morgan Rivera", "closed")])
    assert "no longer asking for a document for Morgan Rivera" in phone.get("/benefits/").text


def test_a_refused_file_leaves_the_request_as_it_was(proof, phone):
    refused = {"not a PDF": b"Dear HR", "damaged": photo()[:700], "is empty": b"", "20 MB.": bytes(21 * 2**20)}
    for cause, content in refused.items():
        assert cause in re.search(r'notice error">([^<]*)', upload(phone, proof, content).text)[1].replace(
            "MB. ", "MB."
        )
    assert "Choose a photo or a PDF first" in phone.post(PAGE, {"proof": proof.pk}).text
    assert (asked(), ProofFile.objects.count()) == ([("Morgan Rivera", "needed")], 0)


def test_a_second_tap_counts_once_and_five_files_are_the_most(proof, phone):
    for width in (100, 100, 101, 102, 103, 104):
        assert "Uploaded." in upload(phone, proof, photo(size=(width, 90))).text
    assert "up to 5 files" in upload(phone, proof, photo()).text
    assert ProofFile.objects.count() == 5


def test_a_file_is_a_download_named_by_its_content_for_its_owner_and_hr(proof, phone, hr_client):
    upload(phone, proof, content := photo("HEIF"), name="résumé.html")
    file, colleague, viewer = ProofFile.objects.get(), Client(), Client()
    for client in (phone, hr_client):
        response = client.get(file.get_absolute_url())
        assert (response.getvalue(), response["Content-Type"]) == (content, "image/heic")
        assert response["Content-Disposition"] == f'attachment; filename="proof-{proof.pk}-{file.pk}.heic"'

    colleague.force_login(user_for(Employee.objects.get(employee_id="E-3107")), BACKEND)
    assert upload(colleague, proof, photo()).status_code == 404
    assert colleague.post(PAGE, {"proof": proof.pk, "remove": file.pk}).status_code == 404
    viewer.force_login(user := User.objects.create_user("viewer", is_staff=True))
    user.user_permissions.add(Permission.objects.get(codename="view_proofrequest"))
    assert viewer.post(f"{QUEUE}{proof.pk}/", {"status": "approved"}).status_code == 403


def test_reminders_stop_at_the_deadline_which_gives_hr_a_task_and_moves_nothing(desk, proof, phone, mailoutbox):
    before, reminded = lines(desk), []
    for day in (date(2026, 11, 6) + timedelta(days) for days in range(40)):
        if reminders.send([desk.employee.pk], day):
            reminded.append(f"{day:%m-%d}")
    assert reminded == ["11-12", "11-19", "11-26", "12-03"]

    desk.on("2026-12-05").run_daily()
    assert desk.tasks() == []
    desk.on("2026-12-06").run_daily()
    [task] = desk.tasks()
    assert "Morgan Rivera (a marriage certificate) was due on December 5, 2026" in task.detail
    assert lines(desk) == before
    upload(phone, proof, photo())
    assert (desk.tasks(), asked()) == ([], [("Morgan Rivera", "uploaded")])


def test_the_daily_run_sends_the_last_call_once(desk, proof, mailoutbox):
    ProofRequest.objects.update(due_on=date(2026, 11, 9))
    mailoutbox.clear()
    for day in ("2026-11-06", "2026-11-07", "2026-11-08"):
        desk.on(day)
        call_command("run_daily")
        assert len(mailoutbox) == (day > "2026-11-06")
    assert mailoutbox[0].subject == "Upload a document for your benefits by November 9"


def test_a_file_is_purged_90_days_after_its_decision_and_never_before_one(desk, proof, phone, hr_client):
    def left_on(day):
        desk.on(day)
        call_command("purge_transcripts")
        return [each.format for each in ProofFile.objects.all()]

    upload(phone, proof, photo())
    decide(hr_client, proof, "needed", note="Blurred", due_on="2026-12-05")
    upload(phone, proof, photo("PNG"))
    assert (left_on("2027-02-02"), left_on("2027-02-03"), left_on("2027-06-01")) == (["jpeg", "png"], ["png"], ["png"])
    decide(hr_client, proof, "approved")
    assert (left_on("2027-08-29"), left_on("2027-08-30")) == (["png"], [])
    assert asked() == [("Morgan Rivera", "approved")]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It uses SQLite's backup.")
def test_backup_and_restore_bring_a_file_back(transactional_db, proof, phone, tmp_path):
    upload(phone, proof, content := photo())
    url, backup = ProofFile.objects.get().get_absolute_url(), tmp_path / "backup.sqlite3"
    connection.cursor().execute("VACUUM INTO %s", [str(backup)])
    ProofFile.objects.all().delete()
    assert phone.get(url).status_code == 404

    with closing(sqlite3.connect(backup)) as saved:
        saved.backup(connection.connection)
    assert phone.get(url).getvalue() == content
