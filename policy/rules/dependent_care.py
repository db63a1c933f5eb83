"""The dependent-care FSA: who qualifies, and what caps it."""

from datetime import date
from decimal import Decimal

from policy.rules import spouses
from policy.rules.case import Case
from policy.rules.codes import DEPENDENT_CARE, Relationship, SpouseWork
from policy.rules.dates import age_on, birthday
from policy.rules.elections import Elections
from policy.rules.identity import Named
from policy.rules.money import ZERO
from policy.rules.refusals import Reason

CHILD_AGE_LIMIT = 13
#: What a student, or a spouse who cannot care for themself, counts as earning each month: with one qualifying
#: person, and with more (IRC §21(d)(2)).
DEEMED_EARNINGS = (Decimal(250), Decimal(500))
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
    coworker = spouses.used_by_spouse(case, elections)
    if facts.files_separately:
        separate = plan_year.limit("dependent_care_separate_limit", own_separate, calendar_year)
        caps.append((separate, Reason.OVER_SEPARATE_LIMIT))
    elif used := max(facts.spouse_contributes, coworker.dependent_care if coworker else ZERO):
        joint = plan_year.limit("dependent_care_limit", None, calendar_year)
        caps.append((max(joint - used, ZERO), Reason.OVER_JOINT_LIMIT))
    if facts.spouse_work is SpouseWork.STAYS_HOME and not _has_disabled_spouse(elections):
        caps.append((ZERO, Reason.SPOUSE_AT_HOME))
    elif (earnings := _spouse_earnings(case, elections)) is not None:
        caps.append((earnings, Reason.OVER_SPOUSE_EARNINGS))
    return min(caps, key=lambda each: each[0])


def assumes_spouse_works(elections: Elections) -> bool:
    """Whether there is a spouse in the household, and nothing has been said of their work."""
    facts = elections.care_facts
    is_said = facts.spouse_work or facts.spouse_earnings is not None or facts.spouse_contributes
    return not is_said and any(each.relationship is Relationship.SPOUSE for each in elections.people or ())


def _has_disabled_spouse(elections: Elections) -> bool:
    return any(each.disabled and each.relationship is Relationship.SPOUSE for each in elections.people or ())


def _spouse_earnings(case: Case, elections: Elections) -> Decimal | None:
    facts = elections.care_facts
    is_deemed = facts.spouse_work in (SpouseWork.STUDENT, SpouseWork.UNABLE, SpouseWork.STAYS_HOME)
    if not is_deemed and (facts.spouse_earnings is None or not _has_disabled_spouse(elections)):
        return facts.spouse_earnings
    deemed = DEEMED_EARNINGS[len(qualifying_people(case, elections)) > 1] * 12
    return max(deemed, facts.spouse_earnings or ZERO)
