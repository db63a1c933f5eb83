"""Company single sign-on. Importing this needs the "sso" extra."""

import logging
from functools import cache
from typing import Any

import jwt
import requests
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from mozilla_django_oidc import auth, views
from mozilla_django_oidc.utils import import_from_settings

from benefits_site.sign_in import accounts

logger = logging.getLogger(__name__)

# The library's settings that a provider publishes, and its names for them.
DISCOVERED = {
    "OIDC_OP_AUTHORIZATION_ENDPOINT": "authorization_endpoint",
    "OIDC_OP_TOKEN_ENDPOINT": "token_endpoint",
    "OIDC_OP_USER_ENDPOINT": "userinfo_endpoint",
    "OIDC_OP_JWKS_ENDPOINT": "jwks_uri",
}
FAILURES = (requests.RequestException, jwt.PyJWTError, SuspiciousOperation, KeyError)


class Refused(SuspiciousOperation):
    """Its text holds nothing about the person, so it may be logged."""


@cache
def _provider(issuer: str) -> dict[str, Any]:
    response = requests.get(f"{issuer}/.well-known/openid-configuration", timeout=settings.OIDC_TIMEOUT)
    response.raise_for_status()
    published: dict[str, Any] = response.json()
    if published["issuer"].rstrip("/") != issuer:
        raise Refused("the provider's issuer is not BENEFITS_OIDC_ISSUER")
    return published


def _setting(name: str, *default: Any) -> Any:
    if name in DISCOVERED:
        return _provider(settings.OIDC_ISSUER)[DISCOVERED[name]]
    return import_from_settings(name, *default)


class Backend(accounts.EmployeeBackend):
    """Django builds a backend for every request, so this one asks nothing of the provider until a sign-in."""

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        user: User | None = _Exchange().authenticate(request, **credentials) if "nonce" in credentials else None
        return user


class _Exchange(auth.OIDCAuthenticationBackend):  # type: ignore[misc]
    get_settings = staticmethod(_setting)

    def get_or_create_user(self, access_token: str, id_token: str, payload: dict[str, Any]) -> User:
        # The library checks the token's signature, nonce and expiry, but not who made it or for whom.
        audience = payload["aud"] if isinstance(payload["aud"], list) else [payload["aud"]]
        if settings.OIDC_RP_CLIENT_ID not in audience or payload["iss"] != _provider(settings.OIDC_ISSUER)["issuer"]:
            raise Refused("the token is from another issuer, or for another client")
        claims = payload if "email_verified" in payload else self.get_userinfo(access_token, id_token, payload)
        if claims["sub"] != payload["sub"]:
            raise Refused("the provider described a different person")
        if claims.get("email_verified") not in (True, "true"):
            raise Refused("the provider has not verified the email address")
        employee = accounts.employee_at(str(claims.get("email") or ""))
        if employee is None:
            raise Refused("the email address is not that of exactly one employee")
        return accounts.user_for(employee)


class _Begin(views.OIDCAuthenticationRequestView):  # type: ignore[misc]
    get_settings = staticmethod(_setting)


class _Finish(views.OIDCAuthenticationCallbackView):  # type: ignore[misc]
    def login_failure(self) -> HttpResponse:
        return _back_to_sign_in("refused")


def respond(request: HttpRequest, *, returning: bool) -> HttpResponse:
    try:
        response: HttpResponse = (_Finish if returning else _Begin).as_view()(request)
    except FAILURES as error:
        logger.warning("Single sign-on failed: %s", error if isinstance(error, Refused) else type(error).__name__)
        return _back_to_sign_in("failed")
    return response


def _back_to_sign_in(outcome: str) -> HttpResponse:
    return redirect(f"{reverse('sign-in')}?email&sso={outcome}")
