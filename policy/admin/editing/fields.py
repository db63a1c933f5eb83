"""Fields that take figures and lists as people type them."""

import re
from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.db import models

from policy.admin.base import DateInput
from policy.models.fields import MOST_MONEY
from policy.rules.benefits import UNLIMITED
from policy.rules.money import plain

ONE_LINE = RegexValidator(
    r"[\x00-\x1f\x7f]", "This has a tab or another hidden character. Type it again.", inverse_match=True
)
NUMBER = re.compile(
    r"(-?)\$?\s*((?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{0,20})?|\.[0-9]{1,20})\s*%?"
)


def read_number(text: str) -> Decimal | None:
    """A comma counts only between thousands, since “1,5” may mean one and a half."""
    found = NUMBER.fullmatch(text.strip())
    return Decimal(plain(Decimal(found[1] + found[2].replace(",", "")))) if found else None


class NumberField(forms.DecimalField):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "class": "number", "autocomplete": "off"})

    def to_python(self, value: Any) -> Any:
        if value in self.empty_values or not str(value).strip():
            return None
        if (number := read_number(str(value))) is None:
            raise forms.ValidationError("Enter a number, such as 1,250.50.", code="invalid")
        return number

    def prepare_value(self, value: Any) -> Any:
        return f"{Decimal(plain(value)):,}" if isinstance(value, Decimal) else value


class MaximumField(NumberField):
    widget = forms.TextInput(attrs={"class": "number", "autocomplete": "off"})

    def to_python(self, value: Any) -> Any:
        return UNLIMITED if str(value).strip().lower() == UNLIMITED else super().to_python(value)

    def clean(self, value: Any) -> Any:
        return UNLIMITED if self.to_python(value) == UNLIMITED else super().clean(value)


def number(label: str, most: int = MOST_MONEY, least: str = "0", **options: Any) -> NumberField:
    kind = options.pop("kind", NumberField)
    field: NumberField = kind(
        label=label, required=False, min_value=Decimal(least), max_value=most, decimal_places=2, **options
    )
    return field


class ListField(forms.Field):
    """Several values in one box, each cleaned by `item`."""

    separator, joiner = r"[,;\n]", ", "

    def __init__(self, item: forms.Field, *, most: int = 2000, repeats: bool = False, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.item, self.most, self.repeats = item, most, repeats

    def split(self, text: str) -> list[str]:
        return [part.strip() for part in re.split(self.separator, text) if part.strip()]

    def to_python(self, value: Any) -> list[Any]:
        found, parts = [], self.split(value or "")
        if len(parts) > self.most:
            raise forms.ValidationError(f"Enter at most {self.most:,}.")
        for part in parts:
            try:
                found.append(self.item.clean(part))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"“{part[:40]}”: {error.messages[0]}") from None
        return found if self.repeats else list(dict.fromkeys(found))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return self.joiner.join(str(self.item.prepare_value(each)) for each in value)
        return value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.split(self.prepare_value(initial) or "") != self.split(data or "")


class NumbersField(ListField):
    separator, joiner = r",?\s+|;", "; "

    def split(self, text: str) -> list[str]:
        parts = (part.rstrip("x×,") for part in super().split(text))
        # “1,2,3” is three numbers, and “10,000” is one.
        return [each for part in parts for each in ([part] if re.search(r",[0-9]{3}\b", part) else part.split(","))]


class LinesField(ListField):
    separator, joiner = r"\n", "\n"
    widget = forms.Textarea(attrs={"rows": 2})


def aliases() -> LinesField:
    return LinesField(
        forms.CharField(max_length=80), label="Other names", help_text="What else employees call it, one name a line."
    )


def ticks(label: str, choices: Any, **options: Any) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple, **options
    )


def yes_or_no(label: str) -> forms.NullBooleanField:
    choices = [("", "Either"), (True, "Yes"), (False, "No")]
    return forms.NullBooleanField(label=label, required=False, widget=forms.Select(choices=choices))


def for_column(column: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """A JSON column gets no field of Django's own, which would show HR the JSON."""
    if isinstance(column, models.JSONField):
        return None
    own: dict[type, dict[str, Any]] = {
        models.DecimalField: {"form_class": NumberField},
        models.DateField: {"widget": DateInput},
        models.URLField: {"assume_scheme": "https"},
        models.TextField: {"widget": forms.Textarea({"rows": 3})},
    }
    if type(column) is models.CharField and not column.choices:
        options = {"validators": [ONE_LINE]} | options
    return column.formfield(**own.get(type(column), {}) | options)
