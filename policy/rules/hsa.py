"""Whether an employee may have an HSA, and how much may go into it. The limit is built month by month."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from policy.rules import household
from policy.rules.case import Case
from policy.rules.dates import age_on
from policy.rules.elections import Elections, HsaFacts, tier_of
from policy.rules.lines import line_on
from policy.rules.money import ZERO, down_to_cents
from policy.rules.refusals import Reason, Refused
from policy.rules.terms import Benefit, HsaBar, Tier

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
    medicare_later = facts.medicare_from is not None and facts.medicare_from > case.starts_on
    found = [bar for bar in facts.bars if not (bar is HsaBar.MEDICARE and medicare_later)]
    # A general FSA that has begun lasts the plan year, so it bars an HSA after a mid-year move to the HDHP.
    fsa_has_begun = not case.window.unrestricted and case.held and case.held.takes(Benefit.HEALTHCARE_FSA)
    if fsa_has_begun and HsaBar.GENERAL_FSA not in found:
        found.append(HsaBar.GENERAL_FSA)
    return found


def has_eligible_plan(case: Case, elections: Elections) -> bool:
    plan = case.terms.plan(Benefit.MEDICAL, elections.medical)
    return plan is not None and plan.hsa_eligible


def is_available(case: Case, elections: Elections) -> bool:
    return has_eligible_plan(case, elections) and not bars(case, elections.hsa_facts)


def allowance(case: Case, elections: Elections) -> Allowance:
    terms = case.terms
    months = _eligible_months(case, elections)
    limits = sum(terms.hsa_limit_single if tier is Tier.EMPLOYEE_ONLY else terms.hsa_limit_family for tier, _ in months)
    is_older = age_on(case.employee.birth_date, terms.ends_on) >= CATCH_UP_AGE
    catch_up = terms.hsa_catch_up * len(months) * is_older
    shares_limit = any(tier is not Tier.EMPLOYEE_ONLY for tier, _ in months)
    return Allowance(
        limit=down_to_cents((limits + catch_up) / 12),
        catch_up=down_to_cents(catch_up / 12),
        employer_deposit=down_to_cents(sum((deposit for _, deposit in months), ZERO) / 12),
        spouse_contributes=elections.hsa_facts.spouse_contributes * shares_limit,
        months=len(months),
    )


def check_available(case: Case, elections: Elections, annual: Decimal | None) -> None:
    if not has_eligible_plan(case, elections):
        eligible = [plan.name for plan in case.terms.offered(Benefit.MEDICAL) if plan.hsa_eligible]
        raise Refused(Reason.HSA_NEEDS_PLAN, amount=annual, plans=eligible, limit=case.terms.healthcare_fsa_limit)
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


def _eligible_months(case: Case, elections: Elections) -> list[tuple[Tier, Decimal]]:
    """The tier and the employer's full-year deposit, for each month that begins with HSA-eligible cover."""
    facts = elections.hsa_facts
    plan = case.terms.plan(Benefit.MEDICAL, elections.medical) if is_available(case, elections) else None
    people = [(person, household.last_day(case.terms, person)) for person in elections.covered(Benefit.MEDICAL)]
    months = []
    for first in (date(case.terms.year, month, 1) for month in range(1, 13)):
        if facts.medicare_from and first >= facts.medicare_from.replace(day=1):
            break
        if first < case.starts_on:
            line = line_on(case.holding.lines, Benefit.MEDICAL, first)
            if line and line.hsa_deposits:
                months.append((line.tier, line.hsa_deposits[line.tier]))
        elif plan:
            tier = tier_of(person for person, last_day in people if last_day is None or first <= last_day)
            months.append((tier, plan.hsa_deposit(tier)))
    return months
