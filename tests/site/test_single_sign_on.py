from urllib.parse import urlsplit

import oidc_provider_mock
import pytest
import requests
from django.contrib.auth import get_user
from django.contrib.auth.models import User

from benefits_site.sign_in import oidc
from benefits_site.sign_in.accounts import user_for
from policy.models import Employee

ALEX = "alex.rivera@juniper.example"
PEOPLE = {
    "alex": {"email": ALEX.title(), "email_verified": True},
    "unverified": {"email": ALEX, "email_verified": False},
    "unstated": {"email": ALEX},
    "stranger": {"email": "someone@juniper.example", "email_verified": True},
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
    settings.AUTHENTICATION_BACKENDS = [*settings.AUTHENTICATION_BACKENDS, "benefits_site.sign_in.oidc.Backend"]
    settings.ALLOWED_HOSTS = ["localhost"]
    client.defaults["SERVER_NAME"] = "localhost"

    def sign_in(sub, *, action="allow", meanwhile=lambda: None):
        at_provider = client.get("/sign-in/sso/", {"next": "/chat/?a=1"}).url
        back = requests.post(at_provider, {"sub": sub, "action": action}, allow_redirects=False, timeout=10)
        meanwhile()
        return client.get("/sign-in/sso/callback/?" + urlsplit(back.headers["Location"]).query)

    return sign_in


def test_a_verified_address_signs_in_its_employee(client, sign_in_as, alex):
    assert "Sign in with your company account" in client.get("/sign-in/?email").text
    assert sign_in_as("alex").url == "/chat/?a=1"
    assert get_user(client).employee == alex


@pytest.mark.parametrize("sub", ["unverified", "unstated", "stranger", "no-address"])
def test_anyone_else_is_told_and_gets_no_account(client, sign_in_as, sub, caplog):
    Employee.objects.filter(employee_id="E-2040").update(email="")
    assert "needs a verified email address" in client.get(sign_in_as(sub).url).text
    assert not User.objects.exists()
    assert "juniper" not in caplog.text


def test_a_shared_address_signs_in_neither(client, sign_in_as):
    Employee.objects.filter(employee_id="E-2040").update(email=ALEX)
    sign_in_as("alex")
    assert get_user(client).is_anonymous


def test_declining_at_the_provider_returns_to_the_sign_in_page(client, sign_in_as):
    assert "You were not signed in" in client.get(sign_in_as("alex", action="deny").url).text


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


def test_it_never_opens_the_admin(client, sign_in_as, alex):
    User.objects.filter(pk=user_for(alex).pk).update(is_staff=True, is_superuser=True)
    assert sign_in_as("alex").url == "/chat/?a=1"
    assert client.get("/admin/").url.startswith("/admin/login/")
