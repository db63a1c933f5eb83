"""What someone can open follows who they are now, whatever it was when they signed in."""

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Group, User
from django.test import Client

from benefits_site.sign_in.accounts import BACKEND, user_for
from enrollment.answers import documents
from enrollment.models import Document, Email
from policy.models import Employee, Employer
from tests.chat import SINGLE
from tests.policy.admin.pages import edit
from tests.policy.census.files import run
from tests.policy.census.test_applying import alex_with
from tests.views.visitor import urls_of

OLD, NEW = "alex.rivera@juniper.example", "other@juniper.example"
SAID = "zebra crossing"


def browser_of(employee, **options):
    browser = Client(**options)
    browser.force_login(user_for(employee), BACKEND)
    return browser


def a_document():
    version = documents.add_version(Document.objects.create(title="Guide", year=2027), b"%PDF-", ["Text"])
    return f"/documents/{version.key}/"


@pytest.mark.parametrize("way", ["form", "census"])
def test_a_changed_address_tells_the_old_one_and_closes_the_chats(way, chat, alex, hr_client, mailoutbox):
    chat.send(SAID)
    old_browser = browser_of(alex)
    assert SAID in old_browser.get("/chat/").text

    edit(hr_client, alex, email=NEW) if way == "form" else run(alex_with(email=NEW), apply=True)

    assert Email.objects.get().employee is None, "Sending it again would go to the new address."
    assert (mailoutbox[0].to, mailoutbox[0].subject) == ([OLD], "The email address for your benefits has changed")
    assert NEW not in mailoutbox[0].body
    assert get_user(old_browser).is_anonymous
    browser, data = browser_of(alex), {"text": "undo", "seen_version": 0}
    for url, method in ({"/chat/": "get", "/benefits/": "get"} | urls_of(chat.session)).items():
        assert SAID not in getattr(browser, method)(url, data, follow=True).text


def test_a_first_address_or_a_change_of_case_tells_nobody(chat, alex, hr_client):
    edit(hr_client, alex, email=OLD.title())
    assert alex.chat_sessions.get().is_current
    Employee.objects.filter(pk=alex.pk).update(email="")
    edit(hr_client, alex, email=NEW)
    assert not Email.objects.exists()


def test_a_leaver_keeps_only_their_statements_and_standing(chat, alex):
    statement, document, browser = f"/statements/{chat.submit(*SINGLE).public_id}/", a_document(), browser_of(alex)
    row, today = Employee.objects.filter(pk=alex.pk), Employer.load().today()
    row.update(status="terminated", termination_date=today.replace(day=today.day + 1))
    assert {browser.get(url).status_code for url in ("/chat/", document)} == {200}

    row.update(termination_date=today)

    for url, method in ({"/chat/": "get", "/benefits/begin/": "post"} | urls_of(chat.session)).items():
        assert getattr(browser, method)(url).url == "/benefits/"
    home = browser.get("/benefits/").text
    assert "The chat is closed" in home
    assert not any(way_in in home for way_in in ("/chat/", "/benefits/begin/", document))
    assert [browser.get(url).status_code for url in (statement, "/benefits/deductions/", document)] == [200, 200, 404]

    row.update(deceased=True)
    assert browser.get(statement).url.startswith("/sign-in/")


def test_hrs_rights_count_only_with_staff_status_and_hrs_own_sign_in(chat, hr_client, hr_user):
    statement, document = f"/statements/{chat.submit(*SINGLE).public_id}/", a_document()
    colleague = Employee.objects.get(employee_id="E-3107")
    user_for(colleague).groups.add(Group.objects.get(name="HR"))
    User.objects.update(is_staff=True, is_superuser=True)
    assert browser_of(colleague).get(statement).status_code == 404
    assert hr_client.get(statement).status_code == 200

    User.objects.update(is_staff=False)

    assert [hr_client.get(url).status_code for url in (statement, document, "/admin/")] == [404, 404, 302]


@pytest.mark.parametrize("url", ["/sign-out/", "/admin/logout/"])
def test_signing_out_works_from_an_old_tab_and_twice(alex, url):
    browser = browser_of(alex, enforce_csrf_checks=True)
    for _ in range(2):
        assert browser.post(url, {"csrfmiddlewaretoken": "x" * 64}).status_code == 302
        assert get_user(browser).is_anonymous
