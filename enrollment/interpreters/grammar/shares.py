"""Percentages, however they are written."""

from decimal import Decimal

from .cues import Cue
from .numbers import Unit
from .terms import Term

WHOLE = Decimal(100)


def percentages(term: Term) -> tuple[Decimal, ...]:
    """The shares that one term gives: "70%", "70", "half", "60/40" or "all"."""
    if Cue.NUMBER in term and term.number and term.number.unit in (Unit.PLAIN, Unit.PERCENT):
        return (term.number.value,)
    if Cue.FRACTION in term:
        return (Decimal(term[Cue.FRACTION]),)
    if term.ratio and max(term.ratio) <= WHOLE and min(term.ratio) > 1:  # "1/3" is a fraction, not two shares
        return term.ratio
    if len(term.ratio) == 2 and 0 < term.ratio[0] < term.ratio[1] and WHOLE % term.ratio[1] == 0:
        return (WHOLE * term.ratio[0] / term.ratio[1],)
    return ()
