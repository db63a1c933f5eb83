from datetime import date
from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin import proofs
from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, require, staff
from enrollment.admin.display import badge, name_and_id, report_saved, with_names
from enrollment.admin.filters import QueueFilter
from enrollment.ledger import carrying, paychecks
from enrollment.ledger.decisions import decide_event
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import LifeEvent
from enrollment.notifications import mail
from policy import catalog as catalogs
from policy.models import Employer
from policy.rules.codes import Event
from policy.rules.life_events import RULES
from policy.rules.statement import differences


class EventDecisionForm(forms.Form):
    approved = forms.TypedChoiceField(
        label="The life event is",
        choices=[("yes", "Approved"), ("no", "Denied")],
        coerce=lambda value: value == "yes",
        widget=forms.RadioSelect,
    )
    note = forms.CharField(
        label="Note for the employee",
        required=False,
        max_length=500,
        widget=forms.Textarea({"rows": 3}),
        help_text="A denial needs one. Leave out health details.",
    )

    def clean(self) -> None:
        if self.cleaned_data.get("approved") is False and self.cleaned_data.get("note") == "":
            self.add_error("note", "Say why it is denied, so that the employee knows what to do next.")


class EventDecisionFilter(QueueFilter):
    conditions = {
        "waiting": ("Waiting", Q(event_decision=None)),
        "approved": ("Approved", Q(event_decision__approved=True)),
        "denied": ("Denied", Q(event_decision__approved=False)),
        "all": ("All", Q()),
    }


@admin.register(LifeEvent)
class LifeEventAdmin(DetailAdmin[LifeEvent]):
    about = "A change after a life event reaches coverage and payroll once you approve the event. The oldest is first."
    list_display = ["person", "event", "happened", "starts", "days_waiting", "outcome"]
    list_filter = [EventDecisionFilter, "event"]
    search_fields = ["public_id", *EMPLOYEE_SEARCH]
    search_help_text = "Search by name, employee ID or confirmation number."
    ordering = ["submitted_on", "id"]

    def has_view_permission(self, request: HttpRequest, obj: LifeEvent | None = None) -> bool:
        return request.user.has_perm("enrollment.view_eventdecision")

    def get_queryset(self, request: HttpRequest) -> QuerySet[LifeEvent]:
        events = LifeEvent.objects.filter(needs_approval=True).select_related("employee", "event_decision")
        return events.annotate(waited_until=Coalesce(F("event_decision__decided_on"), Value(Employer.load().today())))

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, record: LifeEvent) -> str:
        return name_and_id(record.employee)

    @admin.display(ordering="event_date")
    def happened(self, record: LifeEvent) -> date | None:
        return record.event_date

    @admin.display(description="change starts", ordering="starts_on")
    def starts(self, record: LifeEvent) -> date:
        return record.starts_on

    def days_waiting(self, record: Any) -> int:
        return int(max((record.waited_until - record.submitted_on).days, 0))

    @admin.display(description="decision")
    def outcome(self, record: LifeEvent) -> str:
        if not hasattr(record, "event_decision"):
            return badge("Waiting", warning=True)
        return "Approved" if record.event_decision.approved else "Denied"

    def detail(self, request: HttpRequest, row: LifeEvent) -> HttpResponse:
        employee, today = row.employee, Employer.load().today()
        form = EventDecisionForm(request.POST if request.method == "POST" else None)
        if form.is_bound:
            require(request, "enrollment.add_eventdecision")
        if form.is_valid():
            try:
                with transaction.atomic():
                    decision = decide_event(row, **form.cleaned_data, today=today, by=staff(request))
                    emailed = mail.send_event_decision(decision)
                    if carried := carrying.made_from(row):
                        mail.send_receipts(carried)
            except forms.ValidationError as error:
                form.add_error(None, error)
            else:
                what = f"{'Approved' if decision.approved else 'Denied'}: the {Event(row.event).phrase} for {employee}."
                report_saved(request, what, employee, emailed=emailed)
                return redirect("admin:enrollment_lifeevent_changelist")

        file, statement = EmployeeFile.of(employee.pk), row.statement
        counting = file.of_year(statement.plan_year, RecordState.IN_FORCE, RecordState.WAITING)
        before = next((each.statement for each in reversed(counting) if each.pk < row.pk), None)
        waiting = file.waiting(statement.plan_year)
        is_next = bool(waiting) and waiting[0].pk == row.pk
        catalog = catalogs.current()
        catch_up = paychecks.catch_up(employee, file, statement, catalog, today) if is_next else []
        later_years = carrying.preview(employee, file, row, today) if row in waiting else []
        documents = proofs.beside(request, row, today)
        return self.page(
            request,
            "life_event",
            f"{row.get_event_display()}: {employee}",
            record=row,
            employee=employee,
            form=form,
            usual_proof=RULES[Event(row.event)].proof,
            proofs=documents,
            awaits_proof=any(each.is_open for each, _ in documents),
            is_a_change=before is not None,
            differences=differences(before, statement),
            days_later=(row.submitted_on - (row.event_date or row.submitted_on)).days,
            carried=[(each, differences(each.before, each.after)) for each in later_years],
            builds_on=next((each for each in waiting if each.pk < row.pk), None),
            built_on_by=[each for each in waiting if each.pk > row.pk and each.statement.changed],
            catch_up=with_names(catch_up, catalog),
        )
