"""HR's queue of documents from employees, and the settings that say which are required."""

from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, require, staff
from enrollment.admin.display import badge, name_and_id, report_saved, two_lines
from enrollment.admin.filters import QueueFilter
from enrollment.ledger.proof_requests import FOR_A_DEPENDENT, FOR_AN_EVENT
from enrollment.models import LifeEvent, ProofRequest, ProofSettings, Record
from enrollment.proofs import decisions
from policy.admin.base import DateInput
from policy.models import Employer
from policy.rules.dates import DAY

Status = ProofRequest.Status
#: The least time that the form offers someone who is asked again.
TIME_TO_TRY_AGAIN = 7 * DAY


class SettingsForm(forms.ModelForm[ProofSettings]):
    relationships = forms.MultipleChoiceField(
        label="Require a document for a new",
        choices=[(each.value, f"{each.label}: {document}") for each, document in FOR_A_DEPENDENT.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    events = forms.MultipleChoiceField(
        label="Require a document for these life events",
        choices=[(each.value, f"{each.label}: {document}") for each, document in FOR_AN_EVENT.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    class Meta:
        model = ProofSettings
        fields = ["relationships", "events", "days_to_upload", "days_kept"]


class DecisionForm(forms.Form):
    #: The button that was pressed.
    status = forms.TypedChoiceField(
        choices=[(each, each.label) for each in (Status.APPROVED, Status.NEEDED, Status.CLOSED)], coerce=Status
    )
    seen = forms.CharField(widget=forms.HiddenInput)
    note = forms.CharField(
        label="Note for the employee",
        required=False,
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
        help_text="Asking again needs one. It is emailed, so leave out health details.",
    )
    due_on = forms.DateField(label="Deadline, if you ask again", required=False, widget=DateInput)

    def __init__(self, proof: ProofRequest, today: date, data: Any = None) -> None:
        initial = {"seen": decisions.version(proof), "due_on": max(proof.due_on, today + TIME_TO_TRY_AGAIN)}
        super().__init__(data, initial=initial, auto_id=f"proof_{proof.pk}_%s", label_suffix="")
        self.today = today

    def clean(self) -> None:
        if self.cleaned_data.get("status") != Status.NEEDED:
            return
        due_on = self.cleaned_data.get("due_on")
        if self.cleaned_data.get("note") == "":
            self.add_error("note", "Say what is wrong or missing, so that the employee knows what to send.")
        if "due_on" not in self.errors and not (due_on and self.today <= due_on <= self.today + 365 * DAY):
            self.add_error("due_on", "Give a deadline from today to a year from now.")


def beside(request: HttpRequest, record: Record, today: date) -> list[tuple[ProofRequest, DecisionForm]]:
    """For a life event's page: its own documents, and any that an earlier record of the same event asked for."""
    if not request.user.has_perm("enrollment.view_proofrequest"):
        return []
    same_event = Q(employee=record.employee_id, record__event=record.event, record__event_date=record.event_date)
    proofs = ProofRequest.objects.filter(Q(record=record.pk) | (same_event & ~Q(status=Status.WITHDRAWN)))
    return [(each, DecisionForm(each, today)) for each in proofs.prefetch_related("files")]


class StatusFilter(QueueFilter):
    conditions = {
        "open": ("Open", Q(status__in=ProofRequest.OPEN)),
        **{each.value: (each.label, Q(status=each)) for each in Status},
        "all": ("All", Q()),
    }


@admin.register(ProofRequest)
class ProofAdmin(DetailAdmin[ProofRequest]):
    about = "Documents for new dependents and life events. No decision or deadline here changes anyone's coverage."
    change_list_template = "admin/enrollment/proof_list.html"
    list_display = ["person", "what", "due_on", "stands"]
    list_filter = [StatusFilter]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."
    ordering = ["-status", "due_on", "id"]

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("settings/", self.settings_view, "proof_settings")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ProofRequest]:
        return ProofRequest.objects.select_related("employee").annotate(today=Value(Employer.load().today()))

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, proof: ProofRequest) -> str:
        return name_and_id(proof.employee)

    @admin.display(description="for")
    def what(self, proof: ProofRequest) -> str:
        return two_lines(proof.dependent or proof.get_event_display(), proof.document)

    @admin.display(description="status", ordering="status")
    def stands(self, proof: Any) -> str:
        if proof.is_overdue(proof.today):
            return badge("Overdue", warning=True)
        return badge(Status.UPLOADED.label) if proof.status == Status.UPLOADED else Status(proof.status).label

    def detail(self, request: HttpRequest, row: ProofRequest) -> HttpResponse:
        today = Employer.load().today()
        form = DecisionForm(row, today, request.POST if request.method == "POST" else None)
        if form.is_bound:
            require(request, "enrollment.change_proofrequest")
        event = LifeEvent.objects.waiting().filter(pk=row.record_id).first()
        event = event if request.user.has_perm("enrollment.view_eventdecision") else None
        if form.is_valid():
            try:
                emailed = decisions.decide(row, **form.cleaned_data, today=today, by=staff(request))
            except forms.ValidationError as error:
                messages.error(request, error.message)
                return redirect(request.path)
            what = f"{'Asked again' if row.is_open else row.get_status_display()}: the proof for {row.subject}."
            report_saved(request, what, row.employee, emailed=emailed)
            if event and not row.is_open:
                messages.info(request, "The life event still needs your decision.")
                return redirect("admin:enrollment_lifeevent_change", event.pk)
            return redirect("admin:enrollment_proofrequest_changelist")
        context = {"proof": row, "employee": row.employee, "form": form, "event": event}
        return self.page(request, "proof", f"Proof from {row.employee}", **context)

    def settings_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "enrollment.change_proofsettings")
        form = SettingsForm(request.POST or None, instance=ProofSettings.load(), label_suffix="")
        if form.is_valid():
            form.save()
            messages.success(request, "Saved. It applies to what employees submit from now on.")
            return redirect("admin:enrollment_proofrequest_changelist")
        return self.page(request, "proof_settings", "What needs proof", form=form)
