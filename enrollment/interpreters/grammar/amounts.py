"""Sums of money with their periods, and percentages."""

import re
from dataclasses import dataclass
from decimal import Decimal

from .clauses import Clause, use
from .cues import Cue
from .numbers import Unit
from .terms import Term

WHOLE = Decimal(100)
_SMALLEST_BARE_SUM = _LARGEST_DENOMINATOR = 10


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    period: str  # "" when none was given
    terms: tuple[Term, ...]
    #: It can be read two ways, as "1.500" and a bare "5" can.
    doubtful: bool = False


def read_amounts(clause: Clause) -> list[Amount]:
    """The amounts in a clause that no reader has used. A period goes to the amount before it, or else the next."""
    numbers = [term for term in clause.find(Cue.NUMBER) if not term.used and term.is_in(Unit.PLAIN, Unit.MONEY)]
    periods: dict[Term, list[Term]] = {term: [] for term in numbers}
    for period in clause.find(Cue.PERIOD) if numbers else ():
        if Cue.NOT in clause.before(period) and any(periods.values()):  # "a week, not a month"
            use([clause.before(period), period])
            continue
        periods[next((term for term in reversed(numbers) if term.start < period.start), numbers[0])].append(period)
    return [_amount(term, periods[term]) for term in numbers]


def _amount(term: Term, periods: list[Term]) -> Amount:
    # In "annual savings, 200 a month" and "200 a month for the year", the year only says for how long.
    periods = sorted(periods, key=lambda each: each.start != term.end + 1)
    kinds = list(dict.fromkeys(p[Cue.PERIOD] for n, p in enumerate(periods) if n == 0 or not p.text.startswith("for")))
    # Cents have two digits, so "2.500" is likelier to be thousands.
    is_thousands = bool(re.search(r"\b\d\d?\.\d{3}\b", term.text))
    doubtful = len(kinds) > 1 or is_thousands or (term.is_in(Unit.PLAIN) and 0 < term.value < _SMALLEST_BARE_SUM)
    return Amount(term.value * (1000 if is_thousands else 1), kinds[0] if kinds else "", (term, *periods), doubtful)


def percentages(term: Term) -> tuple[Decimal, ...]:
    """The shares that one term gives: "70%", "70", "half", "2/3" or "60/40"."""
    if Cue.NUMBER in term and term.is_in(Unit.PLAIN, Unit.PERCENT):
        return () if term.is_in(Unit.PLAIN) and 0 < term.value < 1 else (term.value,)  # ".5" may be a half
    if Cue.FRACTION in term:
        return (Decimal(term[Cue.FRACTION]),)
    if len(term.ratio) == 2 and 0 < term.ratio[0] < term.ratio[1]:
        part, whole = term.ratio
        if whole <= _LARGEST_DENOMINATOR or (part == 1 and WHOLE % whole == 0):  # "2/3" or "1/20", but not "40/60"
            return (round(WHOLE * part / whole, 2),)
    return term.ratio if term.ratio and max(term.ratio) <= WHOLE and min(term.ratio) > 1 else ()
