"""Values as registers and bills spell them. Each reader raises `BadValue`."""

import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal

from policy.directory.census import numbers, text_values
from policy.directory.census.dates import DateStyle
from policy.directory.census.headings import key
from policy.directory.census.problems import BadValue
from policy.directory.census.sheets import NumericCell
from policy.rules.money import to_cents

CREDIT = re.compile(r"\((.+)\)|<(.+)>|-(.+)|(.+?)(?:-|CR)", re.IGNORECASE)
CURRENCY = re.compile(r"usd|us\$|\$|^\+", re.IGNORECASE)
RANGE = re.compile(r" (?:-|to|thru|through) |(?<=/\d{4})-|(?<=/\d\d/\d\d)-", re.IGNORECASE)
YEAR_AND_MONTH = re.compile(r"(\d{4})[-/]?(\d\d?)")
MONTH_AND_YEAR = re.compile(r"(\d\d?(?=[-/]\d{4})|[a-z]{3,9})\.?[-/, ]+(\d{4}|\d\d)", re.IGNORECASE)
# The numbers are an 834's codes. A lone "S" could be either.
SUBSCRIBER = re.compile(r"(employee|self|subscriber|primary|policyholder).*|sub|ee?|emp|18|insured|member")
DEPENDENT = re.compile(r".*(spouse|partner|child|dependent|son|daughter).*|wife|husband|sps?|dp|ch?d?|dep|d|0?1|19|53")


def money(text: str) -> Decimal:
    digits = CURRENCY.sub("", text).strip()
    if credit := CREDIT.fullmatch(digits):
        digits = next(filter(None, credit.groups())).strip()
    if numbers.POINT_THEN_THREE.fullmatch(digits) and digits.endswith("0") and not isinstance(text, NumericCell):
        raise BadValue(f"could mean {digits.replace('.', ',')} or {digits}. Write it with two decimal places.")
    amount = to_cents(numbers.number(digits, "an amount in US dollars, such as 125.00"))
    return -amount if credit else amount


def is_a_dependent(relationship: str) -> bool:
    if not (SUBSCRIBER.fullmatch(word := key(relationship)) or DEPENDENT.fullmatch(word)):
        raise BadValue("is not a known relationship. Use Employee, Spouse, Partner or Child, or ignore this column.")
    return not SUBSCRIBER.fullmatch(word)


def period(text: str, style: DateStyle, audited: date) -> date:
    """A day, or the first day of a month or of a range."""
    first = RANGE.split(text)[0]
    if found := YEAR_AND_MONTH.fullmatch(first) if len(first) > 5 else None:
        first = f"{found[1]}-{found[2]}-01"
    elif found := MONTH_AND_YEAR.fullmatch(first):
        first = f"{found[1]}/1/{found[2]}"
    try:
        return style.read(first)
    except BadValue:
        # The order of the day and the month is in no doubt if one of them gives the date that is being audited.
        for order in ("dd/mm/yyyy", "mm/dd/yyyy"):
            with suppress(BadValue):
                if replace(style, heading=order).read(first) == audited:
                    return audited
        raise


def employee_id(text: str) -> str:
    """Nothing is saved under it, so a whole number that a spreadsheet has reformatted can simply be put back."""
    if re.fullmatch(r"\d+\.0+|\d{1,3}(,\d{3})+", text):
        return text.partition(".")[0].replace(",", "")
    return text_values.plain_text(text, 200) if " " in text else text_values.employee_id(text)


def name(text: str) -> str:
    return text_values.plain_text(text, 200)
