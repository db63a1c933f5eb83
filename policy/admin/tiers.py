from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from policy.admin.editing import fields
from policy.admin.editing.forms import FormPart, RowForm, TablePart, code_for
from policy.admin.editing.pages import PlanYearPartAdmin
from policy.models import Plan, PlanYear, TierList
from policy.plan_file.rows import columns_of
from policy.rules.benefits import Benefit
from policy.rules.problems import named
from policy.rules.rates import STANDARD_TIERS, Tier
from policy.rules.wording import listing
from policy.setup import tiers as tiering
from policy.setup.checked import Edit


def carry_rates_over(form: RowForm[Any], edit: Edit, benefits: Iterable[Benefit], new: Sequence[Tier]) -> None:
    """`benefits` are as they stood, before their tiers became these."""
    for benefit in benefits:
        old, unpriced = form.year.tiers_of(benefit), []
        retiering = tiering.Retiering(benefit, old, new)
        rows = Plan.objects.filter(offering__plan_year__year=form.year.year, offering__benefit__code=benefit.code)
        for row in rows if tuple(old) != tuple(new) else ():
            was = benefit.plan(row.code)
            if was is None or (plan := retiering.plan(was)) == was:
                continue
            columns = columns_of(plan, Plan)
            row.rates, row.hsa_deposit = columns["rates"], columns["hsa_deposit"]
            row.save()
            if tiering.is_unpriced(plan):
                lost_deposit = any(was.hsa_deposit or ()) and not any(plan.hsa_deposit or ())
                unpriced.append(f"{plan.name} (and its HSA deposit)" if lost_deposit else plan.name)
                edit.unpriced.append((named("benefit", benefit.code), named("plan", plan.code)))
        if unpriced:
            form.warnings.append(
                f"The new tiers group households differently, so enter the rates again for {listing(unpriced)}. "
                f"Nobody can enroll for {form.year.year} until you have. Each plan's History has its old rates."
            )
        elif benefit.plans and tuple(old) != tuple(new):
            form.warnings.append(f"The {benefit.phrase} rates were carried over, and nobody's price changed.")


class TierRow(FormPart):
    order = forms.IntegerField(label="Order", required=False, min_value=1, max_value=99)
    name = forms.CharField(label="Name", required=False, max_length=80)
    code = forms.SlugField(label="Code", required=False, max_length=40)
    partner = fields.yes_or_no("Spouse or partner")
    children = forms.IntegerField(label="Children", required=False, min_value=0, max_value=20)
    dependents = forms.IntegerField(label="Dependents in all", required=False, min_value=0, max_value=20)

    def __init__(self, parent: TablePart, name: str, stored: Any) -> None:
        super().__init__(parent, name, stored)
        self.initial = {"order": int(name) + 1, **stored} if stored else {}

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("name"):
            given["code"] = given.get("code") or code_for(given["name"])
        elif self.stored:
            given.clear()
        elif any(value not in (None, "") for value in given.values()):
            self.add_error("name", "Give the tier a name.")
        return given

    def pack(self, given: dict[str, Any]) -> Any:
        del given["order"]
        return Tier.model_validate(given).to_json()


class TiersTable(TablePart):
    def filled(self) -> list[FormPart]:
        return sorted(super().filled(), key=lambda part: part.cleaned_data["order"] or 100)


class TierListForm(RowForm[TierList]):
    set_once = unique = ["name"]

    class Meta(RowForm.Meta):
        model = TierList
        fields = ["name"]

    def build(self) -> None:
        help_text = (
            "A household is in the first tier that fits it. A number is an exact count, and a blank fits any. "
            "To remove a tier, clear its name."
        )
        self.table = self.parts["tiers"] = TiersTable(self, "tiers", self.instance.tiers, "Tiers", TierRow, help_text)

    def clean(self) -> dict[str, Any]:
        if self.table.is_valid() and not 0 < len(self.table.filled()) <= 30:
            self.table.add_error(None, "A list has from 1 to 30 tiers.")
        return super().clean()

    def write(self, edit: Edit) -> None:
        users = [each for each in self.year.benefits if each.tiers == self.instance.name]
        super().write(edit)
        carry_rates_over(self, edit, users, [Tier.model_validate(each) for each in self.instance.tiers])


@admin.register(TierList)
class TierListAdmin(PlanYearPartAdmin[TierList]):
    row_form = TierListForm
    section = "benefits"
    about = "For tiers that are not the usual two, three, four or five. Choose the list on a benefit's page."

    def new_part(self, request: HttpRequest, year: PlanYear) -> TierList:
        return TierList(plan_year=year, tiers=[each.to_json() for each in STANDARD_TIERS])
