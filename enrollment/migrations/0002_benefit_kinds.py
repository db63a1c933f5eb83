import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0001_initial"),
    ]

    operations = [
        migrations.RenameField(model_name="coverageline", old_name="pay_frequency", new_name="schedule"),
        migrations.AddField(
            model_name="chatsession",
            name="preview_request",
            field=models.JSONField(null=True),
        ),
        migrations.AlterField(model_name="coverageline", name="schedule", field=models.CharField(max_length=100)),
        migrations.AddField(
            model_name="evidencerequest",
            name="benefit",
            # Only life cover could wait for evidence until now.
            field=models.CharField(default="life", max_length=40),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="evidencerequest",
            name="insured",
            field=models.TextField(blank=True),
        ),
        migrations.AlterField(
            model_name="coverageending",
            name="reason",
            field=models.CharField(
                choices=[("left", "Employment ended"), ("hours", "No longer eligible")], max_length=10
            ),
        ),
        migrations.AlterField(
            model_name="coverageline",
            name="benefit",
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name="coverageline",
            name="tier",
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name="evidencerequest",
            name="cover_in_force",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="coverage in force meanwhile",
            ),
        ),
        migrations.AlterField(
            model_name="evidencerequest",
            name="record",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="evidence_requests", to="enrollment.record"
            ),
        ),
        migrations.AlterField(
            model_name="evidencerequest",
            name="requested_cover",
            field=models.DecimalField(
                decimal_places=2,
                max_digits=11,
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(100000000),
                ],
                verbose_name="requested coverage",
            ),
        ),
        migrations.AlterField(
            model_name="historicalcoverageending",
            name="reason",
            field=models.CharField(
                choices=[("left", "Employment ended"), ("hours", "No longer eligible")], max_length=10
            ),
        ),
        migrations.AddConstraint(
            model_name="evidencerequest",
            constraint=models.UniqueConstraint(fields=("record", "benefit"), name="one_request_a_benefit"),
        ),
    ]
