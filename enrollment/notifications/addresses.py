"""As at sign-in, an email address is used only when it is one employee's alone."""

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Lower
from django.db.models.lookups import In

from policy.models import Employee
from policy.rules.codes import Status


def unreachable() -> Q:
    """A condition on employees: they have died, have no address, or share theirs with someone who still works here."""
    addresses = _staff().order_by().values(address=Lower("email"))
    shared = addresses.annotate(holders=Count("*")).filter(holders__gt=1).values("address")
    return Q(deceased=True) | Q(email="") | Q(In(Lower("email"), shared))


def is_reachable(employee: Employee) -> bool:
    # The admin and the import both store addresses in lower case, so this lookup can use the index.
    others = _staff().filter(email=employee.email.lower()).exclude(pk=employee.pk)
    return bool(employee.email) and not employee.deceased and not others.exists()


def _staff() -> QuerySet[Employee]:
    return Employee.objects.exclude(status=Status.TERMINATED)
