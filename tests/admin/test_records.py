import pytest

from enrollment.dashboard.links import admin_url
from enrollment.guide.tools.elections import NameBeneficiaries
from enrollment.models import ChatSession, Record
from policy.models import Employee
from tests.admin.visits import grant, listed, text
from tests.chat import FAMILY, SINGLE, Chat


def test_a_record_reads_as_a_statement(hr_client, chat):
    page = text(hr_client.get(admin_url("enrollment_record_change", chat.submit(*FAMILY).pk)))

    assert "Medical HSA Advantage HDHP, family $125.00" in page
    assert "Total as elected $566.03 Without the coverage that needs EOI $562.91" in page
    assert "Sam Rivera Child April 10, 2018 Medical, Dental, Vision" in page
    assert "Morgan Rivera (spouse): 70% Sam Rivera (child): 30%" in page
    assert "HDHP_HSA" not in page


def test_new_beneficiaries_replace_the_old(hr_client, chat):
    chat.submit(*FAMILY[:6], NameBeneficiaries(shares=[{"name": "Morgan", "percent": 100}]), FAMILY[7])
    halves = [{"name": name, "percent": 50} for name in ("Morgan", "Sam")]
    change = Chat().submit(NameBeneficiaries(shares=halves))

    page = text(hr_client.get(admin_url("enrollment_record_change", change.pk)))
    assert "Primary Morgan Rivera (spouse): 50% Sam Rivera (child): 50% Alex" in page


def test_records_can_be_searched_and_filtered(hr_client, chat):
    alex, dana = chat.submit(*FAMILY), Chat("E-3107").submit(*SINGLE)
    change = Chat("E-3107").submit(SINGLE[3].model_copy(update={"plan": "EPO_VALUE"}))

    assert listed(hr_client, "record") == [change, dana, alex]
    assert listed(hr_client, "record", q="alex rivera") == listed(hr_client, "record", q=alex.public_id) == [alex]
    for standing, records in {"evidence": [alex], "changed": [dana], "latest": [change], "denied": []}.items():
        assert listed(hr_client, "record", standing=standing) == records


@pytest.mark.parametrize("model", [Record, ChatSession])
def test_not_even_a_superuser_can_edit_or_delete(admin_client, chat, model):
    chat.submit(*SINGLE)
    before, page = list(model.objects.values()), admin_url(f"enrollment_{model._meta.model_name}_changelist")
    pk = before[0]["id"]

    admin_client.post(f"{page}{pk}/", {"reason": "edited", "step": "review"})
    admin_client.post(page, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    for path in ("add/", f"{pk}/change/", f"{pk}/delete/"):
        assert admin_client.post(page + path, {"post": "yes"}).status_code == 404
    assert list(model.objects.values()) == before


def test_a_transcript_needs_its_own_permission(hr_client, hr_user, chat):
    chat.send("<script>my own words</script>")
    url = admin_url("enrollment_chatsession_change", chat.session.pk)

    assert "my own words" not in hr_client.get(url).text
    assert listed(hr_client, "chatsession", q="words") == []
    assert (
        hr_client.get(admin_url("enrollment_chatsession_changelist", messages__text__contains="words")).status_code
        == 400
    )
    grant(hr_user, "read_transcript")
    assert "&lt;script&gt;my own words" in hr_client.get(url).text


def test_sessions_can_be_searched_and_filtered(hr_client, hr_user, chat):
    chat.advance_to("medical_plan")
    preview = Chat("E-3107", previewed_by=hr_user)

    assert listed(hr_client, "chatsession", step="medical_plan") == [chat.session]
    assert listed(hr_client, "chatsession", kind="preview") == [preview.session]
    assert listed(hr_client, "chatsession", q="E-1042", kind="unsubmitted") == [chat.session]


def test_a_chat_does_not_keep_hr_from_deleting_someone_added_by_mistake(hr_client, chat, alex):
    chat.send("I need a person")

    hr_client.post(admin_url("policy_employee_delete", alex.pk), {"post": "yes"})
    assert not Employee.objects.filter(pk=alex.pk).exists()
