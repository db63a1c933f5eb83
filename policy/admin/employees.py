import re
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from policy import catalog
from policy.admin.base import CrossCheckedForm
from policy.admin.imports import ImportingAdmin
from policy.directory import employment, sign_ins, signals
from policy.directory.census.classes_and_facts import ClassesAndFacts
from policy.directory.census.employees import CensusImporter
from policy.models import Employee, Employer
from policy.models.people import ADDRESS
from policy.rules.codes import Status
from policy.rules.dates import long_date
from policy.rules.money import plain
from policy.rules.states import STATES


def _classes_and_facts() -> ClassesAndFacts:
    employer = Employer.load()
    return ClassesAndFacts(catalog.current(employer), employer.today())


class EmployeeForm(CrossCheckedForm[Employee]):
    state = forms.ChoiceField(choices=[("", "---------"), *STATES.items()], required=False)
    zip = forms.CharField(label="Home ZIP code", required=False, max_length=10)
    employee_class = forms.ChoiceField(label="Class", required=False)
    facts = forms.MultipleChoiceField(label="True of them", required=False, widget=forms.CheckboxSelectMultiple)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        known, row = _classes_and_facts(), self.instance
        # What they have from an earlier plan year stays until HR changes it.
        choices = {
            "employee_class": {row.employee_class: row.employee_class, "": "No class"} | known.classes,
            "facts": {code: code for code in row.facts} | known.facts,
        }
        self.initial["facts"] = [code for code, is_true in row.facts.items() if is_true]
        for name, names in choices.items():
            if any(names) and name in self.fields:
                self.fields[name].choices = list(names.items())  # type: ignore[attr-defined]
            else:
                self.fields.pop(name, None)

    def clean_zip(self) -> str:
        text: str = self.cleaned_data["zip"]
        if text and not re.fullmatch(r"[0-9]{5}([- ]?[0-9]{4})?", text):
            raise forms.ValidationError("Enter five digits, or ZIP+4.")
        return text[:5]

    def clean_deceased(self) -> bool:
        deceased: bool = self.cleaned_data["deceased"]
        if deceased and self.cleaned_data.get("status") != Status.TERMINATED:
            raise forms.ValidationError("Set the status to Terminated too, and give the date of death.")
        return deceased

    def clean_facts(self) -> dict[str, bool]:
        return dict.fromkeys(self.cleaned_data["facts"], True)

    def clean_employee_id(self) -> str:
        employee_id: str = self.cleaned_data["employee_id"]
        if other := Employee.objects.filter(employee_id__iexact=employee_id).exclude(pk=self.instance.pk).first():
            raise forms.ValidationError(f"{other.name} already has this ID.")
        return employee_id

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()

    def check(self, row: Employee) -> None:
        covered, today = bool(row.pk) and row.coverage_lines.exists(), Employer.load().today()
        was = Employee.objects.get(pk=row.pk).snapshot() if covered else None
        if was and (gap := employment.pay_gap(catalog.current(), was, row.snapshot(), today)):
            self.refuse("pay_frequency", gap)
        for name, message in employment.contradictions(
            born=row.birth_date,
            hired=row.hire_date,
            status=row.status,
            left=row.termination_date,
            covered=covered,
            today=today,
        ):
            self.refuse(name, message)
        if row.email and "email" in self.changed_data:
            others = Employee.objects.exclude(pk=row.pk).exclude(status=Status.TERMINATED)
            if other := others.filter(email__iexact=row.email).first():
                self.refuse("email", f"{other} has this address. Sign-in links go to it, so it cannot be shared.")


class HasEmailFilter(admin.SimpleListFilter):
    title = "email"
    parameter_name = "has_email"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Has an address"), ("no", "Has none")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Employee]) -> QuerySet[Employee]:
        return {"yes": queryset.exclude(email=""), "no": queryset.filter(email="")}.get(self.value() or "", queryset)


class StateFilter(admin.SimpleListFilter):
    """Django's own would offer a blank state as a link with no text."""

    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        codes = Employee.objects.exclude(state="").order_by("state").values_list("state", flat=True).distinct()
        return [(code, STATES.get(code, code)) for code in codes]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Employee]) -> QuerySet[Employee]:
        return queryset.filter(state=self.value()) if self.value() else queryset


@admin.register(Employee)
class EmployeeAdmin(ImportingAdmin[Employee]):
    importer = CensusImporter
    form = EmployeeForm
    list_display = ["full_name", "employee_id", "status", "hire_date", "hours", "pay_frequency"]
    list_filter = ["status", "pay_frequency", HasEmailFilter, StateFilter]
    readonly_fields = ["true_facts"]
    search_fields = ["employee_id", "first_name", "last_name", "email"]
    search_help_text = "Search by name, ID or email."

    def get_fieldsets(self, request: HttpRequest, obj: Employee | None = None) -> Any:
        known = _classes_and_facts()
        own = ["employee_class"] if known.classes or (obj and obj.employee_class) else []
        if known.facts or (obj and obj.facts):
            own += ["facts" if self.has_change_permission(request) or obj is None else "true_facts"]
        return [
            (None, {"fields": ["employee_id", "first_name", "last_name", "email", "birth_date", "sex"]}),
            ("Home", {"fields": ADDRESS}),
            ("Employment", {"fields": ["status", "hire_date", "termination_date", "deceased", "weekly_hours", *own]}),
            ("Pay", {"fields": ["annual_salary", "is_hourly", "pay_frequency"]}),
        ]

    @admin.display(description="true of them")
    def true_facts(self, employee: Employee) -> str:
        return ", ".join(_classes_and_facts().facts.get(code, code) for code in employee.facts)

    @admin.display(description="name", ordering="last_name")
    def full_name(self, employee: Employee) -> str:
        return ", ".join(filter(None, (employee.last_name, employee.first_name)))

    @admin.display(description="weekly hours", ordering="weekly_hours")
    def hours(self, employee: Employee) -> str:
        return plain(employee.weekly_hours)

    def has_delete_permission(self, request: HttpRequest, obj: Employee | None = None) -> bool:
        return super().has_delete_permission(request, obj) and not (obj and obj.records.exists())

    def save_model(self, request: HttpRequest, obj: Employee, form: forms.ModelForm[Employee], change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and signals.EMPLOYMENT_FIELDS.intersection(form.changed_data):
            endings = obj.coverage_endings.filter(voided_on=None, by_death=False).values_list("last_day", flat=True)
            known = set(endings)
            signals.employment_changed.send(Employee, employee_ids=[obj.pk])
            if last_day := min(set(endings.all()) - known, default=None):
                messages.warning(
                    request,
                    f"This ends any coverage that {obj.name} has by {long_date(last_day)}. If that is a mistake, put "
                    "the old value back. Their notice waits at least an hour.",
                )
        if change and obj.email != form.initial["email"].lower():
            sign_ins.end({obj.pk: form.initial["email"]})
