"""The usual lists of tiers, and what becomes of a benefit's rates when its tiers change."""

from collections.abc import Sequence
from decimal import Decimal

from policy.rules.benefits import Benefit, Plan
from policy.rules.codes import Basis, Relationship
from policy.rules.rates import FIGURES, Rate, Tier

_ALONE = Tier(code="employee_only", name="Employee only", dependents=0)
_FAMILY = Tier(code="family", name="Family")
PRESETS = {
    "two": (_ALONE, _FAMILY),
    "three": (_ALONE, Tier(code="employee_plus_one", name="Employee + 1", dependents=1), _FAMILY),
    "five": (
        _ALONE,
        Tier(code="employee_spouse", name="Employee + spouse", partner=True, children=0),
        Tier(code="employee_child", name="Employee + child", partner=False, children=1),
        Tier(code="employee_children", name="Employee + children", partner=False),
        _FAMILY,
    ),
}
MOST_CHILDREN = 21


class _Differs(Exception):
    """One new tier holds households that paid different amounts."""


class Retiering:
    """A figure is carried over only if that changes nobody's price. Otherwise HR must enter it again."""

    def __init__(self, benefit: Benefit, old: Sequence[Tier], new: Sequence[Tier]) -> None:
        self.old_count = len(old)
        #: For each new tier, the old tiers that its households were in.
        self.sources: list[set[int | None]] = [set() for _ in new]
        for partner in (False, True) if benefit.dependents.keys() - {Relationship.CHILD} else (False,):
            for children in range(MOST_CHILDREN if Relationship.CHILD in benefit.dependents else 1):
                was, now = (
                    next((i for i, tier in enumerate(tiers) if tier.fits(partner=partner, children=children)), None)
                    for tiers in (old, new)
                )
                if now is not None:
                    self.sources[now].add(was)

    def plan(self, plan: Plan) -> Plan:
        """If anything cannot be carried over, its rows of rates lose their figures, so that nobody is mispriced."""
        deposit, rates = plan.hsa_deposit, tuple(map(self._rate, plan.rates))
        try:
            deposit = self._by_tier(deposit) if deposit and len(deposit) > 1 else deposit
        except _Differs:
            deposit, rates = (Decimal(0),), tuple(map(_emptied, rates))
        return plan.but(hsa_deposit=deposit, rates=rates)

    def _rate(self, rate: Rate) -> Rate:
        figures: dict[str, object] = {}
        try:
            for name in FIGURES:
                figure = getattr(rate, name)
                if not isinstance(figure, tuple) or rate.basis is Basis.MEMBER:
                    continue
                if not rate.is_by_age(name):
                    row = self._by_tier(figure)
                    # As long as the ages, it would be read as a list by age.
                    figures[name] = (row,) * len(rate.ages) if rate.ages else row
                elif isinstance(figure[0], tuple):
                    figures[name] = tuple(map(self._by_tier, figure))
        except _Differs:
            return _emptied(rate)
        return rate.but(**figures)

    def _by_tier(self, figures: Sequence[Decimal]) -> tuple[Decimal, ...]:
        if len(figures) != self.old_count:
            raise _Differs
        found = [{None if index is None else figures[index] for index in each} for each in self.sources]
        if any(len(each) != 1 or None in each for each in found):
            raise _Differs
        return tuple(figure for each in found for figure in each if figure is not None)


def _emptied(rate: Rate) -> Rate:
    return rate.but(**dict.fromkeys(FIGURES))


def is_unpriced(plan: Plan) -> bool:
    return any(rate == _emptied(rate) for rate in plan.rates)
