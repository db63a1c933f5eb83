"""Who may enroll, for which plan year, from when, and until when they may ask."""

from dataclasses import dataclass, replace
from datetime import date

from policy.rules import life_events
from policy.rules.case import History, Window
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import ACCOUNT, MEDICAL, Event, EventStart, Status
from policy.rules.dates import DAY, first_of_next_month, month_end
from policy.rules.elections import Employee
from policy.rules.life_events import RULES, Reach, Rule, Start
from policy.rules.refusals import Reason, Refused
from policy.rules.values import Frozen

#: These end the conversation whatever the employee came for.
ABOUT_THE_EMPLOYEE = (Reason.NOT_EMPLOYED, Reason.NOT_YET_HIRED, Reason.TOO_FEW_HOURS, Reason.CLASS_NOT_ELIGIBLE)
#: HR can mend these, and the employee then goes on where they were.
ABOUT_THE_SET_UP = (Reason.NO_PLANS, Reason.NO_PAY_CALENDAR, Reason.NOT_READY, Reason.UNKNOWN_CLASS, Reason.NO_RATE)
#: A new hire's premiums for days before their election are pre-tax only within this (Prop. Reg. §1.125-2(d)).
NEW_HIRE_LOOK_BACK = 30 * DAY


class Request(Frozen):
    event: Event
    event_date: date | None = None
    plan_year: int | None = None
    #: For a life event: the IDs of the dependents whom it happened to, once they have been named.
    people: tuple[str, ...] | None = None
    includes_employee: bool = True


def why_excluded(plan_year: PlanYear, employee: Employee) -> Refused | None:
    """The plan year's own rule of who may have benefits: their hours and their class."""
    # HR systems often show no hours for someone on leave.
    has_hours = employee.weekly_hours or employee.status is not Status.LEAVE
    if has_hours and employee.weekly_hours < plan_year.minimum_hours:
        return Refused(Reason.TOO_FEW_HOURS, hours=employee.weekly_hours, minimum=plan_year.minimum_hours)
    own = next((each for each in plan_year.classes if each.code == employee.employee_class), None)
    return Refused(Reason.CLASS_NOT_ELIGIBLE, name=own.name) if own and not own.eligible else None


def check_employee(plan_year: PlanYear, employee: Employee, today: date) -> None:
    if employee.has_left(today):
        raise Refused(Reason.NOT_EMPLOYED)
    if employee.rehired_on and employee.rehired_on > today:
        raise Refused(Reason.REHIRED, rehired=employee.rehired_on)
    if employee.hire_date > today:
        raise Refused(Reason.NOT_YET_HIRED, hired=employee.hire_date, days=plan_year.new_hire_days)
    if refused := why_excluded(plan_year, employee):
        raise refused


def check_set_up(catalog: Catalog, plan_year: PlanYear, employee: Employee) -> None:
    """Whether HR has entered all that pricing this employee takes."""
    year, medical = plan_year.year, plan_year.by_code.get(MEDICAL)
    has_benefits = any(each.current_plans or each.kind == ACCOUNT for each in plan_year.benefits)
    if not has_benefits or (medical and not medical.current_plans):
        raise Refused(Reason.NO_PLANS, year=year, missing="medical plans" if medical else "benefits")
    if year in catalog.unready:
        raise Refused(Reason.NOT_READY, year=year)
    if not plan_year.dates_of(plan_year.schedule_key(employee)):
        raise Refused(Reason.NO_PAY_CALENDAR, year=year, frequency=employee.pay_frequency)
    if not plan_year.classes or any(each.code == employee.employee_class for each in plan_year.classes):
        return
    if employee.employee_class:
        raise Refused(Reason.UNKNOWN_CLASS, name=employee.employee_class, year=year)
    # Rates are known to fit every class, but not someone who has none.
    for benefit in (each for each in plan_year.benefits if each.when.fits_job(employee)):
        for plan in (each for each in benefit.current_plans if each.when.fits_job(employee)):
            if not any(rate.when.fits_job(employee) for rate in plan.rates):
                raise Refused(Reason.NO_RATE, plan=plan.name)


