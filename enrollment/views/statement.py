"""The confirmation statement. It is drawn from the record alone, under a mark that says how the record stands now."""

from datetime import date
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from enrollment.guide.presenter import review
from enrollment.ledger import notices
from enrollment.ledger.employee_file import EmployeeFile, RecordState, evidence_decision
from enrollment.ledger.standing import today_of
from enrollment.models import NoticeReceipt, Record
from enrollment.views import markdown, updates
from enrollment.views.access import hr_may
from policy.models import Employer
from policy.rules.codes import mid_sentence
from policy.rules.dates import long_date
from policy.rules.identity import ids_of
from policy.rules.standing import Standing
from policy.rules.statement import Statement


class Mark(NamedTuple):
    label: str
    sentence: str = ""
    #: The badge's class.
    tone: str = "past"
    replaced_by: Record | None = None


def mark(record: Record, file: EmployeeFile, standing: Standing) -> Mark:
    state, year, today = file.states[record.pk], record.statement.plan_year, standing.today
    if state is RecordState.DENIED:
        return Mark("Not approved", "HR did not approve the life event behind this, so it never took effect.")
    if state is RecordState.WAITING:
        return Mark("Waiting for HR", "This does not take effect until HR approves the life event.", "warning")
    last_day = file.last_day(record)
    later = (each for each in file.of_year(year, RecordState.IN_FORCE) if each.sequence > record.sequence)
    if newer := next((each for each in later if file.last_day(each) == last_day), None):
        return _replaced(record, newer, today)
    starts_on = file.statement(record).starts_on
    if last_day and last_day < starts_on:
        return Mark("Never started", "Employment or eligibility ended before this could take effect.")
    ends_on = standing.catalog.years[year].ends_on
    if ends_on < starts_on:
        return Mark("Never started", "Your start date moved, so your coverage begins in a later plan year.")
    if min(ends_on, last_day or ends_on) < today:
        return Mark("Ended", f"The last day of this coverage was {long_date(min(ends_on, last_day or ends_on))}.")
    if last_day and last_day <= ends_on:
        return Mark("Ending", f"This coverage ends by {long_date(last_day)}.", "warning")
    return Mark("Current" if starts_on <= today else "Upcoming", tone="")


def _replaced(record: Record, newer: Record, today: date) -> Mark:
    if newer.starts_on <= record.starts_on:
        return Mark("Replaced", "A later statement replaced this one.", replaced_by=newer)
    day = long_date(newer.starts_on)
    if newer.starts_on <= today:
        return Mark("Replaced", f"A later statement replaced this one on {day}.", replaced_by=newer)
    return Mark("Changing", f"A later statement replaces this one on {day}.", "warning", newer)


@never_cache
@require_safe
@login_required
def show(request: HttpRequest, public_id: str) -> HttpResponse:
    record = get_object_or_404(Record.objects.select_related("employee"), public_id=public_id)
    is_own = record.employee.user_id == request.user.pk
    if not is_own and not hr_may(request, "enrollment.view_record"):
        raise Http404
    standing, file = today_of(record.employee)
    revision = None if "original" in request.GET else file.restatement(record)
    statement = file.shown(record) if revision or not file.restatement(record) else record.statement
    elections = statement.elections
    people = [
        (
            person,
            [mid_sentence(quote.line.name) for quote in statement.quotes if person.id in ids_of(quote.line.people)],
        )
        for person in elections.people or ()
    ]
    decided = (each for each in file.requests_of(record) if evidence_decision(each))
    context = {
        "record": record,
        "statement": statement,
        "revision": revision,
        "is_revised": file.restatement(record),
        "repriced_from": next((each.starts_on for each in reversed(file.prices(record))), None),
        "mark": mark(record, file, standing),
        "decisions": updates.about_evidence(decided, file),
        "is_own": is_own,
        "acknowledged": _acknowledged(record),
        "time_zone": Employer.load().time_zone,
        "rows": statement.rows(),
        "people": people,
        "shares": [("Primary", each) for each in elections.beneficiaries]
        + [("Contingent", each) for each in elections.contingent_beneficiaries],
        "notes": [markdown.to_html(note) for note in review.notes(_still_pending(statement, file))],
    }
    return render(request, "chat/benefits/statement.html", context)


def _acknowledged(record: Record) -> QuerySet[NoticeReceipt]:
    """The plan year's notices that had been acknowledged when it was submitted."""
    receipts = notices.acknowledged(record.employee_id).filter(
        version__document__year=record.statement.plan_year, acknowledged_at__lte=record.submitted_at
    )
    return receipts.select_related("version__document").defer("version__content").order_by("acknowledged_at", "pk")


def _still_pending(statement: Statement, file: EmployeeFile) -> Statement:
    """Without the waits that are over. The mark tells of a life event's."""
    waiting = {each.benefit for each in file.evidence_requests if not evidence_decision(each)}
    quotes = (each if each.line.benefit in waiting else each.but(needs_evidence=False) for each in statement.quotes)
    return statement.but(quotes=tuple(quotes), pending=())
