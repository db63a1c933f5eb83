from decimal import Decimal

import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.SlugField(max_length=60, unique=True)),
                ("question", models.CharField(max_length=200, verbose_name="term or question")),
                (
                    "phrases",
                    models.TextField(help_text="Words that employees use when they ask about it, one phrase a line."),
                ),
                ("text", models.TextField(max_length=1500, verbose_name="answer")),
            ],
            options={
                "verbose_name": "glossary answer",
                "ordering": ["question"],
            },
        ),
        migrations.CreateModel(
            name="DeductionCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "benefit",
                    models.CharField(
                        choices=[
                            ("medical", "Medical"),
                            ("hsa", "HSA"),
                            ("healthcare_fsa", "Healthcare FSA"),
                            ("limited_fsa", "Limited-purpose FSA"),
                            ("dental", "Dental"),
                            ("vision", "Vision"),
                            ("life", "Supplemental life"),
                            ("short_term_disability", "Short-term disability"),
                            ("long_term_disability", "Long-term disability"),
                            ("dependent_care", "Dependent-care FSA"),
                            ("arrears", "Arrears"),
                        ],
                        max_length=30,
                        unique=True,
                    ),
                ),
                ("code", models.CharField(help_text="As your payroll system knows it.", max_length=30)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Employer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="Your employer", max_length=120)),
                (
                    "hr_email",
                    models.EmailField(
                        blank=True,
                        help_text="Shown to employees who need to reach HR.",
                        max_length=254,
                        verbose_name="HR email",
                    ),
                ),
                ("hr_phone", models.CharField(blank=True, max_length=40, verbose_name="HR phone")),
                (
                    "time_zone",
                    models.CharField(
                        default="America/New_York",
                        help_text="Deadlines run to midnight in this time zone.",
                        max_length=64,
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                ("demo_date", models.DateField(editable=False, null=True)),
                ("catalog_version", models.CharField(blank=True, editable=False, max_length=32)),
            ],
            options={
                "verbose_name_plural": "employer",
            },
        ),
        migrations.CreateModel(
            name="LegalCeilings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        unique=True,
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "hsa_limit_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA, self-only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA, family",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA catch-up",
                    ),
                ),
                (
                    "hdhp_deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP minimum deductible, self-only",
                    ),
                ),
                (
                    "hdhp_deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP minimum deductible, family",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP out-of-pocket maximum, self-only",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP out-of-pocket maximum, family",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="healthcare FSA",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent care",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent care, married filing separately",
                    ),
                ),
            ],
            options={
                "verbose_name": "legal ceilings",
                "verbose_name_plural": "legal ceilings",
                "ordering": ["-year"],
            },
        ),
        migrations.CreateModel(
            name="PayCalendar",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "frequency",
                    models.CharField(
                        choices=[
                            ("weekly", "Weekly"),
                            ("biweekly", "Every two weeks"),
                            ("semimonthly", "Twice a month"),
                            ("monthly", "Monthly"),
                        ],
                        max_length=20,
                    ),
                ),
            ],
            options={
                "ordering": ["plan_year", "frequency"],
            },
        ),
        migrations.CreateModel(
            name="PlanYear",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        help_text="Coverage runs from January 1 to December 31.",
                        unique=True,
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                ("enrollment_opens", models.DateField(verbose_name="open enrollment opens")),
                (
                    "enrollment_closes",
                    models.DateField(
                        help_text="The whole of this day is included.", verbose_name="open enrollment closes"
                    ),
                ),
                (
                    "default_election",
                    models.CharField(
                        choices=[("keep", "Keep last year's plans"), ("waive", "Waive everything")],
                        default="keep",
                        help_text="FSAs always go to zero.",
                        max_length=10,
                        verbose_name="for people who do nothing",
                    ),
                ),
                (
                    "minimum_hours",
                    models.DecimalField(
                        decimal_places=2,
                        default=30,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(79),
                        ],
                        verbose_name="minimum weekly hours",
                    ),
                ),
                (
                    "new_hire_days",
                    models.PositiveSmallIntegerField(default=30, verbose_name="days for a new hire to enroll"),
                ),
                (
                    "life_event_days",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[django.core.validators.MinValueValidator(30)],
                        verbose_name="days to report a life event",
                    ),
                ),
                (
                    "medicaid_days",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[django.core.validators.MinValueValidator(60)],
                        verbose_name="days to report a Medicaid or CHIP change",
                    ),
                ),
                (
                    "child_age_limit",
                    models.PositiveSmallIntegerField(
                        default=26,
                        validators=[
                            django.core.validators.MinValueValidator(26),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="children are covered until age",
                    ),
                ),
                (
                    "keeps_disabled_children",
                    models.BooleanField(default=False, verbose_name="disabled adult children stay covered"),
                ),
                (
                    "hsa_limit_single",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Employee and employer together.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA limit, employee only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Employee and employer together.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA limit, any other tier",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        default=1000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA catch-up from age 55",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="General or limited-purpose.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="healthcare FSA limit",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent-care FSA limit",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent-care limit, married filing separately",
                    ),
                ),
                (
                    "life_max_multiple",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[django.core.validators.MaxValueValidator(10)],
                        verbose_name="most life coverage, in times salary",
                    ),
                ),
                (
                    "life_guaranteed_multiple",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="More needs evidence of insurability.",
                        verbose_name="guaranteed life coverage, in times salary",
                    ),
                ),
                (
                    "life_rate_per_thousand",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=7,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="life rate per $1,000 a month",
                    ),
                ),
                (
                    "care_cost_low",
                    models.DecimalField(
                        decimal_places=2,
                        default=500,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a low year",
                    ),
                ),
                (
                    "care_cost_moderate",
                    models.DecimalField(
                        decimal_places=2,
                        default=3000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a moderate year",
                    ),
                ),
                (
                    "care_cost_high",
                    models.DecimalField(
                        decimal_places=2,
                        default=15000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a high year",
                    ),
                ),
            ],
            options={
                "ordering": ["-year"],
            },
        ),
        migrations.CreateModel(
            name="Audit",
            fields=[],
            options={
                "verbose_name": "audit trail",
                "verbose_name_plural": "audit trail",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("policy.employer",),
        ),
        migrations.CreateModel(
            name="HistoricalAnswer",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("topic", models.SlugField(max_length=60)),
                ("question", models.CharField(max_length=200, verbose_name="term or question")),
                (
                    "phrases",
                    models.TextField(help_text="Words that employees use when they ask about it, one phrase a line."),
                ),
                ("text", models.TextField(max_length=1500, verbose_name="answer")),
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
                "verbose_name": "historical glossary answer",
                "verbose_name_plural": "historical glossary answers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalDeductionCode",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "benefit",
                    models.CharField(
                        choices=[
                            ("medical", "Medical"),
                            ("hsa", "HSA"),
                            ("healthcare_fsa", "Healthcare FSA"),
                            ("limited_fsa", "Limited-purpose FSA"),
                            ("dental", "Dental"),
                            ("vision", "Vision"),
                            ("life", "Supplemental life"),
                            ("short_term_disability", "Short-term disability"),
                            ("long_term_disability", "Long-term disability"),
                            ("dependent_care", "Dependent-care FSA"),
                            ("arrears", "Arrears"),
                        ],
                        db_index=True,
                        max_length=30,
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
                "verbose_name": "historical deduction code",
                "verbose_name_plural": "historical deduction codes",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalEmployee",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("employee_id", models.CharField(db_index=True, max_length=40, verbose_name="employee ID")),
                ("first_name", models.CharField(max_length=80)),
                ("last_name", models.CharField(max_length=80)),
                (
                    "email",
                    models.EmailField(
                        blank=True, db_index=True, help_text="Sign-in links and receipts go here.", max_length=254
                    ),
                ),
                ("birth_date", models.DateField()),
                ("hire_date", models.DateField(help_text="For someone rehired, the latest one.")),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("leave", "On leave"), ("terminated", "Terminated")],
                        default="active",
                        max_length=20,
                    ),
                ),
                (
                    "termination_date",
                    models.DateField(blank=True, help_text="Coverage ends on the last day of that month.", null=True),
                ),
                (
                    "weekly_hours",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(79),
                        ],
                    ),
                ),
                (
                    "annual_salary",
                    models.DecimalField(
                        decimal_places=2, max_digits=11, validators=[django.core.validators.MinValueValidator(0)]
                    ),
                ),
                (
                    "pay_frequency",
                    models.CharField(
                        choices=[
                            ("weekly", "Weekly"),
                            ("biweekly", "Every two weeks"),
                            ("semimonthly", "Twice a month"),
                            ("monthly", "Monthly"),
                        ],
                        max_length=20,
                    ),
                ),
                ("state", models.CharField(blank=True, max_length=2)),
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
                "verbose_name": "historical employee",
                "verbose_name_plural": "historical employees",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalEmployer",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(default="Your employer", max_length=120)),
                (
                    "hr_email",
                    models.EmailField(
                        blank=True,
                        help_text="Shown to employees who need to reach HR.",
                        max_length=254,
                        verbose_name="HR email",
                    ),
                ),
                ("hr_phone", models.CharField(blank=True, max_length=40, verbose_name="HR phone")),
                (
                    "time_zone",
                    models.CharField(
                        default="America/New_York",
                        help_text="Deadlines run to midnight in this time zone.",
                        max_length=64,
                    ),
                ),
                ("is_demo", models.BooleanField(default=False, editable=False)),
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
                "verbose_name": "historical employer",
                "verbose_name_plural": "historical employer",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalLegalCeilings",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        db_index=True,
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "hsa_limit_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA, self-only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA, family",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA catch-up",
                    ),
                ),
                (
                    "hdhp_deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP minimum deductible, self-only",
                    ),
                ),
                (
                    "hdhp_deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP minimum deductible, family",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP out-of-pocket maximum, self-only",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HDHP out-of-pocket maximum, family",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="healthcare FSA",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent care",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent care, married filing separately",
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
                "verbose_name": "historical legal ceilings",
                "verbose_name_plural": "historical legal ceilings",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPlanYear",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        db_index=True,
                        help_text="Coverage runs from January 1 to December 31.",
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                ("enrollment_opens", models.DateField(verbose_name="open enrollment opens")),
                (
                    "enrollment_closes",
                    models.DateField(
                        help_text="The whole of this day is included.", verbose_name="open enrollment closes"
                    ),
                ),
                (
                    "default_election",
                    models.CharField(
                        choices=[("keep", "Keep last year's plans"), ("waive", "Waive everything")],
                        default="keep",
                        help_text="FSAs always go to zero.",
                        max_length=10,
                        verbose_name="for people who do nothing",
                    ),
                ),
                (
                    "minimum_hours",
                    models.DecimalField(
                        decimal_places=2,
                        default=30,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(79),
                        ],
                        verbose_name="minimum weekly hours",
                    ),
                ),
                (
                    "new_hire_days",
                    models.PositiveSmallIntegerField(default=30, verbose_name="days for a new hire to enroll"),
                ),
                (
                    "life_event_days",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[django.core.validators.MinValueValidator(30)],
                        verbose_name="days to report a life event",
                    ),
                ),
                (
                    "medicaid_days",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[django.core.validators.MinValueValidator(60)],
                        verbose_name="days to report a Medicaid or CHIP change",
                    ),
                ),
                (
                    "child_age_limit",
                    models.PositiveSmallIntegerField(
                        default=26,
                        validators=[
                            django.core.validators.MinValueValidator(26),
                            django.core.validators.MaxValueValidator(40),
                        ],
                        verbose_name="children are covered until age",
                    ),
                ),
                (
                    "keeps_disabled_children",
                    models.BooleanField(default=False, verbose_name="disabled adult children stay covered"),
                ),
                (
                    "hsa_limit_single",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Employee and employer together.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA limit, employee only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="Employee and employer together.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA limit, any other tier",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        default=1000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="HSA catch-up from age 55",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        help_text="General or limited-purpose.",
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="healthcare FSA limit",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent-care FSA limit",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="dependent-care limit, married filing separately",
                    ),
                ),
                (
                    "life_max_multiple",
                    models.PositiveSmallIntegerField(
                        default=3,
                        validators=[django.core.validators.MaxValueValidator(10)],
                        verbose_name="most life coverage, in times salary",
                    ),
                ),
                (
                    "life_guaranteed_multiple",
                    models.PositiveSmallIntegerField(
                        default=2,
                        help_text="More needs evidence of insurability.",
                        verbose_name="guaranteed life coverage, in times salary",
                    ),
                ),
                (
                    "life_rate_per_thousand",
                    models.DecimalField(
                        decimal_places=4,
                        max_digits=7,
                        validators=[django.core.validators.MinValueValidator(Decimal("0"))],
                        verbose_name="life rate per $1,000 a month",
                    ),
                ),
                (
                    "care_cost_low",
                    models.DecimalField(
                        decimal_places=2,
                        default=500,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a low year",
                    ),
                ),
                (
                    "care_cost_moderate",
                    models.DecimalField(
                        decimal_places=2,
                        default=3000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a moderate year",
                    ),
                ),
                (
                    "care_cost_high",
                    models.DecimalField(
                        decimal_places=2,
                        default=15000,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="one person's care in a high year",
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
                "verbose_name": "historical plan year",
                "verbose_name_plural": "historical plan years",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalProvider",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        db_index=True, help_text="As employees know it, such as “Dr. Ana Silva”.", max_length=120
                    ),
                ),
                ("specialty", models.CharField(blank=True, max_length=80)),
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
                "verbose_name": "historical provider",
                "verbose_name_plural": "historical providers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPayDate",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("date", models.DateField()),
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
                (
                    "calendar",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.paycalendar",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical pay date",
                "verbose_name_plural": "historical pay dates",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "benefit",
                    models.CharField(
                        choices=[
                            ("medical", "Medical"),
                            ("dental", "Dental"),
                            ("vision", "Vision"),
                            ("short_term_disability", "Short-term disability"),
                            ("long_term_disability", "Long-term disability"),
                        ],
                        max_length=30,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.SlugField(
                        help_text="Keep it the same from year to year. Employees never see it.", max_length=40
                    ),
                ),
                (
                    "aliases",
                    models.CharField(
                        blank=True,
                        help_text="What else employees call it, separated by commas.",
                        max_length=200,
                        verbose_name="other names",
                    ),
                ),
                (
                    "summary",
                    models.CharField(
                        blank=True,
                        help_text="Terms that have no field here, such as “60% of pay for 12 weeks”.",
                        max_length=200,
                    ),
                ),
                (
                    "document_url",
                    models.URLField(
                        blank=True,
                        max_length=500,
                        validators=[django.core.validators.URLValidator(schemes=["https", "http"])],
                        verbose_name="official document",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="Nobody new can choose it. People who have it keep it."
                    ),
                ),
                (
                    "rate_employee_only",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee-only rate",
                    ),
                ),
                (
                    "rate_employee_spouse",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee + spouse rate",
                    ),
                ),
                (
                    "rate_employee_children",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee + children rate",
                    ),
                ),
                (
                    "rate_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="family rate",
                    ),
                ),
                (
                    "deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="deductible, single",
                    ),
                ),
                (
                    "deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="deductible, family",
                    ),
                ),
                (
                    "out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="out-of-pocket maximum, single",
                    ),
                ),
                (
                    "out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="out-of-pocket maximum, family",
                    ),
                ),
                (
                    "coinsurance_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        help_text="The employee's share.",
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="coinsurance (%)",
                    ),
                ),
                ("prescriptions", models.CharField(blank=True, max_length=80)),
                ("out_of_network", models.BooleanField(default=False, verbose_name="covers care out of network")),
                ("hsa_eligible", models.BooleanField(default=False, verbose_name="HSA-eligible")),
                (
                    "hsa_deposit_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employer's yearly HSA deposit, single",
                    ),
                ),
                (
                    "hsa_deposit_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employer's yearly HSA deposit, any other tier",
                    ),
                ),
                (
                    "annual_maximum",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="most it pays a year",
                    ),
                ),
                (
                    "orthodontia_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="orthodontia paid (%)",
                    ),
                ),
                (
                    "orthodontia_maximum",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="orthodontia lifetime maximum",
                    ),
                ),
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plans", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "ordering": ["plan_year", "id"],
            },
        ),
        migrations.AddField(
            model_name="paycalendar",
            name="plan_year",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="pay_calendars", to="policy.planyear"
            ),
        ),
        migrations.CreateModel(
            name="HistoricalPlan",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "benefit",
                    models.CharField(
                        choices=[
                            ("medical", "Medical"),
                            ("dental", "Dental"),
                            ("vision", "Vision"),
                            ("short_term_disability", "Short-term disability"),
                            ("long_term_disability", "Long-term disability"),
                        ],
                        max_length=30,
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "code",
                    models.SlugField(
                        help_text="Keep it the same from year to year. Employees never see it.", max_length=40
                    ),
                ),
                (
                    "aliases",
                    models.CharField(
                        blank=True,
                        help_text="What else employees call it, separated by commas.",
                        max_length=200,
                        verbose_name="other names",
                    ),
                ),
                (
                    "summary",
                    models.CharField(
                        blank=True,
                        help_text="Terms that have no field here, such as “60% of pay for 12 weeks”.",
                        max_length=200,
                    ),
                ),
                (
                    "document_url",
                    models.URLField(
                        blank=True,
                        max_length=500,
                        validators=[django.core.validators.URLValidator(schemes=["https", "http"])],
                        verbose_name="official document",
                    ),
                ),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="Nobody new can choose it. People who have it keep it."
                    ),
                ),
                (
                    "rate_employee_only",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee-only rate",
                    ),
                ),
                (
                    "rate_employee_spouse",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee + spouse rate",
                    ),
                ),
                (
                    "rate_employee_children",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employee + children rate",
                    ),
                ),
                (
                    "rate_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="family rate",
                    ),
                ),
                (
                    "deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="deductible, single",
                    ),
                ),
                (
                    "deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="deductible, family",
                    ),
                ),
                (
                    "out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="out-of-pocket maximum, single",
                    ),
                ),
                (
                    "out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="out-of-pocket maximum, family",
                    ),
                ),
                (
                    "coinsurance_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        help_text="The employee's share.",
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="coinsurance (%)",
                    ),
                ),
                ("prescriptions", models.CharField(blank=True, max_length=80)),
                ("out_of_network", models.BooleanField(default=False, verbose_name="covers care out of network")),
                ("hsa_eligible", models.BooleanField(default=False, verbose_name="HSA-eligible")),
                (
                    "hsa_deposit_single",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employer's yearly HSA deposit, single",
                    ),
                ),
                (
                    "hsa_deposit_family",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="employer's yearly HSA deposit, any other tier",
                    ),
                ),
                (
                    "annual_maximum",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="most it pays a year",
                    ),
                ),
                (
                    "orthodontia_percent",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="orthodontia paid (%)",
                    ),
                ),
                (
                    "orthodontia_maximum",
                    models.DecimalField(
                        decimal_places=2,
                        default=0,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="orthodontia lifetime maximum",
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
                (
                    "plan_year",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.planyear",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical plan",
                "verbose_name_plural": "historical plans",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPayCalendar",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "frequency",
                    models.CharField(
                        choices=[
                            ("weekly", "Weekly"),
                            ("biweekly", "Every two weeks"),
                            ("semimonthly", "Twice a month"),
                            ("monthly", "Monthly"),
                        ],
                        max_length=20,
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
                (
                    "plan_year",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.planyear",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical pay calendar",
                "verbose_name_plural": "historical pay calendars",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Provider",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "name",
                    models.CharField(
                        help_text="As employees know it, such as “Dr. Ana Silva”.", max_length=120, unique=True
                    ),
                ),
                ("specialty", models.CharField(blank=True, max_length=80)),
                (
                    "plans",
                    models.ManyToManyField(
                        blank=True,
                        limit_choices_to={"benefit": "medical"},
                        related_name="providers",
                        to="policy.plan",
                        verbose_name="in network for",
                    ),
                ),
            ],
            options={
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalProvider_plans",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("m2m_history_id", models.AutoField(primary_key=True, serialize=False)),
                (
                    "history",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="policy.historicalprovider",
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_tablespace="",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.plan",
                    ),
                ),
                (
                    "provider",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        db_tablespace="",
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.provider",
                    ),
                ),
            ],
            options={
                "verbose_name": "HistoricalProvider_plans",
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Employee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("employee_id", models.CharField(max_length=40, unique=True, verbose_name="employee ID")),
                ("first_name", models.CharField(max_length=80)),
                ("last_name", models.CharField(max_length=80)),
                (
                    "email",
                    models.EmailField(
                        blank=True, db_index=True, help_text="Sign-in links and receipts go here.", max_length=254
                    ),
                ),
                ("birth_date", models.DateField()),
                ("hire_date", models.DateField(help_text="For someone rehired, the latest one.")),
                (
                    "status",
                    models.CharField(
                        choices=[("active", "Active"), ("leave", "On leave"), ("terminated", "Terminated")],
                        default="active",
                        max_length=20,
                    ),
                ),
                (
                    "termination_date",
                    models.DateField(blank=True, help_text="Coverage ends on the last day of that month.", null=True),
                ),
                (
                    "weekly_hours",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=5,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(79),
                        ],
                    ),
                ),
                (
                    "annual_salary",
                    models.DecimalField(
                        decimal_places=2, max_digits=11, validators=[django.core.validators.MinValueValidator(0)]
                    ),
                ),
                (
                    "pay_frequency",
                    models.CharField(
                        choices=[
                            ("weekly", "Weekly"),
                            ("biweekly", "Every two weeks"),
                            ("semimonthly", "Twice a month"),
                            ("monthly", "Monthly"),
                        ],
                        max_length=20,
                    ),
                ),
                ("state", models.CharField(blank=True, max_length=2)),
                (
                    "user",
                    models.OneToOneField(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="employee",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["last_name", "first_name", "id"],
                "indexes": [models.Index(fields=["last_name", "first_name"], name="policy_empl_last_na_d96ed1_idx")],
            },
        ),
        migrations.CreateModel(
            name="PayDate",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                (
                    "calendar",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dates", to="policy.paycalendar"
                    ),
                ),
            ],
            options={
                "ordering": ["date"],
                "constraints": [models.UniqueConstraint(fields=("calendar", "date"), name="pay_date_once")],
            },
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("plan_year", "benefit", "code"), name="plan_code_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="plan",
            constraint=models.UniqueConstraint(fields=("plan_year", "benefit", "name"), name="plan_name_once_a_year"),
        ),
        migrations.AddConstraint(
            model_name="paycalendar",
            constraint=models.UniqueConstraint(fields=("plan_year", "frequency"), name="one_calendar_a_frequency"),
        ),
    ]
