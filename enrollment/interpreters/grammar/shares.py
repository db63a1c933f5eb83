"""Percentages, however they are written."""

from decimal import Decimal

from .cues import Cue
from .lexicon import phrases
from .numbers import Unit
from .terms import Term

WHOLE = Decimal(100)
_LARGEST_DENOMINATOR = 10
_PARTS = ("(a|one|1)", "(two|2)", "(three|3)", "(four|4)", "(five|5)", "(six|6)", "(seven|7)", "(eight|8)", "(nine|9)")
_WHOLES = ("third", "(quarter|fourth)", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
FRACTIONS = tuple(
    phrases(f"{above} {below}[s]", Cue.FRACTION, value=str(round(WHOLE * part / whole, 2)))
    for whole, below in enumerate(_WHOLES, 3)
    for part, above in enumerate(_PARTS[: whole - 1], 1)
)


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
