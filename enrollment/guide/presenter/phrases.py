"""Phrases that several replies share."""

from decimal import Decimal

from enrollment.engine.markdown import escape, listing, sentences
from policy.rules.benefits import Benefit
from policy.rules.catalog import Catalog
from policy.rules.dates import long_date
from policy.rules.elections import Person, Share
from policy.rules.money import dollars, plain
from policy.rules.refusals import Refused
from policy.rules.wording import Wording

_WORDING = Wording(escape, "**{}**")


def reach_hr(catalog: Catalog) -> str:
    ways = listing((escape(way) for way in (catalog.hr_email, catalog.hr_phone) if way), "or")
    return f"You can reach HR at {ways}, or ask for HR here." if ways else "You can ask for HR here."


def refusal(refused: Refused, verb: str = "haven't saved") -> str:
    """It names the value refused, the reason, and what would be accepted."""
    subject = _WORDING.subject(refused)
    return sentences(subject and f"I {verb} {subject}.", _WORDING.reason(refused))


def no_longer_valid(refused: Refused) -> str:
    """The same reason, for an answer that was accepted before something else changed."""
    return sentences("An earlier answer needs another look.", refusal(refused, "can't keep"))


def benefit(offered: Benefit) -> str:
    """It is "dental", but "the legal plan"."""
    return "the " * offered.phrase.lower().endswith((" plan", " program")) + escape(offered.phrase)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def year_and_paycheck(yearly: Decimal, per_paycheck: Decimal) -> str:
    return f"{dollars(yearly)} a year, {dollars(per_paycheck)} a paycheck"


def person(someone: Person) -> str:
    return f"{escape(someone.name)} ({someone.relationship.phrase}, born {long_date(someone.birth_date)})"


def share(part: Share) -> str:
    relationship = "" if part.relationship == "other" else f" ({escape(part.relationship.replace('_', ' '))})"
    return f"{escape(part.name)}{relationship} {plain(part.percent)}%"


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
