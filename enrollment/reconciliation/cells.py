"""Values as registers and bills spell them. Each reader raises `BadValue`."""

import re
from datetime import date
from decimal import Decimal

from policy.directory.census import numbers, text_values
from policy.directory.census.dates import DateStyle
from policy.directory.census.problems import BadValue
from policy.directory.census.sheets import NumericCell
from policy.rules.money import to_cents

CREDIT = re.compile(r"\((.+)\)|<(.+)>|-(.+)|(.+?)(?:-|CR)", re.IGNORECASE)
CURRENCY = re.compile(r"usd|us\$|\$|^\+", re.IGNORECASE)
RANGE = re.compile(r" (?:-|to|thru|through) |(?<=/\d{4})-|(?<=/\d\d/\d\d)-", re.IGNORECASE)
YEAR_AND_MONTH = re.compile(r"(\d{4})[-/]?(\d\d?)")
MONTH_AND_YEAR = re.compile(r"(\d\d?(?=[-/]\d{4})|[a-z]{3,9})\.?[-/, ]+(\d{4}|\d\d)", re.IGNORECASE)


def money(text: str) -> Decimal:
    digits = CURRENCY.sub("", text).strip()
    if credit := CREDIT.fullmatch(digits):
        digits = next(filter(None, credit.groups())).strip()
    if numbers.POINT_THEN_THREE.fullmatch(digits) and digits.endswith("0") and not isinstance(text, NumericCell):
        raise BadValue(f"could mean {digits.replace('.', ',')} or {digits}. Write it with two decimal places.")
    amount = to_cents(numbers.number(digits, "an amount in US dollars, such as 125.00"))
    return -amount if credit else amount


def period(text: str, style: DateStyle) -> date:
    """A day, or the first day of a month or of a range."""
    first = RANGE.split(text)[0]
    if found := YEAR_AND_MONTH.fullmatch(first) if len(first) > 5 else None:
        first = f"{found[1]}-{found[2]}-01"
    elif found := MONTH_AND_YEAR.fullmatch(first):
        first = f"{found[1]}/1/{found[2]}"
    return style.read(first)


def employee_id(text: str) -> str:
    """Nothing is saved under it, so a whole number that a spreadsheet has reformatted can simply be put back."""
    if re.fullmatch(r"\d+\.0+|\d{1,3}(,\d{3})+", text):
        return text.partition(".")[0].replace(",", "")
    return text_values.plain_text(text, 200) if " " in text else text_values.employee_id(text)


def name(text: str) -> str:
    return text_values.plain_text(text, 200)
