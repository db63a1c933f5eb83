from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Field
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from policy.admin.base import PolicyAdmin
from policy.admin.columns import money_column
from policy.admin.plan_forms import COST_SHARING, RATES, BenefitForm, PlanForm
from policy.admin.warnings import warn_of_missing_ceilings, warn_of_old_prices
from policy.models import Plan, PlanYear
from policy.models.plans import PLAN_BENEFITS
from policy.rules.codes import DISABILITY, Benefit
from policy.setup import ceilings, usage

TERMS: dict[str, list[tuple[str, list[str]]]] = {
    Benefit.MEDICAL: [
        ("Cost of care", [*COST_SHARING, "coinsurance_percent", "prescriptions", "out_of_network"]),
        ("HSA", ["hsa_eligible", "hsa_deposit_single", "hsa_deposit_family"]),
    ],
    Benefit.DENTAL: [("What it pays", ["annual_maximum", "orthodontia_percent", "orthodontia_maximum"])],
}


@admin.register(Plan)
class PlanAdmin(PolicyAdmin[Plan]):
    form = PlanForm
    set_once = ("plan_year", "benefit")
    list_display = ["name", "plan_year", *(money_column(Plan, name) for name in RATES), "offered"]
    list_filter = ["plan_year", "benefit", "retired"]
    list_select_related = ["plan_year"]
    ordering = ["-plan_year__year", "id"]
    search_fields = ["name", "code", "aliases"]
    search_help_text = "Search by name or code."

    @admin.display(boolean=True, ordering="retired")
    def offered(self, plan: Plan) -> bool:
        return not plan.retired

    def get_fieldsets(self, request: HttpRequest, obj: Plan | None = None) -> Any:
        benefit = obj.benefit if obj else _chosen_benefit(request)
        rates = {
            "fields": RATES[:1] if benefit in DISABILITY else RATES,
            "description": "The employee's share, in dollars a month. Paycheck amounts are worked out from these.",
        }
        return [
            (None, {"fields": ["plan_year", "benefit", "name", "code", "retired"]}),
            ("Rates", rates),
            *((title, {"fields": names}) for title, names in TERMS.get(benefit, [])),
            ("For the chat", {"fields": ["summary", "aliases", "document_url"]}),
        ]

    def formfield_for_choice_field(self, db_field: "Field[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        chosen = [(value, label) for value, label in PLAN_BENEFITS if value == _chosen_benefit(request)]
        return super().formfield_for_choice_field(db_field, request, **kwargs, choices=chosen)

    def get_readonly_fields(self, request: HttpRequest, obj: Plan | None = None) -> list[str]:
        in_use = obj and obj.record_uses.exists()
        return [*super().get_readonly_fields(request, obj), *(["code"] if in_use else [])]

    def get_prepopulated_fields(self, request: HttpRequest, obj: Plan | None = None) -> dict[str, Any]:
        return {} if obj else {"code": ["name"]}

    def has_delete_permission(self, request: HttpRequest, obj: Plan | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.record_uses.exists())

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> HttpResponse:
        self.require(request, "add_plan")
        if not PlanYear.objects.exists():
            messages.info(request, "Every plan belongs to a plan year, so add the year first.")
            return redirect("admin:policy_planyear_add")
        if not _chosen_benefit(request):
            return self.page(request, "plan/choose_benefit", "Add plan", form=BenefitForm())
        return super().add_view(request, form_url, extra_context)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if plan := kwargs.get("obj"):
            context["people"] = usage.people_with_records_of(plan)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Plan, form: forms.ModelForm[Plan], change: bool) -> None:
        super().save_model(request, obj, form, change)
        if set(form.changed_data) & {*RATES, "hsa_deposit_single", "hsa_deposit_family"}:
            warn_of_old_prices(request, usage.people_with_records_of(obj), obj.name)
        if obj.hsa_eligible and not ceilings.on_file(obj.plan_year.year):
            warn_of_missing_ceilings(request, obj.plan_year.year)


def _chosen_benefit(request: HttpRequest) -> str:
    benefit = request.POST.get("benefit") or request.GET.get("benefit", "")
    return benefit if benefit in dict(PLAN_BENEFITS) else ""
