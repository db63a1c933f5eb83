"""The shop's tables. Their constraints are what hold "once only" when two sessions write at the same moment."""

from enum import StrEnum

from django.db import models

from enrollment.models import ChatSession

from .orders import Category, Complaint, Reason


def _choices(values: type[StrEnum]) -> dict[str, str]:
    return {value.value: value.replace("_", " ").capitalize() for value in values}


class Order(models.Model):
    number = models.CharField(max_length=9, primary_key=True)
    email = models.EmailField()
    zip_code = models.CharField("ZIP code", max_length=5)
    delivered_on = models.DateField(null=True, blank=True)
    shipping = models.DecimalField(max_digits=9, decimal_places=2)
    card_brand = models.CharField(max_length=20)
    card_ending = models.CharField(max_length=4)

    def __str__(self) -> str:
        return self.number


class Line(models.Model):
    order = models.ForeignKey(Order, models.CASCADE, related_name="lines")
    name = models.CharField(max_length=80)
    also_called = models.CharField(max_length=120, blank=True, help_text="Other words that customers use for it.")
    category = models.CharField(max_length=20, choices=_choices(Category))
    unit_price = models.DecimalField(max_digits=9, decimal_places=2)
    quantity = models.PositiveSmallIntegerField(default=1)
    opened = models.BooleanField(default=False)
    final_sale = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name


class Charge(models.Model):
    id = models.CharField("ID", max_length=8, primary_key=True)
    order = models.ForeignKey(Order, models.CASCADE, related_name="charges")
    amount = models.DecimalField(max_digits=9, decimal_places=2)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.id


class Refund(models.Model):
    id = models.CharField("ID", max_length=10, primary_key=True)
    order = models.ForeignKey(Order, models.PROTECT, related_name="refunds")
    line = models.OneToOneField(Line, models.PROTECT, related_name="refund")
    reason = models.CharField(max_length=20, choices=_choices(Reason))
    fee = models.DecimalField(max_digits=9, decimal_places=2)
    shipping = models.DecimalField(max_digits=9, decimal_places=2)
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    made_on = models.DateField()
    session = models.ForeignKey(ChatSession, models.SET_NULL, null=True, editable=False, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["order"], condition=models.Q(shipping__gt=0), name="%(app_label)s_shipping_once"
            )
        ]

    def __str__(self) -> str:
        return self.id


class Ticket(models.Model):
    id = models.CharField("ID", max_length=9, primary_key=True)
    charge = models.OneToOneField(Charge, models.PROTECT, related_name="ticket")
    complaint = models.CharField(max_length=20, choices=_choices(Complaint))
    details = models.TextField(blank=True)
    opened_on = models.DateField()
    session = models.ForeignKey(ChatSession, models.SET_NULL, null=True, editable=False, related_name="+")

    def __str__(self) -> str:
        return self.id


class Guess(models.Model):
    """One try at verifying an order. Unknown numbers count too, so a refusal never tells which orders exist."""

    order_number = models.CharField(max_length=9)
    # Tries at one order are taken in turn, so a burst of them cannot outrun the limit.
    serial = models.PositiveIntegerField()
    was_right = models.BooleanField()
    session_key = models.UUIDField(db_index=True)
    made_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["order_number", "serial"], name="%(app_label)s_one_guess")]

    def __str__(self) -> str:
        return f"Try {self.serial} at {self.order_number}"
