from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from policy.admin.imports import ImportingAdmin
from policy.audit import history
from policy.directory.census.providers import ProviderImporter
from policy.models import Plan, Provider
from policy.rules.codes import MEDICAL

MEDICAL_PLANS = (
    Plan.objects.filter(offering__benefit__code=MEDICAL)
    .select_related("offering__plan_year")
    .order_by("-offering__plan_year__year", "position", "id")
)


class ProviderForm(forms.ModelForm[Provider]):
    plans = forms.ModelMultipleChoiceField(
        MEDICAL_PLANS.all(),
        label="In network for",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if Provider.objects.filter(name__iexact=name).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("A provider already has this name. For a namesake, add an initial or a town.")
        return name


class NetworkFilter(admin.SimpleListFilter):
    title = "network"
    parameter_name = "plan"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        plans = MEDICAL_PLANS.all()
        return [(str(plan.pk), str(plan)) for plan in plans]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Provider]) -> QuerySet[Provider]:
        chosen = self.value() or ""
        return queryset.filter(plans=int(chosen)) if chosen in dict(self.lookup_choices) else queryset


@admin.register(Provider)
class ProviderAdmin(ImportingAdmin[Provider]):
    importer = ProviderImporter
    form = ProviderForm
    actions = ["delete_selected"]
    fields = ["name", "specialty", "plans"]
    list_display = ["name", "specialty", "networks"]
    list_filter = [NetworkFilter, "specialty"]
    search_fields = ["name", "specialty"]
    search_help_text = "Search by name or specialty."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Provider]:
        return super().get_queryset(request).prefetch_related("plans__offering__plan_year")

    @admin.display(description="in network for")
    def networks(self, provider: Provider) -> str:
        return ", ".join(str(plan) for plan in provider.plans.all()) or "None"

    def save_model(self, request: HttpRequest, obj: Provider, form: forms.ModelForm[Provider], change: bool) -> None:
        # Left alone, simple_history writes one entry for the row, one for networks left and one for networks joined.
        obj.skip_history_when_saving = True  # type: ignore[attr-defined]
        super().save_model(request, obj, form, change)

    def save_related(self, request: HttpRequest, form: forms.ModelForm[Provider], formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        if form.has_changed():
            history.record([form.instance], history.Cause(), added=not change)
