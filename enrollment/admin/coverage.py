"""One employee's coverage on any date, and the pages on which HR changes coverage itself."""

from datetime import date
from functools import partial

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern

from enrollment.admin import corrections, defaults
from enrollment.admin.base import ListAdmin, require
from enrollment.admin.display import with_names
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import CoverageLine
from enrollment.payroll import statements
from enrollment.payroll.entries import sort_key
from policy import catalog as catalogs
from policy.admin.base import DateInput
from policy.models import Employee, Employer
from policy.rules.codes import ADJUSTMENT, Ends, mid_sentence
from policy.rules.elections import Elections
from policy.rules.kinds import KINDS
from policy.rules.lines import Line
from policy.rules.money import ZERO, dollars, round_dollars
from policy.rules.wording import listing


class DayForm(forms.Form):
    on = forms.DateField(label="Show coverage on", widget=DateInput)


@admin.register(CoverageLine)
class CoverageAdmin(ListAdmin[CoverageLine]):
    def has_module_permission(self, request: HttpRequest) -> bool:
        """These pages are reached from an employee or a plan year, so the menu has no entry for them."""
        return False

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("employee/<int:pk>/", self.coverage, "coverage"),
            self.route("employee/<int:pk>/correct/", partial(corrections.view, self), "correction"),
            self.route("defaults/<int:pk>/", partial(defaults.view, self), "defaults"),
        ]

    def coverage(self, request: HttpRequest, pk: int) -> HttpResponse:
        require(request, "enrollment.view_coverageline")
        employee, file = get_object_or_404(Employee, pk=pk), EmployeeFile.of(pk)
        rows = list(employee.coverage_lines.all())
        current = sorted((row for row in rows if row.replaced_on is None), key=_place)

        catalog, today = catalogs.current(), Employer.load().today()
        # Before anything has started, its first day is the one worth seeing.
        day = max(today, min((row.starts_on for row in current), default=today))
        form = DayForm(request.GET if "on" in request.GET else None, initial={"on": day})
        day = form.cleaned_data["on"] if form.is_valid() else day

        coming = [each for each in statements.every_deduction(employee, catalog) if each.pay_date >= day]
        paycheck = [each for each in coming if each.pay_date == coming[0].pay_date]
        year = catalog.year_of(day)
        in_force = [row for row in current if row.line.covers(day)]
        ends_early = (mid_sentence(row.line.name) for row in current if row.line.ends is Ends.LAST_DAY)
        return self.page(
            request,
            "coverage",
            f"Coverage for {employee}",
            employee=employee,
            form=form,
            day=day,
            in_force=[(row, _describe(row.line)) for row in in_force],
            whole_year=[(row, _describe(row.line)) for row in current if catalog.year_of(row.starts_on) == year],
            year=year,
            designation=_designation(file, day) if any(row.line.has_beneficiaries for row in in_force) else None,
            paycheck=with_names(paycheck, catalog),
            total=sum((each.amount for each in paycheck), ZERO),
            endings=[
                each for each in file.endings if not each.voided_on and catalog.year_of(each.last_day) >= year - 1
            ],
            ends_early=listing(dict.fromkeys(ends_early)),
            waiting=[
                each for year in file.years for each in file.of_year(year, RecordState.WAITING) if each.needs_approval
            ],
            tasks=employee.tasks.filter(done_on=None),
            has_records=bool(file.records),
        )


def _place(row: CoverageLine) -> tuple[bool, tuple[int, str], date]:
    return row.line.kind == ADJUSTMENT, sort_key(row.benefit), row.starts_on


def _describe(line: Line) -> str:
    if line.is_account:
        return f"{dollars(line.annual)} for the year"
    if line.kind == ADJUSTMENT:
        return f"A {'credit' if line.is_credit else 'surcharge'} of {dollars(line.premium.employee)} a year"
    if line.amount:
        asked = f" ({round_dollars(line.cover)} requested)" if line.amount > line.amount_in_force else ""
        return round_dollars(line.cover_in_force) + asked
    return KINDS[line.kind].describe(line, Elections())


def _designation(file: EmployeeFile, day: date) -> Elections | None:
    """The latest made by that day. Coverage that was backdated to before any has the first."""
    naming = [each for each in file.records if each.statement.has_beneficiaries]
    made = [each for each in naming if each.submitted_on <= day] or naming[:1]
    return made[-1].statement.elections if made else None
