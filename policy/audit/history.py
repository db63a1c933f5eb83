"""Bulk writes that leave history rows, which `bulk_create` alone does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from django.contrib.auth.models import User
from django.db.models import Model
from django.utils import timezone
from simple_history.utils import get_history_manager_for_model

from policy.models import Employee, Provider
from policy.models.employees import DemoDated

Row = TypeVar("Row", bound=Model)
Item = TypeVar("Item")

BATCH = 1000
LONGEST_REASON = 100


@dataclass(frozen=True)
class Cause:
    """Rows written for one cause share a reason and a moment, so the audit trail shows them as one entry."""

    reason: str = ""
    at: datetime = field(default_factory=timezone.now)
    #: By default, the current request's.
    user: User | None = None


def batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


def create(rows: Sequence[Row], cause: Cause) -> Sequence[Row]:
    if rows:
        type(rows[0])._default_manager.bulk_create(rows)
        record(rows, cause, added=True)
    return rows


def update(rows: Sequence[Row], fields: Sequence[str], cause: Cause) -> None:
    if rows:
        # An upsert, because `bulk_update` builds a CASE branch for every cell and is many times slower.
        manager = type(rows[0])._default_manager
        manager.bulk_create(rows, update_conflicts=True, unique_fields=["id"], update_fields=fields)
        record(rows, cause, added=False)


def record(rows: Sequence[Model], cause: Cause, *, added: bool) -> None:
    """Write history for rows that are already saved."""
    if not rows:
        return
    entries = get_history_manager_for_model(type(rows[0])).bulk_history_create(
        rows,
        update=not added,
        default_change_reason=cause.reason[:LONGEST_REASON],
        default_date=cause.at,
        default_user=cause.user,
        custom_historical_attrs={"demo_date": DemoDated.today()} if isinstance(rows[0], Employee) else None,
    )
    if isinstance(rows[0], Provider):
        _record_networks({entry.id: entry.pk for entry in entries})


def _record_networks(entry_of: dict[int, int]) -> None:
    """simple_history's bulk helpers leave out many-to-many fields."""
    past_network = Provider.history.model.plans.model
    links = Provider.plans.through.objects.filter(provider__in=entry_of).values("id", "provider_id", "plan_id")
    past_network.objects.bulk_create(past_network(history_id=entry_of[link["provider_id"]], **link) for link in links)
