import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("policy", "0010_sex_address_and_ssn"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="employee",
            name="first_hired_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.CreateModel(
            name="SetupEdit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=300, verbose_name="edit")),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
                ("plan_file", models.JSONField(null=True)),
                ("rates_from", models.DateField(null=True)),
                ("restores", models.BooleanField(default=True)),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("saved_on", models.DateField(null=True)),
                ("is_undone", models.BooleanField(default=False)),
                (
                    "applying",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="policy.job"
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "preview",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="policy.job"
                    ),
                ),
                (
                    "undoes",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="undoings",
                        to="policy.setupedit",
                    ),
                ),
            ],
            options={
                "verbose_name": "set-up edit",
                "ordering": ["-id"],
                "default_permissions": ["view", "change"],
            },
        ),
    ]
