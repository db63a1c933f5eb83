"""What several reports share."""

from decimal import Decimal

from django.db.models import Q, QuerySet

from enrollment.models import CoverageLine
from enrollment.reports import pay
from policy.rules.catalog import Catalog

#: Records that do not count until HR approves a life event.
WAITING = Q(needs_approval=True, event_decision=None) | Q(waits_for__isnull=False, waits_for__event_decision=None)
BY_NAME = ("employee__last_name", "employee__first_name", "employee__employee_id")
WHO = ("employee", "employee__employee_id", "employee__first_name", "employee__last_name")


def nameable_lines(catalog: Catalog, *, sees_pay: bool) -> QuerySet[CoverageLine]:
    """The current lines whose holders this reader may be told."""
    lines = CoverageLine.objects.current().order_by()
    return lines if sees_pay else lines.exclude(pay.restricted_lines(catalog))


def full_name(first: str, last: str) -> str:
    return f"{first} {last}".rstrip()


def from_cents(cents: int | None) -> Decimal:
    return Decimal(cents or 0).scaleb(-2)
