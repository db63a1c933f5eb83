"""One row's hours a week and pay a year, from whichever columns give them."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import partial

from policy.directory.census import numbers, text_values
from policy.directory.census.problems import BadValue, FileProblem
from policy.directory.census.rows import FileRow
from policy.rules.codes import Frequency, Status
from policy.rules.money import ZERO, dollars, down_to_cents, plain, to_cents

HOURS = ("weekly_hours", "period_hours")
PAY = ("annual_salary", "hourly_rate", "pay_rate")
WEEKS = 52
PERIODS_A_YEAR = {Frequency.WEEKLY: WEEKS, Frequency.BIWEEKLY: 26, Frequency.SEMIMONTHLY: 24, Frequency.MONTHLY: 12}
UNITS_A_YEAR = {"week": WEEKS, "two weeks": 26, "half a month": 24, "month": 12, "quarter": 4, "year": 1}
#: Whether each first word means pay by the hour. Another, such as "Commission", says nothing.
PAY_TYPES = {"hourly": True, "hour": True, "h": True, "salary": False, "salaried": False, "s": False}
FEDERAL_MINIMUM_WAGE = Decimal("7.25")
HIGHEST_LIKELY_SALARY = 10_000_000
LONGEST_LIKELY_WEEK = 60
IF_RIGHT = "If it is right, enter it on the employee's page first."
IF_PER_PERIOD = (
    "If the column is per pay period, match it to “Hours per pay period” (by command, --column HEADER=period_hours)."
)
SAYS_WEEKLY = re.compile(r"(?<!bi)(?<!bi.)(week|wk)", re.IGNORECASE)
SAYS_YEARLY = re.compile(r"annual|year", re.IGNORECASE)


class PayReader:
    def __init__(self, row: FileRow, status: str | None) -> None:
        self.row, self.status = row, status
        self.doubts: list[tuple[str, FileProblem]] = []
        self.went_by_the_hour = False

    def values(self) -> dict[str, object]:
        """Systems blank these for a leaver. What is blank is then left out, to keep its value on file."""
        values: dict[str, object] = {}
        frequency = hours = None
        if self._is_needed("pay_frequency"):
            frequency = values["pay_frequency"] = self.row.required("pay_frequency", text_values.pay_frequency)
        periods = PERIODS_A_YEAR[Frequency(frequency)] if frequency else None
        if self._is_needed(*HOURS):
            hours = values["weekly_hours"] = self._hours(periods)
        if self._is_needed(*PAY):
            values["annual_salary"] = self._salary(hours, periods)
            values["has_hourly_rate"] = self._has_hourly_rate()
        values["is_hourly"] = PAY_TYPES.get(re.sub(r"[^a-z].*", "", self.row.cell("pay_type").lower()))
        return {name: value for name, value in values.items() if value is not None}

    def _has_hourly_rate(self) -> bool | None:
        """None if the file does not say. Some systems give everyone a salary, so a rate beside one counts."""
        row = self.row
        with suppress(BadValue):
            if unit := row.cell("pay_per"):
                return text_values.pay_unit(unit) == "hour"
        with suppress(BadValue):
            if "hourly_rate" in row.columns and not row.cell("pay_rate"):
                return bool(numbers.hourly_rate(row.cell("hourly_rate") or "0")) or self.went_by_the_hour
        return self.went_by_the_hour or None

    def _is_needed(self, *names: str) -> bool:
        return self.status != Status.TERMINATED or any(map(self._is_given, names))

    def _is_given(self, name: str) -> bool:
        return bool(self.row.cell(name)) or name in self.row.defaults

    def _hours(self, periods: int | None) -> Decimal | None:
        row = self.row
        if row.cell("period_hours") and not row.cell("weekly_hours"):
            each = row.required("period_hours", numbers.hours)
            if each is None or periods is None:
                return None
            # 86.66 twice a month is 40 a week, and 64.99 is not 30.
            hours = down_to_cents((each + Decimal("0.009")) * periods / WEEKS)
            if hours > LONGEST_LIKELY_WEEK:
                row.refuse("period_hours", f"{plain(each)} hours in each pay period is {plain(hours)} a week.")
            return hours
        is_per_period = "period_hours" in row.columns and not row.has("weekly_hours")
        weekly = row.required("period_hours" if is_per_period else "weekly_hours", numbers.weekly_hours)
        if weekly and weekly > LONGEST_LIKELY_WEEK:
            self._doubt(
                "weekly_hours", f"{plain(weekly)} looks like hours per pay period, not per week. {IF_PER_PERIOD}"
            )
        return weekly

    def _salary(self, hours: Decimal | None, periods: int | None) -> Decimal | None:
        row, name = self.row, "annual_salary"
        has_unit = self._is_given("pay_per") and not SAYS_YEARLY.search(row.heading(name))
        if row.cell(name) and has_unit and "pay_rate" not in row.columns:
            return self._likely(name, self._by_unit(name, hours, periods), hours)
        # Systems write a salary of zero for hourly staff, and a rate of zero for salaried staff.
        salary = row.optional(name, numbers.salary) if row.cell(name) else None
        if salary is None and row.cell(name):
            return None
        if not salary and (row.cell("hourly_rate") or ("hourly_rate" in row.defaults and not row.cell("pay_rate"))):
            rate = row.optional("hourly_rate", numbers.hourly_rate)
            if rate is None or hours is None:
                return None
            if rate:
                return self._by_the_hour(rate, hours)
        if not salary and (row.cell("pay_rate") or ("pay_rate" in row.columns and not row.has(name))):
            return self._likely("pay_rate", self._by_unit("pay_rate", hours, periods), hours)
        return self._likely(name, row.required(name, numbers.salary) if salary is None else salary, hours)

    def _by_unit(self, name: str, hours: Decimal | None, periods: int | None) -> Decimal | None:
        unit = self.row.required("pay_per", text_values.pay_unit)
        if unit is None:
            return None
        if unit == "hour":
            rate = self.row.required(name, numbers.hourly_rate)
            return None if rate is None or hours is None else self._by_the_hour(rate, hours)
        amount = self.row.required(name, partial(numbers.salary, expected="an amount in US dollars, such as 2500"))
        times = UNITS_A_YEAR.get(unit, periods)
        return None if amount is None or times is None else amount * times

    def _by_the_hour(self, rate: Decimal, hours: Decimal) -> Decimal:
        self.went_by_the_hour = True
        return to_cents(rate * hours * WEEKS)

    def _likely(self, column: str, salary: Decimal | None, hours: Decimal | None) -> Decimal | None:
        if salary is None or hours is None or (salary == ZERO and self.status != Status.ACTIVE):
            return salary
        if salary > HIGHEST_LIKELY_SALARY:
            self._doubt("annual_salary", f"This is over {dollars(Decimal(HIGHEST_LIKELY_SALARY))} a year.", column)
        elif salary < FEDERAL_MINIMUM_WAGE * (hours or bool(salary)) * WEEKS:
            self._doubt(
                "annual_salary",
                f"{dollars(salary)} a year is under the minimum wage for {plain(hours)} hours a week, so it looks "
                "like pay per paycheck or per hour.",
                column,
            )
        return salary

    def _doubt(self, name: str, message: str, column: str = "") -> None:
        self.doubts.append((name, self.row.problem(column or name, f"{message} {IF_RIGHT}")))


class HoursColumn:
    """Where full-timers have 80, a 40 is half time. So one row can put the whole column in doubt."""

    def __init__(self) -> None:
        self.heading, self.filled = "", 0
        self.too_long: list[int] = []
        self.impossible = False

    def see(self, row: FileRow) -> None:
        if text := row.cell("weekly_hours"):
            self.heading, self.filled = row.heading("weekly_hours"), self.filled + 1
            if (whole := re.match(r"\d{2,3}(?!\d)", text)) and int(whole[0]) > LONGEST_LIKELY_WEEK:
                self.too_long.append(row.number)
                self.impossible |= int(whole[0]) >= min(numbers.PERIODS)

    @property
    def is_unlabelled(self) -> bool:
        return bool(self.heading) and not SAYS_WEEKLY.search(self.heading)

    def problem(self) -> FileProblem | None:
        count = len(self.too_long)
        if not (self.impossible and (self.is_unlabelled or count > max(1, self.filled / 2))):
            return None
        rows = "This row has" if count == 1 else f"This row and {count - 1:,} more have"
        return FileProblem(
            self.too_long[0],
            self.heading,
            f"{rows} over {LONGEST_LIKELY_WEEK} hours, so the whole column looks like hours per pay period, in which "
            f"40 may be half time. {IF_PER_PERIOD} Otherwise, give weekly hours in every row.",
        )
