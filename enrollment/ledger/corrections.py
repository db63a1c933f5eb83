"""HR enrolls someone, or corrects what they have. It may pass over a missed deadline, and no other rule."""

from dataclasses import replace
from datetime import date

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction

from enrollment.ledger import carrying, coworkers, records
from enrollment.ledger.employee_file import EmployeeFile, RecordState
from enrollment.models import Record
from policy import catalog as catalogs
from policy.models import Employee
from policy.rules import eligibility
from policy.rules.case import Case, Holding, Window
from policy.rules.catalog import PlanYear
from policy.rules.dates import DAY, long_date
from policy.rules.elections import Elections
from policy.rules.elections import Employee as EmployeeDetails
from policy.rules.eligibility import Request
from policy.rules.statement import Statement, verify


def open_case(
    employee: Employee,
    file: EmployeeFile,
    request: Request,
    today: date,
    *,
    late_ok: bool = False,
    asked_on: date | None = None,
    starts_on: date | None = None,
) -> Case:
    """`asked_on` is when the employee reported a life event. `starts_on` can delay an enrollment, never hasten it."""
    catalog, snapshot = catalogs.current(), employee.snapshot()
    last_day = snapshot.last_day_employed(today)
    file = file.before_leaving(last_day)
    history = coworkers.with_spouse(file.history(catalog, today), employee, catalog, today)
    if asked_on and not request.event.is_life_event:
        raise ValidationError("The date it was reported applies only to a life event. Clear it.")
    if asked_on and asked_on > today:
        raise ValidationError(f"It cannot have been reported on {long_date(asked_on)}, which is still ahead.")
    # What a leaver held can still be put right, for the days that they held it.
    is_leaver = last_day < today and history.of(catalog.year_of(last_day)).elections is not None
    find_window = eligibility.window_for if is_leaver else eligibility.decide
    window = find_window(catalog, snapshot, request, asked_on or today, history, late_ok=late_ok, by_hr=True)
    plan_year, earliest = catalog.years[window.year], catalog.year_of(today) - 1
    if not (is_leaver and history.of(window.year).elections):
        eligibility.check_employee(plan_year, snapshot, today)
    if window.year < earliest:
        raise ValidationError(f"That falls in {window.year}. A correction can go back only to {earliest}.")
    if waiting := file.waiting(window.year):
        raise ValidationError(f"A life event is waiting for a decision ({waiting[0]}). Decide it first.")

    # HR has seen the event for itself, so there is nothing left to approve.
    start = _start(plan_year, window, history.of(window.year), starts_on)
    window = replace(window, needs_approval=False, starts_on=start)
    return Case(plan_year=plan_year, employee=snapshot, today=today, window=window, history=history)


def _start(plan_year: PlanYear, window: Window, holding: Holding, wanted: date | None) -> date:
    if not window.unrestricted or window.event.is_life_event:
        if wanted and wanted != window.starts_on:
            raise ValidationError(
                f"The rules start this change on {long_date(window.starts_on)}. Clear the start date."
            )
        return window.starts_on
    # Enrolling again after coverage has ended leaves the time before that as it was.
    ended = [] if holding.elections else [line.ends_on + DAY for line in holding.lines]
    first, last = max([window.starts_on, *ended]), plan_year.ends_on
    if first > last:
        raise ValidationError(f"Coverage already runs to the end of the {window.year} plan year.")
    if wanted and not first <= wanted <= last:
        raise ValidationError(f"The start date must be between {long_date(first)} and {long_date(last)}.")
    return wanted or first


def check(file: EmployeeFile, case: Case, elections: Elections) -> Statement:
    """The same elections, entered again, move an occasion's start earlier, or else are priced on today's details."""
    statement, held = verify(case, elections), case.held
    if not held or statement.elections.but(covers={}) != held.but(covers={}):
        return statement
    # Who is on a plan matters only through the lines that it changes.
    if statement.changed and _covered(case, statement.elections) != _covered(case, held):
        return statement
    if not statement.changed and (benefits := _started_too_late(file, case)):
        return verify(replace(case, brought_forward=benefits), elections)
    repriced = verify(replace(case, priced_for=_priced_for(file, case)), elections)
    if not repriced.changed:
        raise ValidationError(f"Nothing differs from what {case.employee.first_name} has now.")
    return repriced


def _covered(case: Case, elections: Elections) -> set[tuple[str, str]]:
    return {(each.code, person.id) for each in case.plan_year.benefits for person in case.covered(elections, each)}


def _running(file: EmployeeFile, case: Case) -> list[Record]:
    file = file.before_leaving(case.employee.last_day_employed(case.today))
    return [each for each in file.of_year(case.plan_year.year, RecordState.IN_FORCE) if not file.last_day(each)]


def _priced_for(file: EmployeeFile, case: Case) -> dict[str, EmployeeDetails]:
    """A benefit that a later record changes is left out, since a new price would bring that change forward."""
    latest = {code: each.statement for each in _running(file, case) for code in each.statement.changed}
    return {code: each.employee for code, each in latest.items() if each.starts_on <= case.starts_on}


def _started_too_late(file: EmployeeFile, case: Case) -> frozenset[str]:
    """What this occasion's records changed, if they all start after its true date and no other change follows."""
    running = _running(file, case)
    own = [each for each in running if (each.event, each.event_date) == (case.window.event, case.window.event_date)]
    later = [each for each in running if each.starts_on > case.starts_on and each.statement.changed]
    return frozenset(benefit for each in own for benefit in each.statement.changed) if own == later else frozenset()


@transaction.atomic
def submit(file: EmployeeFile, case: Case, elections: Elections, *, by: User, reason: str, **consent: str) -> Record:
    """`consent` is the record's columns for what HR was shown and said on the employee's behalf."""
    if not reason.strip():
        raise ValidationError("Give the reason for this correction.")
    record = records.submit(
        file.employee_id,
        case,
        check(file, case, elections),
        sequence=len(file.records) + 1,
        source=Record.Source.HR,
        entered_by=by,
        reason=reason.strip(),
        **consent,
    )
    carrying.carry(record, case.today)
    return record
