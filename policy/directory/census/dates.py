"""Dates as HR's files spell them. No missing part is ever invented, which general date parsers do."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from policy.directory.census.problems import BadValue

MONTHS = "january february march april may june july august september october november december"
TIME = re.compile(r"(?:T|,? )(\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:[ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$", re.IGNORECASE)
YEAR_FIRST = re.compile(r"(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)|((?:19|20)\d\d)(\d\d)(\d\d)")
YEAR_LAST = re.compile(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
MONTH, DAY, YEAR = r"(?P<month>[a-z]{3,9})\.?", r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>\d{4}|\d\d)"
NAMED_MONTH = [
    re.compile(WEEKDAY + pattern, re.IGNORECASE)
    for pattern in (
        f"{MONTH}[-/ ]{DAY}[-/, ]+{YEAR}",
        f"{DAY}[-/ ]?{MONTH}[-/, ]*{YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{MONTH}[-/ ]{DAY}",
    )
]
SERIAL = re.compile(r"(\d{5})(?:\.\d+)?")
DAY_FIRST_HEADING = re.compile(r"\bdd?\Wmm?\Wyy", re.IGNORECASE)
ORDER = re.compile(r"\b(dd?\Wmm?|mm?\Wdd?)\Wyy", re.IGNORECASE)
SAY_THE_ORDER = "Write dates as YYYY-MM-DD, or add “(DD/MM/YYYY)” or “(MM/DD/YYYY)” to the column's heading."


@dataclass(frozen=True)
class DateStyle:
    """How to read one column's dates."""

    #: A two-digit year is the latest that is not after this one.
    latest_year: int
    epoch: date
    heading: str = ""

    def read(self, text: str) -> date:
        if clock := TIME.search(text):
            if clock[2] and clock[1].strip("0:."):
                raise BadValue("has a time zone, so its day depends on where you are. Give the date alone.")
            text = text[: clock.start()]
        if match := YEAR_FIRST.fullmatch(text):
            year, month, day = filter(None, match.groups())
            return self._date(year, int(month), int(day))
        if match := YEAR_LAST.fullmatch(text):
            return self._year_last(int(match[1]), int(match[3]), match[4], separator=match[2])
        if match := SERIAL.fullmatch(text):
            return self.epoch + timedelta(days=int(match[1]))
        for pattern in NAMED_MONTH:
            if (match := pattern.fullmatch(text)) and (number := _month_number(match["month"])):
                return self._date(match["year"], number, int(match["day"]))
        raise BadValue("is not a whole date. Write it like 1985-08-22 or 8/22/1985.")

    def _year_last(self, first: int, second: int, year: str, separator: str) -> date:
        if DAY_FIRST_HEADING.search(self.heading):
            return self._date(year, second, first)
        if not states_the_order(self.heading):
            if second <= 12 < first <= 31:
                raise BadValue(f"has the day first, so the column's other dates may too. {SAY_THE_ORDER}")
            # Americans seldom write dates with points, and those who do often put the day first.
            if separator == "." and first != second and second <= 12:
                raise BadValue(f"could have the day or the month first. {SAY_THE_ORDER}")
        return self._date(year, first, second)

    def _date(self, year: str, month: int, day: int) -> date:
        full_year = int(year) if len(year) > 2 else self.latest_year - (self.latest_year - int(year)) % 100
        try:
            return date(full_year, month, day)
        except ValueError:
            raise BadValue("is not a day on the calendar.") from None


def is_no_date(day: date) -> bool:
    """Systems that cannot leave a date empty write their first or last one, such as Oracle's 4712-12-31."""
    return day.year in (1, 1753, 1899, 1900, 9999) or (day.year >= 2099 and (day.month, day.day) in ((1, 1), (12, 31)))


def states_the_order(heading: str) -> bool:
    return bool(ORDER.search(heading))


def could_be_day_first(text: str) -> bool:
    match = YEAR_LAST.match(text)
    return bool(match and int(match[1]) != int(match[3]) and max(int(match[1]), int(match[3])) <= 12)


def _month_number(word: str) -> int | None:
    return next((number for number, name in enumerate(MONTHS.split(), 1) if name.startswith(word.lower())), None)
