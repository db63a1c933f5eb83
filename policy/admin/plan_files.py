"""A plan file in the admin. As with a census, no upload is kept: the browser sends it again with Apply."""

from typing import Any, BinaryIO, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from policy.admin import edits
from policy.admin.plan_changes import LISTED, listed, names_in, place_of
from policy.admin.waiting import finished
from policy.edits import rehearsal
from policy.models import Employer
from policy.plan_file import importing, reading, writing
from policy.setup import affordability, describe
from policy.setup.places import setup_url


def download(year: int) -> HttpResponse:
    plan_file = writing.on_file(year)
    if plan_file is None:
        raise Http404
    name = f"{slugify(plan_file.employer.name) or 'plans'}-{year}.toml"
    response = HttpResponse(writing.as_toml(plan_file), content_type="application/toml; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or ""
    return response


def upload(request: HttpRequest) -> HttpResponse | dict[str, Any]:
    """Where to go once it is applied, or else what the page shows."""
    context: dict[str, Any] = {"most_bytes": reading.MOST_BYTES, "most_mb": reading.MOST_BYTES // reading.MEGABYTE}
    file, previewed = request.FILES.get("file"), request.POST.get("apply")
    if file is None:
        return context | {"no_file": request.method == "POST"}
    try:
        plan_file = reading.read(cast(BinaryIO, file))
        preview = importing.preview(plan_file)
        if previewed == preview.fingerprint:
            reason = f"Imported from {file.name}"
            if not preview.reaches_from:
                importing.apply(plan_file, reason=reason, fingerprint=previewed)
            elif waiting := edits.hold(
                request,
                reason,
                preview.reaches_from,
                preview.plan_file.plan_year,
                plan_file=preview.plan_file.to_json(),
            ):
                return finished(request, redirect(waiting))
            messages.success(request, f"The plan file for {preview.year} was applied.")
            return finished(request, redirect(setup_url(preview.year)))
        if preview.errors:
            raise reading.Unusable(preview.errors)
    except reading.Unusable as unusable:
        # These are corrected in the file, so they keep the file's keys.
        return context | {"errors": unusable.problems[:LISTED]}
    on_file = writing.on_file(preview.year)
    names = (names_in(on_file) if on_file else {}) | names_in(preview.plan_file)
    if request.user.has_perm("policy.view_employee"):
        preview.warnings.extend(affordability.warnings(preview.plan_file.plan_year))
    return context | {
        "can_be_rehearsed": not rehearsal.why_not(preview.plan_file.plan_year, Employer.load().today()),
        "preview": preview,
        "stale": previewed is not None,
        "changes": listed(preview.differences, names),
        "warnings": [f"{place_of(each.place, names)}: {describe.cause(each.cause)}" for each in preview.warnings],
    }
