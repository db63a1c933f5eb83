"""Columns and messages that several pages share."""

from collections.abc import Iterable

from django.contrib import messages
from django.http import HttpRequest
from django.utils.html import format_html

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
    return [(catalog.name_of(each.benefit), each) for each in deductions]


def report_saved(request: HttpRequest, what: str, employee: Employee, *, emailed: bool) -> None:
    if emailed:
        messages.success(request, f"{what} {employee.first_name} has been emailed.")
    else:
        unsent = f"{employee.first_name} could not be emailed, but will see it on their benefits page."
        messages.warning(request, f"{what} {unsent}")
