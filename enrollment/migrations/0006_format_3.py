"""Gives every person an ID, in records, coverage lines and chats. A dependent's row keeps the ID that carriers have."""

from collections import defaultdict
from importlib import import_module

from django.db import migrations, models

from enrollment.migrations import _format_3 as upgraded

_earlier = import_module("enrollment.migrations.0003_format_2")
batches, write = _earlier.batches, _earlier.write
AGED_OUT = ":aged out:"


def upgrade_dependents(apps):
    """Returns each employee's household, with every name that any of their records has given anyone."""
    Dependent, Record = apps.get_model("enrollment", "Dependent"), apps.get_model("enrollment", "Record")
    households, dependents = defaultdict(lambda: upgraded.Household({}, {})), list(Dependent.objects.order_by("pk"))
    for row in dependents:
        households[row.employee_id].rows[row.pk] = (row.birth_date.isoformat(), row.relationship)
        vars(row).update(upgraded.split_name(row.name), key=upgraded.key_of(row.pk))
    Dependent.objects.bulk_update(dependents, ["key", "first_name", "last_name"], batch_size=200)
    for employee, ids in Record.objects.order_by("pk").values_list("employee", "dependent_ids"):
        households[employee].ids.update(ids)
    return households


def upgrade_tasks(apps, households):
    """A child's COBRA task was known by their name. Left so, it would be withdrawn and opened again."""
    Task = apps.get_model("enrollment", "Task")
    for task in Task.objects.filter(cause__contains=AGED_OUT).order_by("withdrawn", "pk"):
        name, _, day = task.cause.partition(AGED_OUT)[2].rpartition(":")
        cause = f"{task.employee_id}{AGED_OUT}{households[task.employee_id].key(name)}:{day}"
        if not Task.objects.filter(cause=cause).exists():
            Task.objects.filter(pk=task.pk).update(cause=cause)


def upgrade(apps, schema_editor):
    connection, households = schema_editor.connection, upgrade_dependents(apps)
    Record, Line, Session, StepState = (
        apps.get_model("enrollment", name) for name in ("Record", "CoverageLine", "ChatSession", "StepState")
    )
    upgrade_tasks(apps, households)
    for model, convert, ids in (
        (Record, upgraded.statement, "dependent_ids"),
        (Line, upgraded.line, "record__dependent_ids"),
    ):
        for rows in batches(model.objects, "content", "employee", ids):
            contents = {row.pk: convert(row.content, households[row.employee].naming(row[-1])) for row in rows}
            write(connection, model, "content", contents)

    for rows in batches(Session.objects, "position", "flow", "employee"):
        positions = {
            row.pk: upgraded.position(row.position, households[row.employee])
            if row.flow == _earlier.BENEFITS_FLOW
            else row.position | upgraded.FORMAT
            for row in rows
        }
        write(connection, Session, "position", positions)

    states = StepState.objects.filter(session__flow=_earlier.BENEFITS_FLOW)
    changing = states.filter(step__in=["household", "beneficiaries", "dependent_care", "commit"])
    for rows in batches(changing, "step", "data", "session__employee"):
        data = {row.pk: upgraded.step_state(row.step, row.data, households[row.session__employee]) for row in rows}
        write(connection, StepState, "data", data)


class Migration(migrations.Migration):
    dependencies = [("enrollment", "0005_outbox")]

    operations = [
        migrations.AddField(
            "dependent", "key", models.CharField(default="", editable=False, max_length=20), preserve_default=False
        ),
        migrations.AddField(
            "dependent", "first_name", models.CharField(default="", max_length=120), preserve_default=False
        ),
        migrations.AddField("dependent", "last_name", models.CharField(blank=True, max_length=120)),
        migrations.RunPython(upgrade),
    ]
