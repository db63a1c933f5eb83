"""Adds the new tables and columns beside the old ones, which the next migration reads."""

import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import policy.models.benefits


class Migration(migrations.Migration):
    dependencies = [
        ("policy", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.SlugField(
                        help_text="Keep it the same from year to year. Employees never see it.", max_length=40
                    ),
                ),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
                (
                    "rate",
                    models.DecimalField(
                        decimal_places=6,
                        help_text="Positive for a surcharge, and negative for a credit.",
                        max_digits=13,
                        validators=[
                            django.core.validators.MinValueValidator(-1000000),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "rates_per_year",
                    models.PositiveSmallIntegerField(
                        default=12,
                        help_text="12 for a monthly rate.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(53),
                        ],
                        verbose_name="times a year that the rate applies",
                    ),
                ),
                (
                    "toward",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="A credit with none chosen is paid as taxable cash.",
                        verbose_name="it pays toward",
                    ),
                ),
                (
                    "notice",
                    models.TextField(
                        blank=True, help_text="Employees see it wherever they see the amount.", max_length=1500
                    ),
                ),
                ("tobacco", models.BooleanField(default=False, verbose_name="it is for tobacco use")),
            ],
            options={
                "verbose_name": "surcharge or credit",
                "verbose_name_plural": "surcharges and credits",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Benefit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "code",
                    models.SlugField(
                        help_text="Keep it the same from year to year. Employees never see it.",
                        max_length=40,
                        unique=True,
                    ),
                ),
                ("kind", models.CharField(choices=policy.models.benefits.kind_choices, max_length=20)),
            ],
            options={
                "verbose_name": "benefit code",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Carrier",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.SlugField(
                        help_text="For choosing its roster, such as “NATIONAL”.", max_length=40, unique=True
                    ),
                ),
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID")),
                ("group_number", models.CharField(blank=True, max_length=30, verbose_name="your group number")),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="EmployeeClass",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="As the census's “class” column has it.", max_length=40)),
                ("eligible", models.BooleanField(default=True, verbose_name="eligible for benefits")),
            ],
            options={
                "verbose_name": "class of employees",
                "verbose_name_plural": "classes of employees",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="The heading of its column in the census.", max_length=40)),
                (
                    "question",
                    models.CharField(
                        blank=True,
                        help_text="A yes-or-no question for the chat. Leave it blank if HR sets the fact.",
                        max_length=200,
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="HistoricalAdjustment",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.SlugField(
                        help_text="Keep it the same from year to year. Employees never see it.", max_length=40
                    ),
                ),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
                (
                    "rate",
                    models.DecimalField(
                        decimal_places=6,
                        help_text="Positive for a surcharge, and negative for a credit.",
                        max_digits=13,
                        validators=[
                            django.core.validators.MinValueValidator(-1000000),
                            django.core.validators.MaxValueValidator(1000000),
                        ],
                    ),
                ),
                (
                    "rates_per_year",
                    models.PositiveSmallIntegerField(
                        default=12,
                        help_text="12 for a monthly rate.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(53),
                        ],
                        verbose_name="times a year that the rate applies",
                    ),
                ),
                (
                    "toward",
                    models.JSONField(
                        blank=True,
                        default=list,
                        help_text="A credit with none chosen is paid as taxable cash.",
                        verbose_name="it pays toward",
                    ),
                ),
                (
                    "notice",
                    models.TextField(
                        blank=True, help_text="Employees see it wherever they see the amount.", max_length=1500
                    ),
                ),
                ("tobacco", models.BooleanField(default=False, verbose_name="it is for tobacco use")),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical surcharge or credit",
                "verbose_name_plural": "historical surcharges and credits",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalCarrier",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="For choosing its roster, such as “NATIONAL”.", max_length=40)),
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID")),
                ("group_number", models.CharField(blank=True, max_length=30, verbose_name="your group number")),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical carrier",
                "verbose_name_plural": "historical carriers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalEmployeeClass",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="As the census's “class” column has it.", max_length=40)),
                ("eligible", models.BooleanField(default=True, verbose_name="eligible for benefits")),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical class of employees",
                "verbose_name_plural": "historical classes of employees",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalFact",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="The heading of its column in the census.", max_length=40)),
                (
                    "question",
                    models.CharField(
                        blank=True,
                        help_text="A yes-or-no question for the chat. Leave it blank if HR sets the fact.",
                        max_length=200,
                    ),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical fact",
                "verbose_name_plural": "historical facts",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalOffering",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                (
                    "aliases",
                    models.JSONField(
                        blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
                    ),
                ),
                ("summary", models.CharField(blank=True, help_text="One sentence on what it is for.", max_length=200)),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who may have it")),
                (
                    "tax",
                    models.CharField(
                        blank=True,
                        choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")],
                        help_text="Left blank, medical, dental, vision and accounts are pre-tax, and all else is post-tax.",
                        max_length=10,
                    ),
                ),
                (
                    "automatic",
                    models.BooleanField(default=False, help_text="Everyone who qualifies has it, and cannot waive it."),
                ),
                (
                    "default",
                    models.CharField(
                        blank=True,
                        help_text="For someone who does nothing, if it is open to them.",
                        max_length=40,
                        verbose_name="default plan",
                    ),
                ),
                (
                    "ends",
                    models.CharField(
                        choices=[("end_of_month", "At the end of that month"), ("last_day", "On the last day worked")],
                        default="end_of_month",
                        max_length=20,
                        verbose_name="when someone leaves, it ends",
                    ),
                ),
                ("beneficiaries", models.BooleanField(default=False, verbose_name="it is paid to beneficiaries")),
                ("group_term_life", models.BooleanField(default=False, verbose_name="it is group-term life insurance")),
                ("covers", models.JSONField(blank=True, null=True, verbose_name="who else may be on it")),
                (
                    "child_age_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Left blank, it is the plan year's.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="children are covered until age",
                    ),
                ),
                ("tiers", models.CharField(blank=True, help_text="Left blank, it has the usual four.", max_length=40)),
                (
                    "rates_per_year",
                    models.PositiveSmallIntegerField(
                        default=12,
                        help_text="12 for monthly rates.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(53),
                        ],
                        verbose_name="times a year that a rate is charged",
                    ),
                ),
                (
                    "age_of",
                    models.CharField(
                        choices=[
                            ("employee", "The employee's age"),
                            ("insured", "The insured spouse's or partner's age"),
                        ],
                        default="employee",
                        max_length=10,
                        verbose_name="rates go by",
                    ),
                ),
                (
                    "age_on",
                    models.CharField(
                        choices=[
                            ("year_start", "The plan year's first day"),
                            ("coverage_start", "The day that coverage starts"),
                        ],
                        default="year_start",
                        max_length=20,
                        verbose_name="ages are as of",
                    ),
                ),
                (
                    "insures",
                    models.CharField(
                        choices=[
                            ("employee", "The employee"),
                            ("partner", "Their spouse or partner"),
                            ("children", "Their children"),
                        ],
                        default="employee",
                        max_length=10,
                    ),
                ),
                ("amount", models.JSONField(blank=True, null=True, verbose_name="amounts on sale")),
                (
                    "guaranteed",
                    models.JSONField(blank=True, null=True, verbose_name="issued without evidence of insurability"),
                ),
                ("reductions", models.JSONField(blank=True, default=list, verbose_name="reductions for age")),
                (
                    "most",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="Left blank, it is the legal ceiling.",
                        max_digits=11,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="most a year",
                    ),
                ),
                ("limits", models.JSONField(blank=True, default=dict, verbose_name="your own lower limits")),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical benefit",
                "verbose_name_plural": "historical benefits",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalStartRule",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
                (
                    "benefits",
                    models.JSONField(blank=True, default=list, help_text="With none chosen, it is for every benefit."),
                ),
                (
                    "waiting_days",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(730),
                        ],
                        verbose_name="days after hire",
                    ),
                ),
                (
                    "on",
                    models.CharField(
                        choices=[
                            ("that_day", "On that day"),
                            ("first_of_month_on_or_after", "On the 1st of the month on or after that day"),
                            ("first_of_next_month", "On the 1st of the next month"),
                        ],
                        default="first_of_next_month",
                        max_length=30,
                        verbose_name="coverage then starts",
                    ),
                ),
                (
                    "orientation_month",
                    models.BooleanField(default=False, verbose_name="the wait includes a one-month orientation"),
                ),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical waiting period",
                "verbose_name_plural": "historical waiting periods",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalTierList",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.SlugField(help_text="A short name for the list, such as “three”.", max_length=40)),
                ("tiers", models.JSONField(default=list)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
            ],
            options={
                "verbose_name": "historical list of tiers",
                "verbose_name_plural": "historical lists of tiers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Offering",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                (
                    "aliases",
                    models.JSONField(
                        blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
                    ),
                ),
                ("summary", models.CharField(blank=True, help_text="One sentence on what it is for.", max_length=200)),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who may have it")),
                (
                    "tax",
                    models.CharField(
                        blank=True,
                        choices=[("pre_tax", "Pre-tax"), ("post_tax", "Post-tax")],
                        help_text="Left blank, medical, dental, vision and accounts are pre-tax, and all else is post-tax.",
                        max_length=10,
                    ),
                ),
                (
                    "automatic",
                    models.BooleanField(default=False, help_text="Everyone who qualifies has it, and cannot waive it."),
                ),
                (
                    "default",
                    models.CharField(
                        blank=True,
                        help_text="For someone who does nothing, if it is open to them.",
                        max_length=40,
                        verbose_name="default plan",
                    ),
                ),
                (
                    "ends",
                    models.CharField(
                        choices=[("end_of_month", "At the end of that month"), ("last_day", "On the last day worked")],
                        default="end_of_month",
                        max_length=20,
                        verbose_name="when someone leaves, it ends",
                    ),
                ),
                ("beneficiaries", models.BooleanField(default=False, verbose_name="it is paid to beneficiaries")),
                ("group_term_life", models.BooleanField(default=False, verbose_name="it is group-term life insurance")),
                ("covers", models.JSONField(blank=True, null=True, verbose_name="who else may be on it")),
                (
                    "child_age_limit",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Left blank, it is the plan year's.",
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="children are covered until age",
                    ),
                ),
                ("tiers", models.CharField(blank=True, help_text="Left blank, it has the usual four.", max_length=40)),
                (
                    "rates_per_year",
                    models.PositiveSmallIntegerField(
                        default=12,
                        help_text="12 for monthly rates.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(53),
                        ],
                        verbose_name="times a year that a rate is charged",
                    ),
                ),
                (
                    "age_of",
                    models.CharField(
                        choices=[
                            ("employee", "The employee's age"),
                            ("insured", "The insured spouse's or partner's age"),
                        ],
                        default="employee",
                        max_length=10,
                        verbose_name="rates go by",
                    ),
                ),
                (
                    "age_on",
                    models.CharField(
                        choices=[
                            ("year_start", "The plan year's first day"),
                            ("coverage_start", "The day that coverage starts"),
                        ],
                        default="year_start",
                        max_length=20,
                        verbose_name="ages are as of",
                    ),
                ),
                (
                    "insures",
                    models.CharField(
                        choices=[
                            ("employee", "The employee"),
                            ("partner", "Their spouse or partner"),
                            ("children", "Their children"),
                        ],
                        default="employee",
                        max_length=10,
                    ),
                ),
                ("amount", models.JSONField(blank=True, null=True, verbose_name="amounts on sale")),
                (
                    "guaranteed",
                    models.JSONField(blank=True, null=True, verbose_name="issued without evidence of insurability"),
                ),
                ("reductions", models.JSONField(blank=True, default=list, verbose_name="reductions for age")),
                (
                    "most",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        help_text="Left blank, it is the legal ceiling.",
                        max_digits=11,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="most a year",
                    ),
                ),
                ("limits", models.JSONField(blank=True, default=dict, verbose_name="your own lower limits")),
            ],
            options={
                "verbose_name": "benefit",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="StartRule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
                (
                    "benefits",
                    models.JSONField(blank=True, default=list, help_text="With none chosen, it is for every benefit."),
                ),
                (
                    "waiting_days",
                    models.PositiveSmallIntegerField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(730),
                        ],
                        verbose_name="days after hire",
                    ),
                ),
                (
                    "on",
                    models.CharField(
                        choices=[
                            ("that_day", "On that day"),
                            ("first_of_month_on_or_after", "On the 1st of the month on or after that day"),
                            ("first_of_next_month", "On the 1st of the next month"),
                        ],
                        default="first_of_next_month",
                        max_length=30,
                        verbose_name="coverage then starts",
                    ),
                ),
                (
                    "orientation_month",
                    models.BooleanField(default=False, verbose_name="the wait includes a one-month orientation"),
                ),
            ],
            options={
                "verbose_name": "waiting period",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="TierList",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.SlugField(help_text="A short name for the list, such as “three”.", max_length=40)),
                ("tiers", models.JSONField(default=list)),
            ],
            options={
                "verbose_name": "list of tiers",
                "verbose_name_plural": "lists of tiers",
                "ordering": ["position", "id"],
                "abstract": False,
            },
        ),
        migrations.AlterModelOptions(
            name="paycalendar",
            options={"ordering": ["position", "id"]},
        ),
        migrations.AlterModelOptions(
            name="plan",
            options={"ordering": ["position", "id"]},
        ),
        migrations.AddField(
            model_name="answer",
            name="benefit",
            field=models.CharField(
                blank=True,
                help_text="If it is about one benefit. Nobody is given it who is not offered that.",
                max_length=40,
            ),
        ),
        migrations.AddField(
            model_name="employee",
            name="employee_class",
            field=models.CharField(blank=True, max_length=40, verbose_name="class"),
        ),
        migrations.AddField(
            model_name="employee",
            name="facts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="employee",
            name="zip",
            field=models.CharField(
                blank=True,
                max_length=5,
                validators=[django.core.validators.RegexValidator("^[0-9]{5}\\Z", "Enter five digits.")],
                verbose_name="home ZIP code",
            ),
        ),
        migrations.AddField(
            model_name="employer",
            name="tax_id",
            field=models.CharField(blank=True, max_length=30, verbose_name="tax ID (EIN)"),
        ),
        migrations.AddField(
            model_name="historicalanswer",
            name="benefit",
            field=models.CharField(
                blank=True,
                help_text="If it is about one benefit. Nobody is given it who is not offered that.",
                max_length=40,
            ),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="employee_class",
            field=models.CharField(blank=True, max_length=40, verbose_name="class"),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="facts",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="zip",
            field=models.CharField(
                blank=True,
                max_length=5,
                validators=[django.core.validators.RegexValidator("^[0-9]{5}\\Z", "Enter five digits.")],
                verbose_name="home ZIP code",
            ),
        ),
        migrations.AddField(
            model_name="historicalemployer",
            name="tax_id",
            field=models.CharField(blank=True, max_length=30, verbose_name="tax ID (EIN)"),
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="code",
            field=models.CharField(default="", editable=False, max_length=100),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="first_pay_date",
            field=models.DateField(
                blank=True, help_text="For weekly pay and pay every two weeks. The rest are counted from it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="name",
            field=models.CharField(default="", max_length=80),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="place in the list"),
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="skip_months",
            field=models.JSONField(blank=True, default=list, verbose_name="months with no deductions"),
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="skip_third",
            field=models.BooleanField(default=False, verbose_name="a month's third paycheck has no deductions"),
        ),
        migrations.AddField(
            model_name="historicalpaycalendar",
            name="when",
            field=models.JSONField(blank=True, default=dict, verbose_name="who it applies to"),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="hsa_deposit",
            field=models.JSONField(blank=True, null=True, verbose_name="employer's yearly HSA deposit"),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="most_monthly",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=11,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="most it pays a month",
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="most_weekly",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=11,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="most it pays a week",
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="percent",
            field=models.DecimalField(
                blank=True,
                decimal_places=4,
                max_digits=7,
                null=True,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)],
                verbose_name="pay replaced (%)",
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="place in the list"),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="rates",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="replaces",
            field=models.JSONField(
                blank=True, default=list, help_text="Last year's plans whose members it takes over."
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="terms",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="when",
            field=models.JSONField(blank=True, default=dict, verbose_name="who may choose it"),
        ),
        migrations.AddField(
            model_name="historicalplanyear",
            name="life_event_start",
            field=models.CharField(
                choices=[
                    ("first_of_next_month", "On the 1st of the month after the request"),
                    ("request_date", "On the day of the request"),
                    ("event_date", "On the day of the event"),
                ],
                default="first_of_next_month",
                help_text="A birth or an adoption always counts from its own day.",
                max_length=20,
                verbose_name="a life event's change starts",
            ),
        ),
        migrations.AddField(
            model_name="historicalplanyear",
            name="start_month",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "January"),
                    (2, "February"),
                    (3, "March"),
                    (4, "April"),
                    (5, "May"),
                    (6, "June"),
                    (7, "July"),
                    (8, "August"),
                    (9, "September"),
                    (10, "October"),
                    (11, "November"),
                    (12, "December"),
                ],
                default=1,
                help_text="It runs for twelve months.",
                verbose_name="starts on the 1st of",
            ),
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="code",
            field=models.CharField(default="", editable=False, max_length=100),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="first_pay_date",
            field=models.DateField(
                blank=True, help_text="For weekly pay and pay every two weeks. The rest are counted from it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="name",
            field=models.CharField(default="", max_length=80),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="place in the list"),
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="skip_months",
            field=models.JSONField(blank=True, default=list, verbose_name="months with no deductions"),
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="skip_third",
            field=models.BooleanField(default=False, verbose_name="a month's third paycheck has no deductions"),
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="when",
            field=models.JSONField(blank=True, default=dict, verbose_name="who it applies to"),
        ),
        migrations.AddField(
            model_name="plan",
            name="hsa_deposit",
            field=models.JSONField(blank=True, null=True, verbose_name="employer's yearly HSA deposit"),
        ),
        migrations.AddField(
            model_name="plan",
            name="most_monthly",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=11,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="most it pays a month",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="most_weekly",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=11,
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="most it pays a week",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="percent",
            field=models.DecimalField(
                blank=True,
                decimal_places=4,
                max_digits=7,
                null=True,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)],
                verbose_name="pay replaced (%)",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="position",
            field=models.PositiveSmallIntegerField(default=0, verbose_name="place in the list"),
        ),
        migrations.AddField(
            model_name="plan",
            name="rates",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="plan",
            name="replaces",
            field=models.JSONField(
                blank=True, default=list, help_text="Last year's plans whose members it takes over."
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="terms",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="plan",
            name="when",
            field=models.JSONField(blank=True, default=dict, verbose_name="who may choose it"),
        ),
        migrations.AddField(
            model_name="planyear",
            name="life_event_start",
            field=models.CharField(
                choices=[
                    ("first_of_next_month", "On the 1st of the month after the request"),
                    ("request_date", "On the day of the request"),
                    ("event_date", "On the day of the event"),
                ],
                default="first_of_next_month",
                help_text="A birth or an adoption always counts from its own day.",
                max_length=20,
                verbose_name="a life event's change starts",
            ),
        ),
        migrations.AddField(
            model_name="planyear",
            name="start_month",
            field=models.PositiveSmallIntegerField(
                choices=[
                    (1, "January"),
                    (2, "February"),
                    (3, "March"),
                    (4, "April"),
                    (5, "May"),
                    (6, "June"),
                    (7, "July"),
                    (8, "August"),
                    (9, "September"),
                    (10, "October"),
                    (11, "November"),
                    (12, "December"),
                ],
                default=1,
                help_text="It runs for twelve months.",
                verbose_name="starts on the 1st of",
            ),
        ),
        migrations.AlterField(
            model_name="deductioncode",
            name="benefit",
            field=models.CharField(max_length=40, unique=True),
        ),
        migrations.AlterField(
            model_name="employee",
            name="annual_salary",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="employee",
            name="termination_date",
            field=models.DateField(
                blank=True,
                help_text="Coverage ends with that month, unless a benefit ends on the last day worked.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="historicaldeductioncode",
            name="benefit",
            field=models.CharField(db_index=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="historicalemployee",
            name="annual_salary",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="historicalemployee",
            name="termination_date",
            field=models.DateField(
                blank=True,
                help_text="Coverage ends with that month, unless a benefit ends on the last day worked.",
                null=True,
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="dependent_care_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="dependent care",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="dependent_care_separate_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="dependent care, married filing separately",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hdhp_deductible_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP minimum deductible, family",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hdhp_deductible_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP minimum deductible, self-only",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hdhp_out_of_pocket_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP out-of-pocket maximum, family",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hdhp_out_of_pocket_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP out-of-pocket maximum, self-only",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="healthcare_fsa_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="healthcare FSA",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hsa_catch_up",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA catch-up",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hsa_limit_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA, family",
            ),
        ),
        migrations.AlterField(
            model_name="historicallegalceilings",
            name="hsa_limit_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA, self-only",
            ),
        ),
        migrations.RenameField(model_name="historicalplan", old_name="aliases", new_name="aliases_with_commas"),
        migrations.AddField(
            model_name="historicalplan",
            name="aliases",
            field=models.JSONField(
                blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="care_cost_high",
            field=models.DecimalField(
                decimal_places=2,
                default=15000,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a high year",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="care_cost_low",
            field=models.DecimalField(
                decimal_places=2,
                default=500,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a low year",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="care_cost_moderate",
            field=models.DecimalField(
                decimal_places=2,
                default=3000,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a moderate year",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="default_election",
            field=models.CharField(
                choices=[("keep", "Keep last year's plans"), ("waive", "Keep nothing")],
                default="keep",
                help_text="FSAs always go to zero. Automatic benefits and default plans are given either way.",
                max_length=10,
                verbose_name="for people who do nothing",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="life_event_days",
            field=models.PositiveSmallIntegerField(
                default=30,
                validators=[
                    django.core.validators.MinValueValidator(30),
                    django.core.validators.MaxValueValidator(365),
                ],
                verbose_name="days to report a life event",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="medicaid_days",
            field=models.PositiveSmallIntegerField(
                default=60,
                validators=[
                    django.core.validators.MinValueValidator(60),
                    django.core.validators.MaxValueValidator(365),
                ],
                verbose_name="days to report a Medicaid or CHIP change",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="new_hire_days",
            field=models.PositiveSmallIntegerField(
                default=30,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(365)],
                verbose_name="days for a new hire to enroll",
            ),
        ),
        migrations.AlterField(
            model_name="historicalplanyear",
            name="year",
            field=models.PositiveSmallIntegerField(
                db_index=True,
                help_text="The year in which it starts.",
                validators=[
                    django.core.validators.MinValueValidator(2000),
                    django.core.validators.MaxValueValidator(2200),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="dependent_care_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="dependent care",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="dependent_care_separate_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="dependent care, married filing separately",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hdhp_deductible_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP minimum deductible, family",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hdhp_deductible_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP minimum deductible, self-only",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hdhp_out_of_pocket_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP out-of-pocket maximum, family",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hdhp_out_of_pocket_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HDHP out-of-pocket maximum, self-only",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="healthcare_fsa_limit",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="healthcare FSA",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hsa_catch_up",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA catch-up",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hsa_limit_family",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA, family",
            ),
        ),
        migrations.AlterField(
            model_name="legalceilings",
            name="hsa_limit_single",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="HSA, self-only",
            ),
        ),
        migrations.RenameField(model_name="plan", old_name="aliases", new_name="aliases_with_commas"),
        migrations.AddField(
            model_name="plan",
            name="aliases",
            field=models.JSONField(
                blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="care_cost_high",
            field=models.DecimalField(
                decimal_places=2,
                default=15000,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a high year",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="care_cost_low",
            field=models.DecimalField(
                decimal_places=2,
                default=500,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a low year",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="care_cost_moderate",
            field=models.DecimalField(
                decimal_places=2,
                default=3000,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="one person's care in a moderate year",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="default_election",
            field=models.CharField(
                choices=[("keep", "Keep last year's plans"), ("waive", "Keep nothing")],
                default="keep",
                help_text="FSAs always go to zero. Automatic benefits and default plans are given either way.",
                max_length=10,
                verbose_name="for people who do nothing",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="life_event_days",
            field=models.PositiveSmallIntegerField(
                default=30,
                validators=[
                    django.core.validators.MinValueValidator(30),
                    django.core.validators.MaxValueValidator(365),
                ],
                verbose_name="days to report a life event",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="medicaid_days",
            field=models.PositiveSmallIntegerField(
                default=60,
                validators=[
                    django.core.validators.MinValueValidator(60),
                    django.core.validators.MaxValueValidator(365),
                ],
                verbose_name="days to report a Medicaid or CHIP change",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="new_hire_days",
            field=models.PositiveSmallIntegerField(
                default=30,
                validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(365)],
                verbose_name="days for a new hire to enroll",
            ),
        ),
        migrations.AlterField(
            model_name="planyear",
            name="year",
            field=models.PositiveSmallIntegerField(
                help_text="The year in which it starts.",
                unique=True,
                validators=[
                    django.core.validators.MinValueValidator(2000),
                    django.core.validators.MaxValueValidator(2200),
                ],
            ),
        ),
        migrations.AlterField(
            model_name="provider",
            name="plans",
            field=models.ManyToManyField(
                blank=True,
                limit_choices_to={"offering__benefit__code": "medical"},
                related_name="providers",
                to="policy.plan",
                verbose_name="in network for",
            ),
        ),
        migrations.AddField(
            model_name="adjustment",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="adjustments", to="policy.planyear"
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="carrier",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.carrier",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="carrier",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="plans",
                to="policy.carrier",
            ),
        ),
        migrations.AddField(
            model_name="employeeclass",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="classes", to="policy.planyear"
            ),
        ),
        migrations.AddField(
            model_name="fact",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="policy.planyear"
            ),
        ),
        migrations.AddField(
            model_name="historicaladjustment",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicaladjustment",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="historicalcarrier",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicalemployeeclass",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicalemployeeclass",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="historicalfact",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicalfact",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="historicaloffering",
            name="benefit",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.benefit",
            ),
        ),
        migrations.AddField(
            model_name="historicaloffering",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicaloffering",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="historicalstartrule",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicalstartrule",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="historicaltierlist",
            name="history_user",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="historicaltierlist",
            name="plan_year",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.planyear",
            ),
        ),
        migrations.AddField(
            model_name="offering",
            name="benefit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="offerings", to="policy.benefit"
            ),
        ),
        migrations.AddField(
            model_name="offering",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="offerings", to="policy.planyear"
            ),
        ),
        migrations.AddField(
            model_name="historicalplan",
            name="offering",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="policy.offering",
                verbose_name="benefit",
            ),
        ),
        migrations.AddField(
            model_name="plan",
            name="offering",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="plans",
                to="policy.offering",
                verbose_name="benefit",
            ),
        ),
        migrations.AddField(
            model_name="startrule",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="start_rules", to="policy.planyear"
            ),
        ),
        migrations.AddField(
            model_name="tierlist",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="tier_lists", to="policy.planyear"
            ),
        ),
        migrations.AddConstraint(
            model_name="adjustment",
            constraint=models.UniqueConstraint(fields=("plan_year", "code"), name="adjustment_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="employeeclass",
            constraint=models.UniqueConstraint(fields=("plan_year", "code"), name="class_code_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(fields=("plan_year", "code"), name="fact_code_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="offering",
            constraint=models.UniqueConstraint(fields=("plan_year", "benefit"), name="benefit_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="tierlist",
            constraint=models.UniqueConstraint(fields=("plan_year", "name"), name="tier_list_once_a_year"),
        ),
    ]
