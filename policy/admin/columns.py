from collections.abc import Callable

from django.contrib import admin
from django.db.models import Model

from policy.rules.money import round_dollars


def money_column(model: type[Model], name: str) -> Callable[[Model], str]:
    label = next(field.verbose_name for field in model._meta.fields if field.name == name)

    @admin.display(description=label, ordering=name)
    def money(row: Model) -> str:
        return round_dollars(getattr(row, name))

    return money
