"""What in a plan year would tell a reader something of a person's pay."""

from decimal import ROUND_HALF_UP, Decimal

from django.db.models import Q

from policy.rules.benefits import Benefit, Plan
from policy.rules.catalog import Catalog, PlanYear
from policy.rules.codes import AMOUNT, PAY, Basis
from policy.rules.conditions import Condition

#: With fewer people than this on a plan, its total says too much about each of them.
FEWEST = 10


def _goes_by_pay(when: Condition) -> bool:
    return when.salary_from is not None or when.salary_under is not None


def sets_price(benefit: Benefit, plan: Plan) -> bool:
    """Even a flat amount of coverage can be capped at a multiple of salary."""
    by_rate = any(rate.basis is Basis.PER_100_OF_PAY or _goes_by_pay(rate.when) for rate in plan.rates)
    return by_rate or benefit.kind in (AMOUNT, PAY)


def sets_adjustment(plan_year: PlanYear, code: str) -> bool:
    """An allowance pays no more than the premiums that it is toward. One that has been deleted could be anything."""
    adjustment = next((each for each in plan_year.adjustments if each.code == code), None)
    if adjustment is None or _goes_by_pay(adjustment.when):
        return True
    toward = (each for each in plan_year.benefits if each.code in adjustment.toward)
    return any(sets_price(benefit, plan) for benefit in toward for plan in benefit.plans)


def restricted_lines(catalog: Catalog) -> Q:
    """Those of benefits and plans that are open only to some salaries. It is false if there are none."""
    found = Q()
    for year, plan_year in catalog.years.items():
        for benefit in plan_year.benefits:
            if any(map(_goes_by_pay, benefit.conditions)):
                found |= Q(plan_year=catalog.year_ids[year], benefit=benefit.code)
    return found


def blurred(total: Decimal, largest: Decimal) -> Decimal:
    """Rounded to a step of at least twice the largest premium in it, so that two totals cannot give away one."""
    if not largest:
        return total
    least = max(2 * largest, Decimal(1))
    step = next(each for times in (1, 2, 5, 10) if (each := times * Decimal(10) ** least.adjusted()) >= least)
    return (total / step).quantize(Decimal(1), ROUND_HALF_UP) * step
