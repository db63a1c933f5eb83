"""How far each version of a document has got, and the file that says who saw it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from enrollment.admin.base import ListAdmin, is_deleting_an_employee, require
from enrollment.admin.downloads import csv_file
from enrollment.admin.exports import ExportForm
from enrollment.exports import notices
from enrollment.models import NoticeReceipt
from policy import catalog as catalogs
from policy.models import Employer


class PlanYearForm(ExportForm):
    year = forms.TypedChoiceField(
        label="Plan year",
        coerce=int,
        choices=lambda: [(each, each) for each in notices.years()],
        error_messages={"invalid_choice": "There is no %(value)s plan year."},
    )
    field_order = ["year"]


@admin.register(NoticeReceipt)
class NoticeReceiptAdmin(ListAdmin[NoticeReceipt]):
    def has_delete_permission(self, request: HttpRequest, obj: NoticeReceipt | None = None) -> bool:
        return is_deleting_an_employee(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        require(request, "enrollment.view_noticereceipt")
        usual = catalogs.current().year_of_interest(Employer.load().today())
        form = PlanYearForm(request.GET or (usual and {"year": usual.year}))
        year = form.cleaned_data["year"] if form.is_valid() else None
        if year and "download" in request.GET:
            for_excel = form.cleaned_data["for_excel"]
            return csv_file(f"notices-{year}", notices.NoticeRow._fields, notices.rows(year), for_excel=for_excel)
        versions = notices.counted(year) if year else ()
        return self.page(request, "notices", "Notice receipts", form=form, year=year, versions=versions)
