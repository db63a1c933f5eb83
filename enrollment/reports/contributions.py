"""The employer's allowances and HSA deposits, which depend on more than their own lines."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import pairwise

from django.db.models import QuerySet
from django.db.models.fields.json import KT

from enrollment.models import CoverageLine
from enrollment.reports.shared import from_cents
from policy.rules import hsa
from policy.rules.catalog import PlanYear
from policy.rules.codes import HSA, MEDICAL
from policy.rules.elections import HsaFacts
from policy.rules.lines import Line
from policy.rules.money import ZERO, to_cents

#: A code, its months as positions in the plan year, its monthly cents, and what it pays toward.
Span = tuple[str, range, int, tuple[str, ...]]


def unused_allowances(lines: QuerySet[CoverageLine], firsts: Sequence[date]) -> Counter[tuple[str, int]]:
    """In cents, by an allowance's code and a month's position. It pays no more than the premiums that it is toward."""
    months = cache(lambda first, last: range(bisect_left(firsts, first), bisect_right(firsts, last)))
    codes = cache(lambda text: tuple(json.loads(text)))
    columns = "employee", "benefit", "starts_on", "ends_on", "employee_cents"
    allowances: dict[int, list[Span]] = defaultdict(list)
    premiums: dict[int, list[Span]] = defaultdict(list)
    credits = lines.filter(employee_cents__lt=0).order_by("pk")
    for employee, code, first, last, cents, toward in credits.values_list(*columns, KT("content__toward")):
        if toward:
            allowances[employee].append((code, months(first, last), -cents, codes(toward)))
    paid_toward = {code for own in allowances.values() for *_, toward in own for code in toward}
    for employee, code, first, last, cents in lines.filter(benefit__in=paid_toward).values_list(*columns):
        premiums[employee].append((code, months(first, last), cents, ()))

    unused: Counter[tuple[str, int]] = Counter()
    alike = Counter((tuple(own), tuple(premiums[employee])) for employee, own in allowances.items())
    for (given, owed), people in alike.items():
        for code, stretch, cents in _unused(given, owed):
            for at in stretch:
                unused[code, at] += cents * people
    return unused


def _unused(allowances: Sequence[Span], premiums: Sequence[Span]) -> Iterator[tuple[str, range, int]]:
    turns = sorted({at for _, months, _, _ in (*allowances, *premiums) for at in (months.start, months.stop)})
    for first, following in pairwise(turns):
        owed = {code: cents for code, months, cents, _ in premiums if first in months}
        for code, _, left, toward in (each for each in allowances if first in each[1]):
            for benefit in (each for each in toward if each in owed):
                paid = min(left, owed[benefit])
                left, owed[benefit] = left - paid, owed[benefit] - paid
            if left:
                yield code, range(first, following), left


def hsa_deposits(
    lines: QuerySet[CoverageLine], plan_year: PlanYear, firsts: Sequence[date], totals: Sequence[Counter[str]]
) -> Iterator[tuple[int, Decimal]]:
    """How many get one in each month, and a twelfth of their deposits. `totals` has each month's lines, added up."""
    barred, earned, paid = _barred(lines, plan_year, firsts), ZERO, ZERO
    for day, total in zip(firsts, totals, strict=True):
        # Rounding the running sum keeps twelve twelfths equal to the whole.
        earned += from_cents(total["cents"] - sum(barred[day]))
        before, paid = paid, to_cents(earned / 12)
        yield total["people"] - len(barred[day]), paid - before


def _barred(lines: QuerySet[CoverageLine], plan_year: PlanYear, firsts: Sequence[date]) -> dict[date, list[int]]:
    """The deposits that last year's FSA or backdated Medicare rules out in each month, which a line does not show."""
    given, path = lines.filter(benefit__in=(MEDICAL, HSA)), "record__content__elections__hsa_facts"
    unusual = given.filter(**{f"{path}__has_any_keys": ["fsa_until", "medicare_from"]}).values("employee")
    rows = list(given.filter(employee__in=unusual).values_list("employee", path, "content").order_by("record"))
    facts = {employee: HsaFacts.model_validate(own or {}) for employee, own, _ in rows}
    found: dict[date, list[int]] = defaultdict(list)
    for employee, _, content in rows:
        line = Line.model_validate(content)
        for day in (day for day in firsts if line.hsa_deposit and line.covers(day)):
            if not hsa.employer_deposit(line.within(day, day), plan_year, facts[employee]):
                found[day].append(int(line.hsa_deposit * 100))
    return found
