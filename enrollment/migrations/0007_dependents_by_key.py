"""Apart from the rewrite, since PostgreSQL may not alter a table in the transaction that has changed its rows."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("enrollment", "0006_format_3")]

    operations = [
        migrations.RemoveField("dependent", "name"),
        migrations.RemoveField("record", "dependent_ids"),
        migrations.AddConstraint(
            "dependent", models.UniqueConstraint(fields=("employee", "key"), name="one_row_a_dependent")
        ),
    ]
