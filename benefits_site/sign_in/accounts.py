"""The user behind each employee. Signing in as one never opens the admin."""

import secrets
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest

from policy.models import Employee
from policy.rules.codes import Status
from policy.rules.consent import SignInMethod

BACKEND = "benefits_site.sign_in.accounts.EmployeeBackend"
LETTER_BACKEND = "benefits_site.sign_in.accounts.LetterBackend"
DEMO_BACKEND = "benefits_site.sign_in.accounts.DemoBackend"
HR_SSO_BACKEND = "benefits_site.sign_in.oidc.HrBackend"


class EmployeeBackend(ModelBackend):
    """For a sign-in that proves only an email address. It carries no staff rights, even if the user is given some."""

    sign_in_method = SignInMethod.EMAIL_LINK

    def authenticate(self, request: HttpRequest | None, *args: Any, **credentials: Any) -> User | None:
        return None

    def get_user(self, user_id: int) -> User | None:
        living = User.objects.filter(is_active=True, employee__deceased=False)
        if user := living.select_related("employee").filter(pk=user_id).first():
            user.is_staff = user.is_superuser = False
        return user


class LetterBackend(EmployeeBackend):
    """For a printed code, whose sign-in lasts only while they have no email address."""

    sign_in_method = SignInMethod.PRINTED_CODE

    def get_user(self, user_id: int) -> User | None:
        user = super().get_user(user_id)
        return user if user and not user.employee.email else None


class DemoBackend(ModelBackend):
    """Listed in demo mode only, so a one-click sign-in ends when the demo does."""

    sign_in_method = SignInMethod.DEMO

    def authenticate(self, *args: object, **credentials: object) -> None:
        return None


def employee_at(address: str) -> Employee | None:
    """An address that two people share proves neither, unless only one of them still works here."""
    holders = list(Employee.objects.filter(email__iexact=address, deceased=False)) if address else []
    found = [each for each in holders if each.status != Status.TERMINATED] or holders
    # A database may fold look-alike letters together, such as the dotless i, and those are different mailboxes.
    return found[0] if len(found) == 1 and found[0].email.lower() == address.lower() else None


@transaction.atomic
def user_for(employee: Employee) -> User:
    user = Employee.objects.select_for_update().get(pk=employee.pk).user
    if user is None:
        user = User.objects.create_user(f"employee-{secrets.token_hex(8)}")
        Employee.objects.filter(pk=employee.pk).update(user=user)
    # The username is random, so this is what the admin calls them.
    if (user.first_name, user.last_name) != (employee.first_name, employee.last_name):
        user.first_name, user.last_name = employee.first_name, employee.last_name
        user.save(update_fields=["first_name", "last_name"])
    return user
