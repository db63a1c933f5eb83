"""Single-use sign-in links. Looking at one changes nothing, so a mail scanner cannot use it up."""

import hashlib
import secrets
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from benefits_site import rate_limits
from benefits_site.models import Allowance, SignInLink
from benefits_site.sign_in.accounts import employee_at
from enrollment.notifications import delivery
from policy.models import Employer

LIMIT_PERIOD = timedelta(minutes=15)


def may_ask(address: str, client: str) -> bool:
    """Counts every address alike, so that being refused says nothing about who works here."""
    limits = {
        f"client {client}": settings.SIGN_IN_LINKS_PER_CLIENT,
        f"address {address.lower()}": settings.SIGN_IN_LINKS_PER_ADDRESS,
    }
    return all(rate_limits.spend(key, limit, LIMIT_PERIOD) for key, limit in limits.items())


def send(address: str, next_page: str = "") -> None:
    """Mail a link if the address is one employee's. Any other address takes the same work, short of the mail."""
    now, token, employee = timezone.now(), secrets.token_urlsafe(32), employee_at(address)
    context = {
        "employer": Employer.load(),
        "url": f"{settings.SITE_URL}{reverse('sign-in-link')}?token={token}",
        "minutes": settings.SIGN_IN_LINK_MINUTES,
    }
    body = render_to_string("site/link_email.txt", context)
    SignInLink.objects.filter(expires_at__lte=now).delete()
    Allowance.objects.filter(expires_at__lte=now - LIMIT_PERIOD).delete()
    if employee is None:
        return
    SignInLink.objects.create(
        digest=_digest(token),
        employee=employee,
        address=employee.email,
        next_page=next_page,
        expires_at=now + timedelta(minutes=settings.SIGN_IN_LINK_MINUTES),
    )
    # A mail server's delay, or its failure, would show the visitor that the address is known.
    message = EmailMessage("Your link to sign in to Benefits Guide", body, to=[employee.email])
    delivery.send_in_background(message, "a sign-in link", urgent=True)


def find(token: str) -> SignInLink | None:
    """A link lapses when its address stops being that employee's alone."""
    live = SignInLink.objects.filter(digest=_digest(token), expires_at__gt=timezone.now())
    link = live.select_related("employee").first()
    return link if link and employee_at(link.address) == link.employee else None


def use(token: str) -> SignInLink | None:
    """Of two requests with one link, only the one that deletes the row gets it."""
    link = find(token)
    if link is None or not SignInLink.objects.filter(pk=link.pk).delete()[0]:
        return None
    SignInLink.objects.filter(employee=link.employee).delete()
    return link


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
