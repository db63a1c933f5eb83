from datetime import date
from itertools import islice
from typing import Any

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.formats import localize

from enrollment.admin.base import DetailAdmin
from enrollment.admin.display import badge, two_lines, unbroken
from enrollment.admin.exports import CLOSING, PayrollForm, must_close
from enrollment.models import PayRun
from enrollment.payroll import differences, runs
from enrollment.payroll.rows import ROWS, Action
from policy.admin.waiting import in_the_background
from policy.models import Employer
from policy.rules.money import dollars

MOST_DIFFERENCES_SHOWN = 200


@admin.register(PayRun)
class PayRunAdmin(DetailAdmin[PayRun]):
    about = "What payroll was given for each pay date. A run can be reissued until its date, and then closes."
    list_display = ["day", "status", "exported", "people", "changed", "total"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[PayRun]:
        return PayRun.objects.current()

    @in_the_background(CLOSING, when=must_close)
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if self.has_view_permission(request):
            runs.close(Employer.load().today())
        return super().changelist_view(request, extra_context)

    @admin.display(description="pay date", ordering="pay_date")
    def day(self, run: PayRun) -> date:
        return run.pay_date

    def status(self, run: PayRun) -> str:
        return "Closed" if run.is_closed else badge("Open")

    def exported(self, run: PayRun) -> str:
        if run.exported_at:
            return two_lines(run.exported_by, unbroken(localize(timezone.localtime(run.exported_at))))
        return "Before runs were stored" if run.before_upgrade else "Never: it closed as it stood"

    @admin.display(description="people with a change", ordering="people_changed")
    def changed(self, run: PayRun) -> int:
        return run.people_changed

    @admin.display(ordering="amount")
    def total(self, run: PayRun) -> str:
        return dollars(run.amount)

    @in_the_background("A pay run", when=lambda request: "compare" in request.GET or must_close(request))
    def detail(self, request: HttpRequest, row: PayRun) -> HttpResponse:
        runs.close(Employer.load().today())
        row.refresh_from_db()
        changed = row.paychecks.filter(has_changed=True).order_by("employee_code")
        page = Paginator(changed, self.list_per_page).get_page(request.GET.get("page"))
        form = PayrollForm()
        form.initial.update({name: request.GET.get(name) for name in ("layout", "for_excel")})
        context: dict[str, Any] = {
            "run": row,
            "form": form,
            "earlier": PayRun.objects.filter(pay_date=row.pay_date, is_current=False, exported_at__isnull=False),
            "page": page,
            "changes": [
                (paycheck, [each for each in ROWS.validate_json(paycheck.rows) if each.action is not Action.SAME])
                for paycheck in page
            ],
        }
        if "compare" in request.GET and not row.is_closed:
            found = differences.between(row, runs.preview(row.pay_date))
            shown = list(islice(found, MOST_DIFFERENCES_SHOWN))
            context |= {"compared": True, "differences": shown, "count": len(shown) + sum(1 for _ in found)}
        return self.page(request, "pay_run", str(row), **context)
