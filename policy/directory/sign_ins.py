"""An email address is what signs an employee in, so correcting it must shut out whoever had the old one."""

from collections.abc import Iterable, Mapping

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User

from policy.directory import signals
from policy.models import Employee


def end(old_addresses: Mapping[int, str]) -> None:
    sign_out(old_addresses)
    signals.address_changed.send(Employee, old_addresses=old_addresses)


def sign_out(employee_ids: Iterable[int]) -> None:
    """Django ends a user's sessions when the password field changes, even from one unusable value to another."""
    users = User.objects.filter(employee__in=list(employee_ids), password__startswith=UNUSABLE_PASSWORD_PREFIX)
    users.update(password=make_password(None))
