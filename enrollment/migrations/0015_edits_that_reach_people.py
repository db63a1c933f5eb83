import django.db.models.deletion
from django.db import migrations, models


def note_earlier_rehires(apps, schema_editor):
    """They started afresh, as the rule then was, and must not get their old elections back with arrears."""
    endings = apps.get_model("enrollment", "CoverageEnding").objects.using(schema_editor.connection.alias)
    hire_date = apps.get_model("policy", "Employee").objects.filter(pk=models.OuterRef("employee")).values("hire_date")
    followed = endings.filter(reason="left", voided_on=None, event_date__lt=models.F("employee__hire_date"))
    followed.update(rehired_on=models.Subquery(hire_date))


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0014_imported_elections"),
        ("policy", "0011_edits_that_reach_people"),
    ]

    operations = [
        migrations.AddField(
            model_name="coverageending",
            name="rehired_on",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="historicalcoverageending",
            name="rehired_on",
            field=models.DateField(null=True),
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("made_on", models.DateField()),
                ("new_prices", models.JSONField(default=list)),
                ("new_starts", models.JSONField(default=dict)),
                ("hire_date", models.DateField(null=True)),
                ("content", models.JSONField(null=True)),
                (
                    "edit",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="revisions",
                        to="policy.setupedit",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="revisions", to="enrollment.record"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.RunPython(note_earlier_rehires, migrations.RunPython.noop),
    ]
