from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

PASSWORD = "a long and correct phrase"


@pytest.fixture(autouse=True)
def _two_staff(db):
    for name in ("pat", "sam"):
        User.objects.create_user(name, password=PASSWORD, is_staff=True)


def gets_in(name="pat"):
    client = Client()
    client.post("/admin/login/", {"username": name, "password": PASSWORD})
    return get_user(client).is_authenticated


def mistype(times):
    for n in range(times):
        page = Client().post("/admin/login/", {"username": "pat", "password": "wrong"}, REMOTE_ADDR=f"127.0.1.{n}")
    return page


def test_four_wrong_passwords_are_forgotten_at_the_right_one():
    for _ in range(2):
        mistype(4)
        assert gets_in()


def test_five_from_any_addresses_lock_that_name_alone_for_fifteen_minutes(caplog):
    page = mistype(5)
    assert page.status_code == 429
    assert "locked for 15 minutes" in page.text
    assert "A username is locked" in caplog.text
    assert gets_in("sam")
    with time_machine.travel(timezone.now() + timedelta(minutes=14)):
        assert not gets_in()
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert gets_in()


def test_an_operator_can_unlock_a_name():
    mistype(5)
    call_command("axes_reset_username", "pat")
    assert gets_in()
