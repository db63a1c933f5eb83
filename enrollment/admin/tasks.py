from datetime import date
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, require
from enrollment.admin.display import badge, name_and_id
from enrollment.admin.filters import QueueFilter
from enrollment.ledger import booking
from enrollment.ledger.hr_tasks.reviews import ELIGIBLE_AGAIN
from enrollment.models import Task
from policy.models import Employer


class StatusFilter(QueueFilter):
    conditions = {
        "open": ("Open", Q(done_on=None)),
        "done": ("Done", Q(done_on__isnull=False, withdrawn=False)),
        "withdrawn": ("No longer needed", Q(withdrawn=True)),
        "all": ("All", Q()),
    }


@admin.register(Task)
class TaskAdmin(DetailAdmin[Task]):
    about = (
        "What changes in coverage leave for you to do, soonest first. A task closes by itself if its cause goes away. "
        "The daily command opens those that come with time."
    )
    list_display = ["what", "person", "due", "status", "details"]
    list_filter = [StatusFilter, "kind"]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Task]:
        return Task.objects.select_related("employee").annotate(today=Value(Employer.load().today()))

    @admin.display(description="task", ordering="kind")
    def what(self, task: Task) -> str:
        return task.get_kind_display()

    @admin.display(description="employee", ordering="employee__last_name")
    def person(self, task: Task) -> str:
        return name_and_id(task.employee)

    @admin.display(ordering="due_on")
    def due(self, task: Task) -> date:
        return task.due_on

    def details(self, task: Task) -> str:
        return task.detail

    def status(self, task: Any) -> str:
        if task.done_on:
            return "No longer needed" if task.withdrawn else "Done"
        return badge("Overdue", warning=True) if task.due_on < task.today else badge("Open")

    def detail(self, request: HttpRequest, row: Task) -> HttpResponse:
        if request.method != "POST":
            title = f"{row.get_kind_display()}: {row.employee}"
            context = {"status": self.status(row), "may_restore": f":{ELIGIBLE_AGAIN}:" in row.cause}
            return self.page(request, "task", title, task=row, employee=row.employee, **context)

        require(request, "enrollment.change_task")
        if "restore" in request.POST:
            require(request, "enrollment.add_record")
            if booking.restore(row.employee_id, Employer.load().today()):
                messages.success(request, "Coverage is back with no gap, and missed premiums become arrears.")
            else:
                messages.error(request, "Nothing was restored: they have enrolled again, or are not eligible.")
            return redirect("admin:enrollment_coverage", row.employee_id)
        reopens = "reopen" in request.POST
        if not row.withdrawn and reopens == bool(row.done_on):
            row.done_on = None if reopens else Employer.load().today()
            row.save(update_fields=["done_on"])
        messages.success(request, f"{'Open again' if row.done_on is None else 'Closed'}. {row}.")
        return redirect("admin:enrollment_task_changelist")
