from collections.abc import Iterator
from datetime import date
from typing import Any

from django import forms

from policy.admin.base import CheckedForm, DateInput
from policy.models import PlanYear
from policy.rules.money import round_dollars
from policy.setup import ceilings


def window_problems(year: int, opens: date, closes: date) -> Iterator[tuple[str, str]]:
    for name, day in (("enrollment_opens", opens), ("enrollment_closes", closes)):
        if day.year not in (year - 1, year):
            yield name, f"Open enrollment for {year} must fall in {year - 1} or {year}."
    if closes < opens:
        yield "enrollment_closes", "Open enrollment cannot close before it opens."


class PlanYearForm(CheckedForm[PlanYear]):
    def check(self, row: PlanYear) -> None:
        for name, message in window_problems(row.year, row.enrollment_opens, row.enrollment_closes):
            self.refuse(name, message)
        self.require_order("hsa_limit_single", "hsa_limit_family")
        self.require_order("dependent_care_separate_limit", "dependent_care_limit")
        self.require_order("life_guaranteed_multiple", "life_max_multiple")
        self.require_order("care_cost_low", "care_cost_moderate")
        self.require_order("care_cost_moderate", "care_cost_high")
        if legal := ceilings.on_file(row.year):
            for breach in ceilings.of_limits(row, legal):
                self.refuse(breach.field, f"The law allows {breach.allowed} in {row.year}.")
        for plan in row.plans.filter(hsa_eligible=True) if row.pk else ():
            for tier in ("single", "family"):
                deposit = getattr(plan, f"hsa_deposit_{tier}")
                if deposit > getattr(row, f"hsa_limit_{tier}"):
                    message = f"You deposit {round_dollars(deposit)} for {plan.name}, which counts toward this limit."
                    self.refuse(f"hsa_limit_{tier}", message)


class CopyForm(forms.Form):
    enrollment_opens = forms.DateField(label="Open enrollment opens", widget=DateInput)
    enrollment_closes = forms.DateField(label="Open enrollment closes", widget=DateInput)

    def __init__(self, source: PlanYear, data: Any) -> None:
        self.year = source.year + 1
        super().__init__(data, initial={name: _a_year_after(getattr(source, name)) for name in self.base_fields})

    def clean(self) -> None:
        if not self.errors:
            days = self.cleaned_data
            for name, message in window_problems(self.year, days["enrollment_opens"], days["enrollment_closes"]):
                self.add_error(name, message)


def _a_year_after(day: date) -> date:
    return date(day.year + 1, day.month, min(day.day, 28) if day.month == 2 else day.day)
