"""As at sign-in, an email address is used only when it is one employee's alone."""

from collections import defaultdict
from collections.abc import Sequence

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
    return bool(reachable([employee]))


def reachable(employees: Sequence[Employee]) -> set[Employee]:
    # The admin and the import both store addresses in lower case, so this lookup can use the index.
    holders = defaultdict(set)
    for address, pk in _staff().filter(email__in=[x.email.lower() for x in employees]).values_list("email", "pk"):
        holders[address].add(pk)
    living = (each for each in employees if not each.deceased)
    return {each for each in living if each.email and holders[each.email.lower()] <= {each.pk}}


def _staff() -> QuerySet[Employee]:
    return Employee.objects.exclude(status=Status.TERMINATED)
