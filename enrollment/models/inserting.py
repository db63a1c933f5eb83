"""Inserting rows by the thousand."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from operator import attrgetter
from typing import Any, TypeVar

from django.db import connection, models
from pydantic_core import to_json

Row = TypeVar("Row", bound=models.Model)
ROWS_AT_ONCE = 500
#: For the kinds of column that a driver does not take as they are.
AS_TEXT: dict[str, Callable[[Any], str]] = {
    "JSONField": lambda value: to_json(value).decode(),
    "DateField": date.isoformat,
    "DateTimeField": lambda value: str(connection.ops.adapt_datetimefield_value(value)),
}


def insert(rows: Sequence[Row]) -> Sequence[Row]:
    """As `bulk_create`, which prepares each value in several steps and so takes a sixth of an elections import.

    It is for rows of one model whose columns hold only text, numbers, booleans, dates, times and JSON.
    """
    if not rows:
        return rows
    fields, columns = [each for each in rows[0]._meta.concrete_fields if not each.auto_created], []
    for field in fields:
        is_stamped = getattr(field, "auto_now_add", False)
        values = [field.pre_save(row, add=True) for row in rows] if is_stamped else map(attrgetter(field.attname), rows)
        as_text = AS_TEXT.get(field.get_internal_type())
        columns.append([None if value is None else as_text(value) for value in values] if as_text else values)
    pks = insert_values(type(rows[0]), [each.attname for each in fields], zip(*columns, strict=True))
    for row, pk in zip(rows, pks, strict=True):
        row.pk, row._state.adding, row._state.db = row.pk or pk, False, connection.alias
    return rows


def insert_values(model: type[models.Model], columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> list[int]:
    """Returns the new primary keys, in order."""
    quote, rows, pks = connection.ops.quote_name, list(rows), list[int]()
    start = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) VALUES "
    end = f" RETURNING {quote(str(model._meta.pk.column))}"
    one = f"({', '.join(['%s'] * len(columns))})"
    with connection.cursor() as cursor:
        for at in range(0, len(rows), ROWS_AT_ONCE):
            batch = rows[at : at + ROWS_AT_ONCE]
            cursor.execute(f"{start}{', '.join([one] * len(batch))}{end}", [x for row in batch for x in row])
            # They are given out in order, but SQLite need not return them so.
            pks += sorted(pk for (pk,) in cursor.fetchall())
    return pks
