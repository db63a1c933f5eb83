"""A page of search results in HR's words, at a fixed number of queries for each kind of row on it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import JSONField, Model, OuterRef, Subquery
from simple_history.utils import get_history_model_for_model, get_m2m_reverse_field_name

from policy.audit import values
from policy.audit.changes import BLANK, FieldChange, label_of, shown
from policy.audit.search import audited_models
from policy.models import Offering, Plan, TierList
from policy.rules.rates import STANDARD_TIERS

ACTIONS = {"+": "Added", "~": "Changed", "-": "Deleted"}
GONE = "(since deleted)"


@dataclass
class AuditEntry:
    at: datetime
    who: str
    #: A key of `ACTIONS`.
    history_type: str
    reason: str
    model: type[Model]
    count: int
    #: These describe the row when there is only one.
    pk: object = None
    name: str = ""
    changes: list[FieldChange] = field(default_factory=list)

    @property
    def action(self) -> str:
        return ACTIONS[self.history_type]

    @property
    def kind(self) -> str:
        return self.model._meta.label_lower

    @property
    def noun(self) -> str:
        return str(self.model._meta.verbose_name if self.count == 1 else self.model._meta.verbose_name_plural)


def name_of(user: Any) -> str:
    return str(user.employee.name if hasattr(user, "employee") else user.get_full_name() or user.get_username())


def describe(results: Sequence[dict[str, Any]]) -> list[AuditEntry]:
    models = audited_models()
    users = (
        get_user_model()
        .objects.select_related("employee")
        .in_bulk({result["history_user"] for result in results} - {None})
    )
    entries = []
    singles: dict[type[Model], dict[int, AuditEntry]] = defaultdict(dict)
    for result in results:
        user = users.get(result["history_user"])
        entry = AuditEntry(
            at=result["history_date"],
            who=name_of(user) if user else "",
            history_type=result["history_type"],
            reason=result["history_change_reason"] or "",
            model=models[result["kind"]],
            count=result["count"],
        )
        entries.append(entry)
        if entry.count == 1:
            singles[entry.model][result["entry_id"]] = entry
    for model, by_id in singles.items():
        _fill_in(model, by_id)
    return entries


def _fill_in(model: type[Model], entries: dict[int, AuditEntry]) -> None:
    past, key = get_history_model_for_model(model).objects, model._meta.pk.attname
    earlier = past.filter(**{key: OuterRef(key)}, history_id__lt=OuterRef("history_id")).order_by("-history_id")
    rows = list(past.filter(history_id__in=entries).annotate(previous_id=Subquery(earlier.values("history_id")[:1])))
    versions = _Versions(model, [*rows, *past.filter(history_id__in=[row.previous_id or 0 for row in rows])])
    for row in rows:
        entry = entries[row.history_id]
        entry.pk, entry.name = getattr(row, key), versions.name(row)
        now = versions.values[row.history_id]
        if row.history_type == "~" and row.previous_id:
            was = versions.values[row.previous_id]
            changes = (FieldChange(label, was.get(label, BLANK), now.get(label, BLANK)) for label in now | was)
            entry.changes = [each for each in changes if each.old != each.new]
        else:
            entry.changes = [FieldChange(label, None, value) for label, value in now.items() if value != BLANK]


class _Versions:
    """History rows of one model, with everything that they refer to loaded."""

    def __init__(self, model: type[Model], rows: Sequence[Any]) -> None:
        self.model = model
        past = get_history_model_for_model(model)
        self.fields = past.tracked_fields
        self.related = {
            each.name: _load(each.related_model, (getattr(row, each.attname) for row in rows))
            for each in self.fields
            if each.is_relation
        }
        self.tiers = _tier_names() if model is Plan else {}
        self.values = {row.history_id: dict(self._labelled(row)) for row in rows}
        for each in past._history_m2m_fields:
            self._add_many_to_many(each, getattr(past, each.name).model)

    def name(self, row: Any) -> str:
        instance = self.model(**{each.attname: getattr(row, each.attname) for each in self.fields})
        for name, loaded in self.related.items():
            if target := loaded.get(instance.serializable_value(name)):
                setattr(instance, name, target)
        with suppress(ObjectDoesNotExist):
            return str(instance)
        return str(getattr(instance, "name", GONE))

    def _labelled(self, row: Any) -> Iterator[tuple[str, str]]:
        for each in (each for each in self.fields if not each.primary_key):
            if self.model is Plan and each.name == "rates":
                yield from values.labelled_rates(row.rates, self.tiers.get(row.offering_id, ()))
            elif isinstance(each, JSONField):
                yield from values.labelled(label_of(each), getattr(row, each.name))
            else:
                yield label_of(each), self._value(row, each)

    def _value(self, row: Any, each: Any) -> str:
        value = getattr(row, each.attname)
        if each.is_relation and value is not None:
            return str(self.related[each.name].get(value, GONE))
        return shown(each, value)

    def _add_many_to_many(self, each: Any, past_links: Any) -> None:
        target = get_m2m_reverse_field_name(each)
        links = list(past_links.objects.filter(history_id__in=self.values).values_list("history_id", f"{target}_id"))
        loaded = _load(each.related_model, (pk for _, pk in links))
        names = defaultdict(list)
        for history_id, pk in links:
            names[history_id].append(str(loaded.get(pk, GONE)))
        for history_id, version in self.values.items():
            version[label_of(each)] = ", ".join(sorted(names[history_id])) or BLANK


def _tier_names() -> dict[int, list[str]]:
    """By the primary key of each offering."""
    lists = {(each.plan_year_id, each.name): [tier["name"] for tier in each.tiers] for each in TierList.objects.all()}
    usual = [tier.name for tier in STANDARD_TIERS]
    offerings = Offering.objects.values_list("pk", "plan_year", "tiers")
    return {pk: lists.get((year, name), usual) for pk, year, name in offerings}


def _load(model: type[Model], pks: Iterable[object]) -> dict[object, Model]:
    # A row's name often includes its parent's.
    return model._default_manager.select_related().in_bulk(set(pks) - {None})
