"""One list, newest first, from all the history tables."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import BigIntegerField, Case, Count, F, Min, Model, Q, QuerySet, Value, When
from simple_history.models import registered_models
from simple_history.utils import get_history_model_for_model

#: Rows that are edited on their owner's page, and so belong in its history, with the column that names the owner.
OWNED = {("policy.paycalendar", "policy.paydate"): "calendar_id"}


def audited_models() -> dict[str, type[Model]]:
    """By label, such as "policy.plan"."""
    with_history = (model for model in registered_models.values() if hasattr(model, "history"))
    return {model._meta.label_lower: model for model in with_history}


@dataclass(frozen=True, kw_only=True)
class Search:
    kind: str = ""
    #: The primary key of one row of that kind.
    row: int | None = None
    user_id: int | None = None
    since: datetime | None = None
    before: datetime | None = None
    #: The moment of one bulk change, to list its rows one by one.
    at: datetime | None = None

    def results(self) -> QuerySet[Any, dict[str, Any]]:
        """A bulk change to many rows of a kind is one result, whose `count` is above one."""
        first, *rest = (self._of(model) for label, model in audited_models().items() if self._includes(label))
        return first.union(*rest, all=True).order_by("-history_date", "kind", "entry_id")

    def _includes(self, label: str) -> bool:
        return self.kind in ("", label) or (self.row is not None and (self.kind, label) in OWNED)

    def _of(self, model: type[Model]) -> QuerySet[Any, dict[str, Any]]:
        conditions = {
            OWNED.get((self.kind, model._meta.label_lower), model._meta.pk.attname): self.row if self.kind else None,
            "history_user": self.user_id,
            "history_date__gte": self.since,
            "history_date__lt": self.before,
            "history_date": self.at,
        }
        has_reason = Q(history_change_reason__gt="")
        apart = Case(When(has_reason, then=0), default="history_id", output_field=BigIntegerField())
        rows: QuerySet[Any] = get_history_model_for_model(model).objects.order_by()
        results: QuerySet[Any, dict[str, Any]] = (
            rows.filter(**{lookup: value for lookup, value in conditions.items() if value is not None})
            .annotate(apart=F("history_id") if self.at else apart)
            .values("history_date", "history_user", "history_change_reason", "history_type", "apart")
            .annotate(kind=Value(model._meta.label_lower), count=Count("*"), entry_id=Min("history_id"))
        )
        return results
