from decimal import Decimal
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

MOST_MONEY = 100_000_000


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def money_field(verbose_name: str | None = None, **options: Any) -> "models.DecimalField[Decimal, Decimal]":
    validators = between(0, MOST_MONEY)
    return models.DecimalField(verbose_name, max_digits=11, decimal_places=2, validators=validators, **options)


def percent_field(verbose_name: str | None = None, **options: Any) -> "models.DecimalField[Decimal, Decimal]":
    return models.DecimalField(verbose_name, max_digits=7, decimal_places=4, validators=between(0, 100), **options)


def condition_field(verbose_name: str) -> "models.JSONField[Any, Any]":
    """Holds a `policy.rules.conditions.Condition`. Empty is everyone."""
    return models.JSONField(verbose_name, default=dict, blank=True)


def code_field(
    help_text: str = "Keep it the same from year to year. Employees never see it.", **options: Any
) -> "models.SlugField[str, str]":
    return models.SlugField(max_length=40, help_text=help_text, **options)
