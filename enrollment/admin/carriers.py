from itertools import islice
from tempfile import TemporaryFile
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils.decorators import method_decorator
from django.views.decorators.debug import sensitive_post_parameters

from enrollment.admin.base import DetailAdmin, require, staff
from enrollment.admin.downloads import csv_file
from enrollment.exports.carriers import files, making, x12
from enrollment.exports.carriers.changes import Action
from enrollment.exports.carriers.gaps import Gap
from enrollment.models import CarrierFile
from enrollment.views.details_form import HouseholdForm
from policy import catalog as catalogs
from policy.admin import jobs
from policy.admin.base import DateInput
from policy.audit.entries import name_of
from policy.models import Carrier, Employee, Employer, Ssn

MOST_GAPS_SHOWN = 100
EXPORT_SSNS = "policy.export_ssn"
LIST = "admin:enrollment_carrierfile_changelist"
COUNTED = {
    Action.ADD: "Added",
    Action.CHANGE: "Changed",
    Action.END: "Ended",
    Action.REINSTATE: "Reinstated",
    Action.SAME: "The same",
}


class FileForm(forms.Form):
    carrier = forms.ModelChoiceField(Carrier.objects.all(), empty_label=None)
    format = forms.ChoiceField(choices=CarrierFile.Format.choices)
    members = forms.ChoiceField(
        choices={"full": "Everyone (a full file)", "changes": "Only what has changed since the last file sent"},
        initial="full",
    )
    as_of = forms.DateField(widget=DateInput, initial=lambda: Employer.load().today())


@admin.register(CarrierFile)
class CarrierFileAdmin(DetailAdmin[CarrierFile]):
    def get_queryset(self, request: HttpRequest) -> QuerySet[CarrierFile]:
        return CarrierFile.objects.select_related("carrier", "follows__carrier")

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("household/<int:pk>/", self.household_view, "carrierfile_household")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_carrierfile")
        employer, form = Employer.load(), FileForm(request.POST or None, label_suffix="")
        if "forget" in request.POST:
            require(request, "policy.change_employer")
            if not employer.keeps_ssns:
                files.forget_ssns()
                messages.success(request, "Every Social Security number is deleted.")
            return redirect(LIST)
        if form.is_valid():
            require(request, "enrollment.add_carrierfile")
            try:
                return self._make(request, form.cleaned_data)
            except files.NoFile as error:
                form.add_error(None, str(error))
        made = self.get_queryset(request).filter(counts__isnull=False)
        return self.page(
            request,
            "carrier_files",
            "Carrier files",
            form=form,
            carriers=Carrier.objects.all(),
            keeps_ssns=employer.keeps_ssns,
            unused_ssns=0 if employer.keeps_ssns else Ssn.objects.count(),
            page=Paginator(made, self.list_per_page).get_page(request.GET.get("page")),
        )

    def _make(self, request: HttpRequest, given: dict[str, Any]) -> HttpResponse:
        job = making.start(
            given["carrier"],
            given["format"],
            given["as_of"],
            changes_only=given["members"] == "changes",
            with_ssns=request.user.has_perm(EXPORT_SSNS),
            by=name_of(staff(request)),
            user=staff(request),
        )
        return jobs.follow(request, job)

    def detail(self, request: HttpRequest, row: CarrierFile) -> Any:
        if "gaps" in request.GET:
            gaps = (gap[1:] for gap in files.gaps_in(row))
            return csv_file(f"missing-{row.carrier.code}-{row.as_of}", Gap._fields[1:], gaps)
        if "download" in request.POST and row.members:
            return self._download(request, row)
        if "sent" in request.POST:
            require(request, "enrollment.add_carrierfile")
            try:
                files.mark_sent(row, name_of(staff(request)))
                messages.success(request, f"It is marked as sent. {row.carrier}'s next file starts from this one.")
            except files.NoFile as error:
                messages.error(request, str(error))
            return redirect(row)
        found = files.gaps_in(row)
        shown = list(islice(found, MOST_GAPS_SHOWN))
        left_out = making.benefits_of(row.carrier) - x12.LINES.keys() if row.format == row.Format.X12 else ()
        return self.page(
            request,
            "carrier_file",
            str(row),
            file=row,
            counts=[(label, row.counts[each]) for each, label in COUNTED.items() if each in (row.counts or ())],
            gaps=shown,
            gap_count=len(shown) + sum(1 for _ in found),
            left_out=sorted(map(catalogs.current().name_of, left_out)),
            keeps_ssns=Employer.load().keeps_ssns,
        )

    def _download(self, request: HttpRequest, row: CarrierFile) -> HttpResponseBase:
        """The whole file is written before any is sent, so a failure can never pass for a short one."""
        taken_by = name_of(staff(request)) if request.user.has_perm(EXPORT_SSNS) else None
        file = TemporaryFile()  # noqa: SIM115 (the response closes it)
        file.writelines(text.encode() for text in files.text_of(row, ssns_for=taken_by))
        file.seek(0)
        kind = "csv" if row.format == row.Format.CSV else "plain"
        return FileResponse(
            file, as_attachment=True, filename=row.file_name, content_type=f"text/{kind}; charset=utf-8"
        )

    @method_decorator(sensitive_post_parameters())
    def household_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "policy.change_employee", "enrollment.view_carrierfile")
        employee = get_object_or_404(Employee, pk=pk)
        household = HouseholdForm(request.POST or None, employee, by_hr=True)
        if household.is_valid():
            household.save()
            messages.success(request, "Saved. It will be in the next file that you make.")
            return redirect(request.path)
        return self.page(request, "carrier_household", f"Details for carriers: {employee}", household=household)
