"""Email that is waiting, was sent, or could not be delivered."""

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from enrollment.admin.base import EMPLOYEE_SEARCH, DetailAdmin, is_deleting_an_employee, require
from enrollment.admin.display import badge, name_and_id
from enrollment.admin.filters import QueueFilter
from enrollment.guide.presenter.phrases import count
from enrollment.models import Email
from enrollment.notifications import outbox


class StatusFilter(QueueFilter):
    conditions = {
        "failed": ("Not delivered", Q(status=Email.Status.FAILED)),
        "waiting": ("Waiting", Q(status__in=Email.UNSENT)),
        "sent": ("Sent", Q(status=Email.Status.SENT)),
        "all": ("All", Q()),
    }


@admin.register(Email)
class OutboxAdmin(DetailAdmin[Email]):
    about = (
        "Email is tried again by itself for up to three days. What could not be delivered stays here: correct the "
        "address and send it again, or reach the person another way."
    )
    list_display = ["subject", "person", "created_at", "state", "problem"]
    list_filter = [StatusFilter]
    list_select_related = ["employee"]
    search_fields = EMPLOYEE_SEARCH
    search_help_text = "Search by name or employee ID."
    actions = ["send_again", "dismiss"]

    def has_delete_permission(self, request: HttpRequest, obj: Email | None = None) -> bool:
        return is_deleting_an_employee(request)

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("enrollment.change_email")

    @admin.display(description="to", ordering="employee__last_name")
    def person(self, email: Email) -> str:
        return name_and_id(email.employee) if email.employee else ", ".join(email.to)

    @admin.display(description="status", ordering="status")
    def state(self, email: Email) -> str:
        return badge(email.get_status_display(), warning=email.status == Email.Status.FAILED)

    @admin.action(description="Send again", permissions=["act"])
    def send_again(self, request: HttpRequest, emails: QuerySet[Email]) -> None:
        if queued := outbox.send_again(emails):
            messages.success(request, f"{count(queued, 'email')} will be sent again.")
        if emails.filter(status=Email.Status.FAILED).exists():
            why = "A sign-in link must be asked for again, and an employee needs an address of their own."
            messages.warning(request, f"Not everything can be sent again. {why}")

    @admin.action(description="Mark as dealt with", permissions=["act"])
    def dismiss(self, request: HttpRequest, emails: QuerySet[Email]) -> None:
        done = emails.filter(status=Email.Status.FAILED).update(status=Email.Status.DISMISSED, body="")
        messages.success(request, f"Marked {count(done, 'email')} as dealt with.")

    def detail(self, request: HttpRequest, row: Email) -> HttpResponse:
        if request.method != "POST":
            return self.page(request, "email", row.subject, email=row, employee=row.employee, status=self.state(row))
        require(request, "enrollment.change_email")
        act = self.dismiss if "dismiss" in request.POST else self.send_again
        act(request, Email.objects.filter(pk=row.pk))
        return redirect("admin:enrollment_email_changelist")
