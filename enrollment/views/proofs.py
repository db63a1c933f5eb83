"""The employee's page for uploading proof, and the files themselves."""

from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from enrollment.models import ProofFile, ProofRequest, ProofSettings
from enrollment.proofs import formats, uploads
from enrollment.views.access import hr_may, own_employee
from policy.models import Employee, Employer


@require_http_methods(["GET", "HEAD", "POST"])
@own_employee
def page(request: HttpRequest, employee: Employee) -> HttpResponse:
    employer, refused, problem = Employer.load(), None, ""
    if request.method == "POST":
        proof = get_object_or_404(employee.proof_requests, pk=_number(request, "proof"))
        try:
            messages.success(request, _act(request, proof, employer))
        except formats.Refused as refusal:
            refused, problem = proof, str(refusal)
        else:
            return redirect("proof")
    is_shown = ~Q(status=ProofRequest.Status.WITHDRAWN) | Q(files__isnull=False) | Q(pk=refused and refused.pk)
    proofs = employee.proof_requests.filter(is_shown).distinct().prefetch_related("files")
    context = {
        "proofs": sorted(proofs, key=lambda each: (each != refused, not each.is_open, each.status)),
        "refused": refused,
        "problem": problem,
        "today": employer.today(),
        "has_left": employee.has_left,
        "days_kept": ProofSettings.load().days_kept,
        "limits": formats,
    }
    return render(request, "benefits/proof.html", context)


def _act(request: HttpRequest, proof: ProofRequest, employer: Employer) -> str:
    if "remove" in request.POST:
        if unwanted := proof.files.filter(pk=_number(request, "remove")).first():
            uploads.remove(unwanted, employer.today())
        return "The file is deleted."
    if "file" not in request.FILES:
        raise formats.Refused("Choose a photo or a PDF first.")
    upload = request.FILES.getlist("file")[-1]
    formats.check_size(upload.size or 0)
    uploads.add(proof, upload.read(), employer.today())
    return f"Uploaded. HR will look at your document for {proof.subject}."


def _number(request: HttpRequest, name: str) -> int:
    try:
        return int(request.POST.get(name, ""))
    except ValueError:
        raise Http404 from None


@require_safe
@login_required
def download(request: HttpRequest, key: UUID, *, preview: bool = False) -> FileResponse:
    """Never shown as a page of this site, and never under the name or the type that it came with."""
    files = ProofFile.objects.all()
    if not hr_may(request, "enrollment.view_proofrequest"):
        files = files.filter(request__employee__user=request.user.pk)
    file = get_object_or_404(files, key=key)
    if preview and not file.is_photo:
        raise Http404
    if preview:
        return FileResponse(BytesIO(file.preview), as_attachment=True, filename="preview.jpeg")
    content_type = f"image/{file.format}" if file.is_photo else "application/pdf"
    return FileResponse(BytesIO(file.content), as_attachment=True, filename=str(file), content_type=content_type)
