from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from enrollment.views.access import own_employee
from enrollment.views.details_form import HouseholdForm
from policy.models import Employee


@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
@own_employee
def edit(request: HttpRequest, employee: Employee) -> HttpResponse:
    household = HouseholdForm(request.POST or None, employee)
    if household.is_valid():
        household.save()
        return redirect(f"{request.path}?saved")
    context = {"household": household, "is_saved": "saved" in request.GET and not request.POST}
    return render(request, "benefits/details.html", context)
