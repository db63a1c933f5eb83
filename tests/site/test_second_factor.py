import re
from base64 import b32decode
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.test import Client, override_settings
from django.utils import timezone
from django_otp.oath import totp

from policy.models import Employee
from tests.chat import SINGLE

PAGE = "/admin/second-factor/"
PASSWORD = "a long and correct phrase"


@pytest.fixture(autouse=True)
def clock(not_a_demo, hr_user):
    hr_user.set_password(PASSWORD)
    hr_user.save()
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def with_password():
    browser = Client()
    browser.post("/admin/login/", {"username": "hr-test", "password": PASSWORD})
    return browser


def key_on(page):
    return b32decode(re.search(r'id="key">(.*?)<', page.text)[1].replace(" ", ""))


def code(key):
    return f"{totp(key):06}"


def set_up(browser, url=PAGE):
    key = key_on(browser.get(url))
    return key, recovery_codes(browser.post(url, {"code": code(key)}))


def recovery_codes(page):
    return re.findall(r"<li><code>(.*?)<", page.text)


def is_in(browser):
    return browser.get("/admin/password_change/").status_code == 200


def enters(typed):
    browser = with_password()
    browser.post(PAGE, {"code": typed})
    return is_in(browser)


def test_a_password_alone_opens_nothing_and_the_first_sign_in_sets_it_up(chat, clock):
    with override_settings(DEMO=True):
        statement = f"/statements/{chat.submit(*SINGLE).public_id}/"
    browser, other = with_password(), with_password()
    for url in ("/admin/", "/admin/policy/employee/", statement):
        assert browser.get(url).url == f"{PAGE}?next={url}"
    others_key = key_on(other.get(PAGE))

    key, codes = set_up(browser)
    assert len(set(codes)) == 10
    assert browser.get(statement).status_code == 200
    assert "Second factor</a>" in browser.get("/admin/").text

    assert key != others_key
    assert 'id="key"' not in other.get(f"{PAGE}?new_app").text
    assert not recovery_codes(other.post(PAGE, {"new_codes": ""}))
    clock.shift(30)
    assert other.post(f"{PAGE}?next={statement}", {"code": f" {code(key)[:3]} {code(key)[3:]}"}).url == statement
    assert not enters(code(key)), "A code works once."


def test_each_wrong_code_doubles_the_wait_in_every_browser(clock):
    key, _ = set_up(with_password())
    for guess in range(10):
        clock.shift(2**guess)
        assert "That code is wrong" in with_password().post(PAGE, {"code": "000000"}).text
    assert "Try again in 9\xa0minutes" in with_password().post(PAGE, {"code": code(key)}).text
    clock.shift(timedelta(minutes=9))
    assert enters(code(key))


def test_a_recovery_code_works_once_and_leads_to_a_new_phone(clock):
    old_browser, browser = with_password(), with_password()
    old_key, codes = set_up(old_browser)
    assert "9 recovery codes left" in browser.post(PAGE, {"code": codes[0].upper()}, follow=True).text
    assert not enters(codes[0])

    key, _ = set_up(browser, f"{PAGE}?new_app")
    assert "replaced or reset" in old_browser.get("/admin/", follow=True).text
    newest = recovery_codes(browser.post(PAGE, {"new_codes": ""}))
    for typed, works in (lambda: code(old_key), False), (lambda: codes[1], False), (lambda: code(key), True):
        clock.shift(30)
        assert enters(typed()) == works
    assert enters(newest[0])


def test_a_command_lets_a_locked_out_administrator_start_again():
    set_up(lost := with_password())
    for _ in range(5):
        Client().post("/admin/login/", {"username": "hr-test", "password": "wrong"})
    with pytest.raises(CommandError, match="No account has the username 'HR-test'"):
        call_command("reset_second_factor", "HR-test")

    call_command("reset_second_factor", "hr-test")

    assert lost.get(PAGE).url == "/admin/login/"
    set_up(browser := with_password())
    assert is_in(browser)


def test_the_demo_asks_for_none(settings):
    settings.DEMO = True
    assert is_in(with_password())


def test_someone_in_hr_who_leaves_is_shut_out_at_once(alex):
    User.objects.update(email=alex.email.title())
    set_up(browser := with_password())
    assert is_in(browser)
    Employee.objects.filter(pk=alex.pk).update(status="terminated")
    assert "has left, so it cannot be used" in browser.get("/admin/", follow=True).text
