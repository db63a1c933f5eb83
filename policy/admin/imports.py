"""Upload, match columns, preview, apply.

A census often holds Social Security numbers, so no upload is kept between those steps. The browser holds on to the
file and sends it each time, and a fingerprint ties Apply to the preview that HR saw.
"""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from policy.admin import jobs
from policy.admin.base import DateInput, PolicyAdmin, Row
from policy.admin.waiting import finished, has_a_file, in_the_background
from policy.directory.census.headings import IGNORE, SSN_FIELD, Layout, key
from policy.directory.census.importer import Choices, Importer, NotSaved
from policy.directory.census.report import ImportReport
from policy.directory.census.sheets import MEGABYTE, MOST_BYTES, MOST_COLUMNS
from policy.rules.codes import Frequency, Status
from policy.rules.states import STATES

LISTED = 200
COLUMN, DEFAULT = "column-", "default-"
OPTIONS = {"status": Status.choices(), "pay_frequency": Frequency.choices(), "state": list(STATES.items())}


class ImportingAdmin(PolicyAdmin[Row]):
    importer: type[Importer]
    change_list_template = "admin/policy/import/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        return [self.extra_url("import/", self.import_view, f"{self.opts.model_name}_import"), *super().get_urls()]

    @in_the_background("Checking a file", when=has_a_file)
    def import_view(self, request: HttpRequest) -> HttpResponse:
        name = self.opts.model_name
        self.require(request, f"add_{name}", f"change_{name}")
        result = preview_or_save(request, self.importer(choices_in(request.POST)))
        if isinstance(result, HttpResponse):
            return result
        return self.page(request, f"{name}/import", self.importer.title, **result)


def limits(layout: Layout) -> dict[str, object]:
    return {
        "most_bytes": MOST_BYTES,
        "most_mb": MOST_BYTES // MEGABYTE,
        "most_rows": layout.most_rows,
        "most_columns": MOST_COLUMNS,
    }


def preview_or_save(request: HttpRequest, importer: Importer) -> HttpResponse | dict[str, object]:
    """The response once an import has started, or else the context for its page."""
    context = limits(importer.layout)
    upload = request.FILES.get("file")
    if not upload:
        return context | {"no_file": request.method == "POST"}
    previewed = request.POST.get("apply")
    report = importer.run(upload.read(MOST_BYTES + 1), upload.name or "")
    if previewed == report.fingerprint() and not report.errors:
        return _save(request, importer, upload.name or "")
    if previewed is not None and (job := importer.under_way()):
        messages.warning(request, "This import was already running, so yours was not started.")
        return finished(request, redirect(job))
    return context | _preview(importer, report) | {"stale": previewed is not None}


def _save(request: HttpRequest, importer: Importer, file_name: str) -> HttpResponse:
    try:
        job = importer.start_saving(file_name, cast(User, request.user))
    except NotSaved as error:
        messages.error(request, str(error))
        return finished(request, redirect("admin:policy_job_changelist"))
    return finished(request, jobs.follow(request, job))


def _preview(importer: Importer, report: ImportReport) -> dict[str, object]:
    return {
        "report": report,
        "fingerprint": report.fingerprint(),
        "listed": LISTED,
        "new": [(item, importer.summary(item)) for item in report.new[:LISTED]],
        "changed": report.changed[:LISTED],
        "absent": report.absent[:LISTED],
        "private": [
            column.heading for column in report.columns if column.private and SSN_FIELD not in importer.layout.by_name
        ],
        "has_defaults": bool(importer.defaults),
        "columns": _columns_form(importer.layout, report),
        "defaults": _defaults_form(importer.layout, importer.choices),
    }


def choices_in(posted: Any) -> Choices:
    def starting(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): value for name, value in posted.items() if name.startswith(prefix)}

    return Choices(starting(COLUMN), starting(DEFAULT), carried_over=True)


def _columns_form(layout: Layout, report: ImportReport) -> forms.Form:
    """It only draws what was matched. The importer checks whatever comes back."""
    form = forms.Form(use_required_attribute=False)
    options = [(IGNORE, "Ignore this column"), *((field.name, field.label) for field in layout.fields)]
    keys = [column.key for column in report.columns]
    for column in report.columns:
        # Choices go back by heading, which cannot tell twins apart, and must not carry a number that was masked.
        can_be_matched = not column.private or SSN_FIELD in layout.by_name
        if can_be_matched and keys.count(column.key) == 1 and column.key == key(column.heading) != "":
            form.fields[COLUMN + column.key] = forms.ChoiceField(
                label=column.heading, choices=options, initial=column.field.name if column.field else IGNORE
            )
    return form


def _defaults_form(layout: Layout, choices: Choices) -> forms.Form:
    form = forms.Form(use_required_attribute=False)
    for each in layout.fields:
        if each.has_default:
            field = forms.CharField(label=each.label, initial=choices.defaults.get(each.name))
            if each.name in OPTIONS:
                field.widget = forms.Select(choices=[("", "No default"), *OPTIONS[each.name]])
            elif each.name.endswith("_date"):
                field.widget = DateInput()
            if each.name == "termination_date":
                field.label = "Termination date, for leavers"
            form.fields[DEFAULT + each.name] = field
    return form
