"""Someone rehired within 30 days, in the same plan year, gets their elections back (Reg. §1.125-4(c)(4), example 8)."""

from datetime import date, timedelta

from enrollment.ledger import endings
from enrollment.ledger.employee_file import EmployeeFile
from policy.models import Employee
from policy.rules.catalog import Catalog

LONGEST_BREAK = timedelta(days=30)
#: A hire date that moves by more than this is no correction of the return: they must have left again.
LARGEST_CORRECTION = timedelta(days=90)


def follow(employee: Employee, file: EmployeeFile, catalog: Catalog, today: date) -> bool:
    """Note the rehire on the ending that it follows, and void that if the break was short. Says whether it changed."""
    left = [x for x in file.endings if x.reason == endings.Reason.LEFT and (x.rehired_on or not x.voided_on)]
    if not left or not (left[-1].voided_on or left[-1].through_record == len(file.records)):
        return False
    ending, hired = left[-1], employee.hire_date
    is_cancelled = (employee.termination_date or hired) < hired or endings.cancels_the_hire(ending, file)
    back_on = hired if hired > ending.event_date and not is_cancelled else None
    has_left_again = ending.voided_on and back_on and back_on - (ending.rehired_on or hired) > LARGEST_CORRECTION
    if back_on == ending.rehired_on or has_left_again:
        return False
    is_short = (
        back_on is not None
        and back_on - ending.event_date <= LONGEST_BREAK
        and catalog.year_of(back_on) == catalog.year_of(ending.event_date)
    )
    ending.rehired_on, ending.voided_on = back_on, (ending.voided_on or today) if is_short else None
    ending.save()
    employee.first_hired_on = file.hired_on(file.records[-1]) if is_short else None
    Employee.objects.filter(pk=employee.pk).update(first_hired_on=employee.first_hired_on)
    return True
