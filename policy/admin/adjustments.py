from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import admin

from policy.admin.editing import fields
from policy.admin.editing.conditions import ConditionPart
from policy.admin.editing.forms import DeductedForm, Section
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.models import Adjustment, DeductionCode
from policy.rules.kinds import KINDS
from policy.setup.checked import Edit


class AdjustmentForm(DeductedForm[Adjustment]):
    sign = forms.TypedChoiceField(
        label="It is",
        coerce=int,
        choices=[(1, "A surcharge, which they pay"), (-1, "A credit, which they get")],
        widget=forms.RadioSelect,
    )
    rate = fields.NumberField(label="Amount ($)", min_value=0, max_value=1_000_000, decimal_places=6)
    set_once = ["code"]
    unique = ["name", "code"]
    sections = [
        Section("What it is", ["name", "code", "sign", "when", "tobacco", "notice"]),
        Section("How much", ["rate", "rates_per_year", "toward", "deduction_code"]),
    ]

    class Meta(DeductedForm.Meta):
        model = Adjustment
        fields = ["name", "code", "rate", "rates_per_year", "notice", "tobacco"]

    def build(self) -> None:
        row = self.instance
        self.parts["when"] = ConditionPart(self, "when", row.when, earlier=self.year.benefits)
        premiums = [(each.code, each.name) for each in self.year.benefits if KINDS[each.kind].bases]
        help_text = "With none ticked, a credit is paid as taxable cash."
        self.fields["toward"] = fields.ticks("A credit pays only toward", premiums, help_text=help_text)
        self.initial |= {"toward": row.toward, "sign": -1 if row.rate and row.rate < 0 else 1}
        self.initial["rate"] = None if row.rate is None else abs(row.rate)
        self.show_deduction_code(row.code)

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if not self.errors:
            given["rate"] *= given["sign"]
        return given

    def write(self, edit: Edit) -> None:
        super().write(edit)
        self.write_deduction_code(self.instance.code)


@admin.register(Adjustment)
class AdjustmentAdmin(PlanYearPartAdmin[Adjustment]):
    row_form = AdjustmentForm
    section = "adjustments"
    about = "An amount added to or taken off the paycheck of those it applies to, such as a tobacco surcharge."

    def edited_with(self, row: Adjustment) -> Iterable[Any]:
        return DeductionCode.objects.filter(benefit=row.code)
