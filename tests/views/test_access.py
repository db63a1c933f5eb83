import pytest
from django.contrib.auth.models import User
from django.urls import reverse

from benefits_site.sign_in.accounts import user_for
from enrollment import turns
from enrollment.guide.journey import BENEFITS
from enrollment.guide.tools.elections import Submit
from enrollment.models import ChatSession, Record
from policy.models import Employee
from tests.chat import SINGLE, Chat
from tests.views.visitor import Visitor, urls_of


def statuses(client, session):
    data = {"text": "open enrollment", "seen_version": 0}
    return {getattr(client, method)(url, data).status_code for url, method in urls_of(session).items()}


def test_a_chat_is_not_found_by_another_employee_or_by_hr(client, chat, hr_user):
    for user in (user_for(Employee.objects.get(employee_id="E-3107")), hr_user):
        client.force_login(user)
        assert statuses(client, chat.session) == {404}
    assert ChatSession.objects.get().version == 0


def test_someone_signed_out_is_sent_to_sign_in_and_then_back(client, chat):
    assert statuses(client, chat.session) == {302}
    turn = reverse("chat-turn", args=[chat.session.key])
    assert client.post(turn).url == "/sign-in/?next=/chat/"
    assert client.post(turn, headers={"HX-Request": "true"})["HX-Redirect"] == "/sign-in/?next=/chat/"


def test_a_user_with_no_employee_is_told_so(hr_user):
    page = Visitor(user=hr_user).page
    assert page.status == 403
    assert "This account has no employee record" in page.text
    assert not ChatSession.objects.exists()


def test_a_preview_is_marked_and_belongs_to_whoever_started_it(client, alex, hr_user):
    session = turns.start(BENEFITS, alex, previewed_by=hr_user).session
    for user in (user_for(alex), User.objects.create_superuser("other")):
        client.force_login(user)
        assert statuses(client, session) == {404}

    hr = Visitor(user=hr_user, url=reverse("chat-session", args=[session.key]))
    assert "Preview as Alex Rivera" in hr.page.text
    for call in [*SINGLE, Submit()]:
        hr.press(call)
    assert "No record was created" in hr.page.text
    assert "/statements/" not in hr.page.source
    assert "Preview as Alex Rivera" in hr.post("restart", {}).text
    assert not Record.objects.exists()
    assert not ChatSession.objects.filter(is_current=True).exists()


def test_a_replaced_session_takes_no_turn(visitor):
    old, new = visitor.session, Chat().session
    assert visitor.say("open enrollment", htmx=True)["HX-Redirect"] == "/chat/"

    page = visitor.say("open enrollment please")
    assert page.status == 409
    assert ">open enrollment please</textarea>" in page.source
    assert str(new.key) in page.form("composer")["action"]
    assert set(ChatSession.objects.values_list("version", flat=True)) == {0}
    assert visitor.client.get(reverse("chat-session", args=[old.key])).url == "/chat/"


@pytest.mark.parametrize("htmx", [False, True])
def test_nothing_with_elections_may_be_cached(visitor, htmx):
    response = visitor.say("open enrollment", htmx=True) if htmx else visitor.client.get("/chat/")
    assert "no-store" in response["Cache-Control"]


def test_a_stale_token_without_javascript_gives_the_text_back(visitor):
    page = visitor.post("composer", {"text": "a long <b>story</b>", "csrfmiddlewaretoken": "x" * 64})
    assert page.status == 403
    assert "a long &lt;b&gt;story&lt;/b&gt;</textarea>" in page.source
    assert visitor.session.version == 0


def test_a_chat_with_no_employee_belongs_to_the_browser_that_started_it(client, alex):
    stranger = Visitor(url="/support/")
    session = ChatSession.objects.get()
    assert stranger.say("hello").status == 200
    assert statuses(client, session) == {404}
    client.force_login(user_for(alex))
    assert statuses(client, session) == {404}
    assert ChatSession.objects.get().version == 1
