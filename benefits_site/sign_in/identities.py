"""Whose a company account is. An address finds them the first time, and the issuer and subject ever after."""

from collections.abc import Callable

from django.contrib.auth.models import User
from django.db import transaction

from benefits_site.models import Identity
from benefits_site.sign_in import accounts

NO_EMPLOYEE = "Your company account's email address is not one that HR has for you alone. Please ask HR to check it."
NO_HR_ACCOUNT = "No HR account here has your company account's email address, or more than one has."
TAKEN = (
    "Your email address is linked to a different company account. If yours has been made anew, ask whoever runs this "
    "site to unlink the old one."
)
SWITCHED_OFF = "Your account on this site has been switched off."


class Refused(Exception):
    """Its text is for the person who is signing in. It holds nothing about them, so it may be logged."""


def user_of(issuer: str, subject: str, proven_address: Callable[[], str], *, for_hr: bool) -> User:
    """Someone in HR has two users, as HR and as an employee, and one company account may lead to both."""
    links = Identity.objects.filter(issuer=issuer, for_hr=for_hr)
    link = links.filter(subject=subject).first()
    if link is None or not _stands(link):
        address = proven_address().lower()
        with transaction.atomic():
            user = _hr_at(address) if for_hr else _employee_at(address)
            if links.filter(user=user, address=address).exclude(subject=subject).exists():
                raise Refused(TAKEN)
            links.filter(user=user).exclude(subject=subject).delete()
            link, _ = links.update_or_create(
                issuer=issuer, subject=subject, for_hr=for_hr, defaults={"user": user, "address": address}
            )
    if not link.user.is_active:
        raise Refused(SWITCHED_OFF)
    return link.user if for_hr else accounts.user_for(link.user.employee)


def _stands(link: Identity) -> bool:
    """Correcting an address here must shut out whoever was linked by the old one."""
    if link.for_hr:
        return link.user.is_staff and link.user.email.lower() == link.address
    employee = getattr(link.user, "employee", None)
    return employee is not None and not employee.deceased and employee.email.lower() == link.address


def _employee_at(address: str) -> User:
    if employee := accounts.employee_at(address):
        return accounts.user_for(employee)
    raise Refused(NO_EMPLOYEE)


def _hr_at(address: str) -> User:
    staff = User.objects.filter(is_staff=True, is_active=True, employee=None).exclude(email="")
    found = [each for each in staff if each.email.lower() == address]
    if len(found) != 1:
        raise Refused(NO_HR_ACCOUNT)
    return found[0]
