"""HR tries the chat as an employee, for any plan year and occasion, whatever today's date allows."""

import re
from typing import Any

from django import forms
from django.db.models import Value
from django.db.models.functions import Concat
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from enrollment import turns
from enrollment.admin.base import ListAdmin, require, staff
from enrollment.guide.journey import BENEFITS
from enrollment.views.access import TO_PREVIEW
from policy import catalog
from policy.models import Employee, Employer
from policy.rules.codes import Event, Status
from policy.rules.eligibility import Request, why_excluded

SUGGESTED = 200


class PreviewForm(forms.Form):
    employee = forms.CharField(
        required=False,
        max_length=250,
        help_text="A name or an employee ID.",
        widget=forms.TextInput({"list": "employees", "autocomplete": "off", "size": 40}),
    )
    year = forms.TypedChoiceField(label="Plan year", coerce=int, required=False)
    event = forms.ChoiceField(label="Occasion", choices=Event.choices(), required=False)

    def __init__(self, data: Any, employee: Employee | None, year: str | None) -> None:
        super().__init__(data, label_suffix="")
        employer = Employer.load()
        current = catalog.current(employer)
        self.fields["year"].choices = [(each, each) for each in current.years]  # type: ignore[attr-defined]
        named = (each for each in current.years.values() if str(each.year) == year)
        plan_year = next(named, None) or current.year_of_interest(employer.today())
        self.suggested = list(Employee.objects.exclude(status=Status.TERMINATED)[:SUGGESTED])
        eligible = (each for each in self.suggested if plan_year and not why_excluded(plan_year, each.snapshot()))
        self.initial = {"employee": employee or next(eligible, None), "year": plan_year and plan_year.year}
        self.given = employee

    def clean_employee(self) -> Employee:
        text = " ".join(self.cleaned_data["employee"].split())
        if self.given and text in ("", str(self.given)):
            return self.given
        in_brackets = re.fullmatch(r".+? \((.+)\)", text)
        named = Employee.objects.annotate(whole_name=Concat("first_name", Value(" "), "last_name"))
        found = (
            list(Employee.objects.filter(employee_id__iexact=in_brackets[1] if in_brackets else text))
            or list(named.filter(whole_name__iexact=text)[:4])
            or list(named.filter(whole_name__icontains=text)[:4] if text else ())
        )
        if len(found) > 1:
            raise forms.ValidationError(f"That could be {' or '.join(map(str, found))}. Enter the ID.")
        if not found:
            raise forms.ValidationError("No employee has that name or ID.")
        return found[0]

    def request(self) -> Request:
        given = self.cleaned_data
        return Request(event=given["event"] or Event.OPEN_ENROLLMENT, plan_year=given["year"] or self.initial["year"])


def view(site: ListAdmin[Any], request: HttpRequest, pk: int | None = None) -> HttpResponse:
    require(request, *TO_PREVIEW)
    employee = get_object_or_404(Employee, pk=pk) if pk is not None else None
    form = PreviewForm(request.POST if request.method == "POST" else None, employee, request.GET.get("year"))
    if form.is_valid():
        chosen, asked = form.cleaned_data["employee"], form.request().to_json()
        started = turns.start(BENEFITS, chosen, previewed_by=staff(request), preview_request=asked)
        return redirect("chat-session", started.session.key)
    return site.page(request, "preview", "Preview the chat", employee=employee, form=form)
