"""A field's old and new values as HR reads them, for import previews and the audit trail."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Field
from django.utils.text import capfirst

from policy.rules.dates import long_date

BLANK = "(blank)"


@dataclass(frozen=True, slots=True)
class FieldChange:
    label: str
    #: None when there was no earlier version.
    old: str | None
    new: str


def label_of(field: "Field[Any, Any]") -> str:
    return str(capfirst(field.verbose_name))


def shown(field: "Field[Any, Any]", value: object) -> str:
    if value is None or value in ("", {}):
        return BLANK
    if isinstance(value, dict):
        return ", ".join(sorted(key for key, each in value.items() if each))
    if field.choices:
        return str(dict(field.flatchoices).get(value, value))
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Decimal):
        return f"{value:,}"
    if isinstance(value, datetime):
        return f"{long_date(value)}, {value:%H:%M %Z}"
    return long_date(value) if isinstance(value, date) else str(value)
