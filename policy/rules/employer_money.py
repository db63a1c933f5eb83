"""What the employer pays and reports: its HSA deposits by pay date, and the cost of health cover for a W-2."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from decimal import Decimal

from policy.rules import hsa
from policy.rules.catalog import PlanYear
from policy.rules.codes import MEDICAL, TaxTreatment
from policy.rules.elections import HsaFacts
from policy.rules.imputed import in_year, over_time
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents
from policy.rules.payroll import Booked, paydays

FIXED_INDEMNITY = re.compile(r"hospital|(critical|specified)[ _-](illness|disease)|cancer", re.IGNORECASE)


def hsa_deposits(
    booked: Sequence[Booked], plan_year: PlanYear, facts: HsaFacts, known_on: Callable[[date], date]
) -> dict[date, Decimal]:
    """Each pay date spreads what is left of the deposit, as known on it. Money that has gone in is never taken back.

    `known_on` gives the day on which a pay date's figures were worked out.
    """
    own = [each for each in booked if each.line.hsa_deposits]
    days = [day for day, _ in paydays(booked, plan_year)] if own else []
    found: dict[date, Decimal] = {}
    known: list[Line] = []
    eligible: list[date] = []
    whole = given = level = ZERO
    for day in days:
        if (lines := [each.line for each in own if each.is_known_on(known_on(day))]) != known:
            known, whole = lines, hsa.employer_deposit(lines, plan_year, facts)
            ahead = (each for each in days if each >= day and each > (facts.fsa_until or date.min))
            eligible = [each for each in ahead if any(line.covers(plan_year.nearest_day(each)) for line in lines)]
            level = to_cents((whole - given) / max(len(eligible), 1))
        if day in eligible and whole > given:
            found[day] = whole - given if day == eligible[-1] else min(level, whole - given)
            given += found[day]
    return found


def health_cost(lines: Sequence[Line], year: int) -> Decimal | None:
    """Box 12 DD (Notice 2012-9). None if the employer's share is unknown."""
    counted = in_year(filter(_is_reported, lines), year)
    if any(line.premium.whole is None for line in counted):
        return None
    return to_cents(over_time(counted, lambda own: sum((line.premium.whole or ZERO for line in own), ZERO) / 12))


def _is_reported(line: Line) -> bool:
    if line.benefit == MEDICAL:
        return not line.survivors_only
    is_indemnity = bool(line.plan_code and FIXED_INDEMNITY.search(f"{line.benefit} {line.name}"))
    return is_indemnity and (line.tax is TaxTreatment.PRE_TAX or bool(line.premium.employer))
