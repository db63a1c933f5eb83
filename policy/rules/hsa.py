"""Whether an employee may have an HSA, and how much may go into it. The limit is built month by month."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules import health_plans
from policy.rules.case import Case
from policy.rules.catalog import PlanYear
from policy.rules.codes import Benefit, HsaBar, Tier
from policy.rules.dates import DAY, age_on
from policy.rules.elections import Elections, HsaFacts
from policy.rules.lines import Line, line_on
from policy.rules.money import ZERO, down_to_cents
from policy.rules.refusals import Reason, Refused

CATCH_UP_AGE = 55


@dataclass(frozen=True)
class Allowance:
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
        has_begun = facts.medicare_from.replace(day=1) <= case.starts_on
        found = found | {HsaBar.MEDICARE} if has_begun else found - {HsaBar.MEDICARE}
    if _has_general_fsa(case):
        found.add(HsaBar.GENERAL_FSA)
    return [bar for bar in HsaBar if bar in found]


def _has_general_fsa(case: Case) -> bool:
    """One that has begun lasts the plan year, even if contributions stop. Only an open window can still undo it."""
    starts = [line.starts_on for line in case.holding.lines if line.benefit is Benefit.HEALTHCARE_FSA]
    may_undo = case.window.unrestricted and case.held is not None and case.held.takes(Benefit.HEALTHCARE_FSA)
    return any(start < case.starts_on or not may_undo for start in starts)


def has_eligible_plan(case: Case, elections: Elections) -> bool:
    plan = case.plan_year.plan(Benefit.MEDICAL, elections.medical)
    return plan is not None and plan.hsa_eligible


def is_available(case: Case, elections: Elections) -> bool:
    return has_eligible_plan(case, elections) and not bars(case, elections.hsa_facts)


def allowance(case: Case, elections: Elections) -> Allowance:
    lines, has_hsa = list(case.holding.lines), is_available(case, elections)
    if health_plans.is_changed(case, elections, Benefit.MEDICAL, has_hsa=has_hsa):
        new = health_plans.lines(case, elections, Benefit.MEDICAL, has_hsa=has_hsa)
        lines = [part for line in lines for part in line.within(last=case.starts_on - DAY)]
        lines += [piece for line in new for piece in line.pieces()]
    return allowance_under(lines, case.plan_year, case.employee.birth_date, elections.hsa_facts)


def allowance_under(lines: Sequence[Line], plan_year: PlanYear, born: date, facts: HsaFacts) -> Allowance:
    """A month counts if it begins with HSA-eligible coverage."""
    # Medicare can be backdated, so it also removes months whose lines knew nothing of it.
    last_day = facts.last_day(plan_year.year) or plan_year.ends_on
    firsts = (first for month in range(1, 13) if (first := date(plan_year.year, month, 1)) <= last_day)
    months = [line for first in firsts if (line := line_on(lines, Benefit.MEDICAL, first)) and line.hsa_deposits]

    family_months = sum(line.tier is not Tier.EMPLOYEE_ONLY for line in months)
    limits = plan_year.hsa_limit_family * family_months + plan_year.hsa_limit_single * (len(months) - family_months)
    catch_up = plan_year.hsa_catch_up * len(months) * (age_on(born, plan_year.ends_on) >= CATCH_UP_AGE)
    return Allowance(
        limit=down_to_cents((limits + catch_up) / 12),
        catch_up=down_to_cents(catch_up / 12),
        employer_deposit=down_to_cents(sum((line.hsa_deposits[line.tier] for line in months), ZERO) / 12),
        spouse_contributes=facts.spouse_contributes if family_months else ZERO,
        months=len(months),
    )


def excess(case: Case, elections: Elections) -> Decimal:
    """A change that shortens eligibility can leave what is already paid in above the new limit."""
    # When the HSA stops, whatever was taken from the start of the change is paid back.
    taken = case.taken(Benefit.HSA, None if elections.hsa else case.starts_on)
    return max(taken - allowance(case, elections).most, ZERO) if taken else ZERO


def check_available(case: Case, elections: Elections, annual: Decimal | None) -> None:
    if not has_eligible_plan(case, elections):
        eligible = [plan.name for plan in case.plan_year.offered(Benefit.MEDICAL) if plan.hsa_eligible]
        raise Refused(Reason.HSA_NEEDS_PLAN, amount=annual, plans=eligible, limit=case.plan_year.healthcare_fsa_limit)
    if found := bars(case, elections.hsa_facts):
        raise Refused(Reason.HSA_RULED_OUT, amount=annual, bars=found)


def check_amount(case: Case, elections: Elections, annual: Decimal) -> None:
    allowed = allowance(case, elections)
    if annual > allowed.most:
        others = allowed.employer_deposit + allowed.spouse_contributes
        raise Refused(
            Reason.OVER_HSA_LIMIT,
            amount=annual,
            others=others,
            total=annual + others,
            limit=allowed.limit,
            most=allowed.most,
            whose="your employer and your spouse" if allowed.spouse_contributes else "your employer",
        )
