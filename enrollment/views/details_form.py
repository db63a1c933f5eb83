"""Sex, address and Social Security numbers for one household. The employee and HR fill in the same form."""

import re
from typing import Any

from django import forms
from django.db import transaction

from enrollment.models import Dependent
from policy import catalog as catalogs
from policy.admin.base import LineField
from policy.directory import signals, ssns
from policy.directory.vault import Vault
from policy.models import Employee, Employer, Ssn
from policy.models.people import ADDRESS, Sex
from policy.rules.states import STATES

NOT_CHOSEN = [("", "Choose")]


def _no_ssn(text: str) -> None:
    if re.search(r"(?<!\d)\d{3}([-. ]?)\d\d\1\d{4}(?!\d)", text):
        raise forms.ValidationError("This looks like a Social Security number, which cannot go in an address.")


class SsnInput(forms.PasswordInput):
    """It can be read while it is typed, but is never sent back to the browser."""

    input_type = "text"


class PersonForm(forms.Form):
    sex = forms.ChoiceField(choices=[*NOT_CHOSEN, *Sex.choices], required=False)
    ssn = LineField(
        label="Social Security number", required=False, widget=SsnInput({"autocomplete": "off", "inputmode": "numeric"})
    )
    forget_ssn = forms.BooleanField(label="Remove the number on file", required=False)
    address_1 = LineField(label="Street address", max_length=100, required=False, validators=[_no_ssn])
    address_2 = LineField(label="Apartment or unit", max_length=100, required=False, validators=[_no_ssn])
    city = LineField(max_length=100, required=False, validators=[_no_ssn])
    state = forms.ChoiceField(choices=[*NOT_CHOSEN, *STATES.items()], required=False)
    zip = LineField(label="ZIP code", max_length=10, required=False)

    def __init__(self, data: Any, person: Employee | Dependent, kept: dict[ssns.Who, ssns.Kept] | None) -> None:
        """`kept` is None where the employer keeps no numbers."""
        self.person, self.is_employee = person, isinstance(person, Employee)
        self.who = (person.pk, ssns.EMPLOYEE) if isinstance(person, Employee) else (person.employee_id, person.key)
        initial = {name: getattr(person, name) for name in ("sex", *ADDRESS)}
        prefix = "employee" if self.is_employee else f"dependent-{person.pk}"
        super().__init__(data, initial=initial, prefix=prefix, label_suffix="")
        # What was left as the page showed it must not undo a change that someone else has made since.
        for name in initial:
            self.fields[name].show_hidden_initial = True
        self.number = kept[self.who].number if kept and self.who in kept else ""
        if kept is None:
            del self.fields["ssn"]
        elif self.number:
            self.fields["ssn"].help_text = f"{ssns.masked(self.number)} is on file. Type to replace it."
        if not self.number:
            del self.fields["forget_ssn"]

    @property
    def identity(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ("sex", "ssn")]

    @property
    def address(self) -> list[forms.BoundField]:
        return [self[name] for name in ADDRESS]

    @property
    def shows_address(self) -> bool:
        return any(field.value() for field in self.address)

    def clean_ssn(self) -> str:
        try:
            return ssns.parse(text) if (text := self.cleaned_data["ssn"]) else ""
        except ssns.BadSsn as error:
            raise forms.ValidationError(f"This {error}") from None

    def clean_zip(self) -> str:
        text: str = self.cleaned_data["zip"]
        if text and not re.fullmatch(r"[0-9]{5}([- ]?[0-9]{4})?", text):
            raise forms.ValidationError("Enter five digits, or ZIP+4.")
        return text[:5]

    def clean(self) -> None:
        if {*ADDRESS} & {*self.changed_data} and any(self.cleaned_data.get(name) for name in ADDRESS):
            for name in (each for each in ADDRESS if each != "address_2" and self.cleaned_data.get(each) == ""):
                self.add_error(name, "An address needs this too.")

    def save(self) -> None:
        given = self.cleaned_data
        if changed := [name for name in self.changed_data if name in self.initial]:
            for name in changed:
                setattr(self.person, name, given[name])
            self.person.save(update_fields=changed)
        if self.is_employee and signals.EMPLOYMENT_FIELDS.intersection(changed):
            signals.employment_changed.send(Employee, employee_ids=[self.person.pk])
        if given.get("ssn"):
            ssns.store({self.who: Vault().seal(given["ssn"])})
        elif given.get("forget_ssn"):
            Ssn.objects.filter(employee=self.who[0], person=self.who[1]).delete()


class HouseholdForm:
    def __init__(self, data: Any, employee: Employee, *, by_hr: bool = False) -> None:
        self.keeps_ssns = Employer.load().keeps_ssns
        kept = ssns.of([employee.pk]) if self.keeps_ssns else None
        covered = employee.dependents.filter(coverage_lines__isnull=False).distinct().order_by("pk")
        self.people = [PersonForm(data, employee, kept), *(PersonForm(data, each, kept) for each in covered)]
        for name in () if by_hr else _decides_plans():
            if getattr(employee, name):
                field = self.people[0].fields[name]
                field.disabled, field.help_text = True, "Your plans go by this, so only HR can change it."

    def is_valid(self) -> bool:
        owners: dict[str, PersonForm] = {}
        for form in [each for each in self.people if each.is_valid()]:
            given = form.cleaned_data
            number = given.get("ssn") or ("" if given.get("forget_ssn") else form.number)
            if number and (other := owners.setdefault(number, form)) is not form:
                typed, has_it = (form, other) if given.get("ssn") else (other, form)
                if typed.cleaned_data.get("ssn"):
                    typed.add_error("ssn", f"{has_it.person.first_name} has this number.")
        return all(form.is_valid() for form in self.people)

    @property
    def has_errors(self) -> bool:
        return any(form.errors for form in self.people)

    @transaction.atomic
    def save(self) -> None:
        for form in self.people:
            form.save()


def _decides_plans() -> set[str]:
    """The parts of an address on which a plan, or its price, depends."""
    found = set()
    for year in catalogs.current().years.values():
        rates = (rate.when for benefit in year.benefits for plan in benefit.plans for rate in plan.rates)
        offers = (when for benefit in year.benefits for when in benefit.conditions)
        for when in (*rates, *offers, *(each.when for each in year.adjustments)):
            found |= {name for name in ("state", "zip") if any(name in key for key in when.to_json())}
    return found
