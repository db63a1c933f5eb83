"""Whether an employee's dates and status make sense together. The admin and the census import both ask."""

from collections.abc import Iterator
from datetime import date, timedelta

from policy.rules.catalog import Catalog
from policy.rules.codes import Status
from policy.rules.dates import age_on, long_date
from policy.rules.elections import Employee

YOUNGEST_HIRE = 14
OLDEST = 105
YEARS_AHEAD = 2
#: A termination before the hire date cancels the hire. For someone covered longer than this, it must be a slip.
CANCELLED_WITHIN = timedelta(days=180)


def contradictions(
    *, born: date, hired: date, status: str, left: date | None, covered: bool, today: date
) -> Iterator[tuple[str, str]]:
    """Each is the name of the field to correct, and why."""
    if born > today:
        yield "birth_date", f"The birth date, {long_date(born)}, is in the future."
    elif age_on(born, today) > OLDEST:
        yield "birth_date", f"A birth date of {long_date(born)} would make them {age_on(born, today)} years old."
    elif age_on(born, hired) < YOUNGEST_HIRE:
        yield (
            "birth_date",
            f"Born on {long_date(born)} and hired on {long_date(hired)}, they would have been under {YOUNGEST_HIRE}. "
            "One of the two dates is wrong.",
        )
    if hired.year > today.year + YEARS_AHEAD:
        yield "hire_date", f"The hire date, {long_date(hired)}, is more than {YEARS_AHEAD} years away."

    if left is None:
        if covered and status == Status.TERMINATED:
            yield "termination_date", "They have coverage, so a termination date is needed to know when it ends."
    elif left < hired and (status != Status.TERMINATED or (covered and hired < today - CANCELLED_WITHIN)):
        yield "termination_date", f"The termination date, {long_date(left)}, is before the hire date."
    elif left.year > today.year + YEARS_AHEAD:
        yield "termination_date", f"The termination date, {long_date(left)}, is more than {YEARS_AHEAD} years away."
    elif left < today and status != Status.TERMINATED:
        yield (
            "termination_date",
            f"The termination date, {long_date(left)}, has passed, but the status is “{Status(status).label}”. "
            "Change the status, or clear the date if they still work here.",
        )


def leave_contradictions(first: date | None, last: date | None, hired: date, today: date) -> Iterator[tuple[str, str]]:
    if first is None:
        if last:
            yield "leave_starts_on", f"The leave ends on {long_date(last)}, but has no first day."
    elif last and last < first:
        yield "leave_ends_on", f"The leave ends on {long_date(last)}, before it starts on {long_date(first)}."
    elif first < hired and (last is None or last >= hired):
        yield "leave_starts_on", f"The leave starts on {long_date(first)}, before the hire date."
    elif first.year > today.year + YEARS_AHEAD:
        yield "leave_starts_on", f"The leave starts on {long_date(first)}, more than {YEARS_AHEAD} years away."


def pay_gap(catalog: Catalog, old: Employee, new: Employee, today: date) -> str | None:
    """Why someone with coverage cannot be changed in this way, if it leaves them with no pay dates."""
    for year in (each for each in catalog.years.values() if each.ends_on >= today):
        key = year.schedule_key(new)
        if key != year.schedule_key(old) and not year.dates_of(key):
            return (
                f"They have coverage, and {year.year} has no calendar for pay that comes {new.pay_frequency.phrase}, "
                "so their deductions would stop. Add that pay calendar first."
            )
    return None
