from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("policy", "0014_one_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="employer",
            name="agreement",
            field=models.TextField(blank=True, verbose_name="salary-reduction agreement"),
        ),
        migrations.AddField(
            model_name="historicalemployer",
            name="agreement",
            field=models.TextField(blank=True, verbose_name="salary-reduction agreement"),
        ),
    ]
