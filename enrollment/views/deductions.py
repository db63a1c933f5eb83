from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from enrollment.ledger.standing import today_of
from enrollment.payroll import statements
from policy import catalog as catalogs
from policy.models import Employee, Employer


@never_cache
@require_safe
@login_required
def show(request: HttpRequest) -> HttpResponse:
    """The signed-in employee's own."""
    employee, employer = get_object_or_404(Employee, user=request.user), Employer.load()
    account = statements.account(employee, catalogs.current(employer), employer.today())
    # A leaver's premiums can run on past their last paycheck.
    is_paid_again = account.next and account.next.pay_date <= today_of(employee)[0].last_pay_date
    context = {"account": account, "is_paid_again": is_paid_again, "cap": employer.deduction_cap}
    return render(request, "chat/benefits/deductions.html", context)
