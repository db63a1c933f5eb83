"""The demo, loaded once by the product and copied in for each later test, which takes a twentieth of the time."""

from django.apps import apps
from django.db import connection, transaction

from policy.demo import demo_data

_loaded = {}


@transaction.atomic
def load():
    with connection.cursor() as cursor:
        if not _loaded:
            before = _read(cursor)
            demo_data.load()
            _loaded.update({table: rows for table, rows in _read(cursor).items() if rows != before[table]})
            return
        for table, (columns, rows) in _loaded.items():
            cursor.execute(f"DELETE FROM {table}")
            cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)


def _read(cursor):
    tables = {}
    for model in apps.get_models(include_auto_created=True):
        if model._meta.app_label in ("policy", "enrollment") and model._meta.managed and not model._meta.proxy:
            columns = ", ".join(connection.ops.quote_name(field.column) for field in model._meta.concrete_fields)
            cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY 1")
            tables[model._meta.db_table] = columns, cursor.fetchall()
    return tables
