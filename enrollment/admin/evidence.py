from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, require, staff
from enrollment.admin.display import badge, name_and_id, report_saved, two_lines
from enrollment.admin.filters import QueueFilter
from enrollment.ledger.decisions import decide_evidence, reopen_evidence
from enrollment.ledger.employee_file import requested_line
from enrollment.models import EvidenceDecision, EvidenceRequest
from enrollment.notifications import mail
from policy.admin.base import DateInput
from policy.models import Employer
from policy.rules.dates import long_date
from policy.rules.money import round_dollars

Outcome = EvidenceDecision.Outcome


class EvidenceDecisionForm(forms.Form):
    """It has no free text, so there is nowhere to put a health detail."""

    outcome = forms.ChoiceField(label="The request was", choices=Outcome.choices, widget=forms.RadioSelect)
    approved_from = forms.DateField(
        required=False,
        widget=DateInput,
        help_text="For an approval: the date in the insurer's letter. Coverage starts then, or with the election if "
        "that is later. If it has passed, the next paycheck catches up.",
    )

    def clean(self) -> None:
        outcome = self.cleaned_data.get("outcome")
        if outcome and outcome != Outcome.APPROVED and self.cleaned_data.get("approved_from"):
            self.add_error("approved_from", f"A {outcome} request has no such date. Clear it, or choose Approved.")


class EvidenceDecisionFilter(QueueFilter):
    conditions = {
        "waiting": ("Waiting", Q(decision=None)),
        **{value: (str(label), Q(decision__outcome=value)) for value, label in Outcome.choices},
        "all": ("All", Q()),
    }


@admin.register(EvidenceRequest)
class EvidenceAdmin(DetailAdmin[EvidenceRequest]):
    about = (
        "Coverage above the guaranteed amount needs evidence of insurability (EOI). It is neither in force nor "
        "deducted until you record the insurer's approval. The oldest is first."
    )
    list_display = ["person", "coverage", "year", "requested", "in_force", "submitted", "days_waiting", "outcome"]
    list_filter = [EvidenceDecisionFilter]
    search_fields = [f"record__{name}" for name in ("public_id", *EMPLOYEE_SEARCH)]
    search_help_text = "Search by name, employee ID or confirmation number."
    ordering = ["record__submitted_on", "id"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[EvidenceRequest]:
        items = EvidenceRequest.objects.select_related("record__employee", "decision")
        return items.annotate(waited_until=Coalesce(F("decision__decided_on"), Value(Employer.load().today())))

    @admin.display(description="employee", ordering="record__employee__last_name")
    def person(self, item: EvidenceRequest) -> str:
        return name_and_id(item.record.employee)

    @admin.display(ordering="benefit")
    def coverage(self, item: EvidenceRequest) -> str:
        return two_lines(requested_line(item).name, f"For {item.insured or 'the employee'}")

    @admin.display(description="plan year", ordering="record__plan_year__year")
    def year(self, item: EvidenceRequest) -> str:
        return str(item.record.statement.plan_year)

    @admin.display(ordering="requested_cover")
    def requested(self, item: EvidenceRequest) -> str:
        return round_dollars(item.requested_cover)

    @admin.display(description="in force meanwhile", ordering="cover_in_force")
    def in_force(self, item: EvidenceRequest) -> str:
        return round_dollars(item.cover_in_force)

    @admin.display(ordering="record__submitted_on")
    def submitted(self, item: EvidenceRequest) -> date:
        return item.record.submitted_on

    def days_waiting(self, item: Any) -> int:
        return int(max((item.waited_until - item.record.submitted_on).days, 0))

    @admin.display(description="decision")
    def outcome(self, item: EvidenceRequest) -> str:
        return _in_words(item.decision) if hasattr(item, "decision") else badge("Waiting", warning=True)

    def detail(self, request: HttpRequest, row: EvidenceRequest) -> HttpResponse:
        if "reopen" in request.POST:
            return self._reopen(request, row)
        employee, form = row.record.employee, EvidenceDecisionForm(request.POST if request.method == "POST" else None)
        if form.is_bound:
            require(request, "enrollment.add_evidencedecision")
        if form.is_valid():
            try:
                with transaction.atomic():
                    decision = decide_evidence(
                        row, **form.cleaned_data, today=Employer.load().today(), by=staff(request)
                    )
                    emailed = mail.send_evidence_decision(decision)
            except forms.ValidationError as error:
                form.add_error(None, error)
            else:
                report_saved(request, f"{_in_words(decision)}: the EOI item for {employee}.", employee, emailed=emailed)
                return redirect("admin:enrollment_evidencerequest_changelist")
        return self.page(
            request,
            "evidence",
            f"EOI for {employee}",
            item=row,
            line=requested_line(row),
            employee=employee,
            days=self.days_waiting(row),
            outcome=self.outcome(row),
            form=form,
        )

    def _reopen(self, request: HttpRequest, row: EvidenceRequest) -> HttpResponse:
        require(request, "enrollment.add_evidencedecision")
        try:
            reopen_evidence(row, today=Employer.load().today())
        except forms.ValidationError as error:
            messages.error(request, error.message)
        else:
            messages.success(request, "The decision is taken back. Record the right one, and the employee is told.")
        return redirect("admin:enrollment_evidencerequest_change", row.pk)


def _in_words(decision: EvidenceDecision) -> str:
    since = f" from {long_date(decision.approved_from)}" if decision.approved_from else ""
    return decision.get_outcome_display() + since
