from datetime import date
from functools import partial
from itertools import groupby
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern

from enrollment.admin import payroll_setup
from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.downloads import csv_file
from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.exports import earnings, payroll, roster
from enrollment.models import Balance, Export, Layout, LifeEvent, PayRun
from enrollment.payroll import differences, runs
from policy import catalog as catalogs
from policy.admin.base import DateInput
from policy.admin.waiting import in_the_background
from policy.audit.entries import name_of
from policy.models import Employer
from policy.rules.codes import mid_sentence
from policy.rules.dates import long_date

RECENT_RUNS = 6
CLOSING = "Closing past pay dates"


def must_close(request: HttpRequest) -> bool:
    """The daily run has usually done it, but not on the day that an employer moves in."""
    return runs.is_behind(Employer.load().today())


class ExportForm(forms.Form):
    for_excel = forms.BooleanField(label="I will open it in Excel", required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s", label_suffix="")


class PayrollForm(ExportForm):
    pay_date = forms.TypedChoiceField(
        coerce=date.fromisoformat, error_messages={"invalid_choice": "%(value)s is not a pay date."}
    )
    layout = forms.ModelChoiceField(Layout.objects.all(), required=False, empty_label=payroll.STANDARD.name)
    field_order = ["pay_date", "layout"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        schedules, today = catalogs.current().pay_dates, Employer.load().today()
        paid = {day: dict.fromkeys(mid_sentence(each.name) for each in own) for day, own in schedules.items()}
        # A closed run outlives a change to the calendar.
        labels = {
            day: long_date(day) for day in PayRun.objects.filter(is_closed=True).values_list("pay_date", flat=True)
        }
        labels |= {day: f"{long_date(day)} ({', '.join(names)})" for day, names in paid.items()}
        days = sorted(labels)
        self.fields["pay_date"].choices = [  # type: ignore[attr-defined]
            (year, [(day.isoformat(), labels[day]) for day in own]) for year, own in groupby(days, lambda day: day.year)
        ]
        self.initial["pay_date"] = next((day for day in days if day >= today), max(days, default=None))

    def clean_layout(self) -> Layout:
        layout: Layout = self.cleaned_data["layout"] or payroll.STANDARD
        try:
            payroll.columns_of(layout.columns)
        except payroll.BadLayout as error:
            raise forms.ValidationError(str(error)) from error
        return layout


class RosterForm(ExportForm):
    as_of = forms.DateField(label="Covered on", widget=DateInput)
    carriers = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    only = forms.MultipleChoiceField(
        label="Plans",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Check a carrier's own, so that it sees nobody else's members.",
    )
    everyone = forms.BooleanField(label="Every carrier's members, for our own use", required=False)
    field_order = ["as_of", "carriers", "only", "everyone"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        seasons = Season.all()
        plans = {name: label for each in seasons for name, label in roster.plans_in(each.plan_year).items()}
        self.fields["only"].choices = plans.items()  # type: ignore[attr-defined]
        if carriers := {name: label for each in seasons for name, label in roster.carriers_in(each.plan_year).items()}:
            self.fields["carriers"].choices = carriers.items()  # type: ignore[attr-defined]
        else:
            del self.fields["carriers"]
        live = (each.coverage_day for each in seasons if each.today <= each.plan_year.ends_on)
        self.initial["as_of"] = min(live, default=None)

    @property
    def wanted(self) -> list[str]:
        return [*self.cleaned_data.get("carriers", ()), *self.cleaned_data.get("only", ())]

    def clean(self) -> None:
        if not self.errors and bool(self.wanted) == self.cleaned_data["everyone"]:
            raise forms.ValidationError("Which carrier is it for? Check its name or its plans, or else every carrier.")


@admin.register(Export)
class ExportAdmin(ListAdmin[Export]):
    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("payroll/", self.payroll_view, "export_payroll"),
            self.route("settings/", partial(payroll_setup.settings_view, self), "export_settings"),
            self.route("roster/", self.roster_view, "export_roster"),
        ]

    @in_the_background(CLOSING, when=must_close)
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_export")
        runs.close(Employer.load().today())
        context = {
            "payroll_form": PayrollForm(),
            "roster_form": RosterForm(),
            "recent_runs": PayRun.objects.current()[:RECENT_RUNS],
            "people_owing": Balance.objects.filter(amount__gt=0).count(),
            "people_owed": Balance.objects.filter(amount__lt=0).count(),
            "cap": catalogs.current().deduction_cap,
            "events_waiting": LifeEvent.objects.waiting().count(),
        }
        return self.page(request, "exports", "Payroll and carrier files", **context | (extra_context or {}))

    @in_the_background("A payroll file")
    def payroll_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_export")
        asked = request.POST or request.GET
        form = PayrollForm(asked)
        if not form.is_valid():
            return self.changelist_view(request, {"payroll_form": form})
        day, layout, for_excel = (form.cleaned_data[name] for name in ("pay_date", "layout", "for_excel"))
        runs.close(Employer.load().today())
        run = runs.run_of(day)
        if "totals" in asked:
            totals = payroll.Totals.of(runs.stored(run) if run else runs.preview(day))
            return self.changelist_view(request, {"payroll_form": form, "totals": totals, "run": run})

        if run is None or "reissue" in request.POST:
            require(request, "enrollment.add_payrun")
            run = runs.export(day, name_of(staff(request))).run
        elif not (run.is_closed or "again" in asked or "earnings" in asked) and any(
            differences.between(run, runs.preview(day))
        ):
            query = {"compare": "", "layout": layout.pk or "", "for_excel": "on" if for_excel else ""}
            return redirect(admin_url("enrollment_payrun_change", run.pk, **query))
        if "earnings" in asked:
            rows = earnings.rows(day, runs.stored(run))
            return csv_file(f"earnings-{day}", earnings.EarningsRow._fields, rows, for_excel=for_excel)
        cells = payroll.cells(day, runs.stored(run), layout)
        return csv_file(f"payroll-{day}", payroll.header(layout), cells, for_excel=for_excel)

    @in_the_background("A carrier roster")
    def roster_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_export")
        form = RosterForm(request.GET)
        if form.is_valid():
            day, for_excel = form.cleaned_data["as_of"], form.cleaned_data["for_excel"]
            try:
                rows = roster.rows(day, form.wanted)
            except roster.NoSuchCoverage as error:
                form.add_error(None, str(error))
            else:
                return csv_file(f"roster-{day}", roster.RosterRow._fields, rows, for_excel=for_excel)
        return self.changelist_view(request, {"roster_form": form})
