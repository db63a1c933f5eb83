"""HR's list of people without email, and the letters that sign them in."""

from typing import Any

import segno
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Exists, Max, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.timezone import localdate
from django.views.decorators.http import require_POST

from benefits_site.sign_in import codes
from enrollment.admin.base import ListAdmin, require, staff
from enrollment.admin.display import badge, name_and_id, two_lines
from enrollment.admin.filters import QueueFilter
from enrollment.dashboard.progress import Season
from enrollment.models import ProofRequest, SignInLetter, WithoutEmail
from policy.models import Employer
from policy.rules.dates import long_date
from policy.rules.text import one_line

MOST_AT_ONCE = 200
NOBODY = "Nothing was printed: nobody there is without email, or they have had a letter since you opened the list."


class LetterFilter(QueueFilter):
    conditions = {
        "needed": ("Need a letter", Q(has_work=True, has_code=False)),
        "printed": ("Have a working code", Q(has_code=True)),
        "all": ("All", Q()),
    }


class LetterAdmin(ListAdmin[WithoutEmail]):
    about = (
        "A letter's code signs its person in once. Someone needs one if they have yet to enroll or owe a document, and "
        "have no working code. If people share an address, clear it on each one's page and they will be listed here."
    )
    change_list_template = "admin/enrollment/letter_list.html"
    list_display = ["person", "last_letter"]
    list_display_links = None
    list_filter = [LetterFilter]
    search_fields = ["employee_id", "first_name", "last_name"]
    search_help_text = "Search by name or employee ID."

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("print/", self.print_view, "letters")]

    def get_queryset(self, request: HttpRequest) -> QuerySet[WithoutEmail]:
        has_work = Q(pk__in=ProofRequest.objects.filter(status=ProofRequest.Status.NEEDED).values("employee"))
        for season in (each for each in Season.all() if each.today <= each.plan_year.ends_on):
            unfinished = season.unfinished().filter(email="")
            has_work |= Q(pk__in=unfinished.exclude(pk__in=season.refused(unfinished)).values("pk"))
        latest = SignInLetter.objects.filter(employee=OuterRef("pk")).order_by("-pk")[:1]
        return WithoutEmail.objects.filter(email="", deceased=False).annotate(
            has_work=has_work,
            has_code=Exists(codes.working().filter(employee=OuterRef("pk"))),
            **{name: Subquery(latest.values(name)) for name in ("printed_at", "expires_at", "used_at")},
        )

    def get_list_display(self, request: HttpRequest) -> Any:
        return [*self.list_display, *["button"] * request.user.has_perm("enrollment.add_signinletter")]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        seen = SignInLetter.objects.aggregate(last=Max("pk", default=0))["last"]
        return super().changelist_view(request, {"seen": seen, "most": MOST_AT_ONCE})

    @admin.display(description="employee", ordering="last_name")
    def person(self, employee: WithoutEmail) -> str:
        return name_and_id(employee)

    @admin.display(ordering="printed_at")
    def last_letter(self, employee: Any) -> str:
        if employee.printed_at is None:
            return "None yet"
        if employee.has_code:
            state = badge(f"Works until {long_date(localdate(employee.expires_at))}")
        else:
            state = f"Used {long_date(localdate(employee.used_at))}" if employee.used_at else "No longer works"
        return two_lines(state, f"Printed {long_date(localdate(employee.printed_at))}")

    @admin.display(description="letter")
    def button(self, employee: Any) -> str:
        return format_html(
            '<button class="hr-button secondary" form="print" name="employee" value="{0}" aria-label="{1} for {2}">'
            "{1}</button>",
            employee.employee_id,
            "Print a replacement" if employee.has_code else "Print a letter",
            employee.name,
        )

    def print_view(self, request: HttpRequest) -> HttpResponse:
        require(request, "enrollment.view_withoutemail", "enrollment.add_signinletter")
        return require_POST(self._print)(request)

    def _print(self, request: HttpRequest) -> HttpResponse:
        printed = codes.issue(self._chosen(request), staff(request))
        if not printed:
            messages.warning(request, NOBODY)
            return redirect("admin:enrollment_withoutemail_changelist")
        url = settings.SITE_URL + reverse("sign-in-code")
        letters = [
            # A fixed mask spares trying all eight, which is most of the time that a QR code takes.
            (letter, code, segno.make(f"{url}?code={code}", mask=0).svg_inline(scale=4, title="QR code"))
            for letter, code in sorted(printed, key=lambda each: (each[0].employee.last_name, each[0].employee.name))
        ]
        context = {"letters": letters, "url": url, "employer": Employer.load()}
        return self.page(request, "letters", "Sign-in letters", **context)

    def _chosen(self, request: HttpRequest) -> list[int]:
        """One person, or those listed who have no working code. Sending the form again spoils no printed letter."""
        try:
            since = SignInLetter.objects.filter(pk__gt=int(request.POST.get("seen", 0)))
            if "employee" in request.POST:
                people = WithoutEmail.objects.filter(employee_id=one_line(request.POST["employee"]))
            else:
                people = self.get_changelist_instance(request).queryset.filter(has_code=False)
        except (IncorrectLookupParameters, ValueError):
            raise Http404("The list has no such person or filter.") from None
        return list(people.exclude(pk__in=since.values("employee")).values_list("pk", flat=True)[:MOST_AT_ONCE])
