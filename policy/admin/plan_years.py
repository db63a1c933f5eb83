"""The Set-up page, a plan year's own settings, and what is done to a whole year."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from policy import catalog, rollover
from policy.admin import overview, plan_files, samples
from policy.admin.base import DateInput
from policy.admin.editing.forms import RowForm, Section
from policy.admin.editing.pages import WORKING_YEAR, CheckedAdmin, notices, working_year
from policy.models import Employer, LegalCeilings, PlanYear
from policy.rules.catalog import YearSettings
from policy.setup import affordability, checklist, edits
from policy.setup.checked import RefusedEdit, checked
from policy.setup.places import setup_url, url, url_of

#: A plan file sets, and shows, all of these.
IN_A_FILE = (
    *("planyear", "employeeclass", "fact", "startrule", "paycalendar", "tierlist", "offering", "plan", "adjustment"),
    *("carrier", "legalceilings", "provider", "answer"),
)
#: The steps of set-up that someone who may read only the plans cannot open.
NOT_OF_PLANS = {"employer": "policy.view_employer", "people": "policy.view_employee", "preview": "policy.view_employee"}
LAST_YEAR = 2200


class PlanYearForm(RowForm[PlanYear]):
    set_once = ["year"]
    sections = [
        Section("Dates", ["year", "start_month", "enrollment_opens", "enrollment_closes", "default_election"]),
        Section("Who may enroll", ["minimum_hours", "child_age_limit", "keeps_disabled_children"]),
        Section("New hires and life events", ["new_hire_days", "life_event_days", "medicaid_days", "life_event_start"]),
        Section(
            "Cost estimates, in dollars",
            ["care_cost_low", "care_cost_moderate", "care_cost_high"],
            "Used only to compare medical plans for an employee.",
            folded=True,
        ),
    ]

    class Meta(RowForm.Meta):
        model = PlanYear
        fields = ["year", "start_month", *(name for name in YearSettings.model_fields if name != "starts_on")]

    def clean(self) -> dict[str, Any]:
        if not self.adding and "start_month" in self.changed_data and self.instance.pay_calendars.exists():
            self.add_error("start_month", "Its pay calendars would have the wrong dates. Delete them first.")
        return self.cleaned_data


class CopyForm(forms.Form):
    enrollment_opens = forms.DateField(label="Open enrollment opens", widget=DateInput)
    enrollment_closes = forms.DateField(label="Open enrollment closes", widget=DateInput)

    def __init__(self, source: PlanYear, data: Any) -> None:
        self.year = source.year + 1
        super().__init__(data, initial={name: _a_year_after(getattr(source, name)) for name in self.base_fields})

    def clean(self) -> None:
        if self.year >= LAST_YEAR:
            raise forms.ValidationError(f"A plan year must end before {LAST_YEAR}.")
        for name, day in list(self.cleaned_data.items()):
            if abs(day.year - self.year) > 1:
                self.add_error(name, f"Open enrollment for {self.year} must be within a year of its start.")


def _a_year_after(day: date) -> date:
    return date(day.year + 1, day.month, min(day.day, 28) if day.month == 2 else day.day)


@admin.register(PlanYear)
class PlanYearAdmin(CheckedAdmin[PlanYear]):
    row_form = PlanYearForm

    def get_urls(self) -> list[URLPattern]:
        return [
            self.extra_url("import/", self.import_view, "planyear_import"),
            self.extra_url("<int:pk>/export/", self.export_view, "planyear_export"),
            self.extra_url("<int:pk>/quote/", self.quote_view, "planyear_quote"),
            self.extra_url("<int:pk>/copy/", self.copy_view, "planyear_copy"),
            self.extra_url("<int:pk>/affordability/", self.affordability_view, "planyear_affordability"),
            *super().get_urls(),
        ]

    def year_of(self, request: HttpRequest, row: Any) -> PlanYear | None:
        return row if row.pk else None

    def new_row(self, request: HttpRequest) -> PlanYear:
        if latest := PlanYear.objects.first():
            return PlanYear(year=latest.year + 1, start_month=latest.start_month)
        return PlanYear(year=Employer.load().today().year + 1)

    def title(self, row: PlanYear) -> str:
        return f"The {row} plan year" if row.pk else "Add a plan year"

    def has_delete_permission(self, request: HttpRequest, obj: PlanYear | None = None) -> bool:
        closed = obj and obj.pay_calendars.filter(dates__date__lt=edits.first_open_day()).exists()
        return super().has_delete_permission(request, obj) and not (closed or (obj and obj.records.exists()))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        row, years = working_year(request), catalog.current().years
        if row and request.session.get(WORKING_YEAR) != row.year:
            request.session[WORKING_YEAR] = row.year
        hidden = {key for key, permission in NOT_OF_PLANS.items() if not request.user.has_perm(permission)}
        steps = [each for each in checklist.steps(years[row.year] if row else None) if each.key not in hidden]
        return self.page(
            request,
            "planyear/setup",
            f"Set-up for {row}" if row else "Set-up",
            year=row,
            years=list(years),
            may_copy=row and row.year + 1 not in years,
            employer=Employer.load(),
            steps={each.key: each for each in steps},
            next_step=next((x for x in steps if not x.done and (not x.optional or x is steps[-1])), None),
            **(overview.context(row, names_people=request.user.has_perm("policy.view_employee")) if row else {}),
        )

    def import_view(self, request: HttpRequest) -> HttpResponse:
        self.require(
            request, "change_employer", *(f"{verb}_{name}" for name in IN_A_FILE for verb in ("add", "change"))
        )
        outcome = plan_files.upload(request)
        if isinstance(outcome, HttpResponse):
            return outcome
        return self.page(request, "planyear/import", "Upload a plan file", home=url("planyear_changelist"), **outcome)

    def export_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, *(f"view_{name}" for name in IN_A_FILE))
        return plan_files.download(self.find(request, pk).year)

    def quote_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, "view_planyear", "view_plan")
        row = self.find(request, pk)
        sample = samples.SampleForm(catalog.current().years[row.year], request.GET)
        choices, prices = samples.price_year(sample, request.GET)
        context = {"year": row, "home": setup_url(row.year), "sample": sample, "choices": choices, "prices": prices}
        return self.page(request, "planyear/quote", "Price a sample employee", **context)

    def affordability_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, "view_planyear", "view_employee")
        row, current = self.find(request, pk), catalog.current()
        plan_year, ceilings = current.years[row.year], LegalCeilings.objects.filter(year=row.year).first()
        found = None if row.year in current.unready else affordability.people(plan_year)
        return self.page(
            request,
            "planyear/affordability",
            f"Affordability in {row}",
            year=row,
            home=setup_url(row.year),
            percent=plan_year.affordability_percent,
            ceilings_url=url_of(ceilings) if ceilings else url("legalceilings_add", year=row.year),
            people=found and Paginator(found, self.list_per_page).get_page(request.GET.get("page")),
            most_over=found and found[0].over_by,
        )

    def copy_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        self.require(request, "add_planyear", "add_offering", "add_plan", "add_paycalendar")
        source = self.find(request, pk)
        if existing := PlanYear.objects.filter(year=source.year + 1).first():
            messages.error(request, f"There is already a {existing} plan year, so nothing was copied.")
            return redirect(setup_url(existing.year))
        form = CopyForm(source, request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                with checked():
                    copy = rollover.copy_into_next_year(source, **form.cleaned_data)
            except RefusedEdit as refused:
                for each in notices(refused.found):
                    form.add_error(None, f"{each.where}: {each.cause}")
            else:
                messages.success(request, f"{source} was copied into {form.year}. Now check its rates and pay dates.")
                for warning in copy.warnings:
                    messages.warning(request, warning)
                return redirect(setup_url(form.year))
        benefits = catalog.current().years[source.year].benefits
        context = {"form": form, "year": source, "home": setup_url(source.year), "benefits": benefits}
        return self.page(request, "planyear/copy", f"Copy {source} into {form.year}", **context)
