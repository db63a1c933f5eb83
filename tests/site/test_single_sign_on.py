from base64 import b64encode
from datetime import timedelta
from urllib.parse import urlsplit

import oidc_provider_mock
import pytest
import requests
import time_machine
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import call_command
from django.utils import timezone

from benefits_site.sign_in import oidc
from benefits_site.sign_in.accounts import user_for
from policy.models import Employee

ALEX = "alex.rivera@juniper.example"
PEOPLE = {
    "alex": {"email": ALEX.title(), "email_verified": True},
    "stranger": {"email": "someone@juniper.example", "email_verified": True},
    "entra": {"email": ALEX, "tid": "a-tenant", "ver": "2.0"},
    "entra-verified": {"email": ALEX, "tid": "a-tenant", "xms_edov": True},
    "entra-guest": {"email": ALEX, "tid": "a-tenant", "xms_edov": False},
    "okta": {"email": ALEX, "email_verified": False, "idp": "00o1", "amr": ["pwd"]},
    "other-client": {"email": ALEX, "email_verified": True, "azp": "payroll"},
    "no-address": {"email": "", "email_verified": True},
}


@pytest.fixture(scope="module")
def issuer():
    people = [oidc_provider_mock.User(sub=sub, claims=claims) for sub, claims in PEOPLE.items()]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AUTHLIB_INSECURE_TRANSPORT", "1")
        with oidc_provider_mock.run_server_in_thread(user_claims=people, require_nonce=True) as server:
            yield f"http://localhost:{server.server_port}"


@pytest.fixture
def sign_in_as(client, demo, settings, issuer):
    settings.OIDC_ISSUER, settings.OIDC_RP_CLIENT_ID, settings.OIDC_RP_CLIENT_SECRET = issuer, "benefits", "secret"
    settings.AUTHENTICATION_BACKENDS = [
        *settings.AUTHENTICATION_BACKENDS,
        *(f"{oidc.__name__}.{x}Backend" for x in ("", "Hr")),
    ]
    settings.ALLOWED_HOSTS = ["localhost"]
    client.defaults["SERVER_NAME"] = "localhost"

    def sign_in(sub, *, action="allow", meanwhile=lambda: None, query="next=/chat/%3Fa%3D1"):
        at_provider = client.get(f"/sign-in/sso/?{query}").url
        back = requests.post(at_provider, {"sub": sub, "action": action}, allow_redirects=False, timeout=10)
        meanwhile()
        return client.get("/sign-in/sso/callback/?" + urlsplit(back.headers["Location"]).query)

    return sign_in


def test_a_verified_address_signs_in_its_employee(client, sign_in_as, alex):
    assert "Sign in with your company account" in client.get("/sign-in/?email").text
    assert sign_in_as("alex").url == "/chat/?a=1"
    assert get_user(client).employee == alex


@pytest.mark.parametrize(
    ("sub", "trusted", "told"),
    [
        ("entra", [], "has not verified"),
        ("okta", ["elsewhere.example"], "has not verified"),
        ("entra-guest", ["juniper.example"], "has not verified"),
        ("stranger", [], "not one that HR has"),
        ("no-address", [], "did not give your email"),
        ("other-client", [], "did not work"),
    ],
)
def test_anyone_else_is_told_why_and_gets_no_account(client, sign_in_as, settings, caplog, sub, trusted, told):
    settings.OIDC_TRUSTED_DOMAINS = trusted
    Employee.objects.filter(employee_id="E-2040").update(email="")
    assert told in client.get(sign_in_as(sub).url).text
    assert not User.objects.exists()
    assert "juniper" not in caplog.text


def test_a_shared_address_signs_in_neither(client, sign_in_as):
    Employee.objects.filter(employee_id="E-2040").update(email=ALEX)
    sign_in_as("alex")
    assert get_user(client).is_anonymous


def test_declining_at_the_provider_returns_to_the_sign_in_page(client, sign_in_as):
    page = client.get(sign_in_as("alex", action="deny").url).text
    assert "you cancelled" in page
    assert "verified" not in page
    assert 'value="/chat/?a=1"' in page


def test_a_token_from_another_issuer_is_refused(client, sign_in_as, issuer, monkeypatch):
    sign_in_as("alex", meanwhile=lambda: monkeypatch.setitem(oidc._provider(issuer), "issuer", f"{issuer}/other"))
    assert get_user(client).is_anonymous


def test_a_return_that_this_browser_did_not_begin_is_refused(client, sign_in_as):
    def begin_afresh():
        client.cookies.clear()
        client.get("/sign-in/sso/")

    assert "did not work" in client.get(sign_in_as("alex", meanwhile=begin_afresh).url).text
    assert get_user(client).is_anonymous


def test_other_peoples_failures_lock_nobody_out(client, sign_in_as, alex):
    for _ in range(6):
        sign_in_as("stranger")
    sign_in_as("alex")
    assert get_user(client).employee == alex


