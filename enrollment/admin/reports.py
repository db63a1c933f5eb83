"""The reports. Each is a page, and the same address with `download` is its CSV."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from django.contrib import admin
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern

from enrollment.admin.base import ListAdmin, require
from enrollment.admin.downloads import csv_file
from enrollment.admin.report_forms import AgingOutForm, ChangesForm, CostForm, DayForm, ReportForm, YearForm
from enrollment.dashboard.links import admin_url
from enrollment.dashboard.progress import Season
from enrollment.models import Report
from enrollment.reports import aging_out, beneficiaries, by_plan, changes, charts, costs, pay, waivers

PER_PAGE = 50


@dataclass(frozen=True)
class Asked:
    season: Season
    chosen: dict[str, Any]
    #: Whoever may open an employee's row sees their salary there.
    sees_pay: bool
    page_number: str | None

    def page_of(self, rows: Sequence[Any]) -> Page[Any]:
        return Paginator(rows, PER_PAGE).get_page(self.page_number)


@dataclass(frozen=True)
class Result:
    """A report's file and its page. Only the one that is asked for is worked out."""

    #: What follows the report's name in the name of its file.
    dated: str
    header: Sequence[str]
    rows: Callable[[], Iterable[Sequence[object]]]
    context: Callable[[], dict[str, Any]]


def _enrollment(asked: Asked) -> Result:
    day = asked.chosen["on"]
    report = by_plan.on(asked.season.catalog, day)
    return Result(str(day), by_plan.EnrollmentRow._fields, report.rows, lambda: {"report": report})


def _costs(asked: Asked) -> Result:
    catalog, year = asked.season.catalog, asked.chosen["year"]
    report = costs.of(catalog, catalog.years[year], benefit=asked.chosen["benefit"], sees_pay=asked.sees_pay)
    context = {
        "report": report,
        "columns": charts.columns(report),
        "unknown": [each.name for each in report.items if each.year.unknown],
        "rounded": [each.name for each in report.items if each.is_rounded],
        "withheld": [each.name for each in report.items if each.is_withheld],
        "all_withheld": all(each.is_withheld for each in report.items),
        "fewest": pay.FEWEST,
    }
    return Result(str(year), costs.CostRow._fields, report.rows, lambda: context)


def _waivers(asked: Asked) -> Result:
    year = asked.chosen["year"]
    report = waivers.of(replace(asked.season, plan_year=asked.season.catalog.years[year]))
    return Result(str(year), waivers.WaiverRow._fields, report.rows, lambda: {"report": report})


def _changes(asked: Asked) -> Result:
    catalog, chosen = asked.season.catalog, asked.chosen
    first, last = chosen["since"], chosen["until"]
    report = changes.Changes(catalog, first, last, asked.sees_pay, chosen["benefit"], chosen["change"])

    def context() -> dict[str, Any]:
        page = asked.page_of(report.employees())
        return {
            "kinds": list(changes.Change),
            "counts": report.counts,
            "totals": [sum(column) for column in zip(*(counts for _, counts in report.counts), strict=True)],
            "page": page,
            "rows": [(pk, catalog.name_of(row.benefit), row) for pk, row in report.rows(list(page))],
            "began_empty": catalog.year_on(first) is None,
        }

    return Result(f"{first}-to-{last}", changes.ChangeRow._fields, lambda: (x for _, x in report.rows()), context)


def _aging_out(asked: Asked) -> Result:
    today = asked.season.today
    report = aging_out.within(asked.season.catalog, today, asked.chosen["months"], sees_pay=asked.sees_pay)
    context = {"report": report, "page": asked.page_of(report.rows)}
    return Result(str(today), aging_out.AgingOutRow._fields, lambda: (x for _, x in report.rows), lambda: context)


def _beneficiaries(asked: Asked) -> Result:
    today = asked.season.today
    report = beneficiaries.MissingBeneficiaries(asked.season.catalog, today, asked.sees_pay)

    def context() -> dict[str, Any]:
        page = asked.page_of(report.employees)
        return {"named": report.named, "bars": [report.named], "page": page, "rows": list(report.rows(list(page)))}

    return Result(str(today), beneficiaries.MissingRow._fields, lambda: (x for _, x in report.rows()), context)


@dataclass(frozen=True)
class ReportPage:
    #: In its address, its template's name and its file's name.
    slug: str
    title: str
    about: str
    form: type[ReportForm]
    make: Callable[[Asked], Result]
    names_people: bool = False

    @property
    def url(self) -> str:
        return admin_url(f"enrollment_report_{self.slug}")


REPORTS = (
    ReportPage(
        "enrollment",
        "Enrollment by plan and tier",
        "How many employees are on each plan on one day, and how many people it covers.",
        DayForm,
        _enrollment,
    ),
    ReportPage(
        "costs",
        "Cost by month",
        "What employees and the employer pay: premiums, HSA deposits, surcharges and credits.",
        CostForm,
        _costs,
    ),
    ReportPage("waivers", "Waivers by reason", "Why employees turn down medical coverage.", YearForm, _waivers),
    ReportPage(
        "changes",
        "Changes between two dates",
        "Who joined, left or changed a benefit, and when.",
        ChangesForm,
        _changes,
        names_people=True,
    ),
    ReportPage(
        "aging-out",
        "Children about to age out",
        "Who will reach a plan's age limit, and how the tier changes when they do.",
        AgingOutForm,
        _aging_out,
        names_people=True,
    ),
    ReportPage(
        "beneficiaries",
        "Missing beneficiaries",
        "Who has life or similar coverage, and has named nobody to receive it.",
        ReportForm,
        _beneficiaries,
        names_people=True,
    ),
)


@admin.register(Report)
class ReportAdmin(ListAdmin[Report]):
    def get_urls(self) -> list[URLPattern]:
        pages = (self.route(f"{x.slug}/", partial(self.report_view, x), f"report_{x.slug}") for x in REPORTS)
        return [*super().get_urls(), *pages]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        require(request, "enrollment.view_report")
        return self.page(request, "reports/index", "Reports", reports=REPORTS, season=Season.of())

    def report_view(self, page: ReportPage, request: HttpRequest) -> HttpResponseBase:
        require(request, "enrollment.view_report")
        if (season := Season.of()) is None:
            return redirect("admin:enrollment_report_changelist")
        form, sees_pay = page.form(season, request.GET), request.user.has_perm("policy.view_employee")
        context = {"form": form, "this": page, "reports": REPORTS, "sees_pay": sees_pay}
        if not form.is_valid():
            return self.page(request, "reports/report", page.title, **context)
        result = page.make(Asked(season, form.cleaned_data, sees_pay, request.GET.get("page")))
        if "download" in request.GET:
            return csv_file(f"{page.slug}-{result.dated}", result.header, result.rows())
        context["leaves_out"] = page.names_people and not sees_pay and bool(pay.restricted_lines(season.catalog))
        return self.page(request, f"reports/{page.slug}", page.title, **context, **result.context())
