import calendar
from datetime import date, timedelta

DAY = timedelta(days=1)


def month_end(day: date) -> date:
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def first_of_next_month(day: date) -> date:
    return add_months(day, 1)


def add_months(first: date, months: int) -> date:
    """The 1st of the month that many months after this one."""
    years, month = divmod(first.month - 1 + months, 12)
    return date(first.year + years, month + 1, 1)


def birthday(born: date, age: int) -> date:
    """Someone born on February 29 has a birthday on March 1 in a common year."""
    try:
        return born.replace(year=born.year + age)
    except ValueError:
        return date(born.year + age, 3, 1)


def age_on(born: date, day: date) -> int:
    return day.year - born.year - ((day.month, day.day) < (born.month, born.day))


def long_date(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"
