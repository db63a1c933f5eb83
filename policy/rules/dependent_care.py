"""The dependent-care FSA: who qualifies, and what caps it."""

from datetime import date
from decimal import Decimal

from policy.rules.case import Case
from policy.rules.codes import Relationship
from policy.rules.dates import age_on, birthday
from policy.rules.elections import Elections
from policy.rules.refusals import Reason, Refused

CHILD_AGE_LIMIT = 13
PARTNER = Relationship.DOMESTIC_PARTNER


def qualifying_people(case: Case, elections: Elections) -> dict[str, date | None]:
    """Each qualifying person, with the birthday that ends it if that falls within the plan year."""
    facts = elections.care_facts
    dependents = (p for p in elections.people or () if p.relationship is not PARTNER or p.tax_dependent)
    candidates = [(p.name, p.birth_date if p.is_child else None, p.disabled) for p in dependents]
    if facts.birth_date or facts.needs_care:
        candidates.append((facts.name or "your dependent", facts.birth_date, facts.needs_care))

    found: dict[str, date | None] = {}
    for name, born, needs_care in candidates:
        if needs_care:
            found[name] = None
        elif born and born <= case.today and age_on(born, case.starts_on) < CHILD_AGE_LIMIT:
            ages_out = birthday(born, CHILD_AGE_LIMIT)
            found[name] = ages_out if ages_out <= case.plan_year.ends_on else None
    return found


def qualifies_until(case: Case, elections: Elections) -> date | None:
    """The day on which the last qualifying person stops qualifying, if that is this year."""
    ends = list(qualifying_people(case, elections).values())
    return max(day for day in ends if day) if ends and all(ends) else None


def cap(case: Case, elections: Elections) -> tuple[Decimal, Reason]:
    facts = elections.care_facts
    caps = [(case.plan_year.dependent_care_limit, Reason.OVER_CARE_LIMIT)]
    if facts.files_separately:
        caps.append((case.plan_year.dependent_care_separate_limit, Reason.OVER_SEPARATE_LIMIT))
    if facts.spouse_earnings is not None:
        caps.append((facts.spouse_earnings, Reason.OVER_SPOUSE_EARNINGS))
    return min(caps, key=lambda each: each[0])


def check(case: Case, elections: Elections, annual: Decimal) -> None:
    # Neither a child turning 13 nor HR lowering the employer's own limit undoes an election that has been made.
    untouched = case.held and not case.window.unrestricted and case.held.dependent_care == annual
    if untouched and case.held and case.held.care_facts == elections.care_facts:
        return
    if not untouched and not qualifying_people(case, elections):
        raise Refused(Reason.NO_QUALIFYING_PERSON, amount=annual, age=CHILD_AGE_LIMIT, start=case.starts_on)
    limit, reason = cap(case, elections)
    if annual > limit:
        raise Refused(reason, amount=annual, limit=limit)
