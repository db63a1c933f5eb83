from datetime import date
from itertools import groupby
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern

from enrollment.admin.base import ListAdmin, require
from enrollment.admin.downloads import csv_file
from enrollment.dashboard.progress import Season
from enrollment.exports import earnings, payday, payroll, roster
from enrollment.models import Export, LifeEvent
from policy import catalog as catalogs
from policy.admin.base import DateInput
from policy.models import Employer
from policy.rules.codes import mid_sentence
from policy.rules.dates import long_date


class ExportForm(forms.Form):
    for_excel = forms.BooleanField(label="I will open it in Excel", required=False)

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__}-%s", label_suffix="")


class PayrollForm(ExportForm):
    pay_date = forms.TypedChoiceField(
        coerce=date.fromisoformat, error_messages={"invalid_choice": "%(value)s is not a pay date."}
    )
    field_order = ["pay_date"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        days, today = payday.pay_dates(catalogs.current()), Employer.load().today()
        paid = {day: dict.fromkeys(mid_sentence(each.name) for each in own) for day, own in days.items()}
        labels = {day: f"{long_date(day)} ({', '.join(names)})" for day, names in paid.items()}
        self.fields["pay_date"].choices = [  # type: ignore[attr-defined]
            (year, [(day.isoformat(), labels[day]) for day in own]) for year, own in groupby(days, lambda day: day.year)
        ]
        self.initial["pay_date"] = next((day for day in days if day >= today), max(days, default=None))


class RosterForm(ExportForm):
    as_of = forms.DateField(label="Covered on", widget=DateInput)
    carriers = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)
    only = forms.MultipleChoiceField(
        label="Plans",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Check a carrier's own, so that it sees nobody else's members. With none checked, you get all.",
    )
    field_order = ["as_of", "carriers", "only"]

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


@admin.register(Export)
class ExportAdmin(ListAdmin[Export]):
    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("payroll/", self.payroll_view, "export_payroll"),
            self.route("roster/", self.roster_view, "export_roster"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_export")
        adjustments = (each for year in catalogs.current().years.values() for each in year.adjustments)
        context = {
            "payroll_form": PayrollForm(),
            "roster_form": RosterForm(),
            "pays_cash": any(each.rate < 0 and not each.toward for each in adjustments),
            "events_waiting": LifeEvent.objects.waiting().count(),
        }
        return self.page(request, "exports", "Payroll and carrier files", **context | (extra_context or {}))

    def payroll_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_export")
        form = PayrollForm(request.GET)
        if not form.is_valid():
            return self.changelist_view(request, {"payroll_form": form})
        day, for_excel = form.cleaned_data["pay_date"], form.cleaned_data["for_excel"]
        if "earnings" in request.GET:
            return csv_file(f"earnings-{day}", earnings.EarningsRow._fields, earnings.rows(day), for_excel=for_excel)
        if "totals" in request.GET:
            totals = payroll.Totals.of(payroll.rows(day))
            is_closed = day < Employer.load().today()
            return self.changelist_view(request, {"payroll_form": form, "totals": totals, "is_closed": is_closed})
        return csv_file(f"payroll-{day}", payroll.PayrollRow._fields, payroll.rows(day), for_excel=for_excel)

    def roster_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_export")
        form = RosterForm(request.GET)
        if form.is_valid():
            day, for_excel = form.cleaned_data["as_of"], form.cleaned_data["for_excel"]
            try:
                rows = roster.rows(day, [*form.cleaned_data.get("carriers", ()), *form.cleaned_data["only"]])
            except roster.NoSuchCoverage as error:
                form.add_error(None, str(error))
            else:
                return csv_file(f"roster-{day}", roster.RosterRow._fields, rows, for_excel=for_excel)
        return self.changelist_view(request, {"roster_form": form})
