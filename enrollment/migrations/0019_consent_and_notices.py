import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0018_day_of_export"),
        ("policy", "0015_agreement_wording"),
    ]

    operations = [
        migrations.AddField(
            model_name="document",
            name="must_acknowledge",
            field=models.BooleanField(default=False, verbose_name="must be acknowledged before Submit"),
        ),
        migrations.AddField(
            model_name="historicaldocument",
            name="must_acknowledge",
            field=models.BooleanField(default=False, verbose_name="must be acknowledged before Submit"),
        ),
        migrations.AddField(
            model_name="record",
            name="agreement",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="record",
            name="signed_in_with",
            field=models.CharField(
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
        migrations.AddField(
            model_name="record",
            name="waiver_notice",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="record",
            name="waiver_reason",
            field=models.CharField(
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
    ]
