"""Phrases that several replies share."""

from decimal import Decimal

from enrollment.engine.markdown import escape, listing
from policy.rules.catalog import Catalog
from policy.rules.dates import long_date
from policy.rules.elections import Person, Share
from policy.rules.money import dollars, plain


def reach_hr(catalog: Catalog) -> str:
    ways = listing((escape(way) for way in (catalog.hr_email, catalog.hr_phone) if way), "or")
    return f"You can reach HR at {ways}, or ask for HR here." if ways else "You can ask for HR here."


def year_and_paycheck(yearly: Decimal, per_paycheck: Decimal) -> str:
    return f"{dollars(yearly)} a year, {dollars(per_paycheck)} a paycheck"


def person(someone: Person) -> str:
    return f"{escape(someone.name)} ({someone.relationship.phrase}, born {long_date(someone.birth_date)})"


def share(part: Share) -> str:
    return f"{escape(part.name)} {plain(part.percent)}%"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
