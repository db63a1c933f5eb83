"""Real pay dates for a year, as a starting point that HR can edit."""

from datetime import date

from policy.rules.codes import Frequency
from policy.rules.dates import DAY, month_end

DAYS_APART = {Frequency.WEEKLY: 7, Frequency.BIWEEKLY: 14}


def pay_dates(frequency: Frequency, year: int, any_pay_date: date | None = None) -> list[date]:
    """Weekly and biweekly calendars are counted from one known pay date, which may lie in another year."""
    if frequency in DAYS_APART:
        if any_pay_date is None:
            raise ValueError(f"A {frequency} calendar needs one pay date to count from.")
        year_days = (date(year, 1, 1) + offset * DAY for offset in range(366))
        return [day for day in year_days if day.year == year and (day - any_pay_date).days % DAYS_APART[frequency] == 0]
    middles = [date(year, month, 15) for month in range(1, 13)]
    ends = [month_end(day) for day in middles]
    return ends if frequency is Frequency.MONTHLY else sorted(middles + ends)
