import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def keep_deducting(apps, schema_editor):
    """Those who are on leave already were being deducted from, and that goes on until HR says otherwise."""
    away = apps.get_model("policy", "Employee").objects.filter(status="leave")
    demo_dates = apps.get_model("policy", "Employer").objects.filter(is_demo=True).values_list("demo_date", flat=True)
    today, Leave = demo_dates.first() or timezone.localdate(), apps.get_model("enrollment", "Leave")
    Leave.objects.bulk_create(
        Leave(employee=each, starts_on=today, entered_on=today, is_paid=True, follows_status=True) for each in away
    )


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0011_past_pay_dates"),
        ("policy", "0009_leaves"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="HistoricalLeave",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("starts_on", models.DateField(verbose_name="first day away")),
                (
                    "ends_on",
                    models.DateField(
                        blank=True, help_text="Leave it blank until you know.", null=True, verbose_name="last day away"
                    ),
                ),
                (
                    "is_paid",
                    models.BooleanField(default=False, verbose_name="they are paid while away, so deductions go on"),
                ),
                (
                    "repayment",
                    models.CharField(
                        choices=[
                            ("catch_up", "Caught up after the return"),
                            ("ahead", "Paid ahead, before the leave"),
                            ("billed", "Billed, and paid by check"),
                        ],
                        default="catch_up",
                        max_length=20,
                        verbose_name="missed premiums are",
                    ),
                ),
                (
                    "paychecks",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="For paying ahead or catching up.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(52),
                        ],
                        verbose_name="over this many paychecks",
                    ),
                ),
                ("dropped", models.JSONField(blank=True, default=list, verbose_name="dropped for the leave")),
                (
                    "prorates_fsa",
                    models.BooleanField(
                        default=False,
                        help_text="The election falls by what the leave missed. Otherwise later paychecks make it up.",
                        verbose_name="prorate their healthcare FSA",
                    ),
                ),
                ("entered_on", models.DateField(editable=False)),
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
            ],
            options={
                "verbose_name": "historical leave",
                "verbose_name_plural": "historical leaves",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Leave",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("starts_on", models.DateField(verbose_name="first day away")),
                (
                    "ends_on",
                    models.DateField(
                        blank=True, help_text="Leave it blank until you know.", null=True, verbose_name="last day away"
                    ),
                ),
                (
                    "is_paid",
                    models.BooleanField(default=False, verbose_name="they are paid while away, so deductions go on"),
                ),
                (
                    "repayment",
                    models.CharField(
                        choices=[
                            ("catch_up", "Caught up after the return"),
                            ("ahead", "Paid ahead, before the leave"),
                            ("billed", "Billed, and paid by check"),
                        ],
                        default="catch_up",
                        max_length=20,
                        verbose_name="missed premiums are",
                    ),
                ),
                (
                    "paychecks",
                    models.PositiveSmallIntegerField(
                        default=4,
                        help_text="For paying ahead or catching up.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(52),
                        ],
                        verbose_name="over this many paychecks",
                    ),
                ),
                ("dropped", models.JSONField(blank=True, default=list, verbose_name="dropped for the leave")),
                (
                    "prorates_fsa",
                    models.BooleanField(
                        default=False,
                        help_text="The election falls by what the leave missed. Otherwise later paychecks make it up.",
                        verbose_name="prorate their healthcare FSA",
                    ),
                ),
                ("entered_on", models.DateField(editable=False)),
                ("follows_status", models.BooleanField(default=False, editable=False)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="leaves", to="policy.employee"
                    ),
                ),
            ],
            options={
                "ordering": ["starts_on"],
            },
        ),
        migrations.RunPython(keep_deducting, migrations.RunPython.noop),
    ]
