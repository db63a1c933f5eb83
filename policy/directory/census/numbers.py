"""Amounts and hours as HR's files spell them."""

import re
from decimal import Decimal

from policy.directory.census.problems import BadValue
from policy.directory.census.sheets import NumericCell
from policy.rules.money import down_to_cents, plain, to_cents

DOLLARS = re.compile(r"^(?:usd|us\$|\$) ?\$?|\s*(?:usd|dollars|\$)$", re.IGNORECASE)
A_YEAR = re.compile(r"\s*(?:(?:/|per |a )\s*(?:year|yr|annum)|annual(?:ly)?|yearly)$", re.IGNORECASE)
AN_HOUR = re.compile(r"\s*(?:(?:/|per |an )\s*(?:hour|hr|h)|hourly)$", re.IGNORECASE)
HOURS = re.compile(r"\s*(?:hours?|hrs?\.?|h)?\s*(?:(?:/|per |a )\s*(?:week|wk))?$", re.IGNORECASE)
CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::00)?")
NEGATIVE = re.compile(r"\$? ?-\$? ?\d.*|\$? ?\(.*\d.*\)|.*\d-")
SCIENTIFIC = re.compile(r"\d(\.\d+)?E[+-]?\d\d?", re.IGNORECASE)
# Each spelling, with its thousands separators and its decimal mark.
SPELLINGS = [
    (SCIENTIFIC, "", "."),
    (re.compile(r"\d+(\.\d*)?|\.\d+"), "", "."),
    (re.compile(r"[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?"), ", '", "."),
    (re.compile(r"\d+,\d\d?"), "", ","),
    (re.compile(r"[1-9]\d{0,2}(([. ']\d{3})+,\d\d?|(\.\d{3}){2,})"), ". '", ","),
]
POINT_THEN_THREE = re.compile(r"[1-9]\d{0,2}\.\d{3}")
MOST_DIGITS = 9
HOURLY_RATES = (Decimal(2), Decimal(1000))
#: What full-time hours come to in each longer period.
PERIODS = {80: "two weeks", 87: "half a month", 173: "a month", 2080: "a year"}


def salary(text: str, expected: str = "a yearly amount in US dollars, such as 65000") -> Decimal:
    digits = DOLLARS.sub("", A_YEAR.sub("", text))
    if POINT_THEN_THREE.fullmatch(digits) and not isinstance(text, NumericCell):
        raise BadValue(f"could mean {digits.replace('.', ',')} or {digits}. Write it without the point.")
    return to_cents(number(digits, expected))


def hourly_rate(text: str) -> Decimal:
    rate = number(DOLLARS.sub("", AN_HOUR.sub("", text)), "an hourly rate in US dollars, such as 25.50")
    if rate and not HOURLY_RATES[0] <= rate <= HOURLY_RATES[1]:
        raise BadValue("does not look like pay for one hour.")
    return rate


def hours(text: str) -> Decimal:
    if clock := CLOCK.fullmatch(text):
        return int(clock[1]) + Decimal(clock[2]) / 60
    return number(HOURS.sub("", text), "a number of hours, such as 37.5")


def weekly_hours(text: str) -> Decimal:
    value = hours(text)
    if value > min(PERIODS) - 1:
        period = PERIODS[min(PERIODS, key=lambda full_time: abs(full_time - value))]
        raise BadValue(f"looks like hours per pay period ({period}), not per week. Give weekly hours, such as 40.")
    if 0 < value <= 1:
        raise BadValue(f"looks like a share of full time, not hours. Give weekly hours, such as {plain(value * 40)}.")
    # Rounding up could carry someone over the line for eligibility.
    return down_to_cents(value)


def number(text: str, expected: str) -> Decimal:
    if SCIENTIFIC.fullmatch(text) and int(Decimal(text).as_tuple().exponent) > 0:
        raise BadValue("is in scientific notation, which may have rounded it. Format the column as a number.")
    for pattern, thousands, point in SPELLINGS:
        if pattern.fullmatch(text):
            value = Decimal("".join(each for each in text if each not in thousands).replace(point, "."))
            if value.adjusted() >= MOST_DIGITS:
                raise BadValue("is far too large.")
            return value
    raise BadValue("is negative." if NEGATIVE.fullmatch(text) else f"is not {expected}.")
