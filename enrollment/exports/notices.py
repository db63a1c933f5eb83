"""Who was offered, opened and acknowledged which version of a plan year's documents, and when."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db.models import Count, QuerySet

from enrollment.models import Document, DocumentVersion, NoticeReceipt
from policy.models import Employer, PlanYear

#: All that is read of an employee.
NAMING = ("employee__employee_id", "employee__first_name", "employee__last_name")


class NoticeRow(NamedTuple):
    employee_id: str
    name: str
    document: str
    benefit: str
    plan_code: str
    version: int
    offered_at: str
    opened_at: str
    acknowledged_at: str
    signed_in_with: str


def years() -> list[int]:
    """A document outlasts its plan year."""
    return sorted({*PlanYear.objects.values_list("year", flat=True), *Document.objects.values_list("year", flat=True)})


def versions(year: int) -> QuerySet[DocumentVersion]:
    return DocumentVersion.objects.filter(document__year=year).order_by("document__title", "document", "-number")


def counted(year: int) -> QuerySet[DocumentVersion]:
    return versions(year).annotate(**{x: Count(f"receipts__{x}_at") for x in ("offered", "opened", "acknowledged")})


def rows(year: int) -> Iterator[NoticeRow]:
    zone, by_id = ZoneInfo(Employer.load().time_zone), versions(year).in_bulk()

    def local(moment: datetime | None) -> str:
        return moment.astimezone(zone).isoformat(timespec="seconds") if moment else ""

    receipts = NoticeReceipt.objects.filter(version__in=by_id).select_related("employee")
    receipts = receipts.only(*(each.name for each in NoticeReceipt._meta.fields), *NAMING)
    for each in receipts.order_by("employee__employee_id", "version_id").iterator():
        version = by_id[each.version_id]
        yield NoticeRow(
            employee_id=each.employee.employee_id,
            name=each.employee.name,
            document=version.document.title,
            benefit=version.document.benefit,
            plan_code=version.document.plan,
            version=version.number,
            offered_at=local(each.offered_at),
            opened_at=local(each.opened_at),
            acknowledged_at=local(each.acknowledged_at),
            signed_in_with=each.signed_in_with,
        )
