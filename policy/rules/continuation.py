"""Who loses a health plan, and through which event that COBRA knows (29 U.S.C. §1163)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from policy.rules.catalog import PlanYear
from policy.rules.dates import DAY, birthday
from policy.rules.lines import Covered, Line


@dataclass(frozen=True)
class Loss:
    """Someone is on this line to its last day, and on no plan of that benefit the day after."""

    line: Line
    #: None for the employee.
    person: Covered | None


def losses(lines: Sequence[Line], first: date, last: date) -> Iterator[Loss]:
    """Those whose last covered day is between these. A switch of plans is no loss."""
    for line in (each for each in lines if first <= each.ends_on <= last):
        following = (each for each in lines if each.benefit == line.benefit and each.covers(line.ends_on + DAY))
        leaving = line.members.difference(*(each.members for each in following))
        yield from (Loss(line, each) for each in (None, *line.people) if (each and each.id) in leaving)


def aged_out_on(plan_year: PlanYear, line: Line, child: Covered, *, goes_on: bool) -> date | None:
    """The birthday that ends their time on this line. `goes_on` is whether they are covered on the day after it."""
    benefit = plan_year.by_code.get(line.benefit)
    # A birthday on the next plan year's first day ends coverage with this one, unless that has the child too.
    with_the_year = line.ends_on == plan_year.ends_on and plan_year.ages_out_on(child, benefit) == line.ends_on + DAY
    if child.last_day == line.ends_on or (with_the_year and not goes_on):
        return birthday(child.birth_date, plan_year.age_limit(benefit))
    return None
