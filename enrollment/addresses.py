"""As at sign-in, an email address is used only when it is one employee's alone."""

from django.db.models import Count, Q
from django.db.models.functions import Lower
from django.db.models.lookups import In

from policy.models import Employee


def unreachable() -> Q:
    """A condition on employees: they have no address, or share theirs."""
    addresses = Employee.objects.order_by().values(address=Lower("email"))
    shared = addresses.annotate(holders=Count("*")).filter(holders__gt=1).values("address")
    return Q(email="") | Q(In(Lower("email"), shared))


def is_reachable(employee: Employee) -> bool:
    # The admin and the import both store addresses in lower case, so this lookup can use the index.
    others = Employee.objects.filter(email=employee.email.lower()).exclude(pk=employee.pk)
    return bool(employee.email) and not others.exists()
