from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from policy.admin.editing.forms import RowForm, Section
from policy.admin.editing.pages import CheckedAdmin
from policy.models import LegalCeilings
from policy.rules.ceilings import KNOWN_AFFORDABILITY, KNOWN_CEILINGS, Ceilings
from policy.rules.money import round_dollars

HDHP = ["hdhp_deductible_single", "hdhp_deductible_family", "hdhp_out_of_pocket_single", "hdhp_out_of_pocket_family"]


class CeilingsForm(RowForm[LegalCeilings]):
    set_once = ["year"]
    sections = [
        Section("", ["year"]),
        Section("HSA", ["hsa_limit_single", "hsa_limit_family", "hsa_catch_up"]),
        Section("What makes a plan HSA-eligible", HDHP),
        Section("FSAs", ["healthcare_fsa_limit", "dependent_care_limit", "dependent_care_separate_limit"]),
        Section("Affordable coverage", ["affordability_percent"]),
    ]

    class Meta(RowForm.Meta):
        model = LegalCeilings
        fields = list(Ceilings.model_fields)

    def build(self) -> None:
        latest = LegalCeilings.objects.first() if self.adding else None
        for name, field in self.fields.items():
            if name == "affordability_percent":
                known = KNOWN_AFFORDABILITY.get(self.instance.year)
                field.help_text = "The most of their pay that employee-only medical coverage may cost someone. " + (
                    f"Left blank, it is {known}." if known else "Leave it blank until the IRS announces it."
                )
            elif latest and name != "year":
                field.help_text = f"In {latest.year} it is {round_dollars(getattr(latest, name))}."

    def clean(self) -> dict[str, Any]:
        self.require_order("hsa_limit_single", "hsa_limit_family")
        self.require_order("hdhp_deductible_single", "hdhp_deductible_family")
        self.require_order("hdhp_deductible_single", "hdhp_out_of_pocket_single")
        self.require_order("hdhp_deductible_family", "hdhp_out_of_pocket_family")
        self.require_order("hdhp_out_of_pocket_single", "hdhp_out_of_pocket_family")
        self.require_order("dependent_care_separate_limit", "dependent_care_limit")
        return self.cleaned_data


def _money_column(name: str) -> Callable[[LegalCeilings], str]:
    @admin.display(description=getattr(LegalCeilings, name).field.verbose_name, ordering=name)
    def money(row: LegalCeilings) -> str:
        return round_dollars(getattr(row, name))

    return money


@admin.register(LegalCeilings)
class LegalCeilingsAdmin(CheckedAdmin[LegalCeilings]):
    row_form = CeilingsForm
    section = "year"
    about = (
        "The federal figures, in dollars a year. Confirm them against the IRS's announcements. "
        "Your own limits are on each account's page, and may be lower but never higher."
    )
    list_display = [
        "year",
        *map(_money_column, ("hsa_limit_single", "hsa_limit_family", "healthcare_fsa_limit", "dependent_care_limit")),
    ]

    def new_row(self, request: HttpRequest) -> LegalCeilings:
        year = request.GET.get("year", "")
        known = next((dict(each) for each in KNOWN_CEILINGS.values() if str(each.year) == year), {})
        return LegalCeilings(**known or {"year": year or None})

    def title(self, row: LegalCeilings) -> str:
        return str(row) if row.pk else "Add a year's legal ceilings"

    def has_delete_permission(self, request: HttpRequest, obj: LegalCeilings | None = None) -> bool:
        return False
