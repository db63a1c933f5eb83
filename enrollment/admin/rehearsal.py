"""The renewal rehearsal: HR loads a draft of next year's plan file, and sees what it would cost."""

from bisect import bisect_left
from decimal import Decimal
from itertools import pairwise
from statistics import median
from typing import Any, BinaryIO, cast

from django.contrib import admin
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.dashboard.charts import Bar
from enrollment.models import Rehearsal
from policy import catalog as catalogs
from policy.admin import jobs
from policy.admin.plan_changes import LISTED
from policy.admin.waiting import finished
from policy.edits import rehearsal
from policy.edits.rehearsal import Member
from policy.jobs import running
from policy.models import Employer
from policy.plan_file import importing, reading
from policy.rules.catalog import PlanYear
from policy.rules.money import ZERO, to_cents
from policy.setup import affordability

#: It names people, with what they pay.
RIGHTS = ("enrollment.view_rehearsal", "policy.view_employee")
RECENT = 10
#: Where each band of the change in a paycheck ends.
STEPS = (5, 10, 25, 50, 100)
BANDS = (
    "Pay less",
    "No change",
    f"Up to ${STEPS[0]} more",
    *(f"${low}.01 to ${high} more" for low, high in pairwise(STEPS)),
    f"Over ${STEPS[-1]} more",
)


def band_of(member: Member) -> int:
    return bisect_left((Decimal("-0.01"), 0, *STEPS), member.change)


@admin.register(Rehearsal)
class RehearsalAdmin(ListAdmin[Rehearsal]):
    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<int:pk>/", self.result_view, "rehearsal_result")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, *RIGHTS)
        catalog, today, errors = catalogs.current(), Employer.load().today(), []
        on_file = {str(each.year): each for each in catalog.years.values() if not rehearsal.why_not(each, today)}
        file = request.FILES.get("file")
        try:
            if file:
                return self._start(request, _draft(cast(BinaryIO, file)), str(file.name))
            if draft := on_file.get(request.POST.get("year", "")):
                return self._start(request, draft, "Set-up")
        except reading.Unusable as unusable:
            errors = unusable.problems[:LISTED]
        return self.page(
            request,
            "rehearsal_start",
            "Renewal rehearsal",
            errors=errors,
            no_file=request.method == "POST" and not file,
            on_file=on_file,
            recent=running.jobs_of(rehearsal.Rehearsal).defer("arguments")[:RECENT],
            most_bytes=reading.MOST_BYTES,
            most_mb=reading.MOST_BYTES // reading.MEGABYTE,
        )

    def _start(self, request: HttpRequest, draft: PlanYear, source: str) -> HttpResponse:
        job = rehearsal.start(draft, source, staff(request))
        jobs.ends_in_the_request(job)
        return finished(request, redirect(running.work_of(job).next_url()))

    def result_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, *RIGHTS)
        job = get_object_or_404(running.jobs_of(rehearsal.Rehearsal), pk=pk)
        if job.failed or not job.finished_at:
            return jobs.keep_fresh(self.page(request, "rehearsal", job.title, **jobs.progress_context(job)), job)

        work = rehearsal.Rehearsal(job)
        result = work.result()
        members = sorted(result.members, key=lambda each: (-each.change, each.name))
        bands: list[list[Member]] = [[] for _ in BANDS]
        for member in members:
            bands[band_of(member)].append(member)
        lists = {
            "more": ("Hit hardest", [each for each in members if each.change > 0]),
            "stranded": ("No plan to move to", result.stranded),
            "unpriced": ("Cannot be priced", result.unpriced),
            **{str(index): (label, bands[index]) for index, label in enumerate(BANDS)},
        }
        shown = asked if (asked := request.GET.get("show", "")) in lists else "more"
        totals = result.totals()
        return self.page(
            request,
            "rehearsal",
            job.title,
            job=job,
            draft=work.draft,
            assumptions=list(work.assumptions()),
            members=len(members),
            paying_more=len(lists["more"][1]),
            stranded=len(lists["stranded"][1]),
            unpriced=len(result.unpriced),
            middle=to_cents(median(each.change for each in members)) if members else ZERO,
            rows=result.benefits(work.draft),
            totals=totals,
            total=totals[-1],
            employer_change=round(totals[-1].employer_change or ZERO, 0),
            warnings=affordability.warnings(work.draft),
            bars=[
                Bar(label, len(bands[at]), len(members) or 1, f"?show={at}#people") for at, label in enumerate(BANDS)
            ],
            shown=shown,
            shown_label=lists[shown][0],
            people=Paginator(lists[shown][1], 25).get_page(request.GET.get("page")),
        )


def _draft(file: BinaryIO) -> PlanYear:
    """Raises `Unusable`, for all that an import would refuse too."""
    preview = importing.preview(reading.read(file))
    if preview.errors:
        raise reading.Unusable(preview.errors)
    draft = preview.plan_file.plan_year
    if why := rehearsal.why_not(draft, Employer.load().today()):
        raise reading.Unusable.because(why)
    return draft
