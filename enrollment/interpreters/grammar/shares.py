"""Percentages, however they are written."""

from decimal import Decimal

from .cues import Cue
from .numbers import Unit
from .terms import Term

WHOLE = Decimal(100)
_LARGEST_DENOMINATOR = 10


def percentages(term: Term) -> tuple[Decimal, ...]:
    """The shares that one term gives: "70%", "70", "half", "2/3" or "60/40"."""
    if Cue.NUMBER in term and term.number and term.number.unit in (Unit.PLAIN, Unit.PERCENT):
        return (term.number.value,)
    if Cue.FRACTION in term:
        return (Decimal(term[Cue.FRACTION]),)
    if len(term.ratio) == 2 and 0 < term.ratio[0] < term.ratio[1]:
        part, whole = term.ratio
        if whole <= _LARGEST_DENOMINATOR or (part == 1 and WHOLE % whole == 0):  # "2/3" or "1/20", but not "40/60"
            return (round(WHOLE * part / whole, 2),)
    return term.ratio if term.ratio and max(term.ratio) <= WHOLE and min(term.ratio) > 1 else ()
