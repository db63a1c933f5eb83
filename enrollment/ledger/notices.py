"""Who was offered, opened and acknowledged each version of HR's documents. The first time of each is the one kept."""

from collections.abc import Collection
from datetime import datetime

from django.db.models import QuerySet

from enrollment.models import NoticeReceipt


def _receipts(employee_id: int, versions: Collection[int]) -> QuerySet[NoticeReceipt]:
    return NoticeReceipt.objects.filter(employee=employee_id, version__in=versions)


def offer(employee_id: int, versions: Collection[int], at: datetime) -> None:
    # Reading first keeps a page that is seen again from waiting for SQLite's write lock.
    new = set(versions).difference(_receipts(employee_id, versions).values_list("version", flat=True))
    NoticeReceipt.objects.bulk_create(
        (NoticeReceipt(employee_id=employee_id, version_id=each, offered_at=at) for each in new), ignore_conflicts=True
    )


def note_opened(employee_id: int, version: int, at: datetime) -> None:
    offer(employee_id, [version], at)
    _receipts(employee_id, [version]).filter(opened_at=None).update(opened_at=at)


def acknowledge(employee_id: int, versions: Collection[int], at: datetime, signed_in_with: str) -> None:
    offer(employee_id, versions, at)
    waiting = _receipts(employee_id, versions).filter(acknowledged_at=None)
    waiting.update(acknowledged_at=at, signed_in_with=signed_in_with)


def acknowledged(employee_id: int) -> QuerySet[NoticeReceipt]:
    return NoticeReceipt.objects.filter(employee=employee_id, acknowledged_at__isnull=False)
