"""Coverage ends with the month in which someone leaves, or falls under the hours rule."""

from datetime import date

from enrollment.ledger.employee_file import EmployeeFile
from enrollment.models import CoverageEnding
from policy.models import Employee
from policy.rules.catalog import Catalog
from policy.rules.codes import Status
from policy.rules.dates import DAY, month_end

Reason = CoverageEnding.Reason


def follow(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    """Bring the endings into step with the directory, and say whether any changed."""
    return _follow_leaving(employee, file, today) | _follow_hours(employee, file, catalog, today)


def has_too_few_hours(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    """By this plan year's rule, or by that of the year in which their coverage is still to begin."""
    last_day = file.last_day(file.records[-1])
    years = (each.starts_on.year for each in file.records if file.last_day(each) == last_day)
    year = min((year for year in years if year >= today.year), default=today.year)
    plan_year = catalog.year_or_nearest(year, today)
    return plan_year is not None and employee.weekly_hours < plan_year.minimum_hours


def current(employee: Employee, file: EmployeeFile, reason: Reason) -> CoverageEnding | None:
    """The latest of this employment. A hire date after the event is a rehire, which leaves the ending in place."""
    endings = (each for each in reversed(file.endings) if each.reason == reason and not each.voided_on)
    return next((each for each in endings if employee.hire_date <= each.event_date), None)


def _follow_leaving(employee: Employee, file: EmployeeFile, today: date) -> bool:
    ending, left = current(employee, file, Reason.LEFT), employee.termination_date
    if left is None and employee.status == Status.TERMINATED:
        left = ending.event_date if ending else today
    if left is None:
        return bool(ending and _void(ending, today))
    if ending is None:
        # Someone who was rehired and leaves again without enrolling has nothing more to end.
        earlier = (each for each in file.endings if each.reason == Reason.LEFT and not each.voided_on)
        if any(each.through_record == len(file.records) for each in earlier):
            return False
        ending = CoverageEnding(employee=employee, reason=Reason.LEFT, recorded_on=today)
    elif (ending.event_date, ending.through_record) == (left, len(file.records)):
        return False
    return _end(ending, file, left)


def _follow_hours(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    # HR systems often show no hours for someone who has left.
    if employee.status == Status.TERMINATED:
        return False
    ending = current(employee, file, Reason.HOURS)
    if ending and ending.through_record < len(file.records):
        ending = None
    if has_too_few_hours(employee, file, catalog, today):
        last_day = file.last_day(file.records[-1])
        if ending or (last_day and last_day <= month_end(today)):
            return False
        return _end(CoverageEnding(employee=employee, reason=Reason.HOURS, recorded_on=today), file, today)
    # Once a day of coverage has been lost, getting the hours back means enrolling again.
    return bool(ending and not has_cost_coverage(ending, file, today) and _void(ending, today))


def has_cost_coverage(ending: CoverageEnding, file: EmployeeFile, today: date) -> bool:
    """Whether, but for this ending, there would have been coverage on a day after it and before today."""
    unended = file.without([ending])
    lines = (line for year in file.years for _, line in unended.timeline(year))
    return any(line.within(ending.last_day + DAY, today - DAY) for line in lines)


def _end(ending: CoverageEnding, file: EmployeeFile, event_date: date) -> bool:
    ending.event_date, ending.last_day, ending.through_record = event_date, month_end(event_date), len(file.records)
    ending.save()
    return True


def _void(ending: CoverageEnding, today: date) -> bool:
    ending.voided_on = today
    ending.save()
    return True
