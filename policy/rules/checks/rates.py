"""Whether a plan's rate rows price everyone, one way only."""

from collections.abc import Iterator

from policy.rules.benefits import Benefit, Plan
from policy.rules.catalog import PlanYear
from policy.rules.checks.gaps import find_person
from policy.rules.codes import PEOPLE, Basis
from policy.rules.conditions import Condition
from policy.rules.kinds import KINDS
from policy.rules.problems import Problem
from policy.rules.rates import FIGURES, Rate

WAYS_TO_GIVE = (
    {"employee"},
    {"employee", "employer"},
    {"employee", "total"},
    {"employer", "total"},
    {"total", "employer_percent"},
)
#: A sheet whose first band starts at an adult age still prices the rare younger employee by it.
YOUNGEST_BAND = 18


def problems(plan_year: PlanYear, benefit: Benefit, plan: Plan) -> Iterator[Problem]:
    """Places start inside the plan."""
    if not plan.rates:
        yield Problem(("rates",), "the plan has no rates")
        return
    tiers = len(plan_year.tiers_of(benefit)) if benefit.kind == PEOPLE else 0
    for number, rate in enumerate(plan.rates, 1):
        for problem in list(_shape(benefit, rate, tiers)) or _sums(rate, tiers):
            yield problem.inside(f"rates row {number}")
    on_it = [benefit.when, plan.when, Condition(takes=benefit.code)]
    # Whoever must have another benefit first also meets that one's condition.
    for other in reversed(plan_year.benefits):
        if other is not benefit and any(other.code in (each.takes, each.covers_partner) for each in on_it):
            on_it.append(other.when)
    if who := find_person(plan_year, on_it, [rate.when for rate in plan.rates]):
        yield Problem(("rates",), f"no row fits {who}; add a last row with no condition")


def _shape(benefit: Benefit, rate: Rate, tiers: int) -> Iterator[Problem]:
    bases, by_member = KINDS[benefit.kind].bases, rate.basis is Basis.MEMBER
    if rate.basis not in bases:
        yield Problem(("basis",), f"“{rate.basis}” does not suit this kind of benefit; use {' or '.join(bases)}")
    given = {name for name in FIGURES if getattr(rate, name) is not None}
    if given not in WAYS_TO_GIVE:
        yield Problem((), "give two of employee, employer and total; or total and employer_percent; or employee alone")
    if list(rate.ages) != sorted(set(rate.ages)):
        yield Problem(("ages",), "the ages must rise from one to the next")
    elif rate.ages and rate.ages[0] > (0 if by_member else YOUNGEST_BAND):
        yield Problem(("ages",), f"no band fits someone under {rate.ages[0]}; start the first at 0")

    for name in (each for each in FIGURES if isinstance(getattr(rate, each), tuple)):
        figure = getattr(rate, name)
        is_table = any(isinstance(each, tuple) for each in figure)
        if by_member and name == "employer_percent":
            if is_table or len(figure) != 2:
                yield Problem((name,), "give two percentages: for the employee, then for dependents")
        elif rate.is_by_age(name):
            if is_table and (by_member or not tiers):
                yield Problem((name,), "these rates have no tiers, so give one figure for each age")
            elif is_table and (wrong := {len(each) for each in figure} - {tiers}):
                yield Problem((name,), f"one age has {min(wrong)} figures, and there are {tiers} tiers")
        elif is_table or by_member or len(figure) != tiers or (rate.ages and not any(map(rate.is_by_age, FIGURES))):
            if rate.ages:
                expected = f"there are {len(rate.ages)} ages"
            elif is_table:
                expected = "a list of lists needs ages"
            else:
                expected = f"there are {tiers} tiers" if tiers and not by_member else "it needs one number, or ages"
            yield Problem((name,), f"it has {len(figure)} figures, and {expected}")


def _sums(rate: Rate, tiers: int) -> list[Problem]:
    columns = 2 if rate.basis is Basis.MEMBER else tiers or 1
    shares = [rate.at_age(age).shares(column) for age in rate.ages or (0,) for column in range(columns)]
    if all(each.employee >= 0 and (each.employer or 0) >= 0 for each in shares):
        return []
    cause = "a percentage is above 100" if rate.employer_percent is not None else "a share is more than the total"
    return [Problem((), cause)]
