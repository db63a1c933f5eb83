"""What a reader may choose about each report. Whatever the address leaves out has a default."""

from datetime import date
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import QueryDict

from enrollment.dashboard.progress import Season
from enrollment.reports.changes import Change
from policy.admin.base import DateInput
from policy.rules.codes import ACCOUNTS, ARREARS, HSA
from policy.rules.dates import DAY, long_date

USUAL_DAYS = 30


def _day(label: str) -> forms.DateField:
    bounds = [MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2199, 12, 31))]
    return forms.DateField(label=label, widget=DateInput, validators=bounds)


class ReportForm(forms.Form):
    def __init__(self, season: Season, given: QueryDict) -> None:
        self.season, self.catalog = season, season.catalog
        super().__init__(self.defaults() | {name: value for name, value in given.items() if value}, label_suffix="")
        for name, choices in self.choices().items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    def defaults(self) -> dict[str, Any]:
        return {}

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        return {}

    def on_file(self, name: str) -> date:
        """Outside every plan year nobody is covered, which a report would show as everyone having left."""
        day: date = self.cleaned_data[name]
        if self.catalog.year_on(day) is None:
            raise forms.ValidationError(f"No plan year includes {long_date(day)}, so nobody is covered then.")
        return day


class DayForm(ReportForm):
    on = _day("Coverage on")

    def defaults(self) -> dict[str, Any]:
        return {"on": self.season.coverage_day}

    def clean_on(self) -> date:
        return self.on_file("on")


class YearForm(ReportForm):
    year = forms.TypedChoiceField(label="Plan year", coerce=int)

    def defaults(self) -> dict[str, Any]:
        return {"year": self.season.plan_year.year}

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        return {"year": [(each, each) for each in self.catalog.years]}


class CostForm(YearForm):
    benefit = forms.ChoiceField(required=False)

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        costless = {ARREARS, *ACCOUNTS} - {HSA}
        names = [(code, name) for code, name in self.catalog.deducted.items() if code not in costless]
        return super().choices() | {"benefit": [("", "All benefits"), *names]}


class ChangesForm(ReportForm):
    since = _day("From")
    until = _day("To")
    benefit = forms.ChoiceField(required=False)
    change = forms.ChoiceField(required=False, choices=[("", "All changes"), *Change.choices()])

    def defaults(self) -> dict[str, Any]:
        return {"since": self.season.coverage_day - USUAL_DAYS * DAY, "until": self.season.coverage_day}

    def choices(self) -> dict[str, list[tuple[Any, Any]]]:
        names = {each.code: each.name for year in self.catalog.years.values() for each in year.benefits}
        return {"benefit": [("", "All benefits"), *names.items()]}

    def clean_until(self) -> date:
        if self.cleaned_data["until"] <= self.cleaned_data.get("since", date.min):
            raise forms.ValidationError("This date must be after the first one.")
        return self.on_file("until")


class AgingOutForm(ReportForm):
    months = forms.TypedChoiceField(label="Within", coerce=int, choices=[(n, f"{n} months") for n in (3, 6, 12)])

    def defaults(self) -> dict[str, Any]:
        return {"months": 6}
