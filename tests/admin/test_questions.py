import pytest

from enrollment.dashboard.links import admin_url
from enrollment.models import Question
from tests.admin.visits import listed, text


@pytest.fixture
def url(chat):
    chat.send("I need a person", "Is the gym free?")
    return admin_url("enrollment_question_change", Question.objects.get().pk)


def answer(client, url, words, page=None):
    replaces = (page or client.get(url)).context["replaces"]
    return client.post(url, {"answer": words, "replaces": replaces}, follow=True)


def test_an_answer_is_saved_emailed_and_audited(hr_client, hr_user, url, mailoutbox):
    assert len(listed(hr_client, "question")) == 1

    page = answer(hr_client, url, "Yes & <b>it's</b> free.")

    question = Question.objects.get()
    assert (question.answer, question.answered_by) == ("Yes & <b>it's</b> free.", hr_user)
    assert "Alex has been emailed" in text(page)
    assert question.ticket in mailoutbox[0].subject
    assert question.answer in mailoutbox[0].body
    assert "<b>it" not in hr_client.get(url).text
    assert (listed(hr_client, "question"), listed(hr_client, "question", show="answered")) == ([], [question])
    assert "hr-test Changed question for HR" in text(hr_client.get(admin_url("policy_audit")))


@pytest.mark.parametrize("words", ["  ", "x" * 4001, "a\0b"])
def test_an_unusable_answer_is_refused(hr_client, url, words):
    assert answer(hr_client, url, words).context["form"].errors
    assert Question.objects.get().answered_on is None


def test_pressing_send_twice_emails_once(hr_client, url, mailoutbox):
    page = hr_client.get(url)
    answer(hr_client, url, "Yes.", page)

    assert "was not sent again" in text(answer(hr_client, url, "Yes.", page))
    assert len(mailoutbox) == 1


def test_a_colleagues_answer_is_not_overwritten_unseen(hr_client, url):
    stale = hr_client.get(url)
    answer(hr_client, url, "Tshares.")

    page = answer(hr_client, url, "Mine.", stale)
    assert all(words in text(page) for words in ("A colleague answered meanwhile", "Tshares.", "Mine."))
    assert Question.objects.get().answer == "Tshares."
    answer(hr_client, url, "Mine.", page)
    assert Question.objects.get().answer == "Mine."
