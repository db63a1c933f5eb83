"""Who may enroll, for which plan year, from when, and until when they may ask."""

from datetime import date

from policy.rules.case import History, Window
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import Benefit, Event, Status
from policy.rules.dates import DAY, first_of_next_month, month_end
from policy.rules.elections import Employee, Frozen
from policy.rules.refusals import Reason, Refused

#: Coverage that is about to end may be reported ahead, so that there is no gap.
MAY_BE_REPORTED_AHEAD = (Event.LOSS_OF_COVERAGE, Event.MEDICAID_CHIP)
#: These end the conversation whatever the employee came for.
ABOUT_THE_EMPLOYEE = (Reason.NOT_EMPLOYED, Reason.NOT_YET_HIRED, Reason.TOO_FEW_HOURS)


class Request(Frozen):
    event: Event
    event_date: date | None = None
    plan_year: int | None = None


def decide(
    catalog: Catalog, employee: Employee, request: Request, today: date, history: History, *, late_ok: bool = False
) -> Window:
    """`late_ok` is HR's override of a missed deadline. It waives nothing else."""
    plan_year = catalog.year_of_interest(today)
    if plan_year is None:
        raise Refused(Reason.NO_PLAN_YEAR, year=request.plan_year or today.year)
    # Someone who can have nothing in either year should hear why, before hearing of any deadline.
    easier = min(plan_year, catalog.years.get(today.year, plan_year), key=lambda each: each.minimum_hours)
    check_employee(easier, employee, today)
    window = window_for(catalog, employee, request, today, history, late_ok=late_ok)
    check_employee(catalog.years[window.year], employee, today)
    return window


def window_for(
    catalog: Catalog, employee: Employee, request: Request, today: date, history: History, *, late_ok: bool
) -> Window:
    """The window, without asking whether the employee is eligible today."""
    if request.event is Event.OPEN_ENROLLMENT:
        window = _open_enrollment(catalog, employee, request, today, late_ok)
    elif request.event is Event.NEW_HIRE:
        window = _new_hire(catalog, employee, today, late_ok)
    elif request.event is Event.NO_EVENT:
        window = _no_event(catalog, request, today, history)
    else:
        window = _life_event(catalog, employee, request, today, late_ok)

    plan_year = catalog.years[window.year]
    if employee.termination_date and month_end(employee.termination_date) < window.starts_on:
        raise Refused(Reason.LEAVING_BEFORE_START, left=employee.termination_date, start=window.starts_on)
    if not plan_year.offered(Benefit.MEDICAL):
        raise Refused(Reason.NO_PLANS, year=plan_year.year)
    if not plan_year.pay_dates.get(employee.pay_frequency):
        raise Refused(Reason.NO_PAY_CALENDAR, year=plan_year.year, frequency=employee.pay_frequency)
    return window


def check_employee(plan_year: PlanYear, employee: Employee, today: date) -> None:
    if employee.status is Status.TERMINATED or (employee.termination_date and employee.termination_date < today):
        raise Refused(Reason.NOT_EMPLOYED)
    if employee.hire_date > today:
        raise Refused(Reason.NOT_YET_HIRED, hired=employee.hire_date, days=plan_year.new_hire_days)
    if employee.weekly_hours < plan_year.minimum_hours:
        raise Refused(Reason.TOO_FEW_HOURS, hours=employee.weekly_hours, minimum=plan_year.minimum_hours)


def standing_request(catalog: Catalog, employee: Employee, today: date, history: History) -> Request | None:
    """Why someone who already has a record is here, when they only say what to change."""
    held = [year for year in sorted(catalog.years) if year >= today.year and history.of(year).elections]
    for year in held:
        if catalog.years[year].enrollment_opens <= today <= enrollment_deadline(catalog.years[year], employee):
            return Request(event=Event.OPEN_ENROLLMENT, plan_year=year)
    if not held:
        return None
    if today <= employee.hire_date + catalog.years[held[0]].new_hire_days * DAY:
        return Request(event=Event.NEW_HIRE)
    return Request(event=Event.NO_EVENT, plan_year=held[0])


def enrollment_deadline(plan_year: PlanYear, employee: Employee) -> date:
    """Someone hired late in the year before has their new-hire days for this plan year too."""
    if employee.hire_date >= plan_year.starts_on:
        return plan_year.enrollment_closes
    return max(plan_year.enrollment_closes, employee.hire_date + plan_year.new_hire_days * DAY)


