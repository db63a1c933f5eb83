from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("policy", "0008_pay_runs"),
    ]

    operations = [
        migrations.AddField(
            model_name="employee",
            name="job_seen",
            field=models.CharField(blank=True, editable=False, max_length=80),
        ),
        migrations.AddField(
            model_name="employee",
            name="job_seen_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="employee",
            name="leave_ends_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="employee",
            name="leave_is_paid",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="employee",
            name="leave_starts_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="employer",
            name="eligibility_edited_on",
            field=models.DateField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="leave_ends_on",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="leave_is_paid",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="historicalemployee",
            name="leave_starts_on",
            field=models.DateField(blank=True, null=True),
        ),
    ]
