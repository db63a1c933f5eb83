"""Signing in with the code in a letter, for someone who has no email address."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Permission, User
from django.core import serializers
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from benefits_site.models import SignInLink
from benefits_site.sign_in import letters
from benefits_site.sign_in.accounts import user_for
from enrollment.guide.tools.elections import Submit
from enrollment.models import SignInLetter
from policy.directory import sign_ins
from policy.models import Employee
from tests.chat import SINGLE, Chat
from tests.ledger.desk import hire, queries_for
from tests.views.visitor import Visitor

LIST, FORM = "/admin/enrollment/withoutemail/", "/sign-in/code/"


@pytest.fixture
def pat(demo):
    return hire(1, email="")


def print_letters(hr_client, query="", **fields):
    seen = re.search(r'name="seen" value="(\d+)"', hr_client.get(f"{LIST}?show=all").text)
    page = hr_client.post(f"{LIST}print/{query}", {"seen": seen[1] if seen else 0} | fields, follow=True)
    return re.findall(r"<p>(\w{4}-\w{4}-\w{4}-\w{4})</p>", page.text)


def signed_in(code):
    client = Client()
    return client if client.post(FORM, {"code": code}).status_code == 302 else None


def test_someone_with_no_email_is_imported_gets_a_letter_enrolls_and_has_a_statement(demo, hr_client, tmp_path):
    census = tmp_path / "census.csv"
    census.write_text(
        "employee_id,first_name,last_name,email,birth_date,hire_date,weekly_hours,annual_salary,pay_frequency,status\n"
        "N-1,Pat,Quill,,1990-02-03,2020-01-06,40,52000,semimonthly,active\n"
        "N-2,Few,Hours,,1990-02-03,2020-01-06,5,9000,semimonthly,active\n"
    )
    call_command("import_census", census, "--apply")
    assert LIST in hr_client.get("/admin/").text
    assert re.findall(r"letter for (\w+)", hr_client.get(LIST).text) == ["Pat"]

    [code] = print_letters(hr_client)
    assert "Pat Quill" not in hr_client.get(LIST).text
    phone = signed_in(code)
    assert "Hi Pat" in phone.get("/benefits/").text
    assert "Pat Quill" in hr_client.get(LIST).text
    chat = Chat("N-1")
    chat.send(*SINGLE)
    visitor = Visitor(chat.employee)
    visitor.client = phone
    visitor.open()
    visitor.press(Submit())
    record = chat.employee.records.get()
    assert record.signed_in_with == "printed_code"
    assert "$80.00" in phone.get(f"/statements/{record.public_id}/").text
    assert "Pat Quill" not in hr_client.get(LIST).text


def test_a_code_works_once_however_it_is_typed_and_looking_does_not_use_it(pat, hr_client):
    [code] = print_letters(hr_client)
    assert f'value="{code}"' in Client().get(FORM, {"code": code}).text
    phone = signed_in(f" {code.lower().replace('-', ' – ').replace('0', 'o').replace('1', 'l')} ")
    assert phone.post(FORM, {"code": code}).url == "/benefits/"
    assert "mistyped, used or expired" in Client().post(FORM, {"code": code}).text
    assert "16 letters and digits" in Client().post(FORM, {"code": code[:-1]}).text


def test_a_code_needs_the_forms_token(pat, hr_client):
    [code] = print_letters(hr_client)
    assert Client(enforce_csrf_checks=True).post(FORM, {"code": code}).status_code == 403


def test_a_code_expires_and_a_new_letter_replaces_it(pat, hr_client):
    [old], [new] = print_letters(hr_client), print_letters(hr_client, employee=pat.employee_id)
    assert not signed_in(old)
    with time_machine.travel(timezone.now() + timedelta(days=14, minutes=1)):
        assert not signed_in(new)
    with time_machine.travel(timezone.now() + timedelta(days=13)):
        assert signed_in(new)


def test_tries_are_limited_as_links_are(pat, hr_client, settings):
    [code], settings.SIGN_IN_LINKS_PER_CLIENT = print_letters(hr_client), 2
    statuses = [Client().post(FORM, {"code": each}).status_code for each in ("A" * 16, "B" * 16, code)]
    assert statuses == [200, 200, 429]
    assert Client().post("/sign-in/link/", {"token": code.replace("-", "")}).status_code == 410
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert signed_in(code)


def test_nothing_stored_signs_anyone_in_and_the_audit_trail_says_who_printed(pat, hr_client):
    [code] = print_letters(hr_client)
    stored = serializers.serialize("json", [*SignInLink.objects.all(), *SignInLetter.history.all()])
    assert code.replace("-", "") not in stored.replace("-", "")
    assert not signed_in(SignInLink.objects.get().digest)
    assert signed_in(code)
    trail = hr_client.get("/admin/policy/audit/?kind=enrollment.signinletter").text
    assert all(each in trail for each in ("Sign-in letter for Test N1", "hr-test", "Used at"))


def test_a_code_never_opens_the_admin(pat, hr_client):
    User.objects.filter(pk=user_for(pat).pk).update(is_staff=True, is_superuser=True)
    phone = signed_in(*print_letters(hr_client))
    assert phone.get(LIST).url.startswith("/admin/login/")


def test_printing_needs_a_right_of_its_own(pat, client):
    client.force_login(user := User.objects.create_user("viewer", is_staff=True))
    user.user_permissions.add(Permission.objects.get(codename="view_withoutemail"))
    assert "Test N1" in client.get(LIST).text
    assert client.post(f"{LIST}print/", {"employee": pat.employee_id}).status_code == 403


def test_nobody_with_an_address_gets_a_code_even_if_it_is_shared(alex, pat, hr_client):
    assert print_letters(hr_client, employee=alex.employee_id) == []
    [used] = print_letters(hr_client)
    phone, [unused] = signed_in(used), print_letters(hr_client, employee=pat.employee_id)
    Employee.objects.filter(pk=pat.pk).update(email=alex.email)
    assert print_letters(hr_client, employee=alex.employee_id) == []
    assert not signed_in(unused)
    assert phone.get("/benefits/").url.startswith("/sign-in/")


def test_clearing_an_address_to_print_a_code_tells_it_and_opens_no_chat(chat, hr_client, mailoutbox):
    chat.send("zebra crossing")
    Employee.objects.filter(pk=chat.employee.pk).update(email="")
    sign_ins.end({chat.employee.pk: chat.employee.email})
    browser = signed_in(*print_letters(hr_client, employee=chat.employee.employee_id))
    for page in ("/chat/", f"/chat/{chat.session.key}/"):
        assert "zebra crossing" not in browser.get(page, follow=True).text
    assert [each.to for each in mailoutbox] == [[chat.employee.email]]


def test_a_later_code_keeps_the_answers_but_not_what_was_said_or_the_earlier_sign_in(pat, hr_client):
    first, chat = signed_in(*print_letters(hr_client)), Chat(pat.employee_id)
    chat.send(*SINGLE, "zebra crossing")
    assert "zebra crossing" in first.get("/chat/").text

    page = signed_in(*print_letters(hr_client)).get("/chat/").text
    assert ("zebra crossing" in page, "$80.00" in page) == (False, True)
    assert first.get("/chat/").url.startswith("/sign-in/")


def test_many_are_printed_in_lots_and_sending_the_form_again_spoils_none(pat, hr_client, monkeypatch):
    few = queries_for(hr_client, LIST)
    for number in (2, 3, 4):
        hire(number, email="")
    hire(5, email="", deceased=True, status="terminated")
    assert queries_for(hr_client, LIST) == few

    monkeypatch.setattr(letters, "MOST_AT_ONCE", 3)
    lots = [print_letters(hr_client, "?show=all") for _ in range(3)]
    assert list(map(len, lots)) == [3, 1, 0]
    assert print_letters(hr_client, employee=pat.employee_id, seen=0) == []
    assert all(map(signed_in, lots[0] + lots[1]))
