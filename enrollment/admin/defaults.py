"""Closing the window: HR previews the default for people who did nothing, then applies it."""

from decimal import Decimal
from itertools import chain
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.jobs import closing
from enrollment.ledger import defaults
from enrollment.models import Record
from policy.admin import jobs
from policy.jobs import running
from policy.models import Employer, PlanYear

#: Those who lose coverage are also in the group that says what they get.
GROUPS = {
    "lose": "Lose coverage",
    "keep": "Keep or are given coverage",
    "waive": "Waive everything",
    "later": "Passed over for now",
}


def view(site: ListAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "enrollment.add_record", "enrollment.view_record")
    year, today = get_object_or_404(PlanYear, pk=pk), Employer.load().today()
    if request.method == "POST":
        return _apply(request, year)
    if applying := running.jobs_of(closing.Apply).filter(key=str(pk), finished_at=None).first():
        return redirect(applying)

    asked, title = request.GET.get("preview", ""), f"Close the {year} window"
    earlier = running.jobs_of(closing.Preview).filter(key=str(pk), pk=int(asked) if asked.isdecimal() else 0).first()
    job = earlier or closing.preview(year, staff(request))
    if not earlier and not jobs.ends_in_the_request(job):
        return redirect(running.work_of(job).next_url())
    if job.failed or not job.finished_at:
        return jobs.keep_fresh(site.page(request, "defaults", title, year=year, **jobs.progress_context(job)), job)

    groups: dict[str, list[dict[str, Any]]] = {name: [] for name in GROUPS}
    for person in chain.from_iterable(running.work_of(job).outputs()):
        groups[person["group"]].append(person | {"total": Decimal(person["total"])})
        if person["losses"]:
            groups["lose"].append(person)
    shown = request.GET.get("show", "")
    shown = shown if shown in groups else next((name for name, rows in groups.items() if rows), "keep")
    rows = sorted(groups[shown], key=lambda row: (not row["losses"], not row["notes"]))
    return site.page(
        request,
        "defaults",
        title,
        preview=job,
        year=year,
        nothing_to_keep=defaults.nothing_to_keep(year),
        is_closed=today > year.enrollment_closes,
        groups=[(name, label, len(groups[name])) for name, label in GROUPS.items()],
        shown=shown,
        shown_label=GROUPS[shown],
        count=len(groups["keep"]) + len(groups["waive"]),
        losing=len(groups["lose"]),
        people=Paginator(rows, site.list_per_page).get_page(request.GET.get("page")),
        applied=year.records.filter(source=Record.Source.DEFAULT).count(),
    )


def _apply(request: HttpRequest, year: PlanYear) -> HttpResponse:
    version = Employer.load().catalog_version
    try:
        if request.POST.get("default") != year.default_election:
            raise ValidationError("The default has been changed since this preview. Check it again.")
        if request.POST.get("catalog", version) != version:
            raise ValidationError("The set-up has been changed since this preview. Check it again.")
        job = closing.apply(year, staff(request))
    except ValidationError as error:
        messages.error(request, f"Nothing was applied. {error.message}")
        return redirect(request.path)
    return jobs.follow(request, job)
