"""A plan's grid of services: the standard rows for its benefit, then the employer's own."""

from typing import Any

from django import forms

from policy.admin.editing import fields
from policy.admin.editing.forms import FormPart, NestingForm, code_for
from policy.rules.services import MOST_SERVICES, SERVICE_NAMES, STANDARD_SERVICES, Service

SPARE_ROWS = 3


def _text(label: str, most: int) -> forms.CharField:
    return forms.CharField(label=label, max_length=most, required=False, validators=[fields.ONE_LINE])


def _yes_or_no(label: str) -> forms.NullBooleanField:
    choices = [("", "–"), (True, "Yes"), (False, "No")]
    return forms.NullBooleanField(label=label, required=False, widget=forms.Select(choices=choices))


class ServiceRow(FormPart):
    holds = Service

    name = _text("Service", 80)
    covered = _yes_or_no("Covered")
    copay = fields.number("Copay ($)")
    coinsurance = fields.number("Member pays (%)", 100)
    deductible = _yes_or_no("Deductible applies")
    allowance = fields.number("Allowance ($)")
    out_of_network = _text("Out of network", 200)
    limits = _text("Limits and notes", 200)

    def __init__(self, parent: NestingForm, key: str, code: str, stored: Any) -> None:
        super().__init__(parent, key, stored)
        self.code = code
        self.standard_name = SERVICE_NAMES.get(code, "")
        if self.standard_name:
            del self.fields["name"]
        row = self.standard_name or self.initial["name"] or f"row {key}"
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = f"{field.label}, {row}"

    @property
    def is_filled(self) -> bool:
        return any(value not in (None, "") for value in self.cleaned_data.values())

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.is_filled and given.get("name") == "":
            self.add_error("name", "Name this service, or clear its row.")
        has_price = any(given.get(name) is not None for name in ("copay", "coinsurance", "allowance"))
        if given.get("covered") is False and has_price:
            self.add_error("covered", "It has a price, so it must be covered.")
        return given


class ServicesPart(FormPart):
    template = "admin/policy/parts/services.html"

    def __init__(self, parent: NestingForm, stored: dict[str, Any], benefit_code: str) -> None:
        super().__init__(parent, "services", stored)
        codes = [*STANDARD_SERVICES.get(benefit_code, {}) | dict.fromkeys(sorted(stored))]
        codes += [""] * min(SPARE_ROWS, MOST_SERVICES - len(codes))
        self.rows = [ServiceRow(self, code or str(at), code, stored.get(code)) for at, code in enumerate(codes, 1)]
        self.parts = {str(row.prefix): row for row in self.rows}

    def pack(self, given: dict[str, Any]) -> Any:
        packed = {row.code: row.value() for row in self.rows if row.code and row.is_filled}
        for row in (each for each in self.rows if not each.code and each.is_filled):
            code = base = code_for(row.cleaned_data["name"])[:36] or "service"
            number = 1
            while code in packed or code in SERVICE_NAMES:
                code = f"{base}_{(number := number + 1)}"
            packed[code] = row.value()
        return packed
