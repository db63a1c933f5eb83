from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.http import HttpRequest, HttpResponse

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin
from enrollment.admin.parts import ConditionFilter, badge, unbroken
from enrollment.models import Record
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
    list_display = ["record", "person", "event", "starts", "per_paycheck", "source", "submitted", "standing"]
    list_filter = [StandingFilter, "plan_year", "source", "event"]
    search_fields = ["public_id", *EMPLOYEE_SEARCH]
    search_help_text = "Search by confirmation number, name or employee ID."
    ordering = ["-id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Record]:
        counting = Record.objects.filter(Q(needs_approval=False, waits_for=None) | Q(event_decision__approved=True))
        later = counting.filter(
            employee=OuterRef("employee"), sequence__gt=OuterRef("sequence"), plan_year=OuterRef("plan_year")
        )
        standing = Case(
            When(
                Q(event_decision__approved=False) | Q(waits_for__event_decision__approved=False), then=Value("denied")
            ),
            When(needs_approval=True, event_decision=None, then=Value("event")),
            When(waits_for__needs_approval=True, waits_for__event_decision=None, then=Value("event")),
            When(evidence_request__isnull=False, evidence_request__decision=None, then=Value("evidence")),
            When(Exists(later), then=Value("changed")),
            default=Value("latest"),
        )
        return Record.objects.select_related("employee").annotate(standing=standing)

    @admin.display(ordering="public_id")
    def record(self, record: Record) -> str:
        return unbroken(record.public_id)

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, record: Record) -> str:
        return str(record.employee)

    @admin.display(ordering="starts_on")
    def starts(self, record: Record) -> date:
        return record.starts_on

    @admin.display(ordering="submitted_on")
    def submitted(self, record: Record) -> date:
        return record.submitted_on

    def per_paycheck(self, record: Record) -> str:
        return dollars(record.statement.total)

    @admin.display(description="status")
    def standing(self, record: Any) -> str:
        return badge(STANDINGS[record.standing], warning=record.standing != "latest")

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
        )
