"""Whether an employee may have an HSA, and how much may go into it. The limit is built month by month."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cache

from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import HEALTHCARE_FSA, HSA, MEDICAL, FsaLeftover, HsaBar, HsaQuestion
from policy.rules.dates import DAY, add_months, age_on, birthday
from policy.rules.elections import Elections, HsaFacts
from policy.rules.lines import Line
from policy.rules.money import ZERO, down_to_cents

CATCH_UP_AGE = 55
MEDICARE_AGE = 65
#: How far Part A reaches back for someone who applies after 65 (42 CFR 406.6(d)(4)).
LOOK_BACK_MONTHS = 6
#: A grace period ends in the third month, and eligibility starts with the next (Notice 2005-86).
GRACE_MONTHS = 3


@dataclass(frozen=True)
class Allowance:
    """One calendar year's."""

    year: int
    #: For the employee and the employer together, catch-up included.
    limit: Decimal
    catch_up: Decimal
    employer_deposit: Decimal
    spouse_contributes: Decimal
    months: int

    @property
    def most(self) -> Decimal:
        """What the employee may add. A spouse's contributions never use up the employee's own catch-up."""
        shared = max(self.limit - self.catch_up - self.spouse_contributes, ZERO)
        return max(shared + self.catch_up - self.employer_deposit, ZERO)


def bars(case: Case, facts: HsaFacts) -> list[HsaBar]:
    """What rules out an HSA from the day this change starts."""
    found = set(facts.bars)
    if facts.medicare_from:
        has_begun = facts.medicare_from.replace(day=1) <= case.start_of(MEDICAL)
        found = found | {HsaBar.MEDICARE} if has_begun else found - {HsaBar.MEDICARE}
    if _has_general_fsa(case) or (facts.fsa_until or date.min) >= case.plan_year.ends_on:
        found.add(HsaBar.GENERAL_FSA)
    return [bar for bar in HsaBar if bar in found] if found else []


def _has_general_fsa(case: Case) -> bool:
    """One that has begun lasts the plan year, even if contributions stop. Only an open window can still undo it."""
    starts = [line.starts_on for line in case.holding.lines if line.benefit == HEALTHCARE_FSA]
    may_undo = case.window.unrestricted and bool(case.held_choice(HEALTHCARE_FSA))
    return any(start < case.starts_on or not may_undo for start in starts)


def _medicare_month(born: date) -> date:
    """Medicare can start with the month of the 65th birthday, or the one before for someone born on the first."""
    return (birthday(born, MEDICARE_AGE) - DAY).replace(day=1)


def part_a_starts(born: date, applies_on: date) -> date:
    """For someone who applies for Medicare, or for Social Security, on this day."""
    if applies_on <= (earliest := _medicare_month(born)):
        return applies_on
    return max(add_months(applies_on.replace(day=1), -LOOK_BACK_MONTHS), earliest)


def medicare_may_reach(case: Case) -> bool:
    return _medicare_month(case.employee.birth_date) <= case.plan_year.ends_on


def fsa_until(plan_year: PlanYear, leftover: FsaLeftover) -> date | None:
    """A carryover into a general FSA rules out the whole year (IRS Chief Counsel Advice 201413005)."""
    if leftover is FsaLeftover.GRACE_PERIOD:
        return add_months(plan_year.starts_on, GRACE_MONTHS) - DAY
    return plan_year.ends_on if leftover is FsaLeftover.CARRYOVER else None


def open_question(case: Case, elections: Elections) -> HsaQuestion | None:
    """What must be asked of someone who is choosing an HSA for the year, because it can apply to them."""
    facts, year = elections.hsa_facts, case.plan_year.year
    could_apply = {
        HsaQuestion.MEDICARE: facts.medicare_from is None and medicare_may_reach(case),
        HsaQuestion.FSA_LEFTOVER: any(line.benefit == HEALTHCARE_FSA for line in case.history.of(year - 1).lines),
    }
    topic = next((each for each in HsaQuestion if could_apply[each] and facts.asked_for.get(each) != year), None)
    if topic is None or not is_available(case, elections) or (case.held and is_available(case, case.held)):
        return None
    return topic


def has_eligible_plan(case: Case, elections: Elections) -> bool:
    plan = case.plan_year.plan(MEDICAL, elections.choice(MEDICAL).plan)
    return plan is not None and plan.hsa_eligible


def is_offered(case: Case, elections: Elections) -> bool:
    """Whether the employer has an HSA for this employee, whatever their plan."""
    benefit = case.plan_year.by_code.get(HSA)
    return benefit is not None and case.allows(benefit.when, elections, is_held=bool(case.held_choice(HSA)))


def is_available(case: Case, elections: Elections) -> bool:
    return has_eligible_plan(case, elections) and is_offered(case, elections) and not bars(case, elections.hsa_facts)


def allowance(lines: Sequence[Line], plan_year: PlanYear, year: int, born: date, facts: HsaFacts) -> Allowance:
    """For one calendar year. `lines` include the neighboring plan years', since those may share it."""
    own = plan_year.hsa_limits
    single, family, catch_up = (
        plan_year.limit(name, getattr(own, name), year)
        for name in ("hsa_limit_single", "hsa_limit_family", "hsa_catch_up")
    )
    months = _eligible_months(lines, date(year, 1, 1), facts)
    family_months = sum(bool(line.people) for line in months)
    catch_up *= len(months) * (age_on(born, date(year, 12, 31)) >= CATCH_UP_AGE)
    return Allowance(
        year=year,
        limit=down_to_cents((family * family_months + single * (len(months) - family_months) + catch_up) / 12),
        catch_up=down_to_cents(catch_up / 12),
        employer_deposit=_deposit(months),
        spouse_contributes=facts.spouse_contributes if family_months else ZERO,
        months=len(months),
    )


def employer_deposit(lines: Sequence[Line], plan_year: PlanYear, facts: HsaFacts) -> Decimal:
    """For the plan year."""
    return _deposit(_eligible_months(lines, plan_year.starts_on, facts))


def _eligible_months(lines: Sequence[Line], first: date, facts: HsaFacts) -> list[Line]:
    """Of twelve months, the medical line of each that begins with HSA-eligible coverage."""
    # Medicare can be backdated, so it also removes months whose lines knew nothing of it.
    medicare = facts.medicare_from.replace(day=1) if facts.medicare_from else date.max
    after, found = facts.fsa_until or date.min, dict[date, Line]()
    firsts = [day for day in _twelve_months(first) if after < day < medicare]
    for line in (each for each in reversed(lines) if each.hsa_deposits):
        found |= dict.fromkeys(firsts[bisect_left(firsts, line.starts_on) : bisect_right(firsts, line.ends_on)], line)
    return list(found.values())


@cache
def _twelve_months(first: date) -> tuple[date, ...]:
    return tuple(add_months(first, month) for month in range(12))


def _deposit(months: Iterable[Line]) -> Decimal:
    return down_to_cents(sum((line.hsa_deposit for line in months), ZERO) / 12)
