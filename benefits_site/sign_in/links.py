"""Single-use sign-in links. Looking at one changes nothing, so a mail scanner cannot use it up."""

import hashlib
import secrets
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from benefits_site import rate_limits
from benefits_site.models import Allowance, SignInLink
from benefits_site.sign_in.accounts import employee_at
from enrollment.models import Email
from enrollment.notifications import outbox
from policy.models import Employer

LIMIT_PERIOD = timedelta(minutes=15)
WORTH_SENDING = timedelta(hours=1)


def may_ask(address: str, client: str) -> bool:
    """Counts every address alike, so that being refused says nothing about who works here."""
    limits = {
        f"client {client}": settings.SIGN_IN_LINKS_PER_CLIENT,
        f"address {address.lower()}": settings.SIGN_IN_LINKS_PER_ADDRESS,
    }
    return all(rate_limits.spend(key, limit, LIMIT_PERIOD) for key, limit in limits.items())


@transaction.atomic
def send(address: str, next_page: str = "") -> None:
    """Mail a link if the address is one employee's. Any other address takes the same work, short of the mail."""
    now, employee = timezone.now(), employee_at(address)
    SignInLink.objects.filter(expires_at__lte=now).delete()
    Allowance.objects.filter(expires_at__lte=now - LIMIT_PERIOD).delete()
    if employee:
        message = EmailMessage("Your link to sign in to Benefits Guide", next_page, to=[employee.email])
        outbox.post(message, employee, urgent=True, lifetime=WORTH_SENDING, writer=write)


def write(email: Email) -> str:
    """Makes the link as its email leaves. Until then, the outbox holds only the page that it will lead to."""
    token = secrets.token_urlsafe(32)
    SignInLink.objects.create(
        digest=digest_of(token),
        employee_id=cast(int, email.employee_id),
        address=email.to[0],
        next_page=email.body,
        expires_at=timezone.now() + timedelta(minutes=settings.SIGN_IN_LINK_MINUTES),
    )
    context = {
        "employee": email.employee,
        "employer": Employer.load(),
        "url": f"{settings.SITE_URL}{reverse('sign-in-link')}?token={token}",
        "minutes": settings.SIGN_IN_LINK_MINUTES,
    }
    return render_to_string("site/link_email.txt", context)


def find(token: str) -> SignInLink | None:
    """A link lapses when its address stops being that employee's alone."""
    live = SignInLink.objects.filter(digest=digest_of(token), expires_at__gt=timezone.now())
    link = live.select_related("employee").first()
    return link if link and employee_at(link.address) == link.employee else None


def claim(link: SignInLink, browser: str) -> bool:
    """Only the first browser gets it. That one may ask again, since a second tap drops the answer to the first."""
    user = digest_of(browser)
    if not SignInLink.objects.filter(pk=link.pk, used_by__in=["", user]).update(used_by=user):
        return False
    SignInLink.objects.filter(employee=link.employee).exclude(pk=link.pk).delete()
    return True


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