def decide(
    catalog: Catalog,
    employee: Employee,
    request: Request,
    today: date,
    history: History,
    *,
    late_ok: bool = False,
    by_hr: bool = False,
) -> Window:
    """`late_ok` is HR's override of a missed deadline. `by_hr` lets a correction reach back to the occasion's start."""
    upcoming = catalog.year_of_interest(today)
    if upcoming is None:
        raise Refused(Reason.NO_PLAN_YEAR, year=request.plan_year or today.year)
    # Someone who can have nothing in either year should hear why, before hearing of any deadline.
    check_employee(
        catalog.year_on(today) or upcoming if why_excluded(upcoming, employee) else upcoming, employee, today
    )
    window = window_for(catalog, employee, request, today, history, late_ok=late_ok, by_hr=by_hr)
    check_employee(catalog.years[window.year], employee, today)
    return window


def window_for(
    catalog: Catalog,
    employee: Employee,
    request: Request,
    today: date,
    history: History,
    *,
    late_ok: bool,
    by_hr: bool = False,
) -> Window:
    """The window, without asking whether the employee is eligible today."""
    windows = _Windows(catalog, employee, today, history, late_ok, by_hr or late_ok)
    if request.event is Event.OPEN_ENROLLMENT:
        window = windows.open_enrollment(request.plan_year)
    elif request.event is Event.NEW_HIRE:
        window = windows.new_hire()
    elif request.event is Event.NO_EVENT:
        window = windows.no_event(request.plan_year)
    else:
        window = windows.life_event(request)
    if employee.termination_date and month_end(employee.termination_date) < window.starts_on:
        raise Refused(Reason.LEAVING_BEFORE_START, left=employee.termination_date, start=window.starts_on)
    check_set_up(catalog, catalog.years[window.year], employee)
    return window


def standing_request(
    catalog: Catalog, employee: Employee, today: date, history: History, year: int | None = None
) -> Request | None:
    """Why someone who already has a record is here, when they only say what to change, and perhaps for which year."""
    current = catalog.year_of(today)
    held = [each for each in catalog.years.values() if each.year >= current and history.of(each.year).elections]
    held = [each for each in held if year in (None, each.year)]
    for plan_year in held:
        if plan_year.enrollment_opens <= today <= enrollment_deadline(plan_year, employee):
            return Request(event=Event.OPEN_ENROLLMENT, plan_year=plan_year.year)
    if not held:
        return None
    if today <= new_hire_deadline(held[0], employee) and held[0] is first_year(catalog, employee):
        return Request(event=Event.NEW_HIRE)
    return Request(event=Event.NO_EVENT, plan_year=held[0].year)


def new_hire_deadline(plan_year: PlanYear, employee: Employee) -> date:
    return employee.hire_date + plan_year.new_hire_days * DAY


def enrollment_deadline(plan_year: PlanYear, employee: Employee) -> date:
    """Someone hired late in the year before has their new-hire days for this plan year too."""
    if employee.hire_date >= plan_year.starts_on:
        return plan_year.enrollment_closes
    return max(plan_year.enrollment_closes, new_hire_deadline(plan_year, employee))


def first_start(plan_year: PlanYear, employee: Employee) -> date:
    """When the first of a new hire's benefits starts, in whatever year that is."""
    if not any(rule.benefits for rule in plan_year.start_rules):
        return plan_year.cover_starts(employee, MEDICAL)
    codes = [benefit.code for benefit in plan_year.benefits if benefit.when.fits_job(employee)] or [MEDICAL]
    return min(plan_year.cover_starts(employee, code) for code in codes)


def main_start(plan_year: PlanYear, employee: Employee) -> date:
    """When a new hire's medical coverage starts, which decides the plan year that they enroll in."""
    has_medical = MEDICAL in plan_year.by_code
    return plan_year.cover_starts(employee, MEDICAL) if has_medical else first_start(plan_year, employee)


def first_year(catalog: Catalog, employee: Employee) -> PlanYear | None:
    """The plan year that a new hire enrolls in. Coverage never starts before the first one on file."""
    return next((each for each in catalog.years.values() if main_start(each, employee) <= each.ends_on), None)


