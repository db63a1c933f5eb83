"""HR's second factor: an authenticator app, and recovery codes. django-otp slows each guess more than the last."""

import re
from base64 import b32encode
from datetime import timedelta
from math import ceil
from textwrap import wrap
from typing import Any, cast

import django_otp
import segno
from django.contrib import admin
from django.contrib.auth.decorators import user_passes_test
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.views.decorators.http import require_http_methods
from django_otp.plugins.otp_static.models import StaticDevice, StaticToken
from django_otp.plugins.otp_totp.models import TOTPDevice

from benefits_site.redirects import next_page

RECOVERY_CODES = 10
#: In the session, so that nobody else who has the password is shown the same key.
BEING_SET_UP = "second_factor_being_set_up"
NOT_A_CODE = "Enter the six digits that your app shows."
WRONG = "That code is wrong, or has been used. If your app's codes keep failing, check the phone's clock."


def is_verified(request: HttpRequest) -> bool:
    return bool(cast(Any, request.user).is_verified())


def remove(user: User) -> None:
    for model in (TOTPDevice, StaticDevice):
        model.objects.filter(user=user).delete()


@require_http_methods(["GET", "HEAD", "POST"])
@user_passes_test(lambda user: user.is_staff and user.has_usable_password(), "admin:login")
def page(request: HttpRequest) -> HttpResponse:
    app = TOTPDevice.objects.devices_for_user(request.user, confirmed=True).first()
    if app and not is_verified(request):
        return _ask(request, app)
    if app is None or "new_app" in request.GET:
        return _set_up(request)
    if next_page(request):
        return redirect(next_page(request))
    if "new_codes" in request.POST:
        return _new_codes(request)
    return _show(request, "manage", "Your second factor", left=_codes(request).token_set.count())


def _ask(request: HttpRequest, app: TOTPDevice) -> HttpResponse:
    problem = ""
    if request.method == "POST":
        device = _codes(request) if len(_typed(request)) == len(StaticToken.random_token()) else app
        if not (problem := _verify(request, device)):
            # Whoever needed a recovery code probably needs to set up a new phone.
            return redirect(_onward(request) if device is app else "second-factor")
    return _show(request, "ask", "Enter your code", problem=problem)


def _set_up(request: HttpRequest) -> HttpResponse:
    apps, problem = TOTPDevice.objects.filter(user=request.user), ""
    app = apps.filter(pk=request.session.get(BEING_SET_UP), confirmed=False).first()
    if app is None:
        app = apps.create(user=request.user, name="Authenticator app", confirmed=False)
        request.session[BEING_SET_UP] = app.pk
    if request.method == "POST":
        with transaction.atomic():
            if not (problem := _verify(request, app)):
                apps.exclude(pk=app.pk).delete()
                apps.update(confirmed=True)
                return _new_codes(request)
    picture = segno.make(app.config_url).svg_inline(scale=4, light="#fff", title="QR code")
    key = " ".join(wrap(b32encode(app.bin_key).decode(), 4))
    return _show(request, "set_up", "Set up your second factor", picture=picture, key=key, problem=problem)


@transaction.atomic
def _new_codes(request: HttpRequest) -> HttpResponse:
    device, codes = _codes(request), [StaticToken.random_token() for _ in range(RECOVERY_CODES)]
    device.token_set.all().delete()
    device.throttle_reset()
    StaticToken.objects.bulk_create(StaticToken(device=device, token=code) for code in codes)
    shown = ["-".join(wrap(code, 4)) for code in codes]
    return _show(request, "codes", "Save your recovery codes", codes=shown, onward=_onward(request))


def _verify(request: HttpRequest, device: TOTPDevice | StaticDevice) -> str:
    """Marks the session as verified, or says why not."""
    if not re.fullmatch("[0-9]{6}|[a-z0-9]{8}", _typed(request)):
        return NOT_A_CODE
    is_allowed, refusal = device.verify_is_allowed()
    if not is_allowed:
        return f"After a wrong code there is a wait, so that one was not checked. Try again in {_wait(refusal)}."
    if not django_otp.verify_token(request.user, device.persistent_id, _typed(request)):
        return WRONG
    request.session.cycle_key()
    django_otp.login(request, device)
    return ""


def _wait(refusal: dict[str, Any]) -> str:
    left = refusal["locked_until"] - timezone.now()
    if left > timedelta(minutes=2):
        return timeuntil(refusal["locked_until"] + timedelta(minutes=1))
    return f"{max(ceil(left.total_seconds()), 2)} seconds"


def _typed(request: HttpRequest) -> str:
    return re.sub(r"[\W_]", "", request.POST.get("code", "")).lower()


def _codes(request: HttpRequest) -> StaticDevice:
    return StaticDevice.objects.get_or_create(user=request.user, name="Recovery codes")[0]


def _onward(request: HttpRequest) -> str:
    return next_page(request) or reverse("admin:index")


def _show(request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
    context |= {"title": title, "site_title": admin.site.site_title}
    return render(request, f"admin/second_factor/{template}.html", context)
