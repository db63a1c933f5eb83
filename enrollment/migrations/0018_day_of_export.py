from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("enrollment", "0017_money_pages"),
    ]

    operations = [
        migrations.AddField(
            model_name="payrun",
            name="exported_on",
            field=models.DateField(null=True),
        ),
    ]
