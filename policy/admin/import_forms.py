from typing import Any

from django import forms

from policy.admin.base import DateInput
from policy.directory.census.headings import IGNORE, Layout, key
from policy.directory.census.importer import Choices
from policy.directory.census.report import ImportReport
from policy.rules.codes import Frequency, Status
from policy.rules.states import STATES

COLUMN, DEFAULT = "column-", "default-"
OPTIONS = {"status": Status.choices(), "pay_frequency": Frequency.choices(), "state": list(STATES.items())}


def choices_in(posted: Any) -> Choices:
    def starting(prefix: str) -> dict[str, str]:
        return {name.removeprefix(prefix): value for name, value in posted.items() if name.startswith(prefix)}

    return Choices(starting(COLUMN), starting(DEFAULT), carried_over=True)


def columns_form(layout: Layout, report: ImportReport) -> forms.Form:
    """It only draws what was matched. The importer checks whatever comes back."""
    form = forms.Form(use_required_attribute=False)
    options = [(IGNORE, "Ignore this column"), *((field.name, field.label) for field in layout.fields)]
    keys = [column.key for column in report.columns]
    for column in report.columns:
        # Choices go back by heading, which cannot tell twins apart, and must not carry a number that was masked.
        if not column.private and keys.count(column.key) == 1 and column.key == key(column.heading) != "":
            form.fields[COLUMN + column.key] = forms.ChoiceField(
                label=column.heading, choices=options, initial=column.field.name if column.field else IGNORE
            )
    return form


def defaults_form(layout: Layout, choices: Choices) -> forms.Form:
    form = forms.Form(use_required_attribute=False)
    for each in layout.fields:
        if each.has_default:
            field = forms.CharField(label=each.label, initial=choices.defaults.get(each.name))
            if each.name in OPTIONS:
                field.widget = forms.Select(choices=[("", "No default"), *OPTIONS[each.name]])
            elif each.name.endswith("_date"):
                field.widget = DateInput()
            if each.name == "termination_date":
                field.label = "Termination date, for leavers"
            form.fields[DEFAULT + each.name] = field
    return form
