"""The dependent-care FSA: who qualifies, and what caps it."""

from datetime import date
from decimal import Decimal

from policy.rules.case import Case
from policy.rules.codes import DEPENDENT_CARE, Relationship
from policy.rules.dates import age_on, birthday
from policy.rules.elections import Elections
from policy.rules.identity import Named
from policy.rules.refusals import Reason

CHILD_AGE_LIMIT = 13
PARTNER = Relationship.DOMESTIC_PARTNER


def qualifying_people(case: Case, elections: Elections) -> dict[Named, date | None]:
    """Each qualifying person, with the birthday that ends it if that falls within the plan year."""
    dependents = (p for p in elections.people or () if p.relationship is not PARTNER or p.tax_dependent)
    candidates: list[tuple[Named, bool]] = [(each, each.disabled) for each in dependents]
    candidates += [(each, each.needs_care) for each in elections.care_facts.people]

    found: dict[Named, date | None] = {}
    for person, needs_care in candidates:
        born = person.birth_date
        if needs_care:
            found[person] = None
        elif born and born <= case.today and age_on(born, case.start_of(DEPENDENT_CARE)) < CHILD_AGE_LIMIT:
            ages_out = birthday(born, CHILD_AGE_LIMIT)
            found[person] = ages_out if ages_out <= case.plan_year.ends_on else None
    return found


def qualifies_until(case: Case, elections: Elections) -> date | None:
    """The day on which the last qualifying person stops qualifying, if that is this year."""
    ends = list(qualifying_people(case, elections).values())
    return max(day for day in ends if day) if ends and all(ends) else None


def cap(case: Case, elections: Elections, calendar_year: int | None = None) -> tuple[Decimal, Reason]:
    """The most for the plan year or, with `calendar_year`, the most that the law allows in that one."""
    facts, plan_year = elections.care_facts, case.plan_year
    benefit = plan_year.by_code[DEPENDENT_CARE]
    own, own_separate = benefit.most, benefit.limits.dependent_care_separate_limit
    if calendar_year in plan_year.ceilings_on_file:
        own = own_separate = None
    caps = [(plan_year.limit("dependent_care_limit", own, calendar_year), Reason.OVER_CARE_LIMIT)]
    if facts.files_separately:
        separate = plan_year.limit("dependent_care_separate_limit", own_separate, calendar_year)
        caps.append((separate, Reason.OVER_SEPARATE_LIMIT))
    if facts.spouse_earnings is not None:
        caps.append((facts.spouse_earnings, Reason.OVER_SPOUSE_EARNINGS))
    return min(caps, key=lambda each: each[0])
