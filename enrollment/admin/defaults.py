"""Closing the window: HR previews the default for people who did nothing, then applies it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize

from enrollment.admin.base import ListAdmin, require, staff
from enrollment.ledger import defaults
from enrollment.models import Record
from enrollment.notifications import mail
from policy.models import Employer, PlanYear
from policy.rules.statement import Statement

#: Those who lose coverage are also in the group that says what they get.
GROUPS = {
    "lose": "Lose coverage",
    "keep": "Keep or are given coverage",
    "waive": "Waive everything",
    "later": "Passed over for now",
}


def view(site: ListAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    require(request, "enrollment.add_record", "enrollment.view_record")
    year, today = get_object_or_404(PlanYear, pk=pk), Employer.load().today()
    if request.method == "POST":
        _apply(request, year)
        return redirect(request.path)

    groups: dict[str, list[dict[str, Any]]] = {name: [] for name in GROUPS}
    for proposal in defaults.proposals(year, today):
        statement = proposal.submission.statement if proposal.submission else None
        # Only words are kept, so that a long list holds no statements in memory.
        person = {
            "pk": proposal.employee.pk,
            "name": str(proposal.employee),
            "losses": proposal.losses,
            "notes": proposal.notes,
            "benefits": _in_words(statement) if statement else [],
            "total": statement.total if statement else None,
        }
        groups["later" if statement is None else "keep" if statement.quotes else "waive"].append(person)
        if proposal.losses:
            groups["lose"].append(person)
    shown = request.GET.get("show", "")
    shown = shown if shown in groups else next((name for name, rows in groups.items() if rows), "keep")
    rows = sorted(groups[shown], key=lambda row: (not row["losses"], not row["notes"]))
    return site.page(
        request,
        "defaults",
        f"Close the {year} window",
        year=year,
        is_closed=today > year.enrollment_closes,
        groups=[(name, label, len(groups[name])) for name, label in GROUPS.items()],
        shown=shown,
        shown_label=GROUPS[shown],
        count=len(groups["keep"]) + len(groups["waive"]),
        losing=len(groups["lose"]),
        people=Paginator(rows, site.list_per_page).get_page(request.GET.get("page")),
        applied=year.records.filter(source=Record.Source.DEFAULT).count(),
    )


def _in_words(statement: Statement) -> list[str]:
    return [f"{row.name}: {row.choice}" for row in statement.rows() if row.quote]


def _apply(request: HttpRequest, year: PlanYear) -> None:
    if request.POST.get("default") != year.default_election:
        messages.error(
            request, "The default has been changed since this preview, so nothing was applied. Check it again."
        )
        return
    count = 0
    try:
        for records in defaults.apply(year, Employer.load().today(), entered_by=staff(request)):
            count += len(records)
            for record in records:
                mail.send_receipt(record)
    except ValidationError as error:
        messages.error(request, f"Nothing was applied. {error.message}")
    else:
        done = f"The default now applies to {count:,} {pluralize(count, 'person,people')}."
        messages.success(request, done if count else "Nobody was left who needed the default.")
