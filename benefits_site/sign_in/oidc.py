"""Company single sign-on, by OpenID Connect. Importing this needs the "sso" extra."""

import logging
from datetime import timedelta
from functools import cache
from typing import Any
from urllib.parse import quote

import jwt
import requests
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from mozilla_django_oidc import auth, views
from mozilla_django_oidc.utils import import_from_settings

from benefits_site.redirects import next_page
from benefits_site.sign_in import accounts, identities
from benefits_site.sign_in.identities import Refused
from policy.rules.consent import SignInMethod

logger = logging.getLogger(__name__)

# The library's settings that a provider publishes, and its names for them.
DISCOVERED = {
    "OIDC_OP_AUTHORIZATION_ENDPOINT": "authorization_endpoint",
    "OIDC_OP_TOKEN_ENDPOINT": "token_endpoint",
    "OIDC_OP_USER_ENDPOINT": "userinfo_endpoint",
    "OIDC_OP_JWKS_ENDPOINT": "jwks_uri",
}
FAILURES = (requests.RequestException, jwt.PyJWTError, SuspiciousOperation, KeyError)
LEEWAY = timedelta(minutes=2)
BASIC = "client_secret_basic"
#: The standard's claim, and Microsoft Entra ID's.
VERIFIED, DOMAIN_VERIFIED = "email_verified", "xms_edov"
FOR_HR = "sso_for_hr"

FAILED = "Signing in with your company account did not work. Try again, or sign in below."
# Providers give the one code, access_denied, for both.
DENIED = "You were not signed in: either you cancelled, or your company account has not been given access to this site."
NO_ADDRESS = "Your company's sign-in service did not give your email address. Please tell IT."
UNVERIFIED = "Your company's sign-in service has not verified your email address. Please tell IT."


class Mismatch(SuspiciousOperation):
    """Its text holds nothing about the person, so it may be logged."""


@cache
def _provider(issuer: str) -> dict[str, Any]:
    response = requests.get(f"{issuer}/.well-known/openid-configuration", timeout=settings.OIDC_TIMEOUT)
    response.raise_for_status()
    published: dict[str, Any] = response.json()
    if published["issuer"].rstrip("/") != issuer:
        raise Mismatch("the provider's issuer is not BENEFITS_OIDC_ISSUER, which must name one tenant")
    return published


def _setting(name: str, *default: Any) -> Any:
    if name in DISCOVERED:
        return _provider(settings.OIDC_ISSUER)[DISCOVERED[name]]
    return import_from_settings(name, *default)


def _signed_on(request: HttpRequest | None, credentials: dict[str, Any], *, for_hr: bool) -> User | None:
    """Django builds a backend for every request, so nothing is asked of the provider until a sign-in."""
    if request is None or "nonce" not in credentials or request.session.get(FOR_HR, False) != for_hr:
        return None
    user: User | None = _Exchange().authenticate(request, **credentials)
    return user


class Backend(accounts.EmployeeBackend):
    sign_in_method = SignInMethod.SSO

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        return _signed_on(request, credentials, for_hr=False)


class HrBackend(ModelBackend):
    """For a sign-in that began on the admin's own page. Asking for a second factor is then the provider's job."""

    sign_in_method = SignInMethod.SSO

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        return _signed_on(request, credentials, for_hr=True)


