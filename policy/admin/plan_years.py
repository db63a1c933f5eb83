from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from policy.admin.base import PolicyAdmin
from policy.admin.plan_year_forms import CopyForm, PlanYearForm
from policy.admin.warnings import warn_of_missing_ceilings, warn_of_old_prices
from policy.models import Employee, LegalCeilings, PlanYear
from policy.rules.codes import Benefit, Frequency, Status
from policy.rules.money import round_dollars
from policy.setup import calendars, ceilings, rollover, usage


@admin.register(PlanYear)
class PlanYearAdmin(PolicyAdmin[PlanYear]):
    form = PlanYearForm
    set_once = ("year",)
    list_display = ["year", "enrollment_opens", "enrollment_closes", "plan_count", "has_ceilings", "next_year"]
    fieldsets = [
        (None, {"fields": ["year", "enrollment_opens", "enrollment_closes", "default_election"]}),
        (
            "Account limits, in dollars a year",
            {"fields": ceilings.LIMITS, "description": "You may set less than the legal ceiling, never more."},
        ),
        ("Supplemental life", {"fields": ["life_max_multiple", "life_guaranteed_multiple", "life_rate_per_thousand"]}),
        (
            "Who may enroll, and when",
            {
                "fields": [
                    "minimum_hours",
                    "new_hire_days",
                    "life_event_days",
                    "medicaid_days",
                    "child_age_limit",
                    "keeps_disabled_children",
                ]
            },
        ),
        (
            "Cost estimates, in dollars",
            {
                "fields": ["care_cost_low", "care_cost_moderate", "care_cost_high"],
                "description": "Used only to compare medical plans for an employee.",
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PlanYear]:
        years: QuerySet[PlanYear] = super().get_queryset(request)
        return years.annotate(
            plan_count=Count("plans"),
            has_ceilings=Exists(LegalCeilings.objects.filter(year=OuterRef("year"))),
            has_next=Exists(PlanYear.objects.filter(year=OuterRef("year") + 1)),
        )

    @admin.display(description="plans")
    def plan_count(self, row: Any) -> int:
        return int(row.plan_count)

    @admin.display(description="checked against legal ceilings", boolean=True)
    def has_ceilings(self, row: Any) -> bool:
        return bool(row.has_ceilings)

    @admin.display(description="next year")
    def next_year(self, row: Any) -> str | None:
        url = reverse("admin:policy_planyear_copy", args=[row.pk])
        return None if row.has_next else format_html('<a href="{}">Copy into {}</a>', url, row.year + 1)

    def has_delete_permission(self, request: HttpRequest, obj: PlanYear | None = None) -> bool:
        closed = obj and obj.pay_calendars.filter(dates__date__lt=calendars.first_open_day()).exists()
        return super().has_delete_permission(request, obj) and not (closed or (obj and obj.records.exists()))

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := kwargs.get("obj"):
            legal = ceilings.on_file(row.year)
            if legal is None:
                warn_of_missing_ceilings(request, row.year)
            for name, field in context["adminform"].form.fields.items():
                if legal and name in ceilings.LIMITS:
                    field.help_text += f" The legal ceiling is {round_dollars(getattr(legal, name))}."
            context["uncovered_frequencies"] = _frequencies_without_a_calendar(row)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: PlanYear, form: forms.ModelForm[PlanYear], change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj.enrollment_closes.year == obj.year and "enrollment_closes" in form.changed_data:
            messages.warning(request, "Open enrollment closes after January 1, so late elections will be backdated.")
        if "life_rate_per_thousand" in form.changed_data:
            warn_of_old_prices(request, usage.people_with_life_coverage(obj), Benefit.LIFE.phrase)

    def response_add(self, request: HttpRequest, obj: PlanYear, post_url_continue: str | None = None) -> HttpResponse:
        messages.success(request, f"The {obj} plan year was added. Now add its plans and pay calendars.")
        return redirect("admin:policy_planyear_change", obj.pk)

    def response_post_save_change(self, request: HttpRequest, obj: PlanYear) -> Any:
        if not ceilings.on_file(obj.year):
            warn_of_missing_ceilings(request, obj.year)
        return super().response_post_save_change(request, obj)

    def get_urls(self) -> list[URLPattern]:
        return [self.extra_url("<int:pk>/copy/", self.copy_view, "planyear_copy"), *super().get_urls()]

    def copy_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, "add_planyear", "add_plan", "add_paycalendar")
        source = self.find(request, pk)
        if existing := PlanYear.objects.filter(year=source.year + 1).first():
            messages.error(request, f"There is already a {existing} plan year, so nothing was copied.")
            return redirect("admin:policy_planyear_change", existing.pk)
        form = CopyForm(source, request.POST if request.method == "POST" else None)
        if not form.is_valid():
            title = f"Copy {source} into {form.year}"
            return self.page(request, "planyear/copy", title, form=form, source=source, plans=source.plans.all())
        copy = rollover.copy_into_next_year(source, **form.cleaned_data)
        messages.success(request, f"{source} was copied into {form.year}. Now check its limits, rates and pay dates.")
        for warning in copy.warnings:
            messages.warning(request, warning)
        return redirect("admin:policy_planyear_change", copy.plan_year.pk)


def _frequencies_without_a_calendar(plan_year: PlanYear) -> list[Frequency]:
    staff = Employee.objects.exclude(status=Status.TERMINATED)
    without = staff.exclude(pay_frequency__in=plan_year.pay_calendars.values("frequency"))
    return [Frequency(each) for each in without.order_by().values_list("pay_frequency", flat=True).distinct()]
