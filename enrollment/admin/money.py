"""Premiums, account funding, earnings and W-2 figures."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.downloads import csv_file
from enrollment.admin.exports import ExportForm, PayrollForm
from enrollment.exports import accounts, earnings, premiums, roster, year_end
from enrollment.exports.unknown_costs import UnknownCosts
from enrollment.models import MoneyFiles
from enrollment.payroll import runs
from policy import catalog as catalogs
from policy.admin.waiting import in_the_background
from policy.audit.entries import name_of
from policy.models import Employer
from policy.rules.dates import add_months
from policy.rules.money import ZERO

BOXES = {
    "w2_box_10": "Box 10, dependent care",
    "w2_box_12_c": "Box 12 C, group-term life",
    "w2_box_12_w": "Box 12 W, HSA",
    "w2_box_12_dd": "Box 12 DD, health coverage",
    "other_imputed": "Other imputed income",
}


class MonthForm(ExportForm):
    month = forms.TypedChoiceField(coerce=date.fromisoformat)
    carrier = forms.ChoiceField(required=False)
    field_order = ["month", "carrier"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        years, today = catalogs.current().years.values(), Employer.load().today()
        months = sorted(add_months(each.starts_on, count) for each in years for count in range(12))
        self.fields["month"].choices = [(each.isoformat(), f"{each:%B %Y}") for each in months]  # type: ignore[attr-defined]
        self.initial["month"] = max((each for each in months if each <= today), default=min(months, default=None))
        self.carriers = [*{each.code: each.name for year in years for each in premiums.carriers_of(year)}.items()]
        self.fields["carrier"].choices = [("", "Every carrier"), *self.carriers]  # type: ignore[attr-defined]


class PayDateForm(PayrollForm):
    layout = None  # type: ignore[assignment]


class YearForm(ExportForm):
    year = forms.TypedChoiceField(label="Calendar year", coerce=int)
    field_order = ["year"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        years, today = year_end.calendar_years(), Employer.load().today()
        self.fields["year"].choices = [(each, each) for each in years]  # type: ignore[attr-defined]
        # W-2s are written in January.
        wanted = today.year - (today.month == 1)
        self.initial["year"] = min(years, key=lambda each: abs(each - wanted), default=None)


@admin.register(MoneyFiles)
class MoneyFilesAdmin(ListAdmin[MoneyFiles]):
    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("premiums/", self.premiums_view, "moneyfiles_premiums"),
            self.route("pay-date/", self.pay_date_view, "moneyfiles_pay_date"),
            self.route("year-end/", self.year_end_view, "moneyfiles_year_end"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_moneyfiles")
        context = {"month_form": MonthForm(), "pay_date_form": PayDateForm(), "year_form": YearForm()}
        return self.page(request, "money", "Premiums, accounts and W-2s", **context | (extra_context or {}))

    @in_the_background("A month's premiums")
    def premiums_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_moneyfiles")
        form, unknown, sums = MonthForm(request.GET), UnknownCosts(), None
        if form.is_valid():
            month, carrier = form.cleaned_data["month"], form.cleaned_data["carrier"]
            try:
                rows = premiums.rows(month, carrier)
            except roster.NoSuchCoverage as error:
                form.add_error("carrier", str(error))
            else:
                if "download" in request.GET:
                    return _file(f"premiums-{month:%Y-%m}", premiums.PremiumRow._fields, rows, form)
                sums = premiums.by_carrier(month, unknown.among(rows))
        return self.changelist_view(request, {"month_form": form, "sums": sums, "premiums_note": unknown.message})

    @in_the_background("A pay date's accounts or earnings")
    def pay_date_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_moneyfiles")
        form = PayDateForm(request.POST or None)
        if not form.is_valid():
            return self.changelist_view(request, {"pay_date_form": form})
        day = form.cleaned_data["pay_date"]
        if not ((run := runs.run_of(day)) and (run.exported_at or run.is_closed)):
            require(request, "enrollment.add_payrun")
            run = runs.export(day, name_of(staff(request))).run
        if "earnings" in request.POST:
            return _file(f"earnings-{day}", earnings.EarningsRow._fields, earnings.rows(day, runs.stored(run)), form)
        return _file(f"accounts-{day}", accounts.AccountRow._fields, accounts.rows(day, runs.stored(run)), form)

    @in_the_background("W-2 figures")
    def year_end_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_moneyfiles")
        form, unknown = YearForm(request.GET), UnknownCosts()
        if not form.is_valid():
            return self.changelist_view(request, {"year_form": form})
        year = form.cleaned_data["year"]
        if "download" in request.GET:
            return _file(f"year-end-{year}", year_end.YearEndRow._fields, year_end.rows(year), form)
        rows, boxes = list(unknown.among(year_end.rows(year))), []
        for name, label in BOXES.items():
            figures = [figure for row in rows if (figure := getattr(row, name)) != 0]
            boxes.append((label, len(figures), None if None in figures else sum(figures, ZERO)))
        notes = list(filter(None, [year_end.gap(year), unknown.message]))
        return self.changelist_view(request, {"year_form": form, "boxes": boxes, "year_notes": notes})


def _file(name: str, header: tuple[str, ...], rows: Iterable[Any], form: ExportForm) -> HttpResponseBase:
    return csv_file(name, header, rows, for_excel=form.cleaned_data["for_excel"])
