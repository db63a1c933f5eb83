from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from benefits_site.sign_in.accounts import user_for
from enrollment.guide.tools.elections import Submit
from enrollment.models import ChatSession, CoverageLine, Message, Record, StepState
from tests.chat import FAMILY, SINGLE, Chat


def purge(*arguments):
    output = StringIO()
    call_command("purge_transcripts", *arguments, stdout=output)
    return output.getvalue()


def leave_idle(chat, days):
    ChatSession.objects.filter(pk=chat.session.pk).update(last_active_at=timezone.now() - timedelta(days=days))


def test_an_old_chat_goes_and_its_record_stays(chat, client):
    record, lines = chat.submit(*FAMILY), list(CoverageLine.objects.values())
    recent = Chat("E-3107")
    leave_idle(chat, 90.1)
    leave_idle(recent, 89.9)

    assert "Deleted 1 chats" in purge()

    assert list(ChatSession.objects.all()) == [recent.session]
    assert {message.session for message in Message.objects.all()} == {recent.session}
    assert not StepState.objects.exists()
    assert Record.objects.get().statement == record.statement
    assert list(CoverageLine.objects.values()) == lines
    client.force_login(user_for(chat.employee))
    assert "$566.03" in client.get(f"/statements/{record.public_id}/").text
    assert client.get("/chat/").status_code == 200


def test_a_draft_keeps_its_answers_and_must_be_reviewed_again(chat, client):
    chat.send(*FAMILY)
    purge("--days", "0")
    chat.session.refresh_from_db()
    assert "Rivera" not in str([chat.session.position, *Message.objects.values()])
    assert "messages of 0 more" in purge("--days", "0")
    client.force_login(user_for(chat.employee))
    assert "deleted for your privacy" in client.get("/chat/").text

    assert "$566.03" in chat.send(Submit())
    assert not Record.objects.exists()
    assert chat.submit().employee == chat.employee


def test_a_draft_goes_once_its_plan_year_is_over(chat, set_date):
    chat.send(*SINGLE)
    set_date("2028-01-01")
    purge("--days", "0")
    assert not ChatSession.objects.exists()


def test_a_dry_run_only_counts(chat):
    assert "Would delete 1 chats" in purge("--days", "0", "--dry-run")
    assert Message.objects.exists()


@pytest.mark.parametrize("days", ["-1", "99999999999", "soon"])
def test_an_unusable_age_is_refused(db, days):
    with pytest.raises(CommandError, match="--days"):
        purge("--days", days)
