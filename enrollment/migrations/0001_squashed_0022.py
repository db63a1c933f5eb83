"""A new database starts here, which is seconds quicker than building the first tables and altering them.

One that has already had the first migration passes this over, and takes the others in turn.
"""

import uuid

import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models

from policy.migrations._operations import CreateModels


class Migration(migrations.Migration):
    initial = True

    replaces = [
        ("enrollment", "0001_initial"),
        ("enrollment", "0002_benefit_kinds"),
        ("enrollment", "0003_format_2"),
        ("enrollment", "0004_life_events"),
        ("enrollment", "0005_outbox"),
        ("enrollment", "0006_format_3"),
        ("enrollment", "0007_dependents_by_key"),
        ("enrollment", "0008_documents_and_unanswered_questions"),
        ("enrollment", "0009_coworker_spouse"),
        ("enrollment", "0010_pay_runs"),
        ("enrollment", "0011_past_pay_dates"),
        ("enrollment", "0012_leaves"),
        ("enrollment", "0013_sex_address_and_ssn"),
        ("enrollment", "0014_imported_elections"),
        ("enrollment", "0015_edits_that_reach_people"),
        ("enrollment", "0016_carrier_files"),
        ("enrollment", "0017_money_pages"),
        ("enrollment", "0018_day_of_export"),
        ("enrollment", "0019_consent_and_notices"),
        ("enrollment", "0020_filings_and_rehearsal"),
        ("enrollment", "0021_report_figures"),
        ("enrollment", "0022_proof_and_letters"),
    ]
    initial = True

    dependencies = [
        ("auth", "__first__"),
        ("policy", "0001_squashed_0017"),
    ]

    new_models = [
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
            name="MailSender",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("holder", models.UUIDField(null=True)),
                ("held_until", models.DateTimeField()),
                ("next_message_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="ModelCall",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("at", models.DateTimeField(db_index=True, verbose_name="time")),
                ("flow", models.CharField(max_length=40)),
                ("step", models.CharField(max_length=40)),
                (
                    "purpose",
                    models.CharField(
                        choices=[("read", "Reading"), ("summary", "Summary"), ("judge", "Grading")], max_length=10
                    ),
                ),
                ("model", models.CharField(max_length=200)),
                ("input_tokens", models.PositiveIntegerField(default=0)),
                ("output_tokens", models.PositiveIntegerField(default=0)),
                ("milliseconds", models.PositiveIntegerField(default=0)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("used", "Used"),
                            ("asked_first", "Asked first"),
                            ("replaced", "Wording withheld"),
                            ("invalid_arguments", "Invalid arguments"),
                            ("unknown_tool", "Tool not offered"),
                            ("refused", "The model refused"),
                            ("cut_off", "Cut off"),
                            ("unreadable", "Unreadable reply"),
                            ("timeout", "Timed out"),
                            ("no_connection", "No connection"),
                            ("rate_limited", "Rate limited"),
                            ("no_quota", "Out of quota"),
                            ("server_error", "Server error"),
                            ("bad_key", "Key not accepted"),
                            ("no_such_model", "No such model"),
                            ("bad_request", "Request not accepted"),
                        ],
                        max_length=20,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ProofSettings",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("relationships", models.JSONField(blank=True, default=list, verbose_name="new dependents")),
                ("events", models.JSONField(blank=True, default=list, verbose_name="life events")),
                (
                    "days_to_upload",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="From the day of submitting. When they run out you get a task, and coverage does not change.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                    ),
                ),
                (
                    "days_kept",
                    models.PositiveSmallIntegerField(
                        default=90,
                        help_text="From your decision. This applies to files that are already decided too. The decision is kept.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3650),
                        ],
                        verbose_name="days to keep a file",
                    ),
                ),
            ],
            options={
                "verbose_name": "proof settings",
                "verbose_name_plural": "proof settings",
                "default_permissions": ["change"],
            },
        ),
        migrations.CreateModel(
            name="SsnExport",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("file", models.CharField(max_length=200)),
                ("taken_by", models.CharField(max_length=200)),
                ("numbers", models.PositiveIntegerField(verbose_name="how many")),
            ],
            options={
                "verbose_name": "export of Social Security numbers",
                "verbose_name_plural": "exports of Social Security numbers",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="UnansweredQuestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.CharField(max_length=200, unique=True, verbose_name="question")),
                ("times", models.PositiveIntegerField(default=0, verbose_name="times asked")),
                ("last_asked_at", models.DateTimeField(verbose_name="last asked")),
                ("had_offers", models.BooleanField(default=False, verbose_name="something related was offered")),
            ],
            options={
                "default_permissions": ("view", "delete"),
            },
        ),
        migrations.CreateModel(
            name="Progress",
            fields=[],
            options={
                "verbose_name": "enrollment progress",
                "verbose_name_plural": "enrollment progress",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("policy.employee",),
        ),
        migrations.CreateModel(
            name="WithoutEmail",
            fields=[],
            options={
                "verbose_name": "person without email",
                "verbose_name_plural": "people without email",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("policy.employee",),
        ),
        migrations.CreateModel(
            name="CarrierFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField(verbose_name="control number")),
                ("format", models.CharField(choices=[("834", "X12 834"), ("csv", "CSV")], max_length=3)),
                ("as_of", models.DateField()),
                ("changes_only", models.BooleanField()),
                ("with_ssns", models.BooleanField()),
                ("is_test", models.BooleanField()),
                ("parties", models.JSONField()),
                ("since", models.DateField()),
                ("made_at", models.DateTimeField(auto_now_add=True)),
                ("made_by", models.CharField(max_length=200)),
                ("counts", models.JSONField(null=True)),
                ("sent_at", models.DateTimeField(null=True)),
                ("sent_by", models.CharField(blank=True, max_length=200)),
                (
                    "carrier",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="files", to="policy.carrier"
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="enrollment.carrierfile",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
                "default_permissions": ["view", "add"],
                "constraints": [
                    models.UniqueConstraint(fields=("carrier", "number"), name="control_number_once_a_carrier")
                ],
            },
        ),
        migrations.CreateModel(
            name="ChatSession",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("flow", models.CharField(max_length=40)),
                ("preview_request", models.JSONField(null=True)),
                ("is_current", models.BooleanField(default=False)),
                ("has_unsubmitted_answers", models.BooleanField(default=False)),
                ("step", models.CharField(max_length=40)),
                ("position", models.JSONField()),
                ("version", models.PositiveIntegerField(default=0)),
                ("started_at", models.DateTimeField()),
                ("last_active_at", models.DateTimeField(db_index=True)),
                ("claimed_by", models.CharField(blank=True, max_length=64)),
                ("claimed_at", models.DateTimeField(null=True)),
                ("minute_began_at", models.DateTimeField()),
                ("turns_this_minute", models.PositiveIntegerField(default=0)),
                (
                    "employee",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_sessions",
                        to="policy.employee",
                    ),
                ),
                (
                    "plan_year",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="chat_sessions",
                        to="policy.planyear",
                    ),
                ),
                (
                    "previewed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "permissions": [("read_transcript", "Can read what was said in a chat")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_current", True)),
                        fields=("employee", "flow"),
                        name="one_current_session",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="CoverageEnding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[("left", "Employment ended"), ("hours", "No longer eligible")], max_length=10
                    ),
                ),
                ("event_date", models.DateField()),
                ("last_day", models.DateField()),
                ("by_death", models.BooleanField(default=False)),
                ("through_record", models.PositiveIntegerField()),
                ("recorded_on", models.DateField()),
                ("voided_on", models.DateField(null=True)),
                ("rehired_on", models.DateField(null=True)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="coverage_endings",
                        to="policy.employee",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Dependent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(editable=False, max_length=20)),
                ("first_name", models.CharField(max_length=120)),
                ("last_name", models.CharField(blank=True, max_length=120)),
                (
                    "relationship",
                    models.CharField(
                        choices=[("spouse", "Spouse"), ("domestic_partner", "Domestic partner"), ("child", "Child")],
                        max_length=20,
                    ),
                ),
                ("birth_date", models.DateField()),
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
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="dependents", to="policy.employee"
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("employee", "key"), name="one_row_a_dependent")],
            },
        ),
        migrations.CreateModel(
            name="CoworkerSpouse",
            fields=[
                (
                    "employee",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="coworker_spouse",
                        serialize=False,
                        to="policy.employee",
                    ),
                ),
                (
                    "spouse",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="policy.employee"
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=120)),
                ("year", models.PositiveSmallIntegerField(verbose_name="plan year")),
                ("benefit", models.CharField(blank=True, max_length=40)),
                ("plan", models.CharField(blank=True, max_length=40)),
                ("is_withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                (
                    "must_acknowledge",
                    models.BooleanField(default=False, verbose_name="must be acknowledged before Submit"),
                ),
            ],
            options={
                "verbose_name": "plan document",
                "ordering": ["-year", "title"],
                "constraints": [
                    models.UniqueConstraint(fields=("year", "benefit", "plan", "title"), name="document_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Email",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(blank=True, db_index=True, max_length=100)),
                ("sender", models.TextField()),
                ("to", models.JSONField()),
                ("reply_to", models.JSONField(default=list)),
                ("subject", models.TextField()),
                ("body", models.TextField(blank=True)),
                ("writer", models.CharField(blank=True, max_length=200)),
                ("message_id", models.CharField(max_length=300)),
                ("is_urgent", models.BooleanField(default=False)),
                ("is_bulk", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("sending", "Sending"),
                            ("sent", "Sent"),
                            ("failed", "Not delivered"),
                            ("dismissed", "Dealt with"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("problem", models.CharField(blank=True, max_length=200)),
                ("met_outage", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("due_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                (
                    "employee",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="policy.employee"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "outbox",
                "default_permissions": ["view", "change"],
                "indexes": [models.Index(fields=["status", "due_at"], name="email_due")],
            },
        ),
        migrations.CreateModel(
            name="HistoricalCoverageEnding",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[("left", "Employment ended"), ("hours", "No longer eligible")], max_length=10
                    ),
                ),
                ("event_date", models.DateField()),
                ("last_day", models.DateField()),
                ("by_death", models.BooleanField(default=False)),
                ("through_record", models.PositiveIntegerField()),
                ("recorded_on", models.DateField()),
                ("voided_on", models.DateField(null=True)),
                ("rehired_on", models.DateField(null=True)),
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
                "verbose_name": "historical coverage ending",
                "verbose_name_plural": "historical coverage endings",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalDocument",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("title", models.CharField(max_length=120)),
                ("year", models.PositiveSmallIntegerField(verbose_name="plan year")),
                ("benefit", models.CharField(blank=True, max_length=40)),
                ("plan", models.CharField(blank=True, max_length=40)),
                ("is_withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                (
                    "must_acknowledge",
                    models.BooleanField(default=False, verbose_name="must be acknowledged before Submit"),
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
                "verbose_name": "historical plan document",
                "verbose_name_plural": "historical plan documents",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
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
            name="HistoricalProofSettings",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("relationships", models.JSONField(blank=True, default=list, verbose_name="new dependents")),
                ("events", models.JSONField(blank=True, default=list, verbose_name="life events")),
                (
                    "days_to_upload",
                    models.PositiveSmallIntegerField(
                        default=30,
                        help_text="From the day of submitting. When they run out you get a task, and coverage does not change.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(365),
                        ],
                    ),
                ),
                (
                    "days_kept",
                    models.PositiveSmallIntegerField(
                        default=90,
                        help_text="From your decision. This applies to files that are already decided too. The decision is kept.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(3650),
                        ],
                        verbose_name="days to keep a file",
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
                "verbose_name": "historical proof settings",
                "verbose_name_plural": "historical proof settings",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalQuestion",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("ticket", models.CharField(db_index=True, max_length=20)),
                ("asked_on", models.DateField()),
                ("answer", models.TextField(blank=True, max_length=4000)),
                ("answered_on", models.DateField(null=True)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "answered_by",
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
                "verbose_name": "historical question for HR",
                "verbose_name_plural": "historical questions for HR",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalSignInLetter",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("printed_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("used_at", models.DateTimeField(null=True)),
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
                    "printed_by",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "historical sign-in letter",
                "verbose_name_plural": "historical sign-in letters",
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
            name="HistoricalSsnExport",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("file", models.CharField(max_length=200)),
                ("taken_by", models.CharField(max_length=200)),
                ("numbers", models.PositiveIntegerField(verbose_name="how many")),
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
                "verbose_name": "historical export of Social Security numbers",
                "verbose_name_plural": "historical exports of Social Security numbers",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalTask",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("cause", models.CharField(db_index=True, editable=False, max_length=200)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("cobra", "Send a COBRA notice"),
                            ("review", "Review an election"),
                            ("payroll", "Check payroll"),
                        ],
                        max_length=10,
                    ),
                ),
                ("detail", models.TextField()),
                ("opened_on", models.DateField()),
                ("due_on", models.DateField()),
                ("done_on", models.DateField(blank=True, null=True)),
                ("withdrawn", models.BooleanField(default=False)),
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
                "verbose_name": "historical task",
                "verbose_name_plural": "historical tasks",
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
        migrations.CreateModel(
            name="PayRun",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("pay_date", models.DateField()),
                ("is_current", models.BooleanField(default=False)),
                ("exported_at", models.DateTimeField(null=True)),
                ("exported_on", models.DateField(null=True)),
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
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("ticket", models.CharField(max_length=20, unique=True)),
                ("step", models.CharField(max_length=40)),
                ("text", models.TextField(blank=True, verbose_name="question")),
                ("asked_on", models.DateField()),
                ("answer", models.TextField(blank=True, max_length=4000)),
                ("answered_on", models.DateField(null=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="questions", to="policy.employee"
                    ),
                ),
            ],
            options={
                "verbose_name": "question for HR",
                "verbose_name_plural": "questions for HR",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sent_on", models.DateField(db_index=True)),
                (
                    "employee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reminders",
                        to="policy.employee",
                    ),
                ),
                (
                    "sent_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": ["add"],
                "constraints": [models.UniqueConstraint(fields=("employee", "sent_on"), name="one_reminder_a_day")],
            },
        ),
        migrations.CreateModel(
            name="SignInLetter",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("printed_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("used_at", models.DateTimeField(null=True)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="policy.employee"
                    ),
                ),
                (
                    "printed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "sign-in letter",
                "ordering": ["id"],
                "default_permissions": ["add"],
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
            name="Task",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("cause", models.CharField(editable=False, max_length=200, unique=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("cobra", "Send a COBRA notice"),
                            ("review", "Review an election"),
                            ("payroll", "Check payroll"),
                        ],
                        max_length=10,
                    ),
                ),
                ("detail", models.TextField()),
                ("opened_on", models.DateField()),
                ("due_on", models.DateField()),
                ("done_on", models.DateField(blank=True, null=True)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="tasks", to="policy.employee"
                    ),
                ),
            ],
            options={
                "ordering": ["due_on", "id"],
            },
        ),
        migrations.CreateModel(
            name="CarrierFilePart",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("counts", models.JSONField()),
                ("text", models.BinaryField()),
                ("sealed", models.TextField(blank=True)),
                ("gaps", models.JSONField()),
                ("held", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="parts", to="enrollment.carrierfile"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("file", "position"), name="one_part_a_position")],
            },
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("turn", models.PositiveIntegerField()),
                ("role", models.CharField(choices=[("user", "User"), ("assistant", "Assistant")], max_length=10)),
                ("text", models.TextField()),
                ("namespace", models.CharField(blank=True, max_length=40)),
                ("request_key", models.CharField(blank=True, max_length=64)),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="messages",
                        to="enrollment.chatsession",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "indexes": [models.Index(fields=["session", "turn"], name="enrollment__session_20865b_idx")],
            },
        ),
        migrations.CreateModel(
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.CharField(max_length=24, unique=True, verbose_name="record ID")),
                ("sequence", models.PositiveIntegerField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("chat", "Chat"),
                            ("hr", "HR"),
                            ("default", "Default"),
                            ("carried", "A life event in the year before"),
                            ("import", "Imported"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("submitted", "Submitted"),
                            ("submitted_with_pending_requirements", "Submitted with pending requirements"),
                        ],
                        max_length=40,
                        verbose_name="status when submitted",
                    ),
                ),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("open_enrollment", "Open enrollment"),
                            ("new_hire", "New hire"),
                            ("marriage", "Marriage"),
                            ("divorce", "Divorce"),
                            ("birth", "Birth"),
                            ("adoption", "Adoption"),
                            ("death_of_dependent", "Death of a dependent"),
                            ("loss_of_coverage", "Loss of other coverage"),
                            ("medicaid_chip", "Medicaid or CHIP change"),
                            ("new_partnership", "New domestic partnership"),
                            ("partnership_ended", "End of a domestic partnership"),
                            ("child_ineligible", "End of a child's eligibility"),
                            ("gained_coverage", "Start of other coverage"),
                            ("medicare", "Start of Medicare"),
                            ("move", "Move to a new address"),
                            ("court_order", "Court order to cover a child"),
                            ("care_change", "Change in care costs or provider"),
                            ("child_turned_13", "Child's 13th birthday"),
                            ("newly_eligible", "Change of hours or job class"),
                            ("no_event", "HSA or beneficiary change"),
                        ],
                        max_length=30,
                    ),
                ),
                ("event_date", models.DateField(null=True)),
                ("starts_on", models.DateField()),
                ("submitted_on", models.DateField()),
                ("submitted_at", models.DateTimeField(auto_now_add=True)),
                ("needs_approval", models.BooleanField(default=False)),
                ("content", models.JSONField()),
                ("reason", models.CharField(blank=True, max_length=500, verbose_name="HR's reason")),
                ("agreement", models.TextField(blank=True)),
                ("waiver_notice", models.TextField(blank=True)),
                (
                    "signed_in_with",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("email_link", "An emailed link"),
                            ("sso", "Single sign-on"),
                            ("printed_code", "A printed code"),
                            ("password", "A password"),
                            ("password_and_code", "A password and a second factor"),
                            ("demo", "The demo's one-click sign-in"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "waiver_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("other_employer", "On a family or other job's plan"),
                            ("cost", "Costs too much"),
                            ("government", "On Medicare, Medicaid or TRICARE"),
                            ("individual", "On an individual plan"),
                            ("other", "Another reason"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="records", to="policy.employee"
                    ),
                ),
                (
                    "entered_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="records", to="policy.planyear"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="records",
                        to="enrollment.chatsession",
                    ),
                ),
                (
                    "waits_for",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="enrollment.record"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("employee", "sequence"), name="one_record_a_place")],
            },
        ),
        migrations.CreateModel(
            name="StepState",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.CharField(max_length=40)),
                ("data", models.JSONField()),
                (
                    "session",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="step_states",
                        to="enrollment.chatsession",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("session", "step"), name="one_state_a_step")],
            },
        ),
        migrations.CreateModel(
            name="DocumentVersion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveIntegerField()),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("pages", models.PositiveIntegerField()),
                ("uploaded_at", models.DateTimeField(auto_now_add=True)),
                ("is_indexed", models.BooleanField(default=False)),
                ("content", models.BinaryField()),
                (
                    "document",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="versions", to="enrollment.document"
                    ),
                ),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["-number"],
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("document", "number"), name="document_version_once")],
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
            name="EvidenceRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("benefit", models.CharField(max_length=40)),
                ("insured", models.TextField(blank=True)),
                (
                    "requested_cover",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="requested coverage",
                    ),
                ),
                (
                    "cover_in_force",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(100000000),
                        ],
                        verbose_name="coverage in force meanwhile",
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="evidence_requests",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "verbose_name": "EOI item",
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("record", "benefit"), name="one_request_a_benefit")],
            },
        ),
        migrations.CreateModel(
            name="CoverageLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("benefit", models.CharField(max_length=40)),
                ("tier", models.CharField(max_length=40)),
                ("starts_on", models.DateField()),
                ("ends_on", models.DateField()),
                ("schedule", models.CharField(max_length=100)),
                ("content", models.JSONField()),
                ("recorded_on", models.DateField()),
                ("replaced_on", models.DateField(null=True)),
                ("lives", models.PositiveSmallIntegerField(null=True)),
                ("members", models.TextField(default="")),
                ("amount_cents", models.BigIntegerField(null=True)),
                ("employee_cents", models.BigIntegerField(null=True)),
                ("employer_cents", models.BigIntegerField(null=True)),
                ("deposit_cents", models.BigIntegerField(null=True)),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="coverage_lines", to="policy.employee"
                    ),
                ),
                (
                    "plan",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="coverage_lines",
                        to="policy.plan",
                    ),
                ),
                (
                    "plan_year",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="coverage_lines", to="policy.planyear"
                    ),
                ),
                ("people", models.ManyToManyField(related_name="coverage_lines", to="enrollment.dependent")),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="coverage_lines",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="ProofRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "event",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("open_enrollment", "Open enrollment"),
                            ("new_hire", "New hire"),
                            ("marriage", "Marriage"),
                            ("divorce", "Divorce"),
                            ("birth", "Birth"),
                            ("adoption", "Adoption"),
                            ("death_of_dependent", "Death of a dependent"),
                            ("loss_of_coverage", "Loss of other coverage"),
                            ("medicaid_chip", "Medicaid or CHIP change"),
                            ("new_partnership", "New domestic partnership"),
                            ("partnership_ended", "End of a domestic partnership"),
                            ("child_ineligible", "End of a child's eligibility"),
                            ("gained_coverage", "Start of other coverage"),
                            ("medicare", "Start of Medicare"),
                            ("move", "Move to a new address"),
                            ("court_order", "Court order to cover a child"),
                            ("care_change", "Change in care costs or provider"),
                            ("child_turned_13", "Child's 13th birthday"),
                            ("newly_eligible", "Change of hours or job class"),
                            ("no_event", "HSA or beneficiary change"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "relationship",
                    models.CharField(
                        blank=True,
                        choices=[("spouse", "Spouse"), ("domestic_partner", "Domestic partner"), ("child", "Child")],
                        max_length=20,
                    ),
                ),
                ("document", models.CharField(max_length=120)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("needed", "Waiting for the employee"),
                            ("uploaded", "To review"),
                            ("approved", "Approved"),
                            ("closed", "Closed by HR"),
                            ("withdrawn", "No longer needed"),
                        ],
                        default="needed",
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="HR's note")),
                ("due_on", models.DateField(verbose_name="deadline")),
                ("status_since", models.DateField()),
                ("reminded_on", models.DateField(null=True)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "dependent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="enrollment.dependent",
                    ),
                ),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="proof_requests", to="policy.employee"
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="proof_requests",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": ["view", "change"],
            },
        ),
        migrations.CreateModel(
            name="HistoricalProofRequest",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "event",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("open_enrollment", "Open enrollment"),
                            ("new_hire", "New hire"),
                            ("marriage", "Marriage"),
                            ("divorce", "Divorce"),
                            ("birth", "Birth"),
                            ("adoption", "Adoption"),
                            ("death_of_dependent", "Death of a dependent"),
                            ("loss_of_coverage", "Loss of other coverage"),
                            ("medicaid_chip", "Medicaid or CHIP change"),
                            ("new_partnership", "New domestic partnership"),
                            ("partnership_ended", "End of a domestic partnership"),
                            ("child_ineligible", "End of a child's eligibility"),
                            ("gained_coverage", "Start of other coverage"),
                            ("medicare", "Start of Medicare"),
                            ("move", "Move to a new address"),
                            ("court_order", "Court order to cover a child"),
                            ("care_change", "Change in care costs or provider"),
                            ("child_turned_13", "Child's 13th birthday"),
                            ("newly_eligible", "Change of hours or job class"),
                            ("no_event", "HSA or beneficiary change"),
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "relationship",
                    models.CharField(
                        blank=True,
                        choices=[("spouse", "Spouse"), ("domestic_partner", "Domestic partner"), ("child", "Child")],
                        max_length=20,
                    ),
                ),
                ("document", models.CharField(max_length=120)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("needed", "Waiting for the employee"),
                            ("uploaded", "To review"),
                            ("approved", "Approved"),
                            ("closed", "Closed by HR"),
                            ("withdrawn", "No longer needed"),
                        ],
                        default="needed",
                        max_length=10,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="HR's note")),
                ("due_on", models.DateField(verbose_name="deadline")),
                ("status_since", models.DateField()),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "decided_by",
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
                    "dependent",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="enrollment.dependent",
                    ),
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
                    "record",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical proof request",
                "verbose_name_plural": "historical proof requests",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="HistoricalEventDecision",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                ("approved", models.BooleanField()),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note for the employee")),
                ("decided_on", models.DateField()),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "decided_by",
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
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical life event decision",
                "verbose_name_plural": "historical life event decisions",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="EventDecision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("approved", models.BooleanField()),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note for the employee")),
                ("decided_on", models.DateField()),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "record",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="event_decision",
                        to="enrollment.record",
                    ),
                ),
            ],
            options={
                "verbose_name": "life event decision",
            },
        ),
        migrations.CreateModel(
            name="LifeEvent",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": (),
            },
            bases=("enrollment.record",),
        ),
        migrations.CreateModel(
            name="RecordPlan",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "plan",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="record_uses", to="policy.plan"
                    ),
                ),
                (
                    "record",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="plan_uses", to="enrollment.record"
                    ),
                ),
            ],
            options={
                "verbose_name": "use in a record",
                "verbose_name_plural": "uses in records",
                "default_permissions": (),
            },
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
        migrations.CreateModel(
            name="DocumentPassage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("page", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("vector", models.BinaryField(null=True)),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="passages",
                        to="enrollment.documentversion",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="NoticeReceipt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("offered_at", models.DateTimeField()),
                ("opened_at", models.DateTimeField(null=True)),
                ("acknowledged_at", models.DateTimeField(null=True)),
                (
                    "signed_in_with",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("email_link", "An emailed link"),
                            ("sso", "Single sign-on"),
                            ("printed_code", "A printed code"),
                            ("password", "A password"),
                            ("password_and_code", "A password and a second factor"),
                            ("demo", "The demo's one-click sign-in"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "employee",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notice_receipts",
                        to="policy.employee",
                    ),
                ),
                (
                    "version",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="receipts",
                        to="enrollment.documentversion",
                    ),
                ),
            ],
            options={
                "default_permissions": ["view"],
                "constraints": [models.UniqueConstraint(fields=("employee", "version"), name="one_receipt_a_version")],
            },
        ),
        migrations.CreateModel(
            name="EvidenceDecision",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "outcome",
                    models.CharField(
                        choices=[("approved", "Approved"), ("denied", "Denied"), ("withdrawn", "Withdrawn")],
                        max_length=10,
                    ),
                ),
                ("approved_from", models.DateField(blank=True, null=True)),
                ("decided_on", models.DateField()),
                ("automatic", models.BooleanField(default=False)),
                (
                    "decided_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "request",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="decision",
                        to="enrollment.evidencerequest",
                    ),
                ),
            ],
            options={
                "verbose_name": "EOI decision",
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("outcome", "approved"), _negated=True),
                            ("approved_from__isnull", False),
                            _connector="OR",
                        ),
                        name="approval_has_a_date",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="HistoricalEvidenceDecision",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "outcome",
                    models.CharField(
                        choices=[("approved", "Approved"), ("denied", "Denied"), ("withdrawn", "Withdrawn")],
                        max_length=10,
                    ),
                ),
                ("approved_from", models.DateField(blank=True, null=True)),
                ("decided_on", models.DateField()),
                ("automatic", models.BooleanField(default=False)),
                ("history_id", models.AutoField(primary_key=True, serialize=False)),
                ("history_date", models.DateTimeField(db_index=True)),
                ("history_change_reason", models.CharField(max_length=100, null=True)),
                (
                    "history_type",
                    models.CharField(choices=[("+", "Created"), ("~", "Changed"), ("-", "Deleted")], max_length=1),
                ),
                (
                    "decided_by",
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
                    "history_user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "request",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="enrollment.evidencerequest",
                    ),
                ),
            ],
            options={
                "verbose_name": "historical EOI decision",
                "verbose_name_plural": "historical EOI decisions",
                "ordering": ("-history_date", "-history_id"),
                "get_latest_by": ("history_date", "history_id"),
            },
            bases=(simple_history.models.HistoricalChanges, models.Model),
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[],
            options={
                "verbose_name": "payroll and bill audit",
                "verbose_name_plural": "payroll and bill audit",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="Export",
            fields=[],
            options={
                "verbose_name_plural": "payroll and carrier files",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="Filings",
            fields=[],
            options={
                "verbose_name": "ACA and COBRA files",
                "verbose_name_plural": "ACA and COBRA files",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="MoneyFiles",
            fields=[],
            options={
                "verbose_name": "premiums and W-2s",
                "verbose_name_plural": "premiums and W-2s",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="MoveIn",
            fields=[],
            options={
                "verbose_name_plural": "moving in",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="Rehearsal",
            fields=[],
            options={
                "verbose_name": "renewal rehearsal",
                "verbose_name_plural": "renewal rehearsal",
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="Report",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": ["view"],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="ProofFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                (
                    "format",
                    models.CharField(
                        choices=[("pdf", "PDF"), ("jpeg", "JPEG"), ("png", "PNG"), ("heic", "HEIC")], max_length=4
                    ),
                ),
                ("size", models.PositiveIntegerField()),
                ("digest", models.CharField(max_length=64)),
                ("uploaded_on", models.DateField()),
                ("returned_on", models.DateField(null=True)),
                ("preview", models.BinaryField()),
                ("content", models.BinaryField()),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="files", to="enrollment.proofrequest"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
    ]
    operations = [CreateModels(*new_models)]
