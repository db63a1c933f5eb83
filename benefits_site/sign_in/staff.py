"""What must hold at each request of someone with HR's rights, on any page, since those rights reach past the admin."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import BACKEND_SESSION_KEY, logout
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_otp import DEVICE_ID_SESSION_KEY

from benefits_site.middleware import View
from benefits_site.sign_in import second_factor
from benefits_site.sign_in.accounts import HR_SSO_BACKEND
from policy.models import Employee

BEFORE_THE_CODE = ("second-factor", "admin:login", "admin:logout", "sign-in", "sign-out", "health")
HAS_LEFT = "The directory says that the employee with this account's email address has left, so it cannot be used."
WAS_RESET = "Your second factor has been replaced or reset. Please sign in again."


def check_staff(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Read first: django-otp forgets a deleted device as soon as the user is looked at.
        had_device, user = DEVICE_ID_SESSION_KEY in request.session, request.user
        if not (isinstance(user, User) and user.is_staff):
            return get_response(request)
        if _has_left(user):
            return _signed_out(request, HAS_LEFT)
        if (
            settings.DEMO
            or request.session[BACKEND_SESSION_KEY] == HR_SSO_BACKEND
            or second_factor.is_verified(request)
        ):
            return get_response(request)
        if had_device:
            return _signed_out(request, WAS_RESET)
        if request.path.startswith(tuple(map(reverse, BEFORE_THE_CODE))):
            return get_response(request)
        return redirect_to_login(request.get_full_path(), "second-factor")

    return middleware


def _has_left(user: User) -> bool:
    """Never a superuser, or HR could shut out the one person who can put it right."""
    holders = Employee.objects.filter(email=user.email.lower()) if user.email and not user.is_superuser else ()
    return bool(holders) and all(each.has_left for each in holders)


def _signed_out(request: HttpRequest, reason: str) -> HttpResponse:
    logout(request)
    messages.error(request, reason)
    return redirect("admin:login")