def _open_enrollment(catalog: Catalog, employee: Employee, request: Request, today: date, late_ok: bool) -> Window:
    plan_year = catalog.years.get(request.plan_year) if request.plan_year else _nearest_enrollment(catalog, today)
    if plan_year is None:
        raise Refused(Reason.NO_PLAN_YEAR, year=request.plan_year)
    if today < plan_year.enrollment_opens:
        raise Refused(Reason.WINDOW_NOT_OPEN, year=plan_year.year, opens=plan_year.enrollment_opens)
    deadline, start = enrollment_deadline(plan_year, employee), first_of_next_month(employee.hire_date)
    if today > deadline and not late_ok:
        raise Refused(Reason.WINDOW_CLOSED, year=plan_year.year, deadline=deadline)
    if start > plan_year.ends_on:
        raise Refused(Reason.HIRED_AFTER_YEAR, hired=employee.hire_date, start=start, year=plan_year.year)
    return Window(
        year=plan_year.year,
        event=Event.OPEN_ENROLLMENT,
        starts_on=_within(plan_year, start),
        deadline=deadline,
        unrestricted=True,
    )


def _nearest_enrollment(catalog: Catalog, today: date) -> PlanYear:
    def distance(plan_year: PlanYear) -> int:
        return max((plan_year.enrollment_opens - today).days, (today - plan_year.enrollment_closes).days, 0)

    return min(catalog.years.values(), key=distance)


def _new_hire(catalog: Catalog, employee: Employee, today: date, late_ok: bool) -> Window:
    start = first_of_next_month(employee.hire_date)
    rules = catalog.years.get(start.year) or catalog.years[min(catalog.years)]
    deadline = employee.hire_date + rules.new_hire_days * DAY
    if today > deadline and not late_ok:
        raise Refused(Reason.NEW_HIRE_TOO_LATE, hired=employee.hire_date, days=rules.new_hire_days, deadline=deadline)
    plan_year = _year_of(catalog, start)
    return Window(
        year=plan_year.year,
        event=Event.NEW_HIRE,
        starts_on=_within(plan_year, start),
        deadline=deadline,
        unrestricted=True,
    )


def _no_event(catalog: Catalog, request: Request, today: date, history: History) -> Window:
    years = [request.plan_year] if request.plan_year else sorted(catalog.years)
    year = next((y for y in years if y >= today.year and y in catalog.years and history.of(y).elections), None)
    if year is None:
        raise Refused(Reason.NOTHING_TO_CHANGE)
    # It looks forward, and never starts ahead of the record that it changes.
    start = max(today + DAY, history.of(year).starts_on or today)
    return Window(year=year, event=Event.NO_EVENT, starts_on=_within(catalog.years[year], start))


def _life_event(catalog: Catalog, employee: Employee, request: Request, today: date, late_ok: bool) -> Window:
    event, happened = request.event, request.event_date
    if happened is None:
        raise Refused(Reason.EVENT_UNDATED, event=event)
    rules = catalog.years.get(happened.year) or catalog.years[min(catalog.years)]
    days = rules.medicaid_days if event is Event.MEDICAID_CHIP else rules.life_event_days
    if (happened - today).days > (days if event in MAY_BE_REPORTED_AHEAD else 0):
        raise Refused(Reason.EVENT_IN_FUTURE, event=event, date=happened, days=days)
    deadline = happened + days * DAY
    if today > deadline and not late_ok:
        raise Refused(Reason.EVENT_TOO_LATE, event=event, date=happened, days=days, deadline=deadline)

    if event in (Event.BIRTH, Event.ADOPTION):
        start = happened
    elif event is Event.DEATH_OF_DEPENDENT:
        start = happened + DAY
    else:
        start = first_of_next_month(max(today, happened))
    start = max(start, first_of_next_month(employee.hire_date))
    plan_year = _year_of(catalog, start)
    start = _within(plan_year, start)
    # Open enrollment already allows all that the event could, so there is nothing for HR to approve.
    open_anyway = plan_year.is_open(today) and start == plan_year.starts_on
    return Window(
        year=plan_year.year,
        event=event,
        event_date=happened,
        starts_on=start,
        deadline=deadline,
        unrestricted=open_anyway,
        needs_approval=not open_anyway,
    )


def _year_of(catalog: Catalog, start: date) -> PlanYear:
    """Cover never starts before the first plan year on file."""
    plan_year = catalog.years.get(max(start.year, min(catalog.years)))
    if plan_year is None:
        raise Refused(Reason.NO_PLAN_YEAR, year=start.year)
    return plan_year


def _within(plan_year: PlanYear, day: date) -> date:
    return min(max(day, plan_year.starts_on), plan_year.ends_on)
