"""The path for an employer that is switching to Benefits Guide, and the import of its current elections."""

from dataclasses import dataclass
from datetime import date

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from enrollment.admin.base import ListAdmin, require
from enrollment.models import CarrierFile, MoveIn, PayRun, Record
from enrollment.moving_in.columns import LAYOUT
from enrollment.moving_in.importer import ElectionsImporter
from policy import catalog as catalogs
from policy.admin import imports
from policy.admin.base import DateInput
from policy.admin.waiting import has_a_file, in_the_background
from policy.models import Employee, Employer
from policy.rules.dates import long_date
from policy.rules.wording import listing


@dataclass(frozen=True)
class Step:
    title: str
    url: str
    advice: str
    #: What is there so far. Blank until the step is done.
    done: str = ""


class CutoverForm(forms.Form):
    cutover = forms.DateField(
        widget=DateInput, help_text="Pay dates before this day belong to the old system, and are never charged again."
    )
    year = forms.TypedChoiceField(label="Plan year", coerce=int, required=False, empty_value=None)

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST or None, initial={"cutover": _cutover()})
        years = [(year, year) for year in catalogs.current().years]
        self.fields["year"].choices = [("", "Go by the cutover"), *years]  # type: ignore[attr-defined]


@admin.register(MoveIn)
class MoveInAdmin(ListAdmin[MoveIn]):
    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("elections/", self.import_view, "import_elections")]

    def changelist_view(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        require(request, "enrollment.view_movein")
        steps = _steps()
        following = next((step for step in steps if not step.done), None)
        return self.page(request, "moving_in", "Moving in", steps=steps, following=following)

    @in_the_background("Checking a file of elections", when=has_a_file)
    def import_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "enrollment.add_record", "enrollment.view_record")
        form = CutoverForm(request)
        context = imports.limits(LAYOUT)
        if form.is_valid():
            result = imports.preview_or_save(
                request, ElectionsImporter(imports.choices_in(request.POST), **form.cleaned_data)
            )
            if isinstance(result, HttpResponse):
                return result
            context |= result
        return self.page(request, "import_elections", ElectionsImporter.title, form=form, **context)


def _cutover() -> date | None:
    """That of the latest import."""
    record = Record.objects.filter(source=Record.Source.IMPORT).last()
    if record is None or record.statement.imported is None:
        return None
    return record.statement.imported.cutover or record.plan_year.starts_on


def _steps() -> list[Step]:
    catalog, employees, cutover = catalogs.current(), Employee.objects.count(), _cutover()
    imported = Record.objects.filter(source=Record.Source.IMPORT).order_by().values("employee").distinct().count()
    first = max(filter(None, [cutover, Employer.load().today()]))
    pay_date = next((day for day in catalog.pay_dates if day >= first), None)
    exported = PayRun.objects.current().filter(exported_at__isnull=False).order_by("pay_date").first()
    sent = CarrierFile.objects.filter(sent_at__isnull=False).count()
    return [
        Step(
            "Load your plans",
            reverse("admin:policy_planyear_import"),
            "Upload the plan file for the year that you are in, or enter the plans under Set-up.",
            f"{listing(map(str, catalog.years))} on file" if catalog.years else "",
        ),
        Step(
            "Import the census",
            reverse("admin:policy_employee_import"),
            "Everyone who works here, as your HR system exports them. Carriers need each person's sex and address.",
            f"{employees:,} on file" if employees else "",
        ),
        Step(
            "Import current elections",
            reverse("admin:enrollment_import_elections"),
            "Coverage, dependents, beneficiaries and account balances from the old system. Nobody has to enroll again.",
            f"{imported:,} imported" if imported else "",
        ),
        Step(
            "Export the first payroll file",
            reverse("admin:enrollment_export_changelist"),
            f"The next pay date to export is {long_date(pay_date)}." if pay_date else "It starts at the cutover.",
            f"Exported for {long_date(exported.pay_date)}" if exported else "",
        ),
        Step(
            "Send each carrier a full file",
            reverse("admin:enrollment_carrierfile_changelist"),
            "It lists who lacks something that the carrier needs. Later files then hold only the changes.",
            f"{sent:,} sent" if sent else "",
        ),
        Step(
            "Audit payroll and the first bills",
            reverse("admin:enrollment_comparison_changelist"),
            "Upload payroll's register or a carrier's bill, and see who is charged wrongly. Repeat it each month.",
        ),
    ]
