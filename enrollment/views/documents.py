"""Opening one of HR's documents."""

from io import BytesIO
from uuid import UUID

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from enrollment.answers import documents
from enrollment.answers.passages import Source
from enrollment.ledger import notices
from enrollment.models import DocumentVersion
from enrollment.views.access import hr_may
from policy.models import Employee
from policy.rules.standing import Standing


@require_safe
@login_required
def show(request: HttpRequest, key: UUID) -> FileResponse:
    """An earlier version still opens, since an old reply may quote it."""
    version = get_object_or_404(DocumentVersion.objects.defer(None), key=key)
    employee = getattr(request.user, "employee", None)
    is_for_them = employee and not employee.has_left and not version.document.is_withdrawn
    if not (is_for_them or hr_may(request, "enrollment.view_document")):
        raise Http404
    if employee and is_for_them and request.method == "GET":
        notices.note_opened(employee.pk, version.pk, timezone.now())
    name = f"{slugify(version.document.title) or 'document'}.pdf"
    return FileResponse(BytesIO(version.content), filename=name, content_type="application/pdf")


def offer(employee: Employee, standing: Standing) -> list[tuple[int, Source, str]]:
    """Each document for the plan years that matter to them, with its year and the name of any plan."""
    found = []
    for plan_year in standing.catalog.live_years(standing.today):
        for source in documents.sources(plan_year.year):
            benefit, plan = plan_year.by_code.get(source.benefit), plan_year.plan(source.benefit, source.plan)
            is_theirs = benefit and plan and all(x.when.fits_job(standing.employee) for x in (benefit, plan))
            if is_theirs or not source.plan:
                found.append((plan_year.year, source, plan.name if plan else ""))
    notices.offer(employee.pk, [source.id for _, source, _ in found], timezone.now())
    return found
