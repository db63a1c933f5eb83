import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("enrollment", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Order",
            fields=[
                ("number", models.CharField(max_length=9, primary_key=True, serialize=False)),
                ("email", models.EmailField(max_length=254)),
                ("zip_code", models.CharField(max_length=5, verbose_name="ZIP code")),
                ("delivered_on", models.DateField(blank=True, null=True)),
                ("shipping", models.DecimalField(decimal_places=2, max_digits=9)),
                ("card_brand", models.CharField(max_length=20)),
                ("card_ending", models.CharField(max_length=4)),
            ],
        ),
        migrations.CreateModel(
            name="Guess",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("order_number", models.CharField(max_length=9)),
                ("serial", models.PositiveIntegerField()),
                ("was_right", models.BooleanField()),
                ("session_key", models.UUIDField(db_index=True)),
                ("made_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("order_number", "serial"), name="support_case_one_guess")
                ],
            },
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=80)),
                (
                    "also_called",
                    models.CharField(blank=True, help_text="Other words that customers use for it.", max_length=120),
                ),
                (
                    "category",
                    models.CharField(
                        choices=[
                            ("apparel", "Apparel"),
                            ("footwear", "Footwear"),
                            ("gear", "Gear"),
                            ("electronics", "Electronics"),
                        ],
                        max_length=20,
                    ),
                ),
                ("unit_price", models.DecimalField(decimal_places=2, max_digits=9)),
                ("quantity", models.PositiveSmallIntegerField(default=1)),
                ("opened", models.BooleanField(default=False)),
                ("final_sale", models.BooleanField(default=False)),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="support_case.order"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Charge",
            fields=[
                ("id", models.CharField(max_length=8, primary_key=True, serialize=False, verbose_name="ID")),
                ("amount", models.DecimalField(decimal_places=2, max_digits=9)),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="charges", to="support_case.order"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                ("id", models.CharField(max_length=9, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "complaint",
                    models.CharField(
                        choices=[
                            ("duplicate", "Duplicate"),
                            ("wrong_amount", "Wrong amount"),
                            ("not_recognized", "Not recognized"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("details", models.TextField(blank=True)),
                ("opened_on", models.DateField()),
                (
                    "charge",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="ticket", to="support_case.charge"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="enrollment.chatsession",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Refund",
            fields=[
                ("id", models.CharField(max_length=10, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("does_not_fit", "Does not fit"),
                            ("damaged", "Damaged"),
                            ("wrong_item", "Wrong item"),
                            ("not_as_described", "Not as described"),
                            ("not_needed", "Not needed"),
                            ("other", "Other"),
                        ],
                        max_length=20,
                    ),
                ),
                ("fee", models.DecimalField(decimal_places=2, max_digits=9)),
                ("shipping", models.DecimalField(decimal_places=2, max_digits=9)),
                ("amount", models.DecimalField(decimal_places=2, max_digits=9)),
                ("made_on", models.DateField()),
                (
                    "line",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="refund", to="support_case.line"
                    ),
                ),
                (
                    "order",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="refunds", to="support_case.order"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="enrollment.chatsession",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("shipping__gt", 0)), fields=("order",), name="support_case_shipping_once"
                    )
                ],
            },
        ),
    ]
