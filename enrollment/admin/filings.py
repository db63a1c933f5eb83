"""The files that a filing service makes the 1095-C from, and a COBRA administrator its notices."""

from itertools import islice
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import URLPattern

from enrollment.admin.base import ListAdmin, require
from enrollment.admin.downloads import csv_file
from enrollment.admin.exports import ExportForm
from enrollment.admin.money import YearForm
from enrollment.exports import aca, cobra, year_end
from enrollment.exports.roster import NoSuchCoverage
from enrollment.exports.unknown_costs import UnknownCosts
from enrollment.models import Filings
from policy.admin.base import DateInput
from policy.admin.waiting import in_the_background
from policy.models import Employer
from policy.rules.dates import month_end

LISTED = 200


class CobraForm(ExportForm):
    first = forms.DateField(label="Last covered day from", widget=DateInput)
    last = forms.DateField(label="To", widget=DateInput)
    field_order = ["first", "last"]

    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        today = Employer.load().today()
        self.initial = {"first": today.replace(day=1), "last": month_end(today)}


@admin.register(Filings)
class FilingsAdmin(ListAdmin[Filings]):
    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("aca/", self.aca_view, "filings_aca"),
            self.route("cobra/", self.cobra_view, "filings_cobra"),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_filings")
        context = {
            "year_form": YearForm(),
            "aca_notes": {year: list(aca.notes(year)) for year in year_end.calendar_years()},
            "cobra_form": CobraForm(),
            "cobra_notes": list(cobra.notes()),
        }
        return self.page(request, "filings", "ACA and COBRA files", **context | (extra_context or {}))

    @in_the_background("The ACA file")
    def aca_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_filings")
        form = YearForm(request.GET)
        if form.is_valid():
            year, for_excel = form.cleaned_data["year"], form.cleaned_data["for_excel"]
            try:
                return csv_file(f"aca-{year}", aca.AcaRow._fields, aca.rows(year), for_excel=for_excel)
            except NoSuchCoverage as error:
                form.add_error(None, str(error))
        return self.changelist_view(request, {"year_form": form})

    @in_the_background("The COBRA file")
    def cobra_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_filings")
        form = CobraForm(request.GET)
        context: dict[str, Any] = {"cobra_form": form}
        if form.is_valid():
            first, last, for_excel = (form.cleaned_data[name] for name in ("first", "last", "for_excel"))
            try:
                rows = cobra.rows(first, last)
            except NoSuchCoverage as error:
                form.add_error(None, str(error))
            else:
                if "download" in request.GET:
                    return csv_file(f"cobra-{first}-to-{last}", cobra.CobraRow._fields, rows, for_excel=for_excel)
                unknown = UnknownCosts()
                losses = list(islice(unknown.among(rows), LISTED))
                context |= {"losses": losses, "has_more": next(rows, None), "unknown_costs": unknown.message}
        return self.changelist_view(request, context)
