"""The user behind each employee. It has no password and no rights in the admin."""

import secrets

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db import transaction

from policy.models import Employee
from policy.rules.codes import Status

BACKEND = "django.contrib.auth.backends.ModelBackend"
DEMO_BACKEND = "benefits_site.sign_in.accounts.DemoBackend"


class DemoBackend(ModelBackend):
    """Listed in demo mode only, so a one-click sign-in ends when the demo does."""

    def authenticate(self, *args: object, **credentials: object) -> None:
        return None


def employee_at(address: str) -> Employee | None:
    """An address that two people share proves neither, unless only one of them still works here."""
    holders = list(Employee.objects.filter(email__iexact=address)) if address else []
    found = [each for each in holders if each.status != Status.TERMINATED] or holders
    # A database may fold look-alike letters together, such as the dotless i, and those are different mailboxes.
    return found[0] if len(found) == 1 and found[0].email.lower() == address.lower() else None


@transaction.atomic
def user_for(employee: Employee) -> User:
    user = Employee.objects.select_for_update().get(pk=employee.pk).user
    if user is None:
        user = User.objects.create_user(f"employee-{secrets.token_hex(8)}")
        Employee.objects.filter(pk=employee.pk).update(user=user)
    return user
