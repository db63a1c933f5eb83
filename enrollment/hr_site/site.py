"""The admin site. It lives outside `enrollment.admin`, whose modules need the site in order to register."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils import timezone

from enrollment.dashboard import page as dashboard
from policy.audit import stale
from policy.models import Employer, PlanYear
from policy.models.plan_years import PlanYearPart

# Daily work first, then what is set up once a year. Anything else follows in alphabetical order.
APP_ORDER = ["enrollment", "policy", "auth"]
PAGE_ORDER = [
    *("Progress", "EvidenceRequest", "LifeEvent", "ProofRequest", "Question", "UnansweredQuestion", "Document"),
    *("NoticeReceipt", "Task", "Record", "Report", "Export", "CarrierFile", "ChatSession", "WithoutEmail"),
    *("Comparison", "MoneyFiles", "Filings", "PayRun", "Balance", "Leave", "Layout", "SpecialCode"),
    *("PlanYear", "SetupEdit", "Rehearsal", "Employee", "MoveIn", "Provider", "Answer"),
    *("DeductionCode", "LegalCeilings", "Carrier", "Employer", "Audit"),
]
#: The dashboard leads to the queues and the Set-up page to the rest, and each app's own page lists them all.
IN_THE_MENU = {
    "MoveIn",
    "Progress",
    "ProofRequest",
    "Record",
    "Report",
    "Export",
    "Comparison",
    "MoneyFiles",
    "Filings",
    "CarrierFile",
    "PayRun",
    "Balance",
    "Leave",
    "PlanYear",
    "SetupEdit",
    "Employee",
    "Audit",
}
#: Each word adds conditions to the query, and SQLite allows only so many.
LONGEST_SEARCH = 200


class HrSite(admin.AdminSite):
    site_header = site_title = "Benefits Guide for HR"
    index_title = "Dashboard"

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def in_employer_time(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            with timezone.override(Employer.load().time_zone):
                response = _checked(view, request, *args, **kwargs)
                return response.render() if isinstance(response, TemplateResponse) else response

        return super().admin_view(in_employer_time, cacheable)

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The page names whoever is signed in without HR's rights, and an employee's username is random."""
        employee = getattr(request.user, "employee", None)
        context = {"sso": settings.OIDC_ISSUER} | ({"username": employee.name} if employee else {})
        return super().login(request, context | (extra_context or {}))

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        """A broker's dashboard would be empty."""
        context = dashboard.context(request)
        if request.user.has_perm("enrollment.view_report") and not (context["queues"] or "checklist" in context):
            return redirect("admin:enrollment_report_changelist")
        return super().index(request, context | (extra_context or {}))

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"] = [page for page in app["models"] if not issubclass(page["model"], PlanYearPart)]
            for page in app["models"]:
                if page["model"] is PlanYear:
                    page |= {"name": "Set-up", "add_url": None}
            app["models"].sort(key=lambda page: _place(PAGE_ORDER, page["object_name"]))
            if app_label is None and app["app_label"] in ("enrollment", "policy"):
                _shorten(app)
        return sorted(apps, key=lambda app: _place(APP_ORDER, app["app_label"]))


def _checked(view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
    """What holds for every page, whichever app it comes from."""
    # PostgreSQL cannot compare one, so a filter or an ID that held it would fail.
    if "%00" in request.get_full_path():
        messages.error(request, "That address holds a null character (%00), which no page can use.")
        return redirect("admin:index")
    if len(request.GET.get("q", "")) > LONGEST_SEARCH:
        messages.error(request, f"A search can have up to {LONGEST_SEARCH} characters. Try a name or an ID.")
        return redirect(request.path)
    match = request.resolver_match
    if match and "object_id" in kwargs and (match.url_name or "").endswith("_change"):
        model_admin = match.func.model_admin  # type: ignore[attr-defined]
        return stale.guarded(model_admin, request, kwargs["object_id"], lambda each: view(each, *args, **kwargs))
    return view(request, *args, **kwargs)


def _shorten(app: dict[str, Any]) -> None:
    pages = [page | {"add_url": None} for page in app["models"] if page["object_name"] in IN_THE_MENU]
    if len(pages) < len(app["models"]):
        pages.append({"name": "More…", "object_name": "More", "admin_url": f"{app['app_url']}#content"})
    app["models"] = pages


def _place(order: list[str], name: str) -> int:
    return order.index(name) if name in order else len(order)
