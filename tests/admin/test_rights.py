"""Being let into the admin is not enough: each page needs its own permission."""

import pytest

from enrollment.dashboard.links import admin_url
from enrollment.models import EvidenceDecision, Question
from tests.admin.visits import grant, text
from tests.chat import FAMILY


@pytest.fixture
def record(chat, hr_user):
    hr_user.groups.clear()
    chat.send("I need a person", "Is the gym free?")
    return chat.submit(*FAMILY)


def test_other_staff_see_and_do_nothing(hr_client, record):
    rows = {
        "record": record,
        "chatsession": record.session,
        "evidencerequest": record.evidence_requests.get(),
        "question": Question.objects.get(),
    }
    urls = [
        *(admin_url(f"enrollment_{name}_change", row.pk) for name, row in rows.items()),
        *(admin_url(f"enrollment_{name}_changelist") for name in (*rows, "progress", "export")),
        *(admin_url(f"enrollment_{name}") for name in ("progress_download", "export_payroll", "export_roster")),
        admin_url("enrollment_reminders"),
        admin_url("enrollment_preview", record.employee_id),
    ]

    assert {visit(url).status_code for url in urls for visit in (hr_client.get, hr_client.post)} == {403}
    assert not any(words in text(hr_client.get("/admin/")) for words in ("enrolled", "EOI", "Questions"))


def test_viewing_a_queue_is_not_deciding(hr_client, hr_user, record):
    grant(hr_user, "view_evidencerequest", "view_question")
    pages = [("evidencerequest", record.evidence_requests.get().pk), ("question", Question.objects.get().pk)]

    for url in (admin_url(f"enrollment_{name}_change", pk) for name, pk in pages):
        assert hr_client.get(url).status_code == 200
        assert hr_client.post(url, {"outcome": "denied", "answer": "No."}).status_code == 403
    assert not EvidenceDecision.objects.exists()


def test_a_section_of_the_menu_lists_only_what_is_allowed(hr_client, hr_user, record):
    grant(hr_user, "view_record")

    page = text(hr_client.get("/admin/enrollment/"))
    assert ("Records" in page, "EOI items" in page) == (True, False)
