"""A new database starts here, which is seconds quicker than building the first tables and altering them.

One that has already had the first migration passes this over, and takes the others in turn.
"""

import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

import policy.models.benefits
from policy.migrations._operations import CreateModels


class Migration(migrations.Migration):
    initial = True

    replaces = [
        ("policy", "0001_initial"),
        ("policy", "0002_benefit_kinds"),
        ("policy", "0003_benefits_as_rows"),
        ("policy", "0004_drop_fixed_benefits"),
        ("policy", "0005_deceased_employees"),
        ("policy", "0006_jobs"),
        ("policy", "0007_services"),
        ("policy", "0008_pay_runs"),
        ("policy", "0009_leaves"),
        ("policy", "0010_sex_address_and_ssn"),
        ("policy", "0011_edits_that_reach_people"),
        ("policy", "0012_remembered_columns"),
        ("policy", "0013_carrier_files"),
        ("policy", "0014_one_name"),
        ("policy", "0015_agreement_wording"),
        ("policy", "0016_affordability"),
        ("policy", "0017_birth_date_index"),
    ]

    dependencies = [
        ("auth", "__first__"),
    ]

    new_models = [
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("topic", models.SlugField(max_length=60, unique=True)),
                ("question", models.CharField(max_length=200, verbose_name="term or question")),
                (
                    "benefit",
                    models.CharField(
                        blank=True,
                        help_text="If it is about one benefit. Nobody is given it who is not offered that.",
                        max_length=40,
                    ),
                ),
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
                        help_text="For choosing its files, such as “NATIONAL”.", max_length=40, unique=True
                    ),
                ),
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID")),
                ("group_number", models.CharField(blank=True, max_length=30, verbose_name="your group number")),
                ("accounts", models.JSONField(blank=True, default=list, verbose_name="accounts that it holds")),
                (
                    "is_test",
                    models.BooleanField(
                        default=True,
                        help_text="A carrier does not load test files, so the first real one lists everyone again.",
                        verbose_name="mark its files as tests (ISA15)",
                    ),
                ),
                (
                    "sender_qualifier",
                    models.CharField(
                        choices=[
                            ("30", "30, a tax ID"),
                            ("ZZ", "ZZ, agreed between you"),
                            ("01", "01, a D-U-N-S number"),
                            ("33", "33, an NAIC code"),
                        ],
                        default="30",
                        max_length=3,
                        verbose_name="kind of sender ID (ISA05)",
                    ),
                ),
                (
                    "sender_id",
                    models.CharField(
                        blank=True,
                        help_text="If blank, your tax ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="sender ID (ISA06)",
                    ),
                ),
                (
                    "receiver_qualifier",
                    models.CharField(
                        choices=[
                            ("30", "30, a tax ID"),
                            ("ZZ", "ZZ, agreed between you"),
                            ("01", "01, a D-U-N-S number"),
                            ("33", "33, an NAIC code"),
                        ],
                        default="30",
                        max_length=3,
                        verbose_name="kind of receiver ID (ISA07)",
                    ),
                ),
                (
                    "receiver_id",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the carrier's tax ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="receiver ID (ISA08)",
                    ),
                ),
                (
                    "application_sender",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the sender ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="application sender (GS02)",
                    ),
                ),
                (
                    "application_receiver",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the receiver ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="application receiver (GS03)",
                    ),
                ),
                (
                    "full_file_code",
                    models.CharField(
                        choices=[("4", "4, to verify"), ("RX", "RX, to replace")],
                        default="4",
                        max_length=3,
                        verbose_name="a full file is (BGN08)",
                    ),
                ),
                (
                    "group_reference",
                    models.CharField(
                        choices=[("38", "REF 38, once a file"), ("1L", "REF 1L, with each member")],
                        default="38",
                        max_length=3,
                        verbose_name="the group number goes in",
                    ),
                ),
                (
                    "one_dependent_code",
                    models.CharField(
                        choices=[("E1D", "E1D"), ("TWO", "TWO")],
                        default="E1D",
                        max_length=3,
                        verbose_name="a tier of one dependent is (HD05)",
                    ),
                ),
                (
                    "cancels_the_day_before",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise it ends on its start date.",
                        verbose_name="end coverage that was never in force on the day before its start",
                    ),
                ),
                (
                    "first_control_number",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="If another system has sent them files under your ID, enter a number above its last.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(900000000),
                        ],
                        verbose_name="lowest control number (ISA13)",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="DeductionCode",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("benefit", models.CharField(max_length=40, unique=True)),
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
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID (EIN)")),
                (
                    "keeps_ssns",
                    models.BooleanField(
                        default=False,
                        help_text="For carriers' files only. They are encrypted, so have the key backed up before you turn this on.",
                        verbose_name="keep Social Security numbers",
                    ),
                ),
                (
                    "deduction_cap",
                    models.PositiveSmallIntegerField(
                        default=50,
                        help_text="A percentage of gross pay, which is estimated from salary. The rest is carried to later paychecks.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="most that a paycheck gives up",
                    ),
                ),
                (
                    "arrears_under_own_code",
                    models.BooleanField(default=False, verbose_name="put arrears under the code of what they are for"),
                ),
                ("agreement", models.TextField(blank=True, verbose_name="salary-reduction agreement")),
                ("is_demo", models.BooleanField(default=False, editable=False)),
                ("demo_date", models.DateField(editable=False, null=True)),
                ("catalog_version", models.CharField(blank=True, editable=False, max_length=32)),
                ("eligibility_edited_on", models.DateField(editable=False, null=True)),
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
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA, self-only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA, family",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA catch-up",
                    ),
                ),
                (
                    "hdhp_deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP minimum deductible, self-only",
                    ),
                ),
                (
                    "hdhp_deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP minimum deductible, family",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP out-of-pocket maximum, self-only",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP out-of-pocket maximum, family",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="healthcare FSA",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="dependent care",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="dependent care, married filing separately",
                    ),
                ),
                (
                    "affordability_percent",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=4,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="affordability percentage",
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
            name="PlanYear",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "year",
                    models.PositiveSmallIntegerField(
                        help_text="The year in which it starts.",
                        unique=True,
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "start_month",
                    models.PositiveSmallIntegerField(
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
                        choices=[("keep", "Keep last year's plans"), ("waive", "Keep nothing")],
                        default="keep",
                        help_text="FSAs always go to zero. Automatic benefits and default plans are given either way.",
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
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days for a new hire to enroll",
                    ),
                ),
                (
                    "life_event_days",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(30),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days to report a life event",
                    ),
                ),
                (
                    "medicaid_days",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(60),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days to report a Medicaid or CHIP change",
                    ),
                ),
                (
                    "life_event_start",
                    models.CharField(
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
                    "care_cost_low",
                    models.DecimalField(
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
                (
                    "care_cost_moderate",
                    models.DecimalField(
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
                (
                    "care_cost_high",
                    models.DecimalField(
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
            ],
            options={
                "ordering": ["-year"],
            },
        ),
        migrations.CreateModel(
            name="ColumnMatch",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=100, verbose_name="kind of file")),
                ("heading", models.CharField(max_length=200)),
                ("meaning", models.CharField(max_length=200)),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("kind", "heading"), name="one_meaning_a_heading")],
            },
        ),
        migrations.CreateModel(
            name="Employee",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("employee_id", models.CharField(max_length=40, unique=True, verbose_name="employee ID")),
                ("first_name", models.CharField(max_length=80)),
                (
                    "last_name",
                    models.CharField(blank=True, help_text="Blank for someone who has one name.", max_length=80),
                ),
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
                    models.DateField(
                        blank=True,
                        help_text="Coverage ends with that month, unless a benefit ends on the last day worked.",
                        null=True,
                    ),
                ),
                (
                    "deceased",
                    models.BooleanField(
                        default=False,
                        help_text="Set the status to Terminated too, with the date of death as the termination date.",
                    ),
                ),
                ("leave_starts_on", models.DateField(blank=True, null=True)),
                ("leave_ends_on", models.DateField(blank=True, null=True)),
                ("leave_is_paid", models.BooleanField(default=False)),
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
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                    ),
                ),
                (
                    "is_hourly",
                    models.BooleanField(
                        default=False,
                        help_text="Their rate is taken to be the salary ÷ 52 ÷ their weekly hours.",
                        verbose_name="paid by the hour",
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
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("F", "Female"), ("M", "Male"), ("U", "Other or not given")], max_length=1
                    ),
                ),
                ("address_1", models.CharField(blank=True, max_length=100, verbose_name="street address")),
                ("address_2", models.CharField(blank=True, max_length=100, verbose_name="apartment or unit")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                ("state", models.CharField(blank=True, max_length=2)),
                (
                    "zip",
                    models.CharField(
                        blank=True,
                        max_length=5,
                        validators=[django.core.validators.RegexValidator("^[0-9]{5}\\Z", "Enter five digits.")],
                        verbose_name="home ZIP code",
                    ),
                ),
                ("employee_class", models.CharField(blank=True, max_length=40, verbose_name="class")),
                ("facts", models.JSONField(blank=True, default=dict)),
                ("job_seen", models.CharField(blank=True, editable=False, max_length=80)),
                ("job_seen_on", models.DateField(editable=False, null=True)),
                ("first_hired_on", models.DateField(editable=False, null=True)),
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
                "indexes": [
                    models.Index(fields=["last_name", "first_name"], name="policy_empl_last_na_d96ed1_idx"),
                    models.Index(fields=["birth_date"], name="policy_empl_birth_d_6b778c_idx"),
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalAnswer",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("topic", models.SlugField(max_length=60)),
                ("question", models.CharField(max_length=200, verbose_name="term or question")),
                (
                    "benefit",
                    models.CharField(
                        blank=True,
                        help_text="If it is about one benefit. Nobody is given it who is not offered that.",
                        max_length=40,
                    ),
                ),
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
            name="HistoricalCarrier",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                ("code", models.SlugField(help_text="For choosing its files, such as “NATIONAL”.", max_length=40)),
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID")),
                ("group_number", models.CharField(blank=True, max_length=30, verbose_name="your group number")),
                ("accounts", models.JSONField(blank=True, default=list, verbose_name="accounts that it holds")),
                (
                    "is_test",
                    models.BooleanField(
                        default=True,
                        help_text="A carrier does not load test files, so the first real one lists everyone again.",
                        verbose_name="mark its files as tests (ISA15)",
                    ),
                ),
                (
                    "sender_qualifier",
                    models.CharField(
                        choices=[
                            ("30", "30, a tax ID"),
                            ("ZZ", "ZZ, agreed between you"),
                            ("01", "01, a D-U-N-S number"),
                            ("33", "33, an NAIC code"),
                        ],
                        default="30",
                        max_length=3,
                        verbose_name="kind of sender ID (ISA05)",
                    ),
                ),
                (
                    "sender_id",
                    models.CharField(
                        blank=True,
                        help_text="If blank, your tax ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="sender ID (ISA06)",
                    ),
                ),
                (
                    "receiver_qualifier",
                    models.CharField(
                        choices=[
                            ("30", "30, a tax ID"),
                            ("ZZ", "ZZ, agreed between you"),
                            ("01", "01, a D-U-N-S number"),
                            ("33", "33, an NAIC code"),
                        ],
                        default="30",
                        max_length=3,
                        verbose_name="kind of receiver ID (ISA07)",
                    ),
                ),
                (
                    "receiver_id",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the carrier's tax ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="receiver ID (ISA08)",
                    ),
                ),
                (
                    "application_sender",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the sender ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="application sender (GS02)",
                    ),
                ),
                (
                    "application_receiver",
                    models.CharField(
                        blank=True,
                        help_text="If blank, the receiver ID.",
                        max_length=15,
                        validators=[
                            django.core.validators.RegexValidator(
                                "^[A-Za-z0-9 ._/-]{2,15}\\Z", "Enter 2 to 15 letters and digits."
                            )
                        ],
                        verbose_name="application receiver (GS03)",
                    ),
                ),
                (
                    "full_file_code",
                    models.CharField(
                        choices=[("4", "4, to verify"), ("RX", "RX, to replace")],
                        default="4",
                        max_length=3,
                        verbose_name="a full file is (BGN08)",
                    ),
                ),
                (
                    "group_reference",
                    models.CharField(
                        choices=[("38", "REF 38, once a file"), ("1L", "REF 1L, with each member")],
                        default="38",
                        max_length=3,
                        verbose_name="the group number goes in",
                    ),
                ),
                (
                    "one_dependent_code",
                    models.CharField(
                        choices=[("E1D", "E1D"), ("TWO", "TWO")],
                        default="E1D",
                        max_length=3,
                        verbose_name="a tier of one dependent is (HD05)",
                    ),
                ),
                (
                    "cancels_the_day_before",
                    models.BooleanField(
                        default=False,
                        help_text="Otherwise it ends on its start date.",
                        verbose_name="end coverage that was never in force on the day before its start",
                    ),
                ),
                (
                    "first_control_number",
                    models.PositiveIntegerField(
                        default=1,
                        help_text="If another system has sent them files under your ID, enter a number above its last.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(900000000),
                        ],
                        verbose_name="lowest control number (ISA13)",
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
                "verbose_name": "historical carrier",
                "verbose_name_plural": "historical carriers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalDeductionCode",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("benefit", models.CharField(db_index=True, max_length=40)),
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
                ("demo_date", models.DateField(editable=False, null=True)),
                ("employee_id", models.CharField(db_index=True, max_length=40, verbose_name="employee ID")),
                ("first_name", models.CharField(max_length=80)),
                (
                    "last_name",
                    models.CharField(blank=True, help_text="Blank for someone who has one name.", max_length=80),
                ),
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
                    models.DateField(
                        blank=True,
                        help_text="Coverage ends with that month, unless a benefit ends on the last day worked.",
                        null=True,
                    ),
                ),
                (
                    "deceased",
                    models.BooleanField(
                        default=False,
                        help_text="Set the status to Terminated too, with the date of death as the termination date.",
                    ),
                ),
                ("leave_starts_on", models.DateField(blank=True, null=True)),
                ("leave_ends_on", models.DateField(blank=True, null=True)),
                ("leave_is_paid", models.BooleanField(default=False)),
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
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                    ),
                ),
                (
                    "is_hourly",
                    models.BooleanField(
                        default=False,
                        help_text="Their rate is taken to be the salary ÷ 52 ÷ their weekly hours.",
                        verbose_name="paid by the hour",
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
                (
                    "sex",
                    models.CharField(
                        blank=True, choices=[("F", "Female"), ("M", "Male"), ("U", "Other or not given")], max_length=1
                    ),
                ),
                ("address_1", models.CharField(blank=True, max_length=100, verbose_name="street address")),
                ("address_2", models.CharField(blank=True, max_length=100, verbose_name="apartment or unit")),
                ("city", models.CharField(blank=True, max_length=100, verbose_name="city")),
                ("state", models.CharField(blank=True, max_length=2)),
                (
                    "zip",
                    models.CharField(
                        blank=True,
                        max_length=5,
                        validators=[django.core.validators.RegexValidator("^[0-9]{5}\\Z", "Enter five digits.")],
                        verbose_name="home ZIP code",
                    ),
                ),
                ("employee_class", models.CharField(blank=True, max_length=40, verbose_name="class")),
                ("facts", models.JSONField(blank=True, default=dict)),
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
                ("tax_id", models.CharField(blank=True, max_length=30, verbose_name="tax ID (EIN)")),
                (
                    "keeps_ssns",
                    models.BooleanField(
                        default=False,
                        help_text="For carriers' files only. They are encrypted, so have the key backed up before you turn this on.",
                        verbose_name="keep Social Security numbers",
                    ),
                ),
                (
                    "deduction_cap",
                    models.PositiveSmallIntegerField(
                        default=50,
                        help_text="A percentage of gross pay, which is estimated from salary. The rest is carried to later paychecks.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="most that a paycheck gives up",
                    ),
                ),
                (
                    "arrears_under_own_code",
                    models.BooleanField(default=False, verbose_name="put arrears under the code of what they are for"),
                ),
                ("agreement", models.TextField(blank=True, verbose_name="salary-reduction agreement")),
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
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA, self-only",
                    ),
                ),
                (
                    "hsa_limit_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA, family",
                    ),
                ),
                (
                    "hsa_catch_up",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HSA catch-up",
                    ),
                ),
                (
                    "hdhp_deductible_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP minimum deductible, self-only",
                    ),
                ),
                (
                    "hdhp_deductible_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP minimum deductible, family",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_single",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP out-of-pocket maximum, self-only",
                    ),
                ),
                (
                    "hdhp_out_of_pocket_family",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="HDHP out-of-pocket maximum, family",
                    ),
                ),
                (
                    "healthcare_fsa_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="healthcare FSA",
                    ),
                ),
                (
                    "dependent_care_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="dependent care",
                    ),
                ),
                (
                    "dependent_care_separate_limit",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="dependent care, married filing separately",
                    ),
                ),
                (
                    "affordability_percent",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=4,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(20),
                        ],
                        verbose_name="affordability percentage",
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
                        help_text="The year in which it starts.",
                        validators=[
                            django.core.validators.MinValueValidator(2000),
                            django.core.validators.MaxValueValidator(2200),
                        ],
                    ),
                ),
                (
                    "start_month",
                    models.PositiveSmallIntegerField(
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
                        choices=[("keep", "Keep last year's plans"), ("waive", "Keep nothing")],
                        default="keep",
                        help_text="FSAs always go to zero. Automatic benefits and default plans are given either way.",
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
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days for a new hire to enroll",
                    ),
                ),
                (
                    "life_event_days",
                    models.PositiveSmallIntegerField(
                        default=30,
                        validators=[
                            django.core.validators.MinValueValidator(30),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days to report a life event",
                    ),
                ),
                (
                    "medicaid_days",
                    models.PositiveSmallIntegerField(
                        default=60,
                        validators=[
                            django.core.validators.MinValueValidator(60),
                            django.core.validators.MaxValueValidator(365),
                        ],
                        verbose_name="days to report a Medicaid or CHIP change",
                    ),
                ),
                (
                    "life_event_start",
                    models.CharField(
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
                    "care_cost_low",
                    models.DecimalField(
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
                (
                    "care_cost_moderate",
                    models.DecimalField(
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
                (
                    "care_cost_high",
                    models.DecimalField(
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
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("work", models.CharField(max_length=200)),
                ("key", models.CharField(blank=True, max_length=100)),
                ("title", models.CharField(max_length=300)),
                ("arguments", models.JSONField(default=dict)),
                ("turn", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(null=True)),
                ("outcome", models.TextField(blank=True)),
                ("failed", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "started_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "background job",
                "ordering": ["-id"],
                "default_permissions": ["view"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("finished_at", None)), fields=("work", "key"), name="one_unfinished_job"
                    )
                ],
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
            },
            bases=("policy.employer",),
        ),
        migrations.CreateModel(
            name="PayCalendar",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.CharField(editable=False, max_length=100)),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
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
                (
                    "first_pay_date",
                    models.DateField(
                        blank=True,
                        help_text="For weekly pay and pay every two weeks. The rest are counted from it.",
                        null=True,
                    ),
                ),
                (
                    "skip_third",
                    models.BooleanField(default=False, verbose_name="a month's third paycheck has no deductions"),
                ),
                ("skip_months", models.JSONField(blank=True, default=list, verbose_name="months with no deductions")),
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pay_calendars", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("plan_year", "code"), name="calendar_code_once_a_year")
                ],
            },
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
                (
                    "benefit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="offerings", to="policy.benefit"
                    ),
                ),
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="offerings", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "verbose_name": "benefit",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("plan_year", "benefit"), name="benefit_once_a_year")],
            },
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
                "verbose_name": "historical list of tiers",
                "verbose_name_plural": "historical lists of tiers",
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
                "verbose_name": "historical waiting period",
                "verbose_name_plural": "historical waiting periods",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalPayCalendar",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField(default=0, verbose_name="place in the list")),
                ("name", models.CharField(max_length=80)),
                ("code", models.CharField(editable=False, max_length=100)),
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who it applies to")),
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
                (
                    "first_pay_date",
                    models.DateField(
                        blank=True,
                        help_text="For weekly pay and pay every two weeks. The rest are counted from it.",
                        null=True,
                    ),
                ),
                (
                    "skip_third",
                    models.BooleanField(default=False, verbose_name="a month's third paycheck has no deductions"),
                ),
                ("skip_months", models.JSONField(blank=True, default=list, verbose_name="months with no deductions")),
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
                (
                    "benefit",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.benefit",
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
                "verbose_name": "historical benefit",
                "verbose_name_plural": "historical benefits",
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
                "verbose_name": "historical fact",
                "verbose_name_plural": "historical facts",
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
                "verbose_name": "historical class of employees",
                "verbose_name_plural": "historical classes of employees",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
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
                "verbose_name": "historical surcharge or credit",
                "verbose_name_plural": "historical surcharges and credits",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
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
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="facts", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("plan_year", "code"), name="fact_code_once_a_year")],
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
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="classes", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "verbose_name": "class of employees",
                "verbose_name_plural": "classes of employees",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("plan_year", "code"), name="class_code_once_a_year")],
            },
        ),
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
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjustments", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "verbose_name": "surcharge or credit",
                "verbose_name_plural": "surcharges and credits",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("plan_year", "code"), name="adjustment_once_a_year")],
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
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="start_rules", to="policy.planyear"
                    ),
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
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tier_lists", to="policy.planyear"
                    ),
                ),
            ],
            options={
                "verbose_name": "list of tiers",
                "verbose_name_plural": "lists of tiers",
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [models.UniqueConstraint(fields=("plan_year", "name"), name="tier_list_once_a_year")],
            },
        ),
        migrations.CreateModel(
            name="Ssn",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("person", models.CharField(blank=True, max_length=20)),
                ("sealed", models.TextField()),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="policy.employee"
                    ),
                ),
            ],
            options={
                "verbose_name": "Social Security number",
                "permissions": [("export_ssn", "Can export Social Security numbers to carriers")],
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("employee", "person"), name="one_ssn_a_person")],
            },
        ),
        migrations.CreateModel(
            name="JobPiece",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("items", models.JSONField()),
                ("is_done", models.BooleanField(default=False)),
                ("output", models.JSONField(null=True)),
                (
                    "job",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="pieces", to="policy.job"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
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
        migrations.CreateModel(
            name="HistoricalPlan",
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
                (
                    "aliases",
                    models.JSONField(
                        blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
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
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who may choose it")),
                (
                    "carrier_code",
                    models.CharField(
                        blank=True,
                        help_text="For its files. If blank, the plan's code.",
                        max_length=30,
                        verbose_name="the carrier's code for it",
                    ),
                ),
                ("subgroups", models.JSONField(blank=True, default=dict)),
                (
                    "replaces",
                    models.JSONField(
                        blank=True, default=list, help_text="Last year's plans whose members it takes over."
                    ),
                ),
                ("terms", models.JSONField(blank=True, default=dict)),
                ("services", models.JSONField(blank=True, default=dict)),
                ("hsa_deposit", models.JSONField(blank=True, null=True, verbose_name="employer's yearly HSA deposit")),
                (
                    "percent",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=7,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pay replaced (%)",
                    ),
                ),
                (
                    "most_weekly",
                    models.DecimalField(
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
                (
                    "most_monthly",
                    models.DecimalField(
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
                ("rates", models.JSONField(default=list)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "carrier",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.carrier",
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
                    "offering",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="policy.offering",
                        verbose_name="benefit",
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
            name="Plan",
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
                (
                    "aliases",
                    models.JSONField(
                        blank=True, default=list, help_text="What else employees call it.", verbose_name="other names"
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
                ("when", models.JSONField(blank=True, default=dict, verbose_name="who may choose it")),
                (
                    "carrier_code",
                    models.CharField(
                        blank=True,
                        help_text="For its files. If blank, the plan's code.",
                        max_length=30,
                        verbose_name="the carrier's code for it",
                    ),
                ),
                ("subgroups", models.JSONField(blank=True, default=dict)),
                (
                    "replaces",
                    models.JSONField(
                        blank=True, default=list, help_text="Last year's plans whose members it takes over."
                    ),
                ),
                ("terms", models.JSONField(blank=True, default=dict)),
                ("services", models.JSONField(blank=True, default=dict)),
                ("hsa_deposit", models.JSONField(blank=True, null=True, verbose_name="employer's yearly HSA deposit")),
                (
                    "percent",
                    models.DecimalField(
                        blank=True,
                        decimal_places=4,
                        max_digits=7,
                        null=True,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100),
                        ],
                        verbose_name="pay replaced (%)",
                    ),
                ),
                (
                    "most_weekly",
                    models.DecimalField(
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
                (
                    "most_monthly",
                    models.DecimalField(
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
                ("rates", models.JSONField(default=list)),
                (
                    "carrier",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="plans",
                        to="policy.carrier",
                    ),
                ),
                (
                    "offering",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plans",
                        to="policy.offering",
                        verbose_name="benefit",
                    ),
                ),
            ],
            options={
                "ordering": ["position", "id"],
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("offering", "code"), name="plan_code_once_a_benefit"),
                    models.UniqueConstraint(fields=("offering", "name"), name="plan_name_once_a_benefit"),
                ],
            },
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
                        limit_choices_to={"offering__benefit__code": "medical"},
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
    ]
    operations = [CreateModels(*new_models)]
