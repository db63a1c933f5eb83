"""The people behind the dashboard's counts."""

from datetime import date
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.html import format_html
from django.utils.timezone import localdate

from enrollment.admin import filters, preview, reminders
from enrollment.admin.base import ListAdmin, require
from enrollment.admin.display import badge, two_lines, unbroken
from enrollment.admin.downloads import csv_file
from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import STEP_TITLES, UNFINISHED, ProgressStage, Season
from enrollment.guide.journey import BENEFITS
from enrollment.models import ChatSession, Progress


@admin.register(Progress)
class ProgressAdmin(ListAdmin[Progress]):
    about = "Everyone who is eligible today. If a change is not resubmitted, the earlier record stands."
    change_list_template = "admin/enrollment/progress_list.html"
    list_display = ["person", "progress", "last_active", "record"]
    list_display_links = None
    list_filter = [
        filters.YearFilter,
        filters.StageFilter,
        filters.UnusableEmailFilter,
        filters.WaitingAtFilter,
        filters.CoverageFilter,
    ]
    search_fields = ["employee_id", "first_name", "last_name", "email"]
    search_help_text = "Search by name, ID or email."

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("download/", self.download_view, "progress_download"),
            self.route("reminders/", partial(reminders.view, self), "reminders"),
            self.route("preview/", partial(preview.view, self), "preview_start"),
            self.route("<int:pk>/preview/", partial(preview.view, self), "preview"),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Progress]:
        season = filters.season_of(request)
        session = season.sessions().filter(employee=OuterRef("pk"))
        current = ChatSession.objects.filter(employee=OuterRef("pk"), flow=BENEFITS, is_current=True)
        latest = season.records().filter(employee=OuterRef("pk")).order_by("-sequence")
        return season.eligible(Progress.objects.all()).annotate(
            stage=season.stage(),
            step=Subquery(session.values("step")),
            last_active_at=Subquery(current.values("last_active_at")),
            record_pk=Subquery(latest.values("pk")[:1]),
            record_id=Subquery(latest.values("public_id")[:1]),
        )

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_progress")
        season = Season.of(request.GET.get("year"))
        if season is None:
            messages.info(request, "Nobody can enroll until there is a plan year.")
            return redirect("admin:index")
        year = season.plan_year.year
        return super().changelist_view(request, {"title": f"Enrollment progress for {year}", "year": year})

    @admin.display(description="employee", ordering="last_name")
    def person(self, employee: Progress) -> str:
        link = format_html('<a href="{}">{}</a>', admin_url("policy_employee_change", employee.pk), employee.name)
        return two_lines(link, f"{employee.employee_id}, {employee.email or 'no email address'}")

    @admin.display(ordering="stage")
    def progress(self, employee: Any) -> str:
        stage, step = (
            badge(ProgressStage(employee.stage).label, warning=employee.stage in UNFINISHED),
            self.waiting_at(employee),
        )
        return two_lines(stage, f"At “{step}”") if step else stage

    def waiting_at(self, employee: Any) -> str | None:
        return STEP_TITLES.get(employee.step) if employee.stage in UNFINISHED else None

    @admin.display(ordering="last_active_at")
    def last_active(self, employee: Any) -> date | None:
        return localdate(employee.last_active_at) if employee.last_active_at else None

    def record(self, employee: Any) -> str | None:
        if employee.record_pk is None:
            return None
        url = admin_url("enrollment_record_change", employee.record_pk)
        return format_html('<a href="{}">{}</a>', url, unbroken(employee.record_id))

    def download_view(self, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_progress")
        try:
            people = self.get_changelist_instance(request).queryset
        except IncorrectLookupParameters:
            raise Http404("The list has no such filter.") from None
        rows = (
            (
                each.employee_id,
                each.name,
                each.email,
                ProgressStage(each.stage).label,
                self.waiting_at(each),
                each.record_id,
            )
            for each in people.iterator()
        )
        header = ("employee_id", "name", "email", "progress", "waiting_at", "record")
        return csv_file(f"progress-{filters.season_of(request).plan_year.year}", header, rows)
