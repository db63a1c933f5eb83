from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest

from enrollment.admin.base import EMPLOYEE_SEARCH
from enrollment.admin.display import name_and_id
from enrollment.ledger import booking, leaves
from enrollment.models import Leave
from policy import catalog as catalogs
from policy.admin.base import CrossCheckedForm, PolicyAdmin
from policy.directory import employment
from policy.models import Employee, Employer
from policy.rules.codes import ARREARS, Status
from policy.rules.dates import long_date
from policy.rules.leave import Repayment


def _droppable() -> list[tuple[str, str]]:
    return [(code, name) for code, name in catalogs.current().deducted.items() if code != ARREARS]


class LeaveForm(CrossCheckedForm[Leave]):
    dropped = forms.MultipleChoiceField(
        label="Dropped for the leave",
        choices=_droppable,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Only if the employee asks. It costs nothing while they are away, and comes back on the same terms.",
    )

    def check(self, row: Leave) -> None:
        employee, today = row.employee, Employer.load().today()
        for name, message in employment.leave_contradictions(row.starts_on, row.ends_on, employee.hire_date, today):
            self.refuse(name.removeprefix("leave_"), message)
        if employee.termination_date and employee.termination_date < row.starts_on:
            self.refuse("starts_on", f"Their employment ended on {long_date(employee.termination_date)}.")
        for other in employee.leaves.exclude(pk=row.pk).filter(starts_on__lte=row.ends_on or date.max):
            if row.starts_on <= other.terms.last_day:
                self.refuse(
                    "starts_on", f"This overlaps their leave from {long_date(other.starts_on)}. Change that one."
                )
        if row.repayment == Repayment.AHEAD and not row.is_paid and "repayment" in self.changed_data:
            if row.ends_on is None:
                self.refuse("ends_on", "Paying ahead needs the last day, to know how much to take.")
            elif row.starts_on <= today:
                self.refuse("repayment", "The leave has begun, so it is too late to pay ahead.")


@admin.register(Leave)
class LeaveAdmin(PolicyAdmin[Leave]):
    form = LeaveForm
    autocomplete_fields = ["employee"]
    radio_fields = {"repayment": admin.VERTICAL}
    fieldsets = [
        (None, {"fields": ["employee", "starts_on", "ends_on", "is_paid"]}),
        ("If it is unpaid", {"fields": ["repayment", "paychecks", "prorates_fsa"]}),
        ("Coverage", {"fields": ["dropped"], "description": "It goes on, whatever their hours say."}),
    ]
    list_display = ["person", "starts_on", "ends_on", "premiums"]
    list_select_related = ["employee"]
    ordering = ["-starts_on"]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, leave: Leave) -> str:
        return name_and_id(leave.employee)

    def premiums(self, leave: Leave) -> str:
        return "Deducted as usual" if leave.is_paid else Repayment(leave.repayment).label

    def get_readonly_fields(self, request: HttpRequest, obj: Leave | None = None) -> Any:
        return ["employee"] if obj else []

    def save_model(self, request: HttpRequest, obj: Leave, form: forms.ModelForm[Leave], change: bool) -> None:
        employee, today = booking.lock(obj.employee_id), Employer.load().today()
        if not change or "repayment" in form.changed_data:
            obj.entered_on = today
        # A status that still says "On leave" is then about this leave, and starts no other.
        obj.follows_status |= employee.status == Status.LEAVE and obj.starts_on <= today
        super().save_model(request, obj, form, change)
        _follow(employee, today)
        if not obj.is_paid and employee.paychecks.filter(
            run__is_current=True, run__pay_date__range=(obj.starts_on, obj.ends_on or date.max), amount__gt=0
        ):
            messages.warning(
                request,
                "A pay run already has deductions for these dates. Reissue it if it is still open. If it is closed and "
                "payroll did not take them, record that under Balances.",
            )

    def has_delete_permission(self, request: HttpRequest, obj: Leave | None = None) -> bool:
        """While the status says that they are away, another leave would take its place."""
        is_away = obj is not None and obj.follows_status and obj.employee.status == Status.LEAVE
        return super().has_delete_permission(request, obj) and not is_away

    def delete_model(self, request: HttpRequest, obj: Leave) -> None:
        employee = booking.lock(obj.employee_id)
        super().delete_model(request, obj)
        _follow(employee, Employer.load().today())


def _follow(employee: Employee, today: date) -> None:
    leaves.tell_directory(employee)
    booking.rebook(employee.pk, today)
