"""Rewrites the JSON of records, coverage lines and chats. IDs, prices and dates stay exactly as they are."""

from collections import defaultdict
from functools import partial

from django.db import migrations

from enrollment.migrations import _format_2 as upgraded

BATCH = 1000
BENEFITS_FLOW = "benefits"


def batches(rows, *fields):
    """By primary key and not with a cursor, which SQLite cannot hold steady while its table is written."""
    last = 0
    while batch := list(rows.filter(pk__gt=last).order_by("pk").values_list("pk", *fields, named=True)[:BATCH]):
        yield batch
        last = batch[-1].pk


def write(connection, model, name, content_of):
    """`bulk_update` builds a CASE branch for every row, and is many times slower."""
    field, quote = model._meta.get_field(name), connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {quote(field.column)} = %s WHERE id = %s",
            [(field.get_db_prep_save(content, connection), pk) for pk, content in content_of.items()],
        )


def life_plans(apps):
    """Life cover had no plan until now. Its primary key, by its plan year's."""
    plans = apps.get_model("policy", "Plan").objects.filter(offering__benefit__code="life")
    return dict(plans.values_list("offering__plan_year", "pk"))


def upgrade_records(apps, schema_editor):
    Record, RecordPlan = apps.get_model("enrollment", "Record"), apps.get_model("enrollment", "RecordPlan")
    life_plan_of = life_plans(apps)
    for rows in batches(Record.objects, "content", "plan_year"):
        write(schema_editor.connection, Record, "content", {row.pk: upgraded.statement(row.content) for row in rows})
        RecordPlan.objects.bulk_create(
            RecordPlan(record_id=row.pk, plan_id=life_plan_of[row.plan_year])
            for row in rows
            if row.content["elections"]["life"]
        )


def upgrade_coverage_lines(apps, schema_editor):
    Line = apps.get_model("enrollment", "CoverageLine")
    for rows in batches(Line.objects, "content"):
        write(schema_editor.connection, Line, "content", {row.pk: upgraded.line(row.content) for row in rows})
    for plan_year, plan in life_plans(apps).items():
        Line.objects.filter(plan_year=plan_year, benefit="life").update(plan=plan)


class DisabilityPlans:
    """Disability cover was a yes or a no. Yes meant the plan already held, or else the year's current one."""

    def __init__(self, apps):
        self.records = apps.get_model("enrollment", "Record").objects.exclude(event_decision__approved=False)
        self.codes = defaultdict(list)
        plans = apps.get_model("policy", "Plan").objects.filter(offering__benefit__code__in=upgraded.DISABILITY)
        fields = ("offering__plan_year", "offering__benefit__code", "code")
        for plan_year, benefit, code in plans.order_by("retired", "pk").values_list(*fields):
            self.codes[plan_year, benefit].append(code)

    def meant_by(self, employee, plan_year, benefit):
        codes = self.codes[plan_year, benefit]
        if len(codes) > 1:
            latest = self.records.filter(employee=employee, plan_year=plan_year).order_by("sequence").last()
            if latest and (held := latest.content["elections"]["choices"][benefit]):
                return held["plan"]
        return codes[0] if codes else None


def upgrade_chats(apps, schema_editor):
    Session, StepState = apps.get_model("enrollment", "ChatSession"), apps.get_model("enrollment", "StepState")
    plans = DisabilityPlans(apps)
    for rows in batches(Session.objects, "position", "flow", "employee", "plan_year"):
        positions = {
            row.pk: upgraded.position(row.position, partial(plans.meant_by, row.employee, row.plan_year))
            if row.flow == BENEFITS_FLOW
            else upgraded.FORMAT | row.position
            for row in rows
        }
        write(schema_editor.connection, Session, "position", positions)

    changing = StepState.objects.filter(session__flow=BENEFITS_FLOW, step__in=["household", "ancillary", "commit"])
    for rows in batches(changing, "step", "data", "session__employee", "session__plan_year"):
        states = {
            row.pk: upgraded.step_state(
                row.step, row.data, partial(plans.meant_by, row.session__employee, row.session__plan_year)
            )
            for row in rows
        }
        write(schema_editor.connection, StepState, "data", states)


class Migration(migrations.Migration):
    dependencies = [("enrollment", "0002_benefit_kinds"), ("policy", "0004_drop_fixed_benefits")]

    # Chats come last, since they read records in the new format.
    operations = [
        migrations.RunPython(upgrade_records),
        migrations.RunPython(upgrade_coverage_lines),
        migrations.RunPython(upgrade_chats),
    ]