@dataclass(frozen=True)
class _Windows:
    catalog: Catalog
    employee: Employee
    today: date
    history: History
    late_ok: bool
    by_hr: bool

    def open_enrollment(self, year: int | None) -> Window:
        employee, today = self.employee, self.today
        plan_year = self.catalog.years.get(year) if year else min(self.catalog.years.values(), key=self._days_away)
        if plan_year is None:
            raise Refused(Reason.NO_PLAN_YEAR, year=year)
        if today < plan_year.enrollment_opens:
            raise Refused(Reason.WINDOW_NOT_OPEN, year=plan_year.year, opens=plan_year.enrollment_opens)
        deadline = enrollment_deadline(plan_year, employee)
        if today > deadline and not self.late_ok:
            raise Refused(Reason.WINDOW_CLOSED, year=plan_year.year, deadline=deadline)
        if (start := first_start(plan_year, employee)) > plan_year.ends_on:
            raise Refused(Reason.HIRED_AFTER_YEAR, hired=employee.hire_date, start=start, year=plan_year.year)
        is_new_hire = today <= new_hire_deadline(plan_year, employee)
        return self._enrollment(plan_year, Event.OPEN_ENROLLMENT, deadline, is_new_hire=is_new_hire)

    def _days_away(self, plan_year: PlanYear) -> int:
        return max((plan_year.enrollment_opens - self.today).days, (self.today - plan_year.enrollment_closes).days, 0)

    def new_hire(self) -> Window:
        employee, plan_year = self.employee, first_year(self.catalog, self.employee)
        rules = plan_year or self.catalog.years[max(self.catalog.years)]
        deadline = new_hire_deadline(rules, employee)
        if self.today > deadline and not self.late_ok:
            if employee.rehired_on:
                raise Refused(Reason.REHIRED, rehired=employee.rehired_on)
            days = rules.new_hire_days
            raise Refused(Reason.NEW_HIRE_TOO_LATE, hired=employee.hire_date, days=days, deadline=deadline)
        if plan_year is None:
            raise Refused(Reason.NO_PLAN_YEAR, year=self.catalog.year_of(main_start(rules, employee)))
        return self._enrollment(plan_year, Event.NEW_HIRE, deadline, is_new_hire=True)

    def _enrollment(self, plan_year: PlanYear, event: Event, deadline: date, *, is_new_hire: bool) -> Window:
        """Once coverage has begun, only a new hire's first election and HR's corrections reach back to its start."""
        today, start = self.today, plan_year.nearest_day(first_start(plan_year, self.employee))
        window = Window(year=plan_year.year, event=event, starts_on=start, deadline=deadline, unrestricted=True)
        if is_new_hire and not self.history.of(plan_year.year).elections:
            is_late = today > self.employee.hire_date + NEW_HIRE_LOOK_BACK
            return replace(
                window, accounts_from=plan_year.nearest_day(today), post_tax_before=today if is_late else None
            )
        return window if self.by_hr else replace(window, starts_on=plan_year.nearest_day(max(start, today + DAY)))

    def no_event(self, year: int | None) -> Window:
        catalog, history = self.catalog, self.history
        live = (each for each in catalog.years.values() if each.ends_on >= self.today and year in (None, each.year))
        plan_year = next((each for each in live if history.of(each.year).elections), None)
        if plan_year is None:
            raise Refused(Reason.NOTHING_TO_CHANGE)
        # It looks forward, and never starts ahead of the record that it changes.
        start = max(self.today + DAY, history.of(plan_year.year).starts_on or self.today)
        return Window(year=plan_year.year, event=Event.NO_EVENT, starts_on=plan_year.nearest_day(start))

    def life_event(self, request: Request) -> Window:
        event, happened, today = request.event, request.event_date, self.today
        if happened is None:
            raise Refused(Reason.EVENT_UNDATED, event=event)
        rule, rules = RULES[event], self.catalog.year_on(happened) or self.catalog.years[min(self.catalog.years)]
        days: int = getattr(rules, rule.days or "life_event_days")
        if (happened - today).days > (days if rule.may_be_ahead else 0):
            raise Refused(Reason.EVENT_IN_FUTURE, event=event, date=happened, days=days)

        # Coverage never starts before the end of the wait, nor before the first plan year on file.
        earliest = first_start(rules, self.employee)
        forward = max(self._forward(rules, rule, happened), earliest)
        start = max(happened, earliest) if rule.start is Start.HEALTH_PLANS_ON_THE_DAY else forward
        removed_from = happened + DAY if rule.start is Start.REMOVAL_THE_NEXT_DAY else None
        year = self._event_year(request, removed_from or start)

        deadline = happened + days * DAY if rule.days else None
        is_late = deadline is not None and today > deadline and not self.late_ok
        if is_late and not self._ends_someone(rule, year):
            raise Refused(Reason.EVENT_TOO_LATE, event=event, date=happened, days=days, deadline=deadline)
        if (plan_year := self.catalog.years.get(year)) is None:
            raise Refused(Reason.NO_PLAN_YEAR, year=year)
        holding, start = self.history.of(year), plan_year.nearest_day(start)
        # Held to the event, a first election for a coming year would end whatever else they have now.
        is_renewal = plan_year.starts_on > today and self.history.of(year - 1).elections is not None
        is_first_election = holding.elections is None and (is_renewal or event is Event.NEWLY_ELIGIBLE)
        benefits = life_events.benefits_in_reach(rule, plan_year, self.employee, holding.elected_as)
        if rule.reach is Reach.NEW_OFFERS and not (benefits or is_first_election):
            raise Refused(Reason.SAME_PLANS_ON_OFFER, event=event)
        # Open enrollment already allows all that the event could, so there is nothing for HR to approve.
        open_anyway = plan_year.is_open(today) and start == plan_year.starts_on > today
        return Window(
            year=year,
            event=event,
            event_date=happened,
            starts_on=start,
            deadline=None if is_late else deadline,
            unrestricted=open_anyway or is_first_election,
            needs_approval=not open_anyway,
            accounts_from=plan_year.nearest_day(today),
            post_tax_before=today if forward < today else None,
            people=request.people,
            includes_employee=request.includes_employee,
            benefits=benefits,
            is_late=is_late and not open_anyway,
            looks_forward_to=forward,
            health_looks_back=rule.start is Start.HEALTH_PLANS_ON_THE_DAY,
            removed_from=removed_from,
        )

    def _forward(self, rules: PlanYear, rule: Rule, happened: date) -> date:
        """When a change starts if the law does not carry it back."""
        asked = max(self.today, happened)
        if rule.start is Start.AFTER_THE_WAIT:
            return max(first_start(rules, self.employee.but(hire_date=happened)), asked)
        if rules.life_event_start is EventStart.FIRST_OF_NEXT_MONTH:
            return first_of_next_month(asked)
        # An employer may start coverage on the event's day, after tax. That is no reason to cancel any that was used.
        adds_coverage = rule.start is Start.USUAL and not rule.ends and rule.permits & life_events.ADDS
        if rules.life_event_start is EventStart.EVENT_DATE and adds_coverage and rule.days:
            return happened
        return max(asked, happened + DAY) if rule.start is Start.REMOVAL_THE_NEXT_DAY else asked

    def _event_year(self, request: Request, start: date) -> int:
        """The plan year in which the change starts, unless another is the one that it can be made to."""
        catalog, rule = self.catalog, RULES[request.event]
        year = max(catalog.year_of(start), min(catalog.years))
        elected = [each for each in catalog.years if self.history.of(each).elections]
        if request.plan_year and request.plan_year > year and request.plan_year in elected:
            return request.plan_year
        # Someone who must go is taken out of the first year that has them. Later years follow from that one.
        earliest = year if year in elected else min(year, catalog.year_of(self.today))
        return next((each for each in elected if each >= earliest and self._ends_someone(rule, each)), year)

    def _ends_someone(self, rule: Rule, year: int) -> bool:
        held = self.history.of(year).elections
        return held is not None and any(each.relationship in rule.ends for each in held.people or ())
