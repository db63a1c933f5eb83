"""What exists in demo mode only: one-click sign-in, and a business date that the visitor can move."""

from datetime import date

from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import Group, User
from django.core.validators import MaxValueValidator, MinValueValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from benefits_site.redirects import next_page
from benefits_site.sign_in.accounts import DEMO_BACKEND, user_for
from enrollment.hr_site.group import BROKER_GROUP, HR_GROUP
from policy.models import Employee, Employer

MOST_PEOPLE_LISTED = 24
DATE_HELP = "Choose a real date from 2000 to 2099."


class DateForm(forms.Form):
    date = forms.DateField(validators=[MinValueValidator(date(2000, 1, 1)), MaxValueValidator(date(2099, 12, 31))])


def demo_employer() -> Employer | None:
    """Both the process and the database must say that this is a demo."""
    employer = Employer.load() if settings.DEMO else None
    return employer if employer and employer.is_demo else None


def first_page(request: HttpRequest, employer: Employer) -> HttpResponse:
    context = {
        "employer": employer,
        "today": employer.today(),
        "employees": Employee.objects.order_by("pk")[:MOST_PEOPLE_LISTED],
        "next": next_page(request),
        "has_example": settings.SUPPORT_EXAMPLE,
    }
    return render(request, "site/demo.html", context)


@require_POST
def sign_in_as_employee(request: HttpRequest) -> HttpResponse:
    _require_demo()
    employee = get_object_or_404(Employee, employee_id=request.POST.get("employee", "").replace("\0", ""))
    login(request, user_for(employee), DEMO_BACKEND)
    wanted = next_page(request)
    return redirect(wanted if wanted and not _is_admin(wanted) else settings.LOGIN_REDIRECT_URL)


@require_POST
def sign_in_as_hr(request: HttpRequest) -> HttpResponse:
    _require_demo()
    group = BROKER_GROUP if "broker" in request.POST else HR_GROUP
    details = {"first_name": f"Demo {group}", "is_staff": True, "password": "!"}
    user, _ = User.objects.get_or_create(username=f"demo-{group.lower()}", defaults=details)
    user.groups.add(Group.objects.get(name=group))
    login(request, user, DEMO_BACKEND)
    wanted = next_page(request)
    return redirect(wanted if _is_admin(wanted) else "admin:index")


@require_POST
def set_date(request: HttpRequest) -> HttpResponse:
    _require_demo()
    form, back = DateForm(request.POST), next_page(request) or reverse("home")
    if not form.is_valid():
        context = {"heading": "The demo date has not changed", "explanation": DATE_HELP, "back": back}
        return render(request, "site/problem.html", context, status=400)
    Employer.objects.update(demo_date=form.cleaned_data["date"])
    return redirect(back)


def _require_demo() -> None:
    if demo_employer() is None:
        raise Http404


def _is_admin(url: str) -> bool:
    return url.startswith(reverse("admin:index"))
