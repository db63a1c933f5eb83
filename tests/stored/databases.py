"""A second database, beside the suite's own, that starts as an earlier release left it."""

import gzip
import json
from contextlib import contextmanager
from pathlib import Path

from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

FORMAT_1 = json.loads(gzip.decompress((Path(__file__).parent / "format_1" / "database.json.gz").read_bytes()))
OUR_APPS = ("benefits_site", "policy", "enrollment", "support_case")


@contextmanager
def empty_database(folder):
    """The default connection points at it for the length of the block."""
    usual = connection.settings_dict["NAME"]
    is_postgres = connection.vendor == "postgresql"
    name = f"{usual}_stored" if is_postgres else str(folder / "stored.sqlite3")
    if is_postgres:
        _execute(f'DROP DATABASE IF EXISTS "{name}"', f'CREATE DATABASE "{name}"')
    _connect_to(name)
    try:
        yield
    finally:
        _connect_to(usual)
        if is_postgres:
            _execute(f'DROP DATABASE "{name}" WITH (FORCE)')


def _connect_to(name):
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()


def _execute(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def restore(tables):
    """Our tables as their first migrations made them, holding these rows."""
    executor = MigrationExecutor(connection)
    targets = [(app, "0001_initial" if app in OUR_APPS else last) for app, last in executor.loader.graph.leaf_nodes()]
    # An empty database would otherwise take a squashed migration, and pass over the state that is wanted.
    executor.loader.replace_migrations = False
    executor.loader.build_graph()
    models = executor.migrate(targets).apps.get_models(include_auto_created=True)
    by_table = {model._meta.db_table: model for model in models if not model._meta.proxy}
    with transaction.atomic():
        for table, content in tables.items():
            if content["rows"]:
                _insert(by_table[table], content["columns"], content["rows"])
        _execute(*connection.ops.sequence_reset_sql(no_style(), by_table.values()))


def _insert(model, names, rows):
    """In SQL, since saving a model would stamp it with the time of day."""
    fields = [model._meta.get_field(name) for name in names]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    values = [
        [field.get_db_prep_save(field.to_python(value), connection) for field, value in zip(fields, row, strict=True)]
        for row in rows
    ]
    with connection.cursor() as cursor:
        places = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({places})", values)


def stored_rows(table):
    content = FORMAT_1["tables"][table]
    return [dict(zip(content["columns"], row, strict=True)) for row in content["rows"]]


def columns():
    with connection.cursor() as cursor:
        describe = connection.introspection.get_table_description
        return {
            table: sorted(
                (each.name, each.type_code, each.display_size, each.null_ok) for each in describe(cursor, table)
            )
            for table in connection.introspection.table_names(cursor)
        }
