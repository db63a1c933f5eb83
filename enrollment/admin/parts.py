"""Columns, filters and messages that several pages share."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from enrollment.dashboard.progress import STEP_TITLES
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.payroll import Deduction


def badge(text: str, *, warning: bool = False) -> str:
    return format_html('<span class="hr-badge{}">{}</span>', " warning" if warning else "", text)


def unbroken(text: str) -> str:
    return format_html('<span class="nowrap">{}</span>', text)


def two_lines(first: object, second: object) -> str:
    return format_html('{}<span class="hr-aside">{}</span>', first, second)


def name_and_id(employee: Employee) -> str:
    return two_lines(unbroken(employee.name), employee.employee_id)


def with_names(deductions: Iterable[Deduction], catalog: Catalog) -> list[tuple[str, Deduction]]:
    names = {each.code: each.name for year in catalog.years.values() for each in year.deducted}
    return [(names.get(each.benefit, each.benefit) if each.benefit else "Arrears", each) for each in deductions]


def report_saved(request: HttpRequest, what: str, employee: Employee, *, emailed: bool) -> None:
    if emailed:
        messages.success(request, f"{what} {employee.first_name} has been emailed.")
    else:
        unsent = f"{employee.first_name} could not be emailed, but will see it on their benefits page."
        messages.warning(request, f"{what} {unsent}")


class ConditionFilter(admin.SimpleListFilter):
    #: By the value in the URL: the label, and the rows that it keeps.
    conditions: dict[str, tuple[str, Q]]

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(value, label) for value, (label, _) in self.conditions.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        _, condition = self.conditions.get(self.value() or "", ("", Q()))
        return queryset.filter(condition)


class QueueFilter(ConditionFilter):
    """Starts on its first choice, where another filter would start on "All"."""

    title = "status"
    parameter_name = "show"

    def value(self) -> str:
        return super().value() or next(iter(self.conditions))

    def choices(self, changelist: Any) -> Iterator[Any]:
        choices = super().choices(changelist)
        next(choices)
        return choices


class StepFilter(ConditionFilter):
    title = parameter_name = "step"
    conditions = {step: (title, Q(step=step)) for step, title in STEP_TITLES.items()}
