"""When a new hire's coverage starts, and when deductions are taken."""

import re
from collections import Counter
from datetime import date
from functools import cached_property
from typing import Annotated

from pydantic import Field, StringConstraints

from policy.rules.codes import Frequency, StartsOn
from policy.rules.conditions import ALWAYS, Condition
from policy.rules.dates import DAY, add_months, first_of_next_month, month_end
from policy.rules.values import Day, Frozen, Name, Slug

DAYS_APART = {Frequency.WEEKLY: 7, Frequency.BIWEEKLY: 14}
#: A pay date that is moved for a holiday may fall this far outside its plan year.
MOVED_AT_MOST = 7 * DAY


def earliest_in_step(pay_date: date, frequency: Frequency, starts_on: date) -> date:
    """The plan year's first day that is a whole number of weekly or biweekly periods from this pay date."""
    return starts_on + (pay_date - starts_on).days % DAYS_APART[frequency] * DAY


class StartRule(Frozen):
    when: Condition = ALWAYS
    #: Empty for every benefit.
    benefits: tuple[Slug, ...] = ()
    waiting_days: Annotated[int, Field(ge=0, le=730)] = 0
    on: StartsOn = StartsOn.FIRST_OF_NEXT_MONTH
    #: The wait includes a one-month orientation, which the law's 90 days leave out. It moves no date.
    orientation_month: bool = False

    def is_for(self, code: str) -> bool:
        return not self.benefits or code in self.benefits

    def start(self, hired: date) -> date:
        day = hired + self.waiting_days * DAY
        stays = self.on is StartsOn.THAT_DAY or (self.on is StartsOn.FIRST_OF_MONTH_ON_OR_AFTER and day.day == 1)
        return day if stays else first_of_next_month(day)


USUAL_START = StartRule()


class Schedule(Frozen):
    name: Name
    #: Coverage lines name their schedule by it, so it never changes. Left out, it is `usual_code`.
    code: Annotated[str, StringConstraints(pattern=r"^[a-z0-9-]*$", max_length=100)] = ""
    when: Condition = ALWAYS
    frequency: Frequency
    first_pay_date: Day | None = None
    skip_third: bool = False
    skip_months: tuple[Annotated[int, Field(ge=1, le=12)], ...] = ()
    #: Every deduction date, where they are not the ones that the keys above give.
    dates: tuple[Day, ...] = ()

    @property
    def usual_code(self) -> str:
        """It begins with the frequency, which `PlanYear.dates_of` relies on."""
        words = re.findall(r"[a-z0-9]+", self.name.lower()) or ["other"]
        return self.frequency.value if self.when.is_empty else "-".join([self.frequency.value, *words])

    @cached_property
    def key(self) -> str:
        return self.code or self.usual_code

    def at_its_shortest(self, starts_on: date) -> "Schedule":
        """Without a code or dates that its other keys already give, so that two alike are equal."""
        dates = tuple(sorted(self.dates))
        code = "" if self.code == self.usual_code else self.code
        return self.but(code=code, dates=() if dates == self.regular_dates(starts_on) else dates)

    def regular_dates(self, starts_on: date) -> tuple[date, ...]:
        """The dates of the plan year that starts on that day, before HR moves any."""
        if self.frequency not in DAYS_APART:
            ends = [month_end(add_months(starts_on, month)) for month in range(12)]
            days = ends if self.frequency is Frequency.MONTHLY else sorted(ends + [end.replace(day=15) for end in ends])
        elif self.first_pay_date:
            first = max(self.first_pay_date, earliest_in_step(self.first_pay_date, self.frequency, starts_on))
            offsets = range((first - starts_on).days, 366, DAYS_APART[self.frequency])
            days = [day for offset in offsets if (day := starts_on + offset * DAY) < add_months(starts_on, 12)]
        else:
            days = []
        kept, seen = [], Counter[int]()
        for day in days:
            seen[day.month] += 1
            if day.month not in self.skip_months and not (self.skip_third and seen[day.month] == 3):
                kept.append(day)
        return tuple(kept)
