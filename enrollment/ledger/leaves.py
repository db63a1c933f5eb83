"""Keeping an employee's leaves in step with the directory, which holds a status and the dates of the latest one."""

from datetime import date

from enrollment.models import Leave
from policy.models import Employee
from policy.rules.codes import Status
from policy.rules.dates import DAY


def follow(employee: Employee, leaves: list[Leave], today: date) -> bool:
    """Says whether any leave changed."""
    if not (leaves or employee.leave_starts_on or employee.status == Status.LEAVE):
        return False
    before, leaves = [each.terms for each in leaves], list(leaves)
    if employee.leave_starts_on:
        _follow_dates(employee, employee.leave_starts_on, leaves, today)
    _follow_status(employee, leaves, today)
    tell_directory(employee)
    return [each.terms for each in employee.leaves.all()] != before


def tell_directory(employee: Employee) -> None:
    latest = employee.leaves.last()
    dates = (latest.starts_on, latest.ends_on) if latest else (None, None)
    if (employee.leave_starts_on, employee.leave_ends_on) != dates:
        employee.leave_starts_on, employee.leave_ends_on = dates
        employee.save(update_fields=["leave_starts_on", "leave_ends_on"])


def _follow_dates(employee: Employee, first: date, leaves: list[Leave], today: date) -> None:
    last = employee.leave_ends_on
    if any((each.starts_on, each.ends_on) == (first, last) for each in leaves):
        return
    # New dates correct the leave that they overlap, or one that has not begun. Otherwise they are another leave.
    overlapping = [each for each in leaves if each.starts_on <= (last or date.max) and first <= each.terms.last_day]
    same = overlapping or [each for each in leaves if each.starts_on > today and first > today][-1:]
    for absorbed in same[1:]:
        leaves.remove(absorbed)
        absorbed.delete()
    leave = same[0] if same else _new(employee, leaves, first, today)
    leave.starts_on, leave.ends_on = first, last
    leave.save()


def _follow_status(employee: Employee, leaves: list[Leave], today: date) -> None:
    """Dates outrank a status, which may be set early or not have caught up with the return."""
    if employee.status == Status.LEAVE:
        accounts_for_it = (x for x in leaves if x.follows_status or x.terms.last_day >= today or x.entered_on == today)
        leave = next(accounts_for_it, None) or _new(employee, leaves, today, today)
        if not leave.follows_status:
            leave.follows_status = True
            leave.save()
    elif employee.status == Status.ACTIVE:
        for leave in leaves:
            if leave.starts_on < employee.hire_date <= leave.terms.last_day:
                _end(leave, employee.hire_date - DAY)
            elif leave.follows_status and leave.ends_on is None and leave.starts_on <= today:
                _end(leave, today - DAY)
            elif leave.follows_status:
                Leave.objects.filter(pk=leave.pk).update(follows_status=False)


def _new(employee: Employee, leaves: list[Leave], first: date, today: date) -> Leave:
    leaves.append(Leave(employee=employee, starts_on=first, entered_on=today, is_paid=employee.leave_is_paid))
    return leaves[-1]


def _end(leave: Leave, last_day: date) -> None:
    if last_day < leave.starts_on:
        leave.delete()
    else:
        leave.ends_on, leave.follows_status = last_day, False
        leave.save()
