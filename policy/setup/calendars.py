"""Generating a pay calendar's dates, and deciding which edits to them are safe."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import mode

from policy import catalog
from policy.audit import history
from policy.models import Employer, PayCalendar, PayDate, PlanYear
from policy.rules.codes import Frequency
from policy.rules.dates import DAY, long_date, month_end
from policy.rules.pay_calendars import DAYS_APART, pay_dates
from policy.setup import usage

LAST_DAY = 31
SATURDAY = 5
USUAL_MONTH_DAYS = {Frequency.SEMIMONTHLY: (15, LAST_DAY), Frequency.MONTHLY: (LAST_DAY,)}
# A date moved for New Year's Day can cross into another year, so each allows one more or fewer than arithmetic does.
DATES_A_YEAR = {
    Frequency.WEEKLY: range(51, 55),
    Frequency.BIWEEKLY: range(25, 29),
    Frequency.SEMIMONTHLY: range(23, 26),
    Frequency.MONTHLY: range(11, 14),
}


@dataclass(frozen=True)
class Pattern:
    frequency: Frequency
    any_pay_date: date | None = None
    month_days: Sequence[int] = ()
    avoid_weekends: bool = False

    @classmethod
    def behind(cls, frequency: Frequency, days: Sequence[date]) -> "Pattern":
        """The pattern that most of these dates follow, so that one moved for a holiday does not set next year's."""
        if frequency in DAYS_APART:
            apart = DAYS_APART[frequency]
            phase = mode(day.toordinal() % apart for day in days)
            return cls(frequency, next(day for day in days if day.toordinal() % apart == phase))
        counts = Counter(LAST_DAY if day == month_end(day) else day.day for day in days)
        usual = [number for number, _ in counts.most_common(len(USUAL_MONTH_DAYS[frequency]))]
        return cls(frequency, month_days=usual, avoid_weekends=all(day.weekday() < SATURDAY for day in days))

    def dates(self, year: int) -> list[date]:
        if self.month_days:
            ends = pay_dates(Frequency.MONTHLY, year)
            days = [end.replace(day=min(number, end.day)) for end in ends for number in self.month_days]
        else:
            days = pay_dates(self.frequency, year, self.any_pay_date)
        return sorted({_weekday_near(day) for day in days} if self.avoid_weekends else set(days))


def _weekday_near(day: date) -> date:
    if day.weekday() < SATURDAY:
        return day
    friday = day - (day.weekday() - SATURDAY + 1) * DAY
    return friday if friday.year == day.year else friday + 3 * DAY


def fill(calendar: PayCalendar, pattern: Pattern, cause: history.Cause) -> None:
    history.create([PayDate(calendar=calendar, date=day) for day in pattern.dates(calendar.plan_year.year)], cause)
    catalog.mark_edited()


def gaps(today: date) -> dict[str, str]:
    """For each pay frequency that someone with coverage cannot be moved to, why not."""
    years = PlanYear.objects.filter(year__gte=today.year).prefetch_related("pay_calendars")
    return {
        frequency: f"They have coverage, and {year} has no calendar for pay that comes {frequency.phrase}, so their "
        "deductions would stop. Add that pay calendar first."
        for year in years
        for frequency in Frequency
        if frequency not in {calendar.frequency for calendar in year.pay_calendars.all()}
    }


def first_open_day() -> date:
    """Pay dates before this one are closed. None are until someone has coverage."""
    return Employer.load().today() if usage.anyone_has_coverage() else date.min


def closed_dates(calendar: PayCalendar) -> set[date]:
    return set(calendar.dates.filter(date__lt=first_open_day()).values_list("date", flat=True))


def problems(calendar: PayCalendar, wanted: Collection[date]) -> Iterable[str]:
    """What stands in the way of giving a saved calendar exactly these dates."""
    year, frequency = calendar.plan_year.year, Frequency(calendar.frequency)
    saved, first_open = set(calendar.dates.values_list("date", flat=True)), first_open_day()
    for day in sorted(saved.symmetric_difference(wanted)):
        if day.year != year and day in wanted:
            yield f"{long_date(day)} is not in {year}."
        elif day < first_open:
            yield f"{long_date(day)} has passed. People have coverage, so past pay dates are closed and cannot change."
    if len(wanted) != len(saved) and any(day < first_open for day in saved):
        yield (
            f"Paychecks already issued were worked out from {len(saved)} pay dates a year, so there must still be "
            f"{len(saved)}. You can move a date that has not passed."
        )
    elif len(wanted) not in (allowed := DATES_A_YEAR[frequency]):
        yield (
            f"Pay that comes {frequency.phrase} has {allowed[0]} to {allowed[-1]} dates a year, and this calendar "
            f"would have {len(wanted)}. Premiums are divided by that number."
        )
