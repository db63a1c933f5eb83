"""Upload, match columns, preview, apply.

A census often holds Social Security numbers, so no upload is kept between those steps. The browser holds on to the
file and sends it each time, and a fingerprint ties Apply to the preview that HR saw.
"""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from policy.admin.base import PolicyAdmin, Row
from policy.admin.import_forms import choices_in, columns_form, defaults_form
from policy.directory.census.importer import Importer
from policy.directory.census.report import ImportReport
from policy.directory.census.sheets import MEGABYTE, MOST_BYTES, MOST_ROWS

LISTED = 200


class ImportingAdmin(PolicyAdmin[Row]):
    importer: type[Importer]
    change_list_template = "admin/policy/import/change_list.html"

    def get_urls(self) -> list[URLPattern]:
        return [self.extra_url("import/", self.import_view, f"{self.opts.model_name}_import"), *super().get_urls()]

    def import_view(self, request: HttpRequest) -> HttpResponse:
        name = self.opts.model_name
        self.require(request, f"add_{name}", f"change_{name}")
        context: dict[str, object] = {
            "most_bytes": MOST_BYTES,
            "most_mb": MOST_BYTES // MEGABYTE,
            "most_rows": MOST_ROWS,
        }
        if upload := request.FILES.get("file"):
            importer = self.importer(choices_in(request.POST))
            previewed = request.POST.get("apply")
            report = importer.run(
                upload.read(MOST_BYTES + 1), upload.name or "", apply=previewed is not None, previewed=previewed
            )
            if report.applied:
                messages.success(request, _outcome(importer, report))
                return finished(request, f"admin:policy_{name}_changelist")
            context |= _preview(importer, report) | {"stale": previewed is not None}
        elif request.method == "POST":
            context["no_file"] = True
        return self.page(request, f"{name}/import", self.importer.title, **context)


def finished(request: HttpRequest, to: str) -> HttpResponse:
    done = redirect(to)
    # fetch() would follow a redirect out of sight, and use up the message.
    if request.headers.get("X-Requested-With") == "fetch":
        done.status_code = HTTPStatus.NO_CONTENT
    return done


def _outcome(importer: Importer, report: ImportReport) -> str:
    return (
        f"The {importer.noun} were imported: {len(report.new):,} new, {len(report.changed):,} changed, "
        f"{len(report.unchanged):,} unchanged."
    )


def _preview(importer: Importer, report: ImportReport) -> dict[str, object]:
    return {
        "report": report,
        "fingerprint": report.fingerprint(),
        "listed": LISTED,
        "new": [(item, importer.summary(item)) for item in report.new[:LISTED]],
        "changed": report.changed[:LISTED],
        "absent": report.absent[:LISTED],
        "private": [column.heading for column in report.columns if column.private],
        "has_defaults": bool(importer.defaults),
        "columns": columns_form(importer.layout, report),
        "defaults": defaults_form(importer.layout, importer.choices),
    }
