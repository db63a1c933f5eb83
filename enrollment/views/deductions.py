from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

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
    return render(request, "chat/benefits/deductions.html", {"account": account, "cap": employer.deduction_cap})
