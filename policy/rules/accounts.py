"""Rules for a yearly amount in any of the four accounts."""

from datetime import date
from decimal import Decimal

from policy.rules import dependent_care, hsa
from policy.rules.case import Case
from policy.rules.codes import Benefit
from policy.rules.elections import Elections
from policy.rules.money import CENT, ZERO
from policy.rules.refusals import Reason, Refused


def main_account(case: Case, elections: Elections) -> Benefit:
    """The health account that goes with the chosen medical plan."""
    return Benefit.HSA if hsa.is_available(case, elections) else Benefit.HEALTHCARE_FSA


def most(case: Case, elections: Elections, account: Benefit) -> Decimal:
    if account is Benefit.HSA:
        return hsa.allowance(case, elections).most
    if account is Benefit.DEPENDENT_CARE:
        return dependent_care.cap(case, elections)[0]
    return max(case.plan_year.healthcare_fsa_limit - _taken_by_other_fsa(case, account), ZERO)


def last_day(case: Case, elections: Elections, account: Benefit) -> date | None:
    """The last day on which money may go in, if that is before the year ends."""
    return elections.hsa_facts.last_day(case.plan_year.year) if account is Benefit.HSA else None


def is_changed(case: Case, elections: Elections, account: Benefit, annual: Decimal) -> bool:
    if case.held is None or case.held.amount(account) != annual:
        return True
    return bool(annual) and last_day(case, elections, account) != last_day(case, case.held, account)


def check(case: Case, elections: Elections, account: Benefit, annual: Decimal) -> None:
    """Zero declines the account, which no limit forbids."""
    if annual < 0:
        raise Refused(Reason.NEGATIVE_AMOUNT, amount=annual, limit=most(case, elections, account))
    if not annual:
        return
    check_available(case, elections, account, annual)
    # An election stands if HR lowers the employer's own FSA limit after it was made.
    is_new = is_changed(case, elections, account, annual)
    if account is Benefit.HSA:
        hsa.check_amount(case, elections, annual)
    elif account is Benefit.DEPENDENT_CARE:
        dependent_care.check(case, elections, annual)
    elif is_new and annual > most(case, elections, account):
        raise Refused(Reason.OVER_FSA_LIMIT, amount=annual, account=account, limit=most(case, elections, account))
    if annual % CENT:
        raise Refused(Reason.FRACTION_OF_CENT, given=f"${annual:,f}")

    if not is_new:
        return
    if not case.pay_dates_until(last_day(case, elections, account)):
        raise Refused(Reason.NO_PAY_DATES_LEFT, amount=annual, account=account, year=case.plan_year.year)
    if annual < case.taken(account):
        raise Refused(Reason.BELOW_TAKEN, amount=annual, account=account, taken=case.taken(account))


def check_available(case: Case, elections: Elections, account: Benefit, annual: Decimal | None = None) -> None:
    """Whether the account goes with the medical plan. `annual` is only for naming what was refused."""
    limit = case.plan_year.healthcare_fsa_limit
    if account is Benefit.HSA:
        hsa.check_available(case, elections, annual)
    if account is Benefit.HEALTHCARE_FSA and hsa.is_available(case, elections):
        raise Refused(Reason.GENERAL_FSA_WITH_HSA, amount=annual, limit=limit)
    if account is Benefit.LIMITED_FSA and not hsa.has_eligible_plan(case, elections):
        raise Refused(Reason.LIMITED_FSA_NEEDS_PLAN, amount=annual, limit=limit)


def _taken_by_other_fsa(case: Case, account: Benefit) -> Decimal:
    """The general and limited-purpose FSAs share one yearly limit."""
    return case.taken(Benefit.LIMITED_FSA if account is Benefit.HEALTHCARE_FSA else Benefit.HEALTHCARE_FSA)
