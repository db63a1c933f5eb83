import uuid

import django.core.validators
import django.db.models.deletion
import simple_history.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("policy", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="EvidenceRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "requested_cover",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="requested coverage",
                    ),
                ),
                (
                    "cover_in_force",
                    models.DecimalField(
                        decimal_places=2,
                        max_digits=11,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="coverage in force meanwhile",
                    ),
                ),
            ],
            options={
                "verbose_name": "EOI item",
                "ordering": ["id"],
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
            name="Progress",
            fields=[],
            options={
                "verbose_name": "enrollment progress",
                "verbose_name_plural": "enrollment progress",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("policy.employee",),
        ),
        migrations.CreateModel(
            name="ChatSession",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField(default=uuid.uuid4, editable=False, unique=True)),
                ("flow", models.CharField(max_length=40)),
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
            },
        ),
        migrations.CreateModel(
            name="CoverageEnding",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[("left", "Employment ended"), ("hours", "Under the hours rule")], max_length=10
                    ),
                ),
                ("event_date", models.DateField()),
                ("last_day", models.DateField()),
                ("through_record", models.PositiveIntegerField()),
                ("recorded_on", models.DateField()),
                ("voided_on", models.DateField(null=True)),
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
            name="CoverageLine",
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
                        ],
                        max_length=30,
                    ),
                ),
                (
                    "tier",
                    models.CharField(
                        choices=[
                            ("employee_only", "Employee only"),
                            ("employee_spouse", "Employee + spouse"),
                            ("employee_children", "Employee + children"),
                            ("family", "Family"),
                        ],
                        max_length=20,
                    ),
                ),
                ("starts_on", models.DateField()),
                ("ends_on", models.DateField()),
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
                ("content", models.JSONField()),
                ("recorded_on", models.DateField()),
                ("replaced_on", models.DateField(null=True)),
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
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Export",
            fields=[],
            options={
                "verbose_name_plural": "payroll and carrier files",
                "proxy": True,
                "default_permissions": ["view"],
                "indexes": [],
                "constraints": [],
            },
            bases=("enrollment.coverageline",),
        ),
        migrations.CreateModel(
            name="Dependent",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120)),
                (
                    "relationship",
                    models.CharField(
                        choices=[("spouse", "Spouse"), ("domestic_partner", "Domestic partner"), ("child", "Child")],
                        max_length=20,
                    ),
                ),
                ("birth_date", models.DateField()),
                (
                    "employee",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="dependents", to="policy.employee"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="coverageline",
            name="people",
            field=models.ManyToManyField(related_name="coverage_lines", to="enrollment.dependent"),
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
            },
        ),
        migrations.CreateModel(
            name="HistoricalCoverageEnding",
            fields=[
                ("id", models.BigIntegerField(auto_created=True, blank=True, db_index=True, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[("left", "Employment ended"), ("hours", "Under the hours rule")], max_length=10
                    ),
                ),
                ("event_date", models.DateField()),
                ("last_day", models.DateField()),
                ("through_record", models.PositiveIntegerField()),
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
            name="Record",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("public_id", models.CharField(max_length=24, unique=True, verbose_name="record ID")),
                ("sequence", models.PositiveIntegerField()),
                (
                    "source",
                    models.CharField(choices=[("chat", "Chat"), ("hr", "HR"), ("default", "Default")], max_length=10),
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
                ("dependent_ids", models.JSONField(default=dict)),
                ("reason", models.CharField(blank=True, max_length=500, verbose_name="HR's reason")),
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
            },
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
        migrations.AddField(
            model_name="evidencerequest",
            name="record",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.PROTECT, related_name="evidence_request", to="enrollment.record"
            ),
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
        migrations.AddField(
            model_name="coverageline",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="coverage_lines", to="enrollment.record"
            ),
        ),
        migrations.CreateModel(
            name="LifeEvent",
            fields=[],
            options={
                "proxy": True,
                "default_permissions": (),
                "indexes": [],
                "constraints": [],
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
            name="Reminder",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("sent_on", models.DateField(db_index=True)),
                ("failed", models.BooleanField(default=False)),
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
        migrations.AddConstraint(
            model_name="chatsession",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_current", True)), fields=("employee", "flow"), name="one_current_session"
            ),
        ),
        migrations.AddConstraint(
            model_name="evidencedecision",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("outcome", "approved"), _negated=True), ("approved_from__isnull", False), _connector="OR"
                ),
                name="approval_has_a_date",
            ),
        ),
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["session", "turn"], name="enrollment__session_20865b_idx"),
        ),
        migrations.AddConstraint(
            model_name="record",
            constraint=models.UniqueConstraint(fields=("employee", "sequence"), name="one_record_a_place"),
        ),
        migrations.AddConstraint(
            model_name="reminder",
            constraint=models.UniqueConstraint(fields=("employee", "sent_on"), name="one_reminder_a_day"),
        ),
        migrations.AddConstraint(
            model_name="stepstate",
            constraint=models.UniqueConstraint(fields=("session", "step"), name="one_state_a_step"),
        ),
    ]
