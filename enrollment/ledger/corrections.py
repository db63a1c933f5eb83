"""HR enrolls someone, or corrects what they have. It may pass over a missed deadline, and no other rule."""

from dataclasses import replace
from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError

from enrollment.ledger import records
from enrollment.ledger.books import Books
from enrollment.models import Record
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import eligibility
from policy.rules.case import Case, Holding, Window
from policy.rules.dates import DAY, long_date
from policy.rules.elections import Elections
from policy.rules.eligibility import Request
from policy.rules.statement import Statement, verify


def open_case(
    employee: Employee,
    books: Books,
    request: Request,
    today: date,
    *,
    late_ok: bool = False,
    asked_on: date | None = None,
    starts_on: date | None = None,
) -> Case:
    """`asked_on` is when the employee reported a life event. `starts_on` can delay an enrollment, never hasten it."""
    catalog, facts = catalogs.current(), employee.facts()
    history = books.history(catalog, today)
    if asked_on and not request.event.is_life_event:
        raise ValidationError("The date it was reported applies only to a life event. Clear it.")
    if asked_on and asked_on > today:
        raise ValidationError(f"It cannot have been reported on {long_date(asked_on)}, which is still ahead.")
    window = eligibility.decide(catalog, facts, request, asked_on or today, history, late_ok=late_ok)
    eligibility.check_employee(catalog.years[window.year], facts, today)
    if window.year < today.year - 1:
        raise ValidationError(f"That falls in {window.year}. A correction can go back only to {today.year - 1}.")
    if waiting := books.before_leaving(today).waiting(window.year):
        raise ValidationError(f"A life event is waiting for a decision ({waiting[0]}). Decide it first.")

    # HR has seen the event for itself, so there is nothing left to approve.
    window = replace(window, needs_approval=False, starts_on=_start(window, history.of(window.year), starts_on))
    return Case(terms=catalog.years[window.year], employee=facts, today=today, window=window, history=history)


def _start(window: Window, holding: Holding, wanted: date | None) -> date:
    if not window.unrestricted or window.event.is_life_event:
        if wanted and wanted != window.starts_on:
            raise ValidationError(
                f"The rules start this change on {long_date(window.starts_on)}. Clear the start date."
            )
        return window.starts_on
    # Enrolling again after coverage has ended leaves the time before that as it was.
    ended = [] if holding.elections else [line.ends_on + DAY for line in holding.lines]
    first, last = max([window.starts_on, *ended]), date(window.year, 12, 31)
    if first > last:
        raise ValidationError(f"Coverage already runs to the end of {window.year}.")
    if wanted and not first <= wanted <= last:
        raise ValidationError(f"The start date must be between {long_date(first)} and {long_date(last)}.")
    return wanted or first


def check(case: Case, elections: Elections) -> Statement:
    statement = verify(case, elections)
    # Who is left off a plan matters only through the lines that it changes.
    if case.held and not statement.changed and elections.but(left_off={}) == case.held.but(left_off={}):
        raise ValidationError(f"Nothing differs from what {case.employee.first_name} has now.")
    return statement


def submit(books: Books, case: Case, elections: Elections, *, by: User, reason: str) -> Record:
    if not reason.strip():
        raise ValidationError("Give the reason for this correction.")
    return records.submit(
        books.employee_id,
        case,
        check(case, elections),
        sequence=len(books.records) + 1,
        source=Record.Source.HR,
        entered_by=by,
        reason=reason.strip(),
    )
