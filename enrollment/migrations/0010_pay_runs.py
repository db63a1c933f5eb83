import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0009_coworker_spouse"),
        ("policy", "0008_pay_runs"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Balance",
            fields=[
                (
                    "employee",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="balance",
                        serialize=False,
                        to="policy.employee",
                    ),
                ),
                ("through", models.DateField(null=True)),
                ("totals", models.TextField(default="[]")),
                ("last_paycheck", models.TextField(default="[]")),
                ("gross_pay", models.JSONField(default=list)),
                ("has_settlements", models.BooleanField(default=False)),
                ("amount", models.DecimalField(db_index=True, decimal_places=2, default=0, max_digits=14)),
                ("open_since", models.PositiveSmallIntegerField(null=True)),
            ],
            options={
                "default_permissions": ["view"],
            },
        ),
        migrations.CreateModel(
            name="Layout",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80, unique=True)),
                ("columns", models.TextField()),
                ("has_headings", models.BooleanField(default=True, verbose_name="start with a row of headings")),
                (
                    "date_format",
                    models.CharField(
                        choices=[
                            ("%Y-%m-%d", "2027-01-15"),
                            ("%m/%d/%Y", "01/15/2027"),
                            ("%m/%d/%y", "01/15/27"),
                            ("%m-%d-%Y", "01-15-2027"),
                            ("%Y%m%d", "20270115"),
                            ("%m%d%Y", "01152027"),
                        ],
                        default="%Y-%m-%d",
                        max_length=20,
                    ),
                ),
                (
                    "changes_only",
                    models.BooleanField(
                        default=False,
                        help_text="Leave out the rows that are the same as on the employee's previous paycheck.",
                    ),
                ),
            ],
            options={
                "verbose_name": "payroll layout",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalLayout",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(db_index=True, max_length=80)),
                ("columns", models.TextField()),
                ("has_headings", models.BooleanField(default=True, verbose_name="start with a row of headings")),
                (
                    "date_format",
                    models.CharField(
                        choices=[
                            ("%Y-%m-%d", "2027-01-15"),
                            ("%m/%d/%Y", "01/15/2027"),
                            ("%m/%d/%y", "01/15/27"),
                            ("%m-%d-%Y", "01-15-2027"),
                            ("%Y%m%d", "20270115"),
                            ("%m%d%Y", "01152027"),
                        ],
                        default="%Y-%m-%d",
                        max_length=20,
                    ),
                ),
                (
                    "changes_only",
                    models.BooleanField(
                        default=False,
                        help_text="Leave out the rows that are the same as on the employee's previous paycheck.",
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical payroll layout",
                "verbose_name_plural": "historical payroll layouts",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalSpecialCode",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("benefit", models.CharField(max_length=40)),
                ("plan", models.CharField(blank=True, max_length=40)),
                (
                    "tax_treatment",
                    models.CharField(
                        blank=True, choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")], max_length=10
                    ),
                ),
                ("code", models.CharField(help_text="As your payroll system knows it.", max_length=30)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical code by plan or tax",
                "verbose_name_plural": "historical codes by plan or tax",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="PayRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pay_date", models.DateField()),
                ("is_current", models.BooleanField(default=False)),
                ("exported_at", models.DateTimeField(null=True)),
                ("exported_by", models.CharField(blank=True, max_length=200)),
                ("is_final", models.BooleanField(default=False)),
                ("is_closed", models.BooleanField(default=False)),
                ("before_upgrade", models.BooleanField(default=False)),
                ("people", models.PositiveIntegerField(default=0)),
                ("people_changed", models.PositiveIntegerField(default=0)),
                ("amount", models.DecimalField(decimal_places=2, default=0, max_digits=14)),
            ],
            options={
                "ordering": ["-pay_date", "-id"],
                "default_permissions": ["view", "add"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True)), fields=("pay_date",), name="one_run_a_pay_date"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalSettlement",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("not_taken", "Not taken"), ("check", "Paid by check"), ("write_off", "Written off")],
                        max_length=20,
                    ),
                ),
                ("plan_year", models.PositiveSmallIntegerField()),
                ("benefit", models.CharField(max_length=40)),
                (
                    "tax_treatment",
                    models.CharField(choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")], max_length=10),
                ),
                ("is_cash", models.BooleanField(default=False)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=14)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("recorded_on", models.DateField()),
                ("voided_on", models.DateField(null=True)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "employee",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.employee",
                    ),
                ),
                (
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="enrollment.payrun",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical settlement",
                "verbose_name_plural": "historical settlements",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Settlement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("not_taken", "Not taken"), ("check", "Paid by check"), ("write_off", "Written off")],
                        max_length=20,
                    ),
                ),
                ("plan_year", models.PositiveSmallIntegerField()),
                ("benefit", models.CharField(max_length=40)),
                (
                    "tax_treatment",
                    models.CharField(choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")], max_length=10),
                ),
                ("is_cash", models.BooleanField(default=False)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=14)),
                ("reason", models.CharField(blank=True, max_length=200)),
                ("recorded_on", models.DateField()),
                ("voided_on", models.DateField(null=True)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="settlements", to="policy.employee"
                    ),
                ),
                (
                    "recorded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="settlements",
                        to="enrollment.payrun",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": ["view", "add"],
            },
        ),
        migrations.CreateModel(
            name="SpecialCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("benefit", models.CharField(max_length=40)),
                ("plan", models.CharField(blank=True, max_length=40)),
                (
                    "tax_treatment",
                    models.CharField(
                        blank=True, choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")], max_length=10
                    ),
                ),
                ("code", models.CharField(help_text="As your payroll system knows it.", max_length=30)),
            ],
            options={
                "verbose_name": "code by plan or tax",
                "verbose_name_plural": "codes by plan or tax",
                "ordering": ["benefit", "plan", "tax_treatment"],
                "constraints": [
                    models.UniqueConstraint(fields=("benefit", "plan", "tax_treatment"), name="one_special_code")
                ],
            },
        ),
        migrations.CreateModel(
            name="Paycheck",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("employee_code", models.CharField(max_length=40)),
                ("first_name", models.CharField(max_length=80)),
                ("last_name", models.CharField(max_length=80)),
                ("entries", models.TextField()),
                ("rows", models.TextField()),
                ("amount", models.DecimalField(decimal_places=2, max_digits=14)),
                ("has_changed", models.BooleanField()),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="paychecks", to="policy.employee"
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="paychecks",
                        to="enrollment.payrun",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "indexes": [models.Index(fields=["run", "employee_code", "id"], name="enrollment__run_id_39dadd_idx")],
                "constraints": [models.UniqueConstraint(fields=("run", "employee"), name="one_paycheck_a_run")],
            },
        ),
    ]
