from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from policy.admin.base import PolicyAdmin
from policy.models import DeductionCode, Employer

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


class EmployerForm(forms.ModelForm[Employer]):
    time_zone = forms.ChoiceField(choices=time_zones, help_text=Employer._meta.get_field("time_zone").help_text)


@admin.register(Employer)
class EmployerAdmin(PolicyAdmin[Employer]):
    form = EmployerForm
    fields = ["name", "hr_email", "hr_phone", "time_zone"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:policy_employer_change", Employer.ID)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Employer | None = None) -> bool:
        return False


class DeductionCodeRowForm(forms.ModelForm[DeductionCode]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].widget.attrs["aria-label"] = f"Code for {self.instance.benefit}"
        self.fields["code"].help_text = ""


@admin.register(DeductionCode)
class DeductionCodeAdmin(PolicyAdmin[DeductionCode]):
    fields = ["benefit", "code"]
    list_display = ["benefit", "code"]
    list_editable = ["code"]
    set_once = ("benefit",)

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=DeductionCodeRowForm, **kwargs)

    def has_add_permission(self, request: HttpRequest) -> bool:
        # Every installation starts with one for each benefit.
        return False

    def has_delete_permission(self, request: HttpRequest, obj: DeductionCode | None = None) -> bool:
        return False
