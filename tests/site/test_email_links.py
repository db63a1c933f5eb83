import re
from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from benefits_site.models import Allowance, SignInLink
from benefits_site.sign_in.accounts import user_for
from policy.models import Employee

LINK = "/sign-in/link/"
ALEX = "alex.rivera@juniper.example"


def follow(token):
    """In a browser other than the one that asked. Returns the answer, and whom it signed in."""
    browser = Client()
    response = browser.post(LINK, {"token": token})
    return response, getattr(get_user(browser), "employee", None)


def later(**delta):
    return time_machine.travel(timezone.now() + timedelta(**delta))


def test_a_link_goes_to_the_directorys_address_and_signs_in_once(ask_for_link, alex, mailoutbox, settings):
    settings.SITE_URL = "https://benefits.example.com"
    token = ask_for_link(" Alex.RIVERA@juniper.example ").token
    assert mailoutbox[0].to == [ALEX]
    assert f"https://benefits.example.com{LINK}?token={token}\n" in mailoutbox[0].body
    assert token not in str(list(SignInLink.objects.values()))

    response, who = follow(token)
    assert (response.url, who) == ("/benefits/", alex)
    response, who = follow(token)
    assert (response.status_code, who) == (410, None)


def test_a_mail_scanner_neither_signs_in_nor_uses_the_link_up(ask_for_link, alex):
    token, scanner = ask_for_link().token, Client(enforce_csrf_checks=True)
    assert scanner.head(LINK, {"token": token}).status_code == 200
    assert "signs you in as <b>Alex Rivera</b>" in scanner.get(LINK, {"token": token}).text
    assert scanner.post(LINK, {"token": token}).status_code == 403
    assert get_user(scanner).is_anonymous
    assert follow(token)[1] == alex


@pytest.mark.parametrize(("seconds", "works"), [(15 * 60 - 5, True), (15 * 60, False)])
def test_a_link_expires(ask_for_link, seconds, works):
    token = ask_for_link().token
    with later(seconds=seconds):
        assert bool(follow(token)[1]) is works


def test_asking_again_leaves_the_first_link_working_until_one_is_used(ask_for_link, alex):
    first, second = ask_for_link().token, ask_for_link().token
    assert follow(first)[1] == alex
    assert follow(second)[1] is None


@pytest.mark.parametrize("changed", ["E-1042", "E-3107"])
def test_a_link_lapses_when_the_address_moves_or_becomes_shared(ask_for_link, changed):
    token = ask_for_link().token
    Employee.objects.filter(employee_id=changed).update(email="new@juniper.example" if changed == "E-1042" else ALEX)
    assert follow(token)[1] is None


def test_an_address_that_a_leaver_had_belongs_to_its_present_holder(ask_for_link, alex):
    Employee.objects.filter(employee_id="E-5220").update(email=ALEX)
    assert follow(ask_for_link().token)[1] == alex


def test_a_deactivated_user_cannot_sign_in(ask_for_link, alex):
    User.objects.filter(pk=user_for(alex).pk).update(is_active=False)
    assert follow(ask_for_link().token)[0].status_code == 410


@pytest.mark.parametrize("token", ["", "nonsense", "\0", "é" * 5000])
def test_a_broken_link_offers_a_new_one(client, demo, token):
    response = client.get(LINK, {"token": token})
    assert response.status_code == 410
    assert "Get a new link" in response.text


def test_known_unknown_and_shared_addresses_get_the_same_page(ask_for_link):
    shared = "office@juniper.example"
    Employee.objects.filter(employee_id__in=["E-2040", "E-3107"]).update(email=shared)
    pages = {address: ask_for_link(address) for address in (ALEX, "nobody@juniper.example", shared)}
    assert [bool(page.token) for page in pages.values()] == [True, False, False]
    bare = {(page.status_code, re.sub(r"\w{64}", "", page.text.replace(each, ""))) for each, page in pages.items()}
    assert len(bare) == 1


@pytest.mark.parametrize("address", ["", "alex", "a@b.example\nBcc: c@d.example", "a\0@b.example"])
def test_something_that_is_no_address_is_explained(ask_for_link, address):
    page = ask_for_link(address)
    assert "Enter your work email address" in page.text
    assert page.token is None


@pytest.mark.parametrize(
    ("wanted", "reached"), [("/chat/?a=1", "/chat/?a=1"), ("https://other.example/", "/benefits/")]
)
def test_the_link_leads_to_the_page_that_was_wanted(ask_for_link, wanted, reached):
    assert follow(ask_for_link(next=wanted).token)[0].url == reached


@pytest.mark.parametrize("address", [ALEX, "nobody@juniper.example"])
def test_each_address_gets_five_links_in_fifteen_minutes(ask_for_link, address):
    tries = [ask_for_link(address.upper() if n % 2 else address, f"127.0.0.{n + 1}") for n in range(6)]
    assert [page.status_code for page in tries] == [200] * 5 + [429]
    assert tries[-1].token is None
    assert "juniper" not in str(list(Allowance.objects.values()))
    assert ask_for_link("dana.okafor@juniper.example").token
    with later(minutes=15):
        assert ask_for_link(address).status_code == 200


def test_one_client_cannot_mail_the_whole_company(ask_for_link, settings):
    settings.SIGN_IN_LINKS_PER_CLIENT = 2
    assert [ask_for_link(f"p{n}@juniper.example").status_code for n in range(3)] == [200, 200, 429]
    assert ask_for_link(client_address="127.0.0.2").token


def test_an_hr_user_with_the_same_address_is_not_reached_by_a_link(ask_for_link, hr_user):
    User.objects.filter(pk=hr_user.pk).update(email=ALEX)
    assert follow(ask_for_link().token)[1].user.is_staff is False


def test_a_link_never_opens_the_admin(ask_for_link, alex, client):
    User.objects.filter(pk=user_for(alex).pk).update(is_staff=True, is_superuser=True)
    client.post(LINK, {"token": ask_for_link().token})
    assert client.get("/benefits/").status_code == 200
    assert client.get("/admin/").url.startswith("/admin/login/")


@pytest.mark.parametrize("first_answer_arrived", [True, False])
def test_a_second_tap_goes_on(ask_for_link, alex, first_answer_arrived):
    token, browser = ask_for_link(next="/chat/").token, Client(enforce_csrf_checks=True)
    form = {"token": token, "csrfmiddlewaretoken": str(browser.get(LINK, {"token": token}).context["csrf_token"])}
    cookies = deepcopy(browser.cookies)
    browser.post(LINK, form)
    if not first_answer_arrived:
        browser.cookies = cookies

    assert browser.post(LINK, form).url == "/chat/"
    assert get_user(browser).employee == alex
    assert browser.get(LINK, {"token": token}).url == "/chat/"

    browser.post("/sign-out/")
    assert browser.get(LINK, {"token": token}).status_code == 410
    assert browser.post(LINK, form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"].value}).status_code == 410
