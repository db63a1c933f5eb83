"""An email address is what signs an employee in, so correcting it must shut out whoever had the old one."""

from collections.abc import Iterable

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX, make_password
from django.contrib.auth.models import User


def end(employee_ids: Iterable[int]) -> None:
    """Django ends a user's sessions when the password field changes, even from one unusable value to another."""
    users = User.objects.filter(employee__in=employee_ids, password__startswith=UNUSABLE_PASSWORD_PREFIX)
    users.update(password=make_password(None))