class _Exchange(auth.OIDCAuthenticationBackend):  # type: ignore[misc]
    get_settings = staticmethod(_setting)

    def get_token(self, payload: dict[str, str]) -> Any:
        """The library's Basic neither encodes the secret nor takes the ID out of the body (RFC 6749, 2.3.1)."""
        offered = _provider(settings.OIDC_ISSUER).get("token_endpoint_auth_methods_supported", [BASIC])
        credentials = None
        if BASIC in (settings.OIDC_AUTH_METHOD.split() or offered):
            credentials = (quote(payload.pop("client_id"), safe=""), quote(payload.pop("client_secret"), safe=""))
        response = requests.post(self.OIDC_OP_TOKEN_ENDPOINT, payload, auth=credentials, timeout=settings.OIDC_TIMEOUT)
        if response.status_code in (400, 401) and "invalid_client" in response.text:
            raise Mismatch("the provider refused the client's ID or secret, or BENEFITS_OIDC_AUTH_METHOD is needed")
        response.raise_for_status()
        return response.json()

    def get_payload_data(self, token: str, key: Any) -> dict[str, Any]:
        """The library allows no difference between clocks, and does not check who made a token or for whom."""
        issuer, client = _provider(settings.OIDC_ISSUER)["issuer"], self.OIDC_RP_CLIENT_ID
        return jwt.decode(token, key, [self.OIDC_RP_SIGN_ALGO], issuer=issuer, audience=client, leeway=LEEWAY)

    def get_or_create_user(self, access_token: str, id_token: str, payload: dict[str, Any]) -> User:
        client = self.OIDC_RP_CLIENT_ID
        if not (payload["sub"] and payload["exp"]) or payload.get("azp", client) != client:
            raise Mismatch("the token is incomplete, or was issued to another client")

        def proven_address() -> str:
            is_told = payload.get("email") and (_is_trusted(payload) or payload.keys() & {VERIFIED, DOMAIN_VERIFIED})
            claims = payload if is_told else self.get_userinfo(access_token, id_token, payload)
            if claims["sub"] != payload["sub"]:
                raise Mismatch("the provider described a different person")
            return _address_in(claims)

        for_hr = self.request.session.get(FOR_HR, False)
        return identities.user_of(settings.OIDC_ISSUER, payload["sub"], proven_address, for_hr=for_hr)


def _address_in(claims: dict[str, Any]) -> str:
    if not claims.get("email"):
        raise Refused(NO_ADDRESS)
    if not (_is_true(claims.get(VERIFIED)) or _is_true(claims.get(DOMAIN_VERIFIED)) or _is_trusted(claims)):
        raise Refused(UNVERIFIED)
    return str(claims["email"])


def _is_trusted(claims: dict[str, Any]) -> bool:
    """Okta's "not verified" means only that it sent no mail. Entra's means that the address may be anyone's."""
    domain = str(claims["email"]).rpartition("@")[2].lower()
    return domain in settings.OIDC_TRUSTED_DOMAINS and _is_true(claims.get(DOMAIN_VERIFIED, True))


def _is_true(claim: object) -> bool:
    return str(claim).lower() in ("true", "1")


class _Begin(views.OIDCAuthenticationRequestView):  # type: ignore[misc]
    get_settings = staticmethod(_setting)


class _Finish(views.OIDCAuthenticationCallbackView):  # type: ignore[misc]
    def login_success(self) -> HttpResponse:
        """The library would keep a session of the same user that is still waiting for its second factor."""
        usual = "admin:index" if self.request.session.get(FOR_HR) else settings.LOGIN_REDIRECT_URL
        onward = self.request.session.get("oidc_login_next") or usual
        login(self.request, self.user)
        return redirect(onward)

    def login_failure(self) -> HttpResponse:
        raise Refused(DENIED if self.request.GET.get("error") == "access_denied" else FAILED)


def respond(request: HttpRequest, *, returning: bool) -> HttpResponse:
    if not returning:
        request.session[FOR_HR] = "hr" in request.GET
    for_hr = request.session.get(FOR_HR)
    wanted = request.session.get("oidc_login_next") if returning else next_page(request)
    try:
        response: HttpResponse = (_Finish if returning else _Begin).as_view()(request)
    except (Refused, *FAILURES) as error:
        cause = error if isinstance(error, Refused | Mismatch) else type(error).__name__
        logger.warning("Single sign-on failed: %s", cause)
        messages.error(request, str(error) if isinstance(error, Refused) else FAILED)
        query = ({} if for_hr else {"email": ""}) | ({"next": wanted} if wanted else {})
        return redirect(reverse("admin:login" if for_hr else "sign-in", query=query))
    return response
