"""Generating a pay calendar's dates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mode

from policy.rules.codes import Frequency
from policy.rules.dates import DAY, add_months, month_end
from policy.rules.timing import DAYS_APART, Schedule

LAST_DAY = 31
SATURDAY = 5
USUAL_MONTH_DAYS = {Frequency.SEMIMONTHLY: (15, LAST_DAY), Frequency.MONTHLY: (LAST_DAY,)}


@dataclass(frozen=True)
class Pattern:
    """What HR may ask of a calendar beyond a schedule's own keys."""

    month_days: Sequence[int] = ()
    avoid_weekends: bool = False

    @classmethod
    def behind(cls, schedule: Schedule) -> "Pattern":
        """The pattern that most of its dates follow, so that one moved for a holiday does not set next year's."""
        days = schedule.dates
        if not days or schedule.frequency in DAYS_APART:
            return cls()
        counts = Counter(LAST_DAY if day == month_end(day) else day.day for day in days)
        usual = [number for number, _ in counts.most_common(len(USUAL_MONTH_DAYS[schedule.frequency]))]
        return cls(usual, avoid_weekends=all(day.weekday() < SATURDAY for day in days))

    def dates(self, schedule: Schedule, starts_on: date) -> tuple[date, ...]:
        days = schedule.regular_dates(starts_on)
        if self.month_days:
            ends = {month_end(day) for day in days}
            days = tuple(end.replace(day=min(number, end.day)) for end in ends for number in self.month_days)
        return tuple(sorted({_weekday_near(day, starts_on) if self.avoid_weekends else day for day in days}))


def _weekday_near(day: date, starts_on: date) -> date:
    if day.weekday() < SATURDAY:
        return day
    friday = day - (day.weekday() - SATURDAY + 1) * DAY
    return friday if friday >= starts_on else friday + 3 * DAY


def a_year_on(schedule: Schedule, starts_on: date) -> Schedule:
    if schedule.dates and schedule.frequency in DAYS_APART:
        apart = DAYS_APART[schedule.frequency]
        phase = mode(day.toordinal() % apart for day in schedule.dates)
        schedule = schedule.but(first_pay_date=next(day for day in schedule.dates if day.toordinal() % apart == phase))
    next_start = add_months(starts_on, 12)
    dates = Pattern.behind(schedule).dates(schedule, next_start)
    first = dates[0] if dates and schedule.first_pay_date else None
    return schedule.but(dates=dates, first_pay_date=first).at_its_shortest(next_start)