def test_when_the_provider_fails_links_and_passwords_still_work(client, sign_in_as, settings, issuer):
    settings.OIDC_ISSUER = f"{issuer}/missing"
    page = client.get("/sign-in/sso/", follow=True).text
    assert "did not work" in page
    assert "Email me a link" in page
    User.objects.create_user("pat", password="a long phrase", is_staff=True)
    assert client.post("/admin/login/", {"username": "pat", "password": "a long phrase"}).status_code == 302


def test_an_employees_sign_on_never_opens_the_admin(client, sign_in_as, alex):
    User.objects.filter(pk=user_for(alex).pk).update(is_staff=True, is_superuser=True)
    assert sign_in_as("alex").url == "/chat/?a=1"
    assert client.get("/admin/").url.startswith("/admin/login/")
    User.objects.update(email=ALEX)
    assert "No HR account" in client.get(sign_in_as("alex", query="hr").url).text


def test_hr_signs_on_from_the_admins_page_with_no_code(client, sign_in_as, not_a_demo, hr_user, alex):
    User.objects.update(email=ALEX)
    assert "/sign-in/sso/?hr&amp;next=/admin/" in client.get("/admin/login/").text.replace("%2F", "/")
    client.force_login(hr_user)
    assert client.get("/admin/").url.startswith("/admin/second-factor/")

    assert client.get(sign_in_as("alex", query="hr").url).context["title"] == "Dashboard"

    sign_in_as("alex")
    assert (get_user(client).employee, client.get("/admin/").status_code) == (alex, 302)
    User.objects.update(is_staff=False)
    assert "No HR account" in client.get(sign_in_as("alex", query="hr").url).text


@pytest.mark.parametrize(
    ("sub", "trusted"), [("entra", ["juniper.example"]), ("okta", ["juniper.example"]), ("entra-verified", [])]
)
def test_entra_and_okta(client, sign_in_as, settings, alex, sub, trusted):
    settings.OIDC_TRUSTED_DOMAINS = trusted
    sign_in_as(sub)
    assert get_user(client).employee == alex


def test_after_the_first_time_the_subject_counts_and_not_the_address(client, sign_in_as, issuer, alex):
    def who(sub, address):
        requests.put(f"{issuer}/users/{sub}", json={"email": address, "email_verified": True}, timeout=10)
        client.logout()
        sign_in_as(sub)
        return getattr(get_user(client), "employee", None)

    assert who("first", ALEX) == who("first", "new.name@juniper.example") == alex
    assert who("second", ALEX) is None
    call_command("unlink_sso", ALEX.title())
    assert who("second", ALEX) == alex

    Employee.objects.filter(pk=alex.pk).update(email="corrected@juniper.example")
    assert (who("second", ALEX), who("third", "corrected@juniper.example")) == (None, alex)


@pytest.mark.parametrize(("seconds_ahead", "works"), [(1, True), (90, True), (600, False), (-7200, False)])
def test_the_providers_clock_may_be_a_little_out(client, sign_in_as, monkeypatch, seconds_ahead, works):
    get_token = oidc._Exchange.get_token

    def by_the_providers_clock(*args):
        with time_machine.travel(timezone.now() + timedelta(seconds=seconds_ahead)):
            return get_token(*args)

    monkeypatch.setattr(oidc._Exchange, "get_token", by_the_providers_clock)
    # The provider's own code lasts five minutes, so it must be made by that clock too.
    provider = time_machine.travel(timezone.now() + timedelta(seconds=seconds_ahead))
    provider.start()
    sign_in_as("alex", meanwhile=provider.stop)
    assert get_user(client).is_authenticated == works


@pytest.mark.parametrize(
    ("offered", "chosen", "is_basic"),
    [
        (None, "", True),
        (["client_secret_post", "client_secret_basic"], "", True),
        (["client_secret_post", "private_key_jwt"], "", False),
        (["client_secret_post", "client_secret_basic"], "client_secret_post", False),
    ],
)
def test_the_secret_is_sent_as_discovery_offers(
    client, sign_in_as, settings, issuer, monkeypatch, offered, chosen, is_basic
):
    settings.OIDC_RP_CLIENT_SECRET, settings.OIDC_AUTH_METHOD, sent, send = "a+b:c", chosen, [], requests.Session.send
    monkeypatch.setattr(
        requests.Session, "send", lambda own, each, **more: sent.append(each) or send(own, each, **more)
    )
    if offered:
        monkeypatch.setitem(oidc._provider(issuer), "token_endpoint_auth_methods_supported", offered)
    sign_in_as("alex")

    request = next(each for each in sent if each.url.endswith("/token"))
    header = f"Basic {b64encode(b'benefits:a%2Bb%3Ac').decode()}" if is_basic else None
    assert (request.headers.get("Authorization"), "client_" in request.body) == (header, not is_basic)
    assert get_user(client).is_authenticated
