"""HR enters an enrollment or a correction: the occasion, then the elections, then a preview to confirm."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.correction_forms import ElectionForms, OccasionForm, ReasonForm
from enrollment.guide.presenter import accounts, review
from enrollment.guide.presenter.refusals import refusal
from enrollment.ledger import corrections, paychecks, records
from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import Record
from enrollment.notifications import mail
from policy import catalog as catalogs
from policy.models import Employee, Employer
from policy.rules.case import Case
from policy.rules.codes import ACCOUNTS
from policy.rules.elections import NOTHING, Elections
from policy.rules.eligibility import Request
from policy.rules.money import ZERO
from policy.rules.refusals import Reason, Refused
from policy.rules.statement import record_id

MISSED_DEADLINES = (Reason.WINDOW_CLOSED, Reason.NEW_HIRE_TOO_LATE, Reason.EVENT_TOO_LATE)


def view(site: ListAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "enrollment.add_record", "enrollment.view_record")
    employee, file = get_object_or_404(Employee, pk=pk), EmployeeFile.of(pk)
    # A form that is sent twice leads to the record that it made the first time.
    if made := next((each for each in file.records if each.public_id == request.POST.get("save")), None):
        return redirect("admin:enrollment_record_change", made.pk)

    title = f"{'Correct the benefits of' if file.records else 'Enroll'} {employee}"
    context: dict[str, Any] = {"employee": employee}
    case = _open_case(request, employee, file, context)
    if case is None:
        return site.page(request, "correction_start", title, **context)
    if record := _enter(request, employee, file, case, context):
        mail.send_receipt(record)
        messages.success(request, f"Saved as {record}. Coverage and payroll follow it.")
        return redirect("admin:enrollment_record_change", record.pk)
    return site.page(request, "correction", title, case=case, **context)


def _open_case(request: HttpRequest, employee: Employee, file: EmployeeFile, context: dict[str, Any]) -> Case | None:
    catalog, today = catalogs.current(), Employer.load().today()
    plan_year, years = (
        catalog.year_of_interest(today),
        [year for year in sorted(catalog.years) if year >= today.year - 1],
    )
    data = request.GET if "event" in request.GET else None
    form = context["form"] = OccasionForm(data, years, initial={"plan_year": plan_year.year if plan_year else None})
    if not form.is_valid() or "again" in request.GET:
        return None
    given = form.cleaned_data
    options = {name: given[name] for name in ("late_ok", "asked_on", "starts_on")}
    try:
        return corrections.open_case(employee, file, Request.model_validate(given), today, **options)
    except forms.ValidationError as error:
        form.add_error(None, error)
    except Refused as refused:
        context |= {"refusal": refusal(refused), "may_override": refused.reason in MISSED_DEADLINES}
    return None


def _enter(
    request: HttpRequest, employee: Employee, file: EmployeeFile, case: Case, context: dict[str, Any]
) -> Record | None:
    data = request.POST if request.method == "POST" else None
    entry, why = ElectionForms(data, case, case.held or _last_elections(file)), ReasonForm(data)
    context |= {"entry": entry, "why": why, "fields": entry.choices.groups()}
    if not (data and entry.is_valid() and why.is_valid()):
        context["has_errors"] = bool(data)
        return None

    elections = entry.elections()
    try:
        statement = corrections.check(file, case, elections)
        # The ID derives from the content, so it matches only if this is exactly what was previewed.
        previewed = record_id(statement, len(file.records) + 1)
        if data.get("save") == previewed:
            return corrections.submit(file, case, elections, by=staff(request), reason=why.cleaned_data["reason"])
    except Refused as refused:
        context["refusal"] = refusal(refused)
    except forms.ValidationError as error:
        context["problem"] = error.message
    except records.Overtaken:
        context["problem"] = f"{employee.first_name}'s benefits changed a moment ago. Preview this again."
    else:
        context |= {
            "statement": statement,
            "previewed": previewed,
            "notes": [*review.notes(statement), *filter(None, [accounts.hsa_excess(case, elections)])],
            "catch_up": paychecks.catch_up(employee, file, statement, catalogs.current(), case.today),
            "problem": "This differs from the last preview, so it is not saved yet." if "save" in data else "",
        }
    return None


def _last_elections(file: EmployeeFile) -> Elections:
    """Someone with nothing in force starts from their last record, less the accounts, to save typing."""
    if not file.records:
        return NOTHING
    return file.records[-1].statement.elections.but(**{account.value: ZERO for account in ACCOUNTS})
