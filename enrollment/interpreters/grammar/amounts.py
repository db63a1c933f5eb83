"""Sums of money, each with the period that it was given for."""

import re
from dataclasses import dataclass
from decimal import Decimal

from .clauses import Clause
from .cues import Cue
from .numbers import Unit
from .terms import Term

_SMALLEST_BARE_SUM = 10
#: Below it, "3x" is a multiple of something else.
_LEAST_INSTALMENT = 21
_COUNTED = (Cue.PERSON, Cue.UNKNOWN)


@dataclass(frozen=True, slots=True)
class Amount:
    value: Decimal
    period: str  # "" when none was given
    terms: tuple[Term, ...]
    #: It was written in a way that can be read two ways, such as "1.500".
    doubtful: bool = False


def read_amounts(clause: Clause) -> list[Amount]:
    """The amounts in a clause that no reader has used. A period goes to the amount before it, or else the next."""
    if worked_out := _worked_out(clause):
        return [worked_out]
    numbers = [term for term in clause.find(Cue.NUMBER) if not term.used and _is_money(term, clause)]
    periods: dict[Term, list[Term]] = {term: [] for term in numbers}
    for period in clause.find(Cue.PERIOD) if numbers else ():
        periods[next((term for term in reversed(numbers) if term.start < period.start), numbers[0])].append(period)
    return [_amount(term, periods[term], clause) for term in numbers]


def _worked_out(clause: Clause) -> Amount | None:
    """One sum written as two numbers: "250 x 12", or "3 000". It is a guess, so it is always doubtful."""
    terms = [term for term in clause.find(Cue.NUMBER) if not term.used]
    if len(terms) != 2 or clause.after(terms[0]) is not terms[1]:
        return None
    first, second = (term.number.value if term.number else Decimal(0) for term in terms)
    if terms[0].is_in(Unit.TIMES) and first >= _LEAST_INSTALMENT:
        return Amount(first * second, "", tuple(terms), doubtful=True)
    if re.fullmatch(r"(\$ )?[0-9]{1,2} (000|[1-9][05]0)( \w+)?", f"{terms[0].text} {terms[1].text}"):
        periods = clause.find(Cue.PERIOD)[:1]
        return Amount(first * 1000 + second, periods[0][Cue.PERIOD] if periods else "", (*terms, *periods), True)
    return None


def _is_money(term: Term, clause: Clause) -> bool:
    number = term.number
    if number is None or number.unit not in (Unit.PLAIN, Unit.MONEY):
        return False
    if number.unit is Unit.MONEY or number.value == 0:
        return True
    return not (0 < number.value < _SMALLEST_BARE_SUM and (number.spelled or clause.has(*_COUNTED)))


def _amount(term: Term, periods: list[Term], clause: Clause) -> Amount:
    assert term.number is not None
    value = term.number.value
    # "200 a month for the year" is monthly: the year only says for how long.
    kinds = list(dict.fromkeys(p[Cue.PERIOD] for n, p in enumerate(periods) if n == 0 or not p.text.startswith("for")))
    is_bare = term.number.unit is Unit.PLAIN
    # Cents have two digits, so "2.500" is likelier to be thousands.
    has_three_decimals = len(term.text.partition(".")[2].split(" ")[0]) == 3
    value *= 1000 if has_three_decimals and value < 100 else 1
    doubtful = (
        len(kinds) > 1
        or any(Cue.NUMBER in each for each in (clause.before(term), clause.after(term)))
        or has_three_decimals
        or (is_bare and 0 < value < _SMALLEST_BARE_SUM)
    )
    return Amount(value, kinds[0] if kinds else "", (term, *periods), doubtful)
