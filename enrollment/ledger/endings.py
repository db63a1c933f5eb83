"""Coverage ends with the month in which someone leaves, or is ruled out by their hours or their class."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from django.dispatch import Signal

from enrollment.ledger.employee_file import EmployeeFile, earliest_last_day
from enrollment.models import CoverageEnding
from policy.models import Employee, SetupEdit
from policy.rules import eligibility
from policy.rules.catalog import Catalog
from policy.rules.codes import Ends, Status
from policy.rules.dates import DAY, month_end
from policy.rules.refusals import Reason as Why
from policy.rules.refusals import Refused

Reason = CoverageEnding.Reason
#: Sent with `employee_ids` and `today`, once their lines follow an ending that is new, moved or taken back.
changed = Signal()


def dates(file: EmployeeFile) -> set[date]:
    return {each.event_date for each in file.endings if not each.voided_on}


def follow(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> date | None:
    """Bring the endings into step with the directory. If any changed, returns the day from which that was known."""
    since = _eligibility_since(employee, file, catalog, today)
    leaving, ruled = _for_leaving(employee, file, today), for_eligibility(employee, file, catalog, since)
    for ending in filter(None, (leaving, ruled)):
        ending.save()
    return today if leaving else since if ruled else None


def note_jobs(employees: Sequence[Employee], today: date) -> None:
    changed = []
    for employee in employees:
        if (job := f"{employee.status} {employee.weekly_hours:.2f} {employee.employee_class}") != employee.job_seen:
            employee.job_seen, employee.job_seen_on = job, today
            changed.append(employee)
    for job, alike in groupby(sorted(changed, key=lambda each: each.job_seen), lambda each: each.job_seen):
        Employee.objects.filter(pk__in=[each.pk for each in alike]).update(job_seen=job, job_seen_on=today)


def _eligibility_since(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> date:
    """The last day on which anything that it depends on changed. A daily run that comes late acts as of then."""
    plan_year = catalog.year_on(today)
    days = (
        *(employee.job_seen_on, employee.hire_date, catalog.eligibility_edited_on, file.records[-1].submitted_on),
        plan_year.starts_on if plan_year else today,
        *(each.entered_on for each in file.leaves),
        *(each.ends_on + DAY for each in file.leaves if each.ends_on and each.ends_on < today),
        *(each.voided_on or each.recorded_on for each in file.endings),
    )
    return min(max(filter(None, days)), today)


def is_excluded(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    return _why_excluded(employee, file, catalog, today) is not None


def _why_excluded(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> Refused | None:
    """By this plan year's rule, or by that of the year in which their coverage is still to begin."""
    last_day = file.last_day(file.records[-1])
    years = (each.statement.plan_year for each in file.records if file.last_day(each) == last_day)
    this_year = catalog.year_of(today)
    year = min((year for year in years if year >= this_year), default=this_year)
    plan_year = catalog.years.get(year) or catalog.year_of_interest(today)
    return eligibility.why_excluded(plan_year, employee.snapshot()) if plan_year else None


def current(employee: Employee, file: EmployeeFile, reason: Reason) -> CoverageEnding | None:
    """The latest ending for this reason since they were last hired. A rehire leaves earlier endings in place."""
    endings = (each for each in reversed(file.endings) if each.reason == reason and not each.voided_on)
    return next(
        (each for each in endings if employee.hire_date <= each.event_date or cancels_the_hire(each, file)), None
    )


def cancels_the_hire(ending: CoverageEnding, file: EmployeeFile) -> bool:
    return ending.through_record == len(file.records) and ending.event_date < file.hired_on(file.records[-1])


def _for_leaving(employee: Employee, file: EmployeeFile, today: date) -> CoverageEnding | None:
    ending, left = current(employee, file, Reason.LEFT), employee.termination_date
    if left is None and employee.status == Status.TERMINATED:
        left = ending.event_date if ending else today
    if left is None:
        return ending and _void(ending, today)
    if ending is None:
        # Someone who was rehired and leaves again without enrolling has nothing more to end.
        earlier = (each for each in file.endings if each.reason == Reason.LEFT and not each.voided_on)
        if any(each.through_record == len(file.records) for each in earlier):
            return None
        ending = CoverageEnding(employee=employee, reason=Reason.LEFT, recorded_on=today)
    elif (ending.event_date, ending.through_record, ending.by_death) == (left, len(file.records), employee.deceased):
        return None
    ending.by_death = employee.deceased
    _end(ending, file, left)
    if left < employee.hire_date:
        # They never started, so nothing runs on to the end of the month.
        ending.last_day = left
    return ending


def for_eligibility(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> CoverageEnding | None:
    """The ending that is new or changed, not yet saved."""
    # HR systems often show no hours for someone who has left.
    if employee.status == Status.TERMINATED:
        return None
    ending = by_eligibility(employee, file)
    refused = _why_excluded(employee, file, catalog, today)
    # Coverage goes on through a leave, whatever the hours say (29 CFR 825.209), even if the leave is entered late.
    if refused is None or refused.reason is Why.TOO_FEW_HOURS:
        if ending and file.is_on_leave(ending.event_date):
            return _void(ending, today)
        if refused and (employee.status == Status.LEAVE or file.is_on_leave(today)):
            return None
    if refused:
        last_day = file.last_day(file.records[-1])
        if ending or (last_day and last_day <= month_end(today)):
            return None
        return _end(CoverageEnding(employee=employee, reason=Reason.HOURS, recorded_on=today), file, today)
    # Once a day of coverage has been lost, being eligible again means enrolling again.
    return _void(ending, today) if ending and not has_cost_coverage(ending, file, today) else None


def by_eligibility(employee: Employee, file: EmployeeFile) -> CoverageEnding | None:
    """One that they have not enrolled again since."""
    ending = current(employee, file, Reason.HOURS)
    return ending if ending and ending.through_record == len(file.records) else None


def lifted_by(
    edit: SetupEdit, employee: Employee, file: EmployeeFile, catalog: Catalog, today: date
) -> CoverageEnding | None:
    """The ending, voided but not yet saved, that came of a rule which this edit puts right. Lost days come back."""
    ending = by_eligibility(employee, file)
    if ending is None or not edit.restores or is_excluded(employee, file, catalog, today):
        return None
    then = file.records[-1].statement.employee
    has_same_job = (then.weekly_hours, then.employee_class) == (employee.weekly_hours, employee.employee_class)
    if edit.undoes and edit.undoes.saved_on:
        came_of_the_rule = ending.recorded_on >= edit.undoes.saved_on
    else:
        came_of_the_rule = has_same_job or (employee.job_seen_on or today) < ending.event_date
    was_excluded = eligibility.why_excluded(edit.old, employee.snapshot())
    return _void(ending, today) if came_of_the_rule and was_excluded else None


def has_cost_coverage(ending: CoverageEnding, file: EmployeeFile, today: date) -> bool:
    """Whether, but for this ending, there would have been coverage on a day after it and before today."""
    unended = file.without([ending])
    lines = (line for year in file.years for _, line in unended.timeline(year))
    last_days = {Ends.END_OF_MONTH: ending.last_day, Ends.LAST_DAY: earliest_last_day(ending)}
    return any(line.within(last_days[line.ends] + DAY, today - DAY) for line in lines)


def _end(ending: CoverageEnding, file: EmployeeFile, event_date: date) -> CoverageEnding:
    ending.event_date, ending.last_day, ending.through_record = event_date, month_end(event_date), len(file.records)
    return ending


def _void(ending: CoverageEnding, today: date) -> CoverageEnding:
    ending.voided_on = today
    return ending
