"""What the headings of a rate sheet mean: an age band, a tier, or whose share a figure is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from policy.admin.rates.grid import PERCENT
from policy.rules.rates import Tier

TIER_WORDS = {
    **dict.fromkeys(("ee", "emp", "eo", "self", "single", "individual", "subscriber", "you"), "employee"),
    **dict.fromkeys(("sp", "es", "partner", "dp"), "spouse"),
    **dict.fromkeys(("child", "ch", "ec", "kids"), "children"),
    **dict.fromkeys(("fam", "ef"), "family"),
    **dict.fromkeys(("only", "and", "plus", "with", "or", "domestic", "dependent", "dependents", "ren"), ""),
    "one": "1",
    "two": "2",
}
FIGURE_WORDS = {
    **dict.fromkeys(("employee", "ee", "you", "your"), "employee"),
    **dict.fromkeys(("employer", "er", "company"), "employer"),
    **dict.fromkeys(("total", "full"), "total"),
    **dict.fromkeys(("%", "percent", "percentage"), PERCENT),
}
FILLERS = {"s", "pay", "pays", "paid", "share", "cost", "rate", "rates", "premium", "contribution", "portion", "per"}
#: How many times a year each comes. The longer names are first, since they hold the shorter.
PERIODS = {
    r"\bsemi-? ?monthly|twice a month": (24,),
    r"\bbi-? ?weekly|every two weeks": (24, 26),
    r"\bper pay ?(check|period)?\b": (24, 26, 52),
    r"\bweekly\b(?! benefit)|\bper week": (52,),
    r"\b(annual|yearly)\b(?! salary| pay)|\bper year": (1,),
    r"\bmonthly\b(?! (covered )?(pay|salary))|\bper month": (12,),
}


class Band(NamedTuple):
    #: None where the heading leaves it to the band before, as “Under 35” does.
    first: int | None
    last: int | None = None
    #: “Over 70” is written both for 70 and for 71.
    is_over: bool = False


def band(text: str) -> Band | None:
    text = re.sub(r"\b(ages?|years?|yrs?|old)\b", "", text.lower()).strip(" :")
    numbers = [int(each) for each in re.findall(r"[0-9]{1,3}", text)]
    shape = re.sub(r"\s+", "", re.sub(r"[0-9]{1,3}", "N", text)).replace("&", "and")
    if re.fullmatch(r"N(-|–|—|to|through)N", shape):
        return Band(numbers[0], numbers[1])
    if re.fullmatch(r"(under|below|lessthan|youngerthan|<)N", shape):
        return Band(None, numbers[0] - 1)
    if re.fullmatch(r"(upto|through|<=|≤)N|N(and|or)(under|younger|below|less)", shape):
        return Band(None, numbers[0])
    if re.fullmatch(r"N(\+|plus|(and|or)(over|older|above|up|more))?|(>=|≥|from)N", shape):
        return Band(numbers[0])
    return Band(numbers[0], is_over=True) if re.fullmatch(r"(over|above|>)N", shape) else None


def period(text: str) -> tuple[int, ...]:
    """How many times a year a heading says that its rates are charged, if it says."""
    return next((times for pattern, times in PERIODS.items() if re.search(pattern, text.lower())), ())


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+|%", re.sub("|".join(PERIODS), " ", text.lower()))


def figure(text: str) -> str | None:
    found = {FIGURE_WORDS.get(word) for word in _words(text) if word not in FILLERS}
    if found in ({PERCENT}, {PERCENT, "employer"}):
        return PERCENT
    return found.pop() if len(found) == 1 else None


def tier(text: str, tiers: Sequence[Tier]) -> int | None:
    exact = [index for index, each in enumerate(tiers) if _words(text) in (_words(each.name), _words(each.code))]
    alike = [index for index, each in enumerate(tiers) if _household(text) == _household(each.name) != set()]
    found = exact or alike
    return found[0] if len(found) == 1 else None


def _household(text: str) -> set[str]:
    words = {TIER_WORDS.get(word, word) for word in _words(text)} - {""}
    others = words - {"employee"}
    return {"family"} if others == {"spouse", "children"} else others or words
