from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models


def money_field(verbose_name: str | None = None, **options: Any) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(
        verbose_name, max_digits=11, decimal_places=2, validators=[MinValueValidator(0)], **options
    )


def percent_field(verbose_name: str | None = None, **options: Any) -> "models.DecimalField[Decimal, Decimal]":
    validators = [MinValueValidator(0), MaxValueValidator(100)]
    return models.DecimalField(verbose_name, max_digits=5, decimal_places=2, validators=validators, **options)
