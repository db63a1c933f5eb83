from typing import Any

from django.contrib import admin
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.http import HttpRequest, HttpResponse

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin
from enrollment.admin.display import badge, name_and_id, two_lines, unbroken
from enrollment.admin.filters import ConditionFilter
from enrollment.dashboard.progress import DENIED
from enrollment.ledger.employee_file import requested_line
from enrollment.models import ChatSession, EvidenceRequest, Record
from policy.rules.dates import long_date
from policy.rules.money import dollars

STANDINGS = {
    "latest": "Latest",
    "evidence": "EOI pending",
    "event": "Life event pending",
    "changed": "Changed since",
    "denied": "Life event denied",
}


class StandingFilter(ConditionFilter):
    title = "status"
    parameter_name = "standing"
    conditions = {value: (label, Q(standing=value)) for value, label in STANDINGS.items()}


@admin.register(Record)
class RecordAdmin(DetailAdmin[Record]):
    about = "A record is what was submitted, at that day's prices. It never changes: a change is a new record."
    list_display = ["record", "person", "why", "per_paycheck", "standing"]
    list_filter = [StandingFilter, "plan_year", "source", "event"]
    search_fields = ["public_id", *EMPLOYEE_SEARCH]
    search_help_text = "Search by confirmation number, name or employee ID."
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Record]:
        counting = Record.objects.filter(
            Q(needs_approval=False) | Q(event_decision__approved=True),
            Q(waits_for=None) | Q(waits_for__event_decision__approved=True),
        )
        later = counting.filter(
            employee=OuterRef("employee"), sequence__gt=OuterRef("sequence"), plan_year=OuterRef("plan_year")
        )
        standing = Case(
            When(DENIED, then=Value("denied")),
            When(needs_approval=True, event_decision=None, then=Value("event")),
            When(waits_for__needs_approval=True, waits_for__event_decision=None, then=Value("event")),
            When(Exists(EvidenceRequest.objects.filter(record=OuterRef("pk"), decision=None)), then=Value("evidence")),
            When(Exists(later), then=Value("changed")),
            default=Value("latest"),
        )
        # With the plan year as a condition, SQLite would walk that year's sessions for each record.
        drafts = ChatSession.objects.filter(
            employee=OuterRef("employee"), is_current=True, has_unsubmitted_answers=True
        )
        draft_year = Subquery(drafts.values("plan_year")[:1])
        return Record.objects.select_related("employee").annotate(standing=standing, draft_year=draft_year)

    @admin.display(ordering="submitted_on")
    def record(self, record: Record) -> str:
        return two_lines(unbroken(record.public_id), f"{record.get_source_display()}, {long_date(record.submitted_on)}")

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, record: Record) -> str:
        return name_and_id(record.employee)

    @admin.display(description="reason", ordering="starts_on")
    def why(self, record: Record) -> str:
        return two_lines(record.get_event_display(), f"From {long_date(record.starts_on)}")

    def per_paycheck(self, record: Record) -> str:
        return dollars(record.statement.total)

    @admin.display(description="status")
    def standing(self, record: Any) -> str:
        status = badge(STANDINGS[record.standing], warning=record.standing != "latest")
        has_draft = record.draft_year == record.plan_year_id
        return two_lines(status, "A later change is not submitted") if has_draft else status

    def detail(self, request: HttpRequest, row: Record) -> HttpResponse:
        records = list(row.employee.records.select_related("plan_year").defer("content"))
        return self.page(
            request,
            "record",
            row.public_id,
            record=row,
            employee=row.employee,
            standing=self.standing(row),
            is_a_change=any(each.plan_year_id == row.plan_year_id and each.pk < row.pk for each in records),
            records=records,
            evidence=[(each, requested_line(each)) for each in row.evidence_requests.select_related("decision")],
        )
