from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from policy import catalog
from policy.admin.editing.fields import ONE_LINE
from policy.admin.editing.forms import RowForm
from policy.admin.editing.pages import CheckedAdmin, notices, tell
from policy.models import DeductionCode, Employer
from policy.rules.consent import STANDARD_AGREEMENT, as_shown
from policy.setup.checked import checked
from policy.setup.places import url

US_ZONES = {
    "America/New_York": "Eastern",
    "America/Chicago": "Central",
    "America/Denver": "Mountain",
    "America/Phoenix": "Arizona",
    "America/Los_Angeles": "Pacific",
    "America/Anchorage": "Alaska",
    "Pacific/Honolulu": "Hawaii",
}


def time_zones() -> list[tuple[str, list[tuple[str, str]]]]:
    others = sorted(available_timezones() - US_ZONES.keys())
    return [("United States", list(US_ZONES.items())), ("Elsewhere", [(name, name) for name in others])]


class EmployerForm(RowForm[Employer]):
    time_zone = forms.ChoiceField(choices=time_zones, help_text=Employer._meta.get_field("time_zone").help_text)
    agreement = forms.CharField(
        label="Salary-reduction agreement",
        required=False,
        max_length=4000,
        widget=forms.Textarea({"rows": 7}),
        help_text="Plain text that stands above Submit. Each record keeps the words that were shown, so an edit "
        "changes no earlier one. Clear it to go back to the standard wording.",
    )

    class Meta(RowForm.Meta):
        model = Employer
        fields = ["name", "hr_email", "hr_phone", "time_zone", "tax_id", "keeps_ssns", "agreement"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["agreement"] = self.instance.agreement or STANDARD_AGREEMENT

    def clean_agreement(self) -> str:
        words = as_shown(self.cleaned_data["agreement"])
        return "" if words == STANDARD_AGREEMENT else words


@admin.register(Employer)
class EmployerAdmin(CheckedAdmin[Employer]):
    row_form = EmployerForm

    def title(self, row: Employer) -> str:
        return "Your company"

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:policy_employer_change", Employer.ID)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Employer | None = None) -> bool:
        return False


def _deducted_for(row: DeductionCode) -> str:
    return catalog.current().name_of(row.benefit)


class DeductionCodeForm(RowForm[DeductionCode]):
    class Meta(RowForm.Meta):
        model = DeductionCode
        fields = ["code"]


class DeductionCodeListForm(forms.ModelForm[DeductionCode]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["aria-label"] = f"Code for {_deducted_for(self.instance)}"
        self.fields["code"].help_text = ""
        self.fields["code"].validators.append(ONE_LINE)


@admin.register(DeductionCode)
class DeductionCodeAdmin(CheckedAdmin[DeductionCode]):
    row_form = DeductionCodeForm
    list_display = ["deducted_for", "code"]
    list_editable = ["code"]

    @admin.display(description="deducted for")
    def deducted_for(self, row: DeductionCode) -> str:
        return _deducted_for(row)

    def title(self, row: DeductionCode) -> str:
        return f"Deduction code for {_deducted_for(row)}"

    def home(self, request: HttpRequest, row: DeductionCode) -> str:
        return url("deductioncode_changelist")

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=DeductionCodeListForm, **kwargs)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.method != "POST":
            return super().changelist_view(request, extra_context)
        # A code can be warned of, but never refused.
        with checked() as edit:
            response = super().changelist_view(request, extra_context)
        tell(request, notices(edit.warnings))
        return response

    def has_add_permission(self, request: HttpRequest) -> bool:
        # Each benefit gets one when it is added.
        return False

    def has_delete_permission(self, request: HttpRequest, obj: DeductionCode | None = None) -> bool:
        return False
