"""HR enters an enrollment or a correction: the occasion, then the elections, then a preview to confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.display import with_names
from enrollment.admin.election_forms import ElectionForms
from enrollment.engine.markdown import digest
from enrollment.guide.presenter import accounts, life_events, review
from enrollment.ledger import carrying, corrections, paychecks, records
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Record
from enrollment.notifications import mail
from enrollment.views.access import sign_in_method
from policy import catalog as catalogs
from policy.admin.base import DateInput
from policy.models import Employee, Employer
from policy.rules import consent, next_year
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS, Event
from policy.rules.consent import WaiverReason
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import Statement, record_id
from policy.rules.wording import explain

MISSED_DEADLINES = (Reason.WINDOW_CLOSED, Reason.NEW_HIRE_TOO_LATE, Reason.REHIRED, Reason.EVENT_TOO_LATE)


class OccasionForm(forms.Form):
    event = forms.ChoiceField(
        label="Which election",
        choices=Event.choices(),
        help_text="To fix a mistake in what someone has, choose open enrollment, or new hire if they joined that way.",
    )
    plan_year = forms.TypedChoiceField(coerce=int, help_text="A life event or a hire date sets its own plan year.")
    event_date = forms.DateField(label="Date of the life event", required=False, widget=DateInput)
    asked_on = forms.DateField(
        label="Date the life event was reported",
        required=False,
        widget=DateInput,
        help_text="If it was before today. The deadline and the start of coverage go by it.",
    )
    starts_on = forms.DateField(
        label="Start later than usual, on",
        required=False,
        widget=DateInput,
        help_text="For open enrollment or a new hire. Left empty, the change goes back to the first day of coverage.",
    )
    late_ok = forms.BooleanField(label="Allow it even if the deadline has passed", required=False)

    def __init__(self, data: QueryDict | None, years: list[int], **options: Any) -> None:
        super().__init__(data, label_suffix="", **options)
        self.fields["plan_year"].choices = [(year, year) for year in years]  # type: ignore[attr-defined]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label="Why are you entering this?",
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
        help_text="It is kept with the record, under your name. Leave out health details.",
    )
    waiver_reason = forms.ChoiceField(
        label="If they are waiving medical, why?", choices=[("", "Not given"), *WaiverReason.choices()], required=False
    )


def view(site: ListAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "enrollment.add_record", "enrollment.view_record")
    employee, file = get_object_or_404(Employee, pk=pk), EmployeeFile.of(pk)
    # A form that is sent twice leads to the record that it made the first time.
    saved_as = request.POST.get("save", "").partition("/")[0]
    if made := next((each for each in file.records if each.public_id == saved_as), None):
        return redirect("admin:enrollment_record_change", made.pk)

    title = f"{'Correct the benefits of' if file.records else 'Enroll'} {employee}"
    context: dict[str, Any] = {"employee": employee}
    case = _open_case(request, employee, file, context)
    if case is None:
        return site.page(request, "correction_start", title, **context)
    with transaction.atomic():
        if record := _enter(request, employee, file, case, context):
            mail.send_receipts([record, *carrying.made_from(record)])
    if record:
        messages.success(request, f"Saved as {record}. Coverage and payroll follow it.")
        return redirect("admin:enrollment_record_change", record.pk)
    return site.page(request, "correction", title, case=case, **context)


def _open_case(request: HttpRequest, employee: Employee, file: EmployeeFile, context: dict[str, Any]) -> Case | None:
    catalog, today = catalogs.current(), Employer.load().today()
    plan_year = catalog.year_of_interest(today)
    years = [year for year in catalog.years if year >= catalog.year_of(today) - 1]
    data = request.GET if "event" in request.GET else None
    form = context["form"] = OccasionForm(data, years, initial={"plan_year": plan_year.year if plan_year else None})
    if not form.is_valid() or "again" in request.GET:
        return None
    given = form.cleaned_data
    options = {name: given[name] for name in ("late_ok", "asked_on", "starts_on")}
    year = None if Event(given["event"]).is_life_event else given["plan_year"]
    occasion = Request(event=given["event"], event_date=given["event_date"], plan_year=year)
    try:
        return corrections.open_case(employee, file, occasion, today, **options)
    except forms.ValidationError as error:
        form.add_error(None, error)
    except Refused as refused:
        context |= {"refusal": explain(refused), "may_override": refused.reason in MISSED_DEADLINES}
    return None


def _enter(
    request: HttpRequest, employee: Employee, file: EmployeeFile, case: Case, context: dict[str, Any]
) -> Record | None:
    data = request.POST if request.method == "POST" else None
    entry, why = ElectionForms(data, case, case.held or _last_elections(file)), ReasonForm(data)
    context |= {"entry": entry, "why": why}
    if not (data and entry.is_valid() and why.is_valid()):
        context["has_errors"] = bool(data)
        return None

    elections, catalog = entry.elections(), catalogs.current()
    try:
        statement = corrections.check(file, case, elections)
        terms = consent.terms(catalog, case, statement)
        # Both parts derive from the content, so they match only if this is exactly what was previewed.
        previewed = f"{record_id(statement, len(file.records) + 1)}/{digest(terms.model_dump_json())}"
        if data.get("save") == previewed:
            given = why.cleaned_data | terms.model_dump() | {"signed_in_with": sign_in_method(request)}
            return corrections.submit(file, case, elections, by=staff(request), **given)
    except Refused as refused:
        context["refusal"] = explain(refused)
    except forms.ValidationError as error:
        context["problem"] = error.message
    except records.Overtaken:
        context["problem"] = f"{employee.first_name}'s benefits changed a moment ago. Preview this again."
    else:
        later_years = next_year.carry(catalog, case.employee, case.today, case.history, statement, case.held)
        carried = life_events.carried(later_years, awaits_hr=False)
        context |= {
            "ended": _ended(case, statement),
            "statement": statement,
            "previewed": previewed,
            "terms": terms,
            "notes": [*review.notes(statement), *filter(None, [accounts.hsa_excess(case, elections), carried])],
            "catch_up": with_names(paychecks.catch_up(employee, file, statement, catalog, case.today), catalog),
            "problem": "This differs from the last preview, so it is not saved yet." if "save" in data else "",
        }
    return None


def _ended(case: Case, statement: Statement) -> list[str]:
    """What the change takes away. A statement has no row for what the employee can no longer have."""
    held = (case.held_line(code) for code in statement.changed if not statement.quote(code))
    return [line.name for line in held if line]


def _last_elections(file: EmployeeFile) -> Elections:
    """Someone with nothing in force starts from their last record, less the accounts, to save typing."""
    if not file.records:
        return Elections()
    last = file.records[-1].statement.elections
    kept = {code: choice for code, choice in last.choices.items() if code not in ACCOUNTS}
    # An answer such as tobacco use is given afresh for each enrollment.
    return last.but(choices=kept, facts={})
