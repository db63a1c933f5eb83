"""An email address is used only when it is one employee's alone."""

from django.db.models import Count, Q
from django.db.models.functions import Lower
from django.db.models.lookups import In

from policy.models import Employee
from policy.rules.terms import Status


def unreachable() -> Q:
    """A condition on employees: they have no address, or share it with someone who still works here."""
    staff = Employee.objects.exclude(status=Status.TERMINATED).order_by().values(address=Lower("email"))
    shared = staff.annotate(holders=Count("*")).filter(holders__gt=1).values("address")
    return Q(email="") | Q(In(Lower("email"), shared))


def is_reachable(employee: Employee) -> bool:
    others = Employee.objects.exclude(status=Status.TERMINATED).exclude(pk=employee.pk)
    # The admin and the import both store addresses in lower case, so this lookup can use the index.
    return bool(employee.email) and not others.filter(email=employee.email.lower()).exists()
