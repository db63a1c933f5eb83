import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("policy", "0007_services"),
    ]

    operations = [
        migrations.AddField(
            model_name="employer",
            name="arrears_under_own_code",
            field=models.BooleanField(default=False, verbose_name="put arrears under the code of what they are for"),
        ),
        migrations.AddField(
            model_name="employer",
            name="deduction_cap",
            field=models.PositiveSmallIntegerField(
                default=50,
                help_text="A percentage of gross pay, which is estimated from salary. The rest is carried to later paychecks.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)],
                verbose_name="most that a paycheck gives up",
            ),
        ),
        migrations.AddField(
            model_name="historicalemployer",
            name="arrears_under_own_code",
            field=models.BooleanField(default=False, verbose_name="put arrears under the code of what they are for"),
        ),
        migrations.AddField(
            model_name="historicalemployer",
            name="deduction_cap",
            field=models.PositiveSmallIntegerField(
                default=50,
                help_text="A percentage of gross pay, which is estimated from salary. The rest is carried to later paychecks.",
                validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100)],
                verbose_name="most that a paycheck gives up",
            ),
        ),
    ]
