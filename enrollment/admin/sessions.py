from datetime import datetime
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, is_deleting_an_employee
from enrollment.admin.display import badge, name_and_id
from enrollment.admin.filters import ConditionFilter, StepFilter
from enrollment.dashboard.progress import STEP_TITLES
from enrollment.guide.journey import BENEFITS
from enrollment.models import ChatSession


class KindFilter(ConditionFilter):
    title = parameter_name = "kind"
    conditions = {
        "unsubmitted": ("Has unsubmitted answers", Q(is_current=True, has_unsubmitted_answers=True)),
        "current": ("Current", Q(is_current=True)),
        "earlier": ("Earlier", Q(is_current=False, previewed_by=None)),
        "preview": ("HR's previews", Q(previewed_by__isnull=False)),
    }


@admin.register(ChatSession)
class ChatSessionAdmin(DetailAdmin[ChatSession]):
    about = "Where each conversation stands. Nothing in one counts until it is submitted as a record."
    list_display = ["person", "plan_year", "at_step", "turns", "last_active", "kind"]
    list_filter = [KindFilter, StepFilter, "plan_year"]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."
    ordering = ["-last_active_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ChatSession]:
        return ChatSession.objects.filter(flow=BENEFITS).select_related("employee", "plan_year").defer("position")

    def has_delete_permission(self, request: HttpRequest, obj: ChatSession | None = None) -> bool:
        return is_deleting_an_employee(request)

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, session: Any) -> str:
        return name_and_id(session.employee)

    @admin.display(description="step", ordering="step")
    def at_step(self, session: ChatSession) -> str:
        return STEP_TITLES.get(session.step, session.step)

    @admin.display(ordering="version")
    def turns(self, session: ChatSession) -> int:
        return session.version

    @admin.display(ordering="last_active_at")
    def last_active(self, session: ChatSession) -> datetime:
        return session.last_active_at

    def kind(self, session: ChatSession) -> str:
        if session.previewed_by_id:
            return "Preview"
        if session.has_unsubmitted_answers:
            return badge("Not submitted", warning=True)
        return "Current" if session.is_current else "Earlier"

    def detail(self, request: HttpRequest, row: ChatSession) -> HttpResponse:
        may_read = request.user.has_perm("enrollment.read_transcript")
        return self.page(
            request,
            "session",
            f"Chat with {row.employee}",
            session=row,
            employee=row.employee,
            step=self.at_step(row),
            kind=self.kind(row),
            records=row.records.defer("content"),
            transcript=row.messages.all() if may_read else None,
        )
